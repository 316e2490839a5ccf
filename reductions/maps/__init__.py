"""The reductions, one a file, each exposing `REDUCTION`."""
