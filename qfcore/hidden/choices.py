"""A game's statements, sorted into those that always bind and those that a choice can lift."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from qfcore.base.errors import Deadline
from qfcore.base.gc_pause import gc_paused
from qfcore.flow.bounds import Bounds, Cell
from qfcore.game.claims import FALSE_NO, Ledger
from qfcore.game.moves import HIDDEN, LAY, NO
from qfcore.named.frame import Fit, Frame

_STEPS_BETWEEN_POLLS = 50_000


class Denial(NamedTuple):
    """The cell holds at most `limit`, unless one of the face-down moves in `excuses` laid its suit
    down, or this is a lie."""

    limit: int
    excuses: tuple[int, ...]
    may_lie: bool


_PLAIN = Denial(0, (), True)


@dataclass
class Choices:
    bounds: Bounds
    """What holds under every choice."""
    spent: frozenset[int]
    """The suits whose every finger those bounds place."""
    budget: int
    options: dict[int, dict[int, int]]
    """For each face-down move, the suits that it can be, with the starting count each needs."""
    denials: dict[Cell, Counter[Denial]]
    """How often each liftable denial was made, apart from the plain ones."""
    plain: list[dict[int, int]]
    """How often each player denied each suit that she had never traded, while lies remain."""

    def trusting(self) -> tuple[Bounds, set[Cell]]:
        """The bounds with the plain denials true, and the cells where that is not all there is."""
        bounds, special = self.bounds.copy(), set(self.denials)
        for player, row in enumerate(self.plain):
            if row:
                bounds.bar(player, row)
                special.update((player, s) for s in bounds.lower.get(player, ()) if s in row)
        return bounds, special

    def denials_of(self, player: int, suit: int) -> Mapping[Denial, int]:
        repeats = self.plain[player].get(suit)
        others: Mapping[Denial, int] = self.denials.get((player, suit), {})
        if repeats is None:
            return others
        return {**others, _PLAIN: repeats + others.get(_PLAIN, 0)}


@gc_paused()
def gather(frame: Frame, deadline: Deadline, *, every_unnamed_suit: bool = False) -> Choices | None:
    """None if the statements that always bind already conflict in one cell."""
    rules, record = frame.rules, frame.record
    budget = rules.lies - record.kinds.count(FALSE_NO)
    bounds, ledger = Bounds(frame.size, rules.hand, rules.most_dealt), Ledger(rules)
    plain: list[dict[int, int]] = [{} for _ in range(frame.size)]
    said: Counter[tuple[int, int, int, int, bool]] = Counter()
    face_down: dict[int, list[int]] = {}
    received: dict[int, dict[int, int]] = {}
    last_shown: dict[int, int] = {}
    changes, quiet_questions = ledger.changes, not rules.asker_holds
    for index, step in enumerate(record):
        kind, _, target, suit = step
        if not index % _STEPS_BETWEEN_POLLS:
            deadline.check()
        if (
            kind == NO
            and quiet_questions
            and target not in face_down
            and (target not in changes or suit not in changes[target])
        ):
            row = plain[target]
            row[suit] = row.get(suit, 0) + 1
            continue
        for player, _, is_lower, value in ledger.claims(step):
            if is_lower:
                low = max(value, bounds.low(player, suit))
                bounds.restrict(player, suit, low, bounds.high(player, suit))
                shown = len(record) if kind == LAY else index
                last_shown[suit] = max(shown, last_shown.get(suit, 0))
            elif value < bounds.cap:
                sets_laid = len(face_down.get(player, ()))
                said[player, suit, value, sets_laid, kind == NO and budget > 0] += 1
        ledger.apply(step)
        if suit == HIDDEN:
            face_down.setdefault(target, []).append(index)
            received[index] = dict(changes.get(target, {}))
    if budget <= 0:
        for player, row in enumerate(plain):
            bounds.bar(player, row)
        plain = [{} for _ in plain]
    known = frame.size if every_unnamed_suit or not received else max(record.suits) + 1
    placed = bounds.lower_by_suit()
    options = _options(frame, bounds, placed, received, last_shown, known)
    spent = frozenset(suit for suit, count in placed.items() if count == rules.hand)
    choices = Choices(bounds, spent, budget, options, {}, plain)
    for (player, suit, limit, sets_laid, may_lie), repeats in said.items():
        earlier = face_down.get(player, [])[:sets_laid]
        excuses = tuple(move for move in earlier if suit in choices.options[move])
        if excuses or may_lie:
            counts = choices.denials.setdefault((player, suit), Counter())
            counts[Denial(limit, excuses, may_lie)] += repeats
        elif limit < 0:
            return None
        else:
            bounds.upper[player][suit] = min(limit, bounds.high(player, suit))
    for player, lows in bounds.lower.items():
        if any(low > bounds.high(player, suit) for suit, low in lows.items()):
            return None
    return choices if budget >= 0 else None


def _options(
    frame: Frame,
    bounds: Bounds,
    placed: Counter[int],
    received: dict[int, dict[int, int]],
    last_shown: dict[int, int],
    known: int,
) -> dict[int, dict[int, int]]:
    """A set takes a whole suit out of play, so it is no suit that anyone shows later."""
    options = {}
    for order, (move, changes) in enumerate(received.items(), 1):
        player = frame.record.targets[move]
        # Unnamed suits are interchangeable, so the k-th set needs only the first k of them.
        anything = range(min(frame.size, known + order))
        needs = {
            suit: bounds.hand - changes.get(suit, 0)
            for suit in (anything if frame.rules.start_with_set else sorted(changes))
        }
        shown = sum(bounds.lower.get(player, {}).values())
        options[move] = {
            suit: need
            for suit, need in needs.items()
            if last_shown.get(suit, -1) < move
            and need <= bounds.high(player, suit)
            and need - bounds.low(player, suit) <= bounds.hand - max(shown, placed[suit])
        }
    return options


def fit_of(frame: Frame, held: list[dict[int, int]], face_down: dict[int, int]) -> Fit:
    """A deal and its hidden suits, with the answers that they make false."""
    false_answers = []
    if frame.rules.lies:
        ledger = Ledger(frame.rules)
        for index, (kind, actor, target, suit) in enumerate(frame.record):
            if kind not in (NO, FALSE_NO):
                ledger.apply((kind, actor, target, face_down[index] if suit == HIDDEN else suit))
            elif held[target].get(suit, 0) + ledger.change(target, suit):
                false_answers.append(index)
    return Fit(held, face_down, tuple(false_answers))
