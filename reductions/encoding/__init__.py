"""A game as a formula or a graph, for the reductions out of it."""
