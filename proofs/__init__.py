"""The theorems about Quantum Fingers, each with its proof and the checks behind it."""

from proofs.catalogue import Check, Outcome, Theorem, overview, theorem, theorems

__all__ = ["Check", "Outcome", "Theorem", "overview", "theorem", "theorems"]
