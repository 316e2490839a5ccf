"""Games with hidden choices: face-down sets and lies."""
