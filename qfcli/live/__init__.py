"""The terminal side of `qf play`."""
