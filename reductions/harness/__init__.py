"""Testing a reduction on generated instances."""
