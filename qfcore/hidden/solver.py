"""The exact solver for face-down sets and lies: cores first, then a race of methods.

Clause learning is complete. The others are each quick on some games, and may give up. They take
turns by counted work, so the race takes at most a few times as long as its winner.
"""

from __future__ import annotations

from collections.abc import Sequence

from qfcore.base.errors import Deadline
from qfcore.base.gc_pause import gc_paused
from qfcore.game.lemmas import Count
from qfcore.hidden.choices import Choices, fit_of, gather
from qfcore.hidden.cores import pay_for_cores
from qfcore.hidden.learning import Learning
from qfcore.hidden.local import local_search
from qfcore.hidden.outcome import Dealt, Method, Refuted
from qfcore.hidden.theory import Theory
from qfcore.named.frame import Fit, Frame


def solve_hidden(
    frame: Frame, deadline: Deadline, learnt: list[Count] | None = None
) -> Fit | Refuted:
    """`learnt` lends the lemmas of other solves on this table, and keeps the new ones."""
    choices = gather(frame, deadline)
    if choices is None:
        return Refuted()
    found = _decide(choices, frame.is_shrunk, [] if learnt is None else learnt, deadline)
    return fit_of(frame, found.deal, found.face_down) if isinstance(found, Dealt) else found


def _decide(
    choices: Choices, shrunk: bool, learnt: list[Count], deadline: Deadline
) -> Dealt | Refuted:
    with gc_paused():
        theory = Theory(choices.copy() if choices.budget else choices, shrunk=shrunk)
        cores, impossible = pay_for_cores(theory, deadline)
    spare = theory.choices.budget
    if impossible or spare < 0:
        return Refuted(cores, [impossible] if impossible else [])
    if not choices.options and choices.lies(deal := theory.dealer.deal(), {}) <= choices.budget:
        return Dealt(deal)
    learning = Learning(theory, cores, learnt)
    methods = [learning.steps(deadline)]
    if spare:
        methods.append(local_search(choices, learning.face_down, deadline))
    return _race(methods)


def _race(methods: Sequence[Method]) -> Dealt | Refuted:
    """Always advance the method that has worked least."""
    work = dict.fromkeys(methods, 0)
    try:
        while True:
            method = min(work, key=work.__getitem__)
            try:
                work[method] += next(method)
            except StopIteration as end:
                found: Dealt | Refuted | None = end.value
                if found:
                    return found
                del work[method]
    finally:
        for method in methods:
            method.close()
