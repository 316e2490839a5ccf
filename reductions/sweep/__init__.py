"""Timing solvers over a grid of generated games, into a table that survives a crash."""

from reductions.sweep.running import Disagreement, run_sweep
from reductions.sweep.table import SweepTable

__all__ = ["Disagreement", "SweepTable", "run_sweep"]
