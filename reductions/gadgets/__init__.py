"""The parts that several reductions into games share."""
