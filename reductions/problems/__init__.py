"""The problems, one a file. Each file's `PROBLEM` is registered."""
