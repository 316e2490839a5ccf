"""The flags that several commands share, and reading what they name."""
