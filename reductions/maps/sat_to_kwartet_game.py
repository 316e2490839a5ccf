"""Theorem 15: SAT to Kwartet with a pile, in O(L²) moves that are all answered "no".

Denials fix every card but four a variable. With her one draw, a chooser can end up with the card
of the rare literal or with both cards of the common one, and clauses hold what she leaves.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from qfcore import Ask, Rules
from qfcore.base import names
from qfcore.variants import VariantWitness
from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.gadgets.occurrences import Limited, negated
from reductions.gadgets.padding import with_sinks
from reductions.gadgets.script import Script
from reductions.problems.sat import Formula

FIXED = {"keeper": "SRFGE", "chooser": "RFG", "left": "FGEE", "right": "SFGE"}
"""The families of the fixed cards of a variable's four players. The last two are its takers."""
LIVE = {"rare": "S", "first": "S", "second": "R", "junk": "R"}


def one_rare_literal(formula: Formula) -> Limited:
    """The same answer, with each variable at most three times, and each literal at most twice."""
    distinct = [tuple(dict.fromkeys(clause)) for clause in formula.clauses]
    uses = Counter(literal for clause in distinct for literal in clause)
    rings = {}
    for x in sorted({abs(literal) for literal in uses}):
        total = uses[x] + uses[-x]
        fits = total <= 3 and max(uses[x], uses[-x]) <= 2
        rings[x] = [f"x{x}"] if fits else [f"x{x}_{i + 1}" for i in range(total)]
    unused = {x: iter(ring * 3) for x, ring in rings.items()}
    clauses = {
        str(i): tuple(next(unused[x]) if x > 0 else negated(next(unused[-x])) for x in clause)
        for i, clause in enumerate(distinct, 1)
    }
    for ring in (ring for ring in rings.values() if len(ring) > 1):
        for name, following in pairwise([*ring, ring[0]]):
            clauses[f"link {name}"] = (negated(name), following)
    originals = {name: x for x, ring in rings.items() for name in ring}
    return with_sinks(Limited(originals, clauses, formula.variables), 0)


class Layout:
    """Who sits where, and which cards each of them is allowed."""

    def __init__(self, source: Formula) -> None:
        self.formula = formula = one_rare_literal(source)
        uses = Counter(literal for clause in formula.clauses.values() for literal in clause)
        self.rare = {x: min(negated(x), x, key=uses.__getitem__) for x in formula.variables}
        self.fixed = {
            f"{role} {x}": [f"{role}{i} of {family} {x}" for i, family in enumerate(families, 1)]
            for x in formula.variables
            for role, families in FIXED.items()
        }
        self.live = {x: {name: f"{name} of {LIVE[name]} {x}" for name in LIVE} for x in self.rare}
        self.takers = [f"{role} {x}" for x in formula.variables for role in ("left", "right")]
        cards = {}
        for x, rare in self.rare.items():
            cards[rare] = [self.live[x]["rare"]]
            cards[negated(rare)] = [self.live[x]["second"], self.live[x]["first"]]
        self.occurrences = {
            taker: {literal: cards[literal].pop() for literal in clause}
            for taker, clause in zip(self.takers, formula.clauses.values(), strict=False)
        }
        self.all_live = [card for live in self.live.values() for card in live.values()]
        self.allowed = {player: set(hers) for player, hers in self.fixed.items()}
        for x, live in self.live.items():
            self.allowed[f"chooser {x}"].update(live.values())
        for taker in self.takers:
            is_clause = taker in self.occurrences
            self.allowed[taker].update(
                self.occurrences[taker].values() if is_clause else self.all_live
            )

    def cards(self, x: str, family: str) -> dict[str, str]:
        """The fixed cards of a family, each with its player."""
        players = (f"{role} {x}" for role in FIXED)
        return {c: p for p in players for c in self.fixed[p] if c.endswith(f" of {family} {x}")}

    def passing(self, player: str, asked: str) -> Ask:
        fixed = self.cards(player.split()[1], "F")
        return Ask(player, asked, next(c for c in fixed if fixed[c] not in (player, asked)), False)


