"""Pads a formula with unused variables, for constructions that seat two takers a variable."""

from __future__ import annotations

from dataclasses import replace

from reductions.gadgets.occurrences import Limited


def with_sinks(formula: Limited, sinks: int) -> Limited:
    """The same m clauses, over v variables with m + `sinks` <= 2v and v >= max(1, `sinks`)."""
    wanted = max(1, sinks, (len(formula.clauses) + sinks + 1) // 2)
    unused = (f"unused{i + 1}" for i in range(wanted - len(formula.originals)))
    return replace(formula, originals={**formula.originals, **dict.fromkeys(unused, 0)})
