"""Timing solvers over a grid of generated games, into a table that survives a crash.

A **run** is one solver on one game. A solver's **PAR-2** is its mean time, with twice the timeout
for each game that it does not solve. The **virtual best** takes the quickest solver on each game.
"""

from reductions.sweep.running import Disagreement, run_sweep
from reductions.sweep.table import SweepTable

__all__ = ["Disagreement", "SweepTable", "run_sweep"]
