"""Games as text: the `.qf` format, and pasted dialogues."""
