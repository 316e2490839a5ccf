"""A command a file. Each has `EXAMPLES`, `configure(parser)` and `run(arguments)`."""
