"""Chains, reports and the graph of reductions, as text, HTML and pictures."""