def construct(formula: Formula, rules: Rules) -> Built:
    layout = Layout(formula)
    players, live = list(layout.fixed), layout.live
    game = Script(
        players,
        rules.replace(suits=5 * len(live)),
        layout.passing,
        comment="Consistent exactly when the formula is satisfiable.",
        asked_moves_next=True,
    )
    wanted = {f"keeper {x}": cards["first"] for x, cards in live.items()}
    wanted |= {f"chooser {x}": cards["junk"] for x, cards in live.items()}
    game.step(
        "everybody draws once; no chooser starts with first or junk",
        (
            Ask(player, asked, wanted[player], False)
            if player in wanted
            else layout.passing(player, asked)
            for player, asked in pairwise([*players, players[0]])
        ),
    )
    game.step(
        "each chooser shows that she holds rare or first",
        (Ask(f"chooser {x}", f"left {x}", layout.fixed[f"keeper {x}"][0], False) for x in live),
    )
    game.step("everybody denies each card that she is not allowed", forbid(layout))

    def forward(assignment: Iterable[int]) -> VariantWitness:
        true = layout.formula.true_literals(assignment)
        deal = {player: list(hers) for player, hers in layout.fixed.items()}
        drawn: dict[str, str] = {}
        for x, cards in live.items():
            held, draws = ("second", "first") if true[x] == layout.rare[x] else ("rare", "junk")
            deal[f"chooser {x}"].append(cards[held])
            drawn |= {f"chooser {x}": cards[draws], f"keeper {x}": deal[f"keeper {x}"].pop(3)}
        true_literals = set(true.values())
        for clause, cards in layout.occurrences.items():
            drawn[clause] = next(
                card for literal, card in cards.items() if literal in true_literals
            )
        gone = {*drawn.values(), *(card for hers in deal.values() for card in hers)}
        left = (card for card in layout.all_live if card not in gone)
        drawn |= zip(layout.takers[len(layout.occurrences) :], left, strict=True)
        return VariantWitness(
            {player: dict.fromkeys(hers, 1) for player, hers in deal.items()},
            hidden={move: [drawn[player]] for move, player in enumerate(players, 1)},
        )

    def backward(witness: VariantWitness) -> list[int]:
        started = {names.key(player): hers for player, hers in witness.deal.items()}
        true = []
        for (x, cards), move in zip(live.items(), range(2, len(players), 4), strict=True):
            held = [*(c for c, n in started[f"chooser {x}"].items() if n), *witness.hidden[move]]
            holds_rare = names.key(cards["rare"]) in (names.key(str(card)) for card in held)
            true += [x] * (holds_rare != (layout.rare[x] == x))
        return layout.formula.assignment(true)

    return game, forward, backward


def forbid(layout: Layout) -> Iterator[Ask]:
    for x, live in layout.live.items():
        for family in "SRFGE":
            fixed = layout.cards(x, family)
            for card in [*fixed, *(live[name] for name in LIVE if LIVE[name] == family)]:
                others = [player for player, hers in layout.allowed.items() if card not in hers]
                asker = next(player for player in fixed.values() if player in others)
                yield from (Ask(asker, player, card, False) for player in others if player != asker)


def size(v: int | str) -> dict[str, str]:
    """The size formulas for `v` variables, which may be a symbol."""
    return {"players": f"4*{v}", "moves": f"160*{v}**2", "hand": "4", "cards": f"20*{v}"}


REDUCTION = Reduction.into_game(
    source="sat",
    target="kwartet-game",
    construct=construct,
    rules=Rules.preset("kwartet"),
    chooses=("suits",),
    size=size("(literals + clauses/2 + 1)"),
    estimate=lambda formula, _: {"moves": 140 * len(one_rare_literal(formula).variables) ** 2},
    summary="with one draw, a chooser keeps the cards of her false literal from the clauses",
)
