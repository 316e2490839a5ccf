"""The `qf` command: arguments in, text out."""
