"""The direct solvers. They work on plain data, and import no problem.

Each gives a solution or None, and raises `Undecided` when its time is up. To *sample* is to look
for several solutions that are unlike each other, on which the harness tries the solution maps.
"""

SAMPLES = 6
"""How many solutions a problem's `sample` looks for."""
