"""The reductions, one a file. Each file's `REDUCTION` is registered, and any tuple `MORE`."""
