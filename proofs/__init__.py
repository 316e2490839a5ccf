"""The theorems about Quantum Fingers, each with its proof and the checks behind it."""

from proofs.catalogue import Check, Outcome, Theorem, overview, theorem, theorems
from reductions.complexity import classify

__all__ = ["Check", "Outcome", "Theorem", "classify", "overview", "theorem", "theorems"]
