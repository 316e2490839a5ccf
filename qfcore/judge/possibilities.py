"""Questions about the hidden choices themselves: which remain, and how few lies will do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from qfcore.base.errors import Deadline
from qfcore.game.certificate import Witness
from qfcore.game.claims import FALSE_NO, TRUE_NO
from qfcore.game.game import Game
from qfcore.game.legality import replay
from qfcore.game.moves import HIDDEN, NO, OPEN
from qfcore.hidden.cases import conceivable_suits
from qfcore.judge.prefixes import legal_prefix, until_won
from qfcore.judge.solving import fit
from qfcore.named.frame import Fit, Frame


def hidden_choices(
    game: Game, at: int | None = None, *, timeout: float | None = None
) -> Iterator[Witness]:
    """One witness for each choice of hidden suits and false answers that some deal fits.

    Choices that differ only in which unnamed suit they use count as one.
    """
    deadline = Deadline(timeout)
    frame = Frame.of(legal_prefix(game, at, deadline))
    return (frame.witness(found) for found in _choices(frame, deadline))


def _choices(frame: Frame, deadline: Deadline) -> Iterator[Fit]:
    sets = [index for index, suit in enumerate(frame.record.suits) if suit == HIDDEN]
    pending = [iter([frame])]
    while pending:
        case = next(pending[-1], None)
        if case is None:
            pending.pop()
        elif found := fit(case, deadline):
            move = next((index for index in sets if case.record.suits[index] == HIDDEN), None)
            if move is not None:
                pending.append(_namings(case, move))
            else:
                yield replace(found, face_down={index: case.record.suits[index] for index in sets})
                pending.append(_other_lies(case, found))


def _namings(case: Frame, move: int) -> Iterator[Frame]:
    return (case.edited(suits={move: suit}) for suit in conceivable_suits(case, move))


def _other_lies(case: Frame, found: Fit) -> Iterator[Frame]:
    """Disjoint cases that cover all but `found`: each differs from it first at one answer."""
    false = set(found.false_answers)
    undecided = [index for index, kind in enumerate(case.record.kinds) if kind == NO]
    agreed: dict[int, int] = {}
    for index in sorted(undecided, key=lambda index: index not in false):
        if index not in false and len(false) == case.rules.lies:
            return
        same, other = (FALSE_NO, TRUE_NO) if index in false else (TRUE_NO, FALSE_NO)
        yield case.edited(kinds=agreed | {index: other})
        agreed[index] = same


def fewest_lies(game: Game, *, timeout: float | None = None) -> Witness | None:
    """A witness with as few false answers as any, whatever the game's own budget.

    None if no number of false "no" answers mends the game. Its moves must be legal, up to any
    win by deduction.
    """
    deadline = Deadline(timeout)
    return fewest_lies_for_all(until_won(game, deadline), deadline)


def fewest_lies_for_all(game: Game, deadline: Deadline) -> Witness | None:
    """The same for every move of the game, without looking for a win by deduction."""
    if error := replay(game).error:
        raise error

    def fit_with(lies: int) -> Fit | None:
        return fit(Frame.of(game.with_rules(lies=lies)), deadline)

    honest = Frame.of(game.with_rules(lies=0))
    if found := fit(honest, deadline):
        return honest.witness(found)
    unanswered = honest.edited({i: OPEN for i, kind in enumerate(game.record.kinds) if kind == NO})
    if fit(unanswered, deadline) is None:
        return None
    too_few, step = 0, 1
    while (best := fit_with(too_few + step)) is None:
        too_few += step
        # Small budgets are refuted by flow alone, and tight ones are the quickest to meet.
        step = 1 + too_few // 16
    while len(best.false_answers) > too_few + 1:
        lies = (too_few + len(best.false_answers)) // 2
        if found := fit_with(lies):
            best = found
        else:
            too_few = lies
    return honest.witness(best)
