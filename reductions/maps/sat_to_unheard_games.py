"""Theorem 14: SAT to unheard questions and to a lying "yes", in one round of O(L) moves.

Each variable and each clause sends a parcel from its source to its target, through takes that
carry one finger each. A variable's parcel fills the lane of its false literal, so a clause's
parcel must cross the lane of a true one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import cycle, islice, pairwise

from qfcore import Ask, LayDown, Move, Rules
from qfcore.base import names
from qfcore.base.limits import MAX_HAND
from qfcore.variants import VariantWitness
from reductions.core.construction import Built
from reductions.core.reduction import Reduction
from reductions.gadgets.schedule import ANY_TURNS
from reductions.gadgets.script import Script
from reductions.problems.sat import Formula

DEAD = "dead"
Link = tuple[str, str]
"""A giver, and the player who takes one finger from her unheard."""


class Layout:
    """The players in seat order, and `routes[parcel][literal]`: the links that it may travel."""

    def __init__(self, formula: Formula, hand: int) -> None:
        formula = formula if all(formula.clauses) else Formula(1, ((1,), (-1,)))
        variables = range(1, formula.variables + 1)
        self.clauses = {f"c{j}": [*dict.fromkeys(own)] for j, own in enumerate(formula.clauses, 1)}
        self.parcels = [*(f"x{x}" for x in variables), *self.clauses]
        self.routes: dict[str, dict[int, list[Link]]] = {parcel: {} for parcel in self.parcels}
        lanes: dict[int, list[str]] = {literal: [] for x in variables for literal in (x, -x)}

        def lengthen(literal: int) -> None:
            lane = lanes[literal]
            lane.append(f"lane {'not ' * (literal < 0)}x{abs(literal)} {len(lane)}")

        def route(parcel: str, literal: int, through: Sequence[str]) -> None:
            hands = [f"source {parcel}", *through, f"target {parcel}"]
            self.routes[parcel][literal] = list(pairwise(hands))

        for literal in lanes:
            lengthen(literal)
        for literal, parcel in ((x, parcel) for parcel, own in self.clauses.items() for x in own):
            lengthen(literal)
            route(parcel, literal, lanes[literal][-2:])
        for literal, lane in lanes.items():
            route(f"x{abs(literal)}", literal, lane)
        spares = [
            (f"spare {parcel} {i + 1}", f"source {parcel}")
            for parcel, own in self.clauses.items()
            for i in range(len(own) - hand)
        ]
        ways = (way for hers in self.routes.values() for way in hers.values())
        self.links = dict.fromkeys([*spares, *(link for way in ways for link in way)])
        self.players = [
            "first",
            "second",
            *(f"donor {parcel}" for parcel in self.parcels),
            *(spare for spare, _ in spares),
            *(f"source {parcel}" for parcel in self.parcels),
            *(player for lane in lanes.values() for player in lane),
            *(f"target {parcel}" for parcel in self.parcels),
        ]


def construct(formula: Formula, rules: Rules, *, lying: bool) -> Built:
    # Two players alone could not pass the turn back.
    alone = not (formula.variables or formula.clauses or rules.ask_again)
    layout = Layout(Formula(1, ()) if alone else formula, rules.hand)
    players = layout.players
    turns: dict[str, list[Move]] = {player: [] for player in players}
    turns["first"] += [Ask("first", "second", DEAD, True), LayDown("first", DEAD)]
    for parcel in layout.parcels:
        turns[f"source {parcel}"].append(Ask(f"source {parcel}", f"donor {parcel}", parcel, True))
    takes = {link: Ask(link[1], link[0], DEAD if lying else "?", True) for link in layout.links}
    for take in takes.values():
        turns[take.asker].append(take)
    for parcel in layout.parcels:
        turns[f"target {parcel}"].append(LayDown(f"target {parcel}", parcel))
    for player, following in pairwise([*players, "first"]):
        turns[player].append(Ask(player, following, DEAD, False))

    script = Script(
        players,
        rules.replace(false_yeses=max(1, len(layout.links))) if lying else rules,
        # Only without ask-again is a pass left to add. The first player may hold the dead suit.
        passing=lambda player, _: Ask(player, players[1 + (player == "second")], DEAD, False),
        comment="Consistent exactly when the formula is satisfiable.",
    )
    moves = (move for turn in turns.values() for move in turn)
    script.step("one round carries each parcel from its source to its target", moves, in_order=True)
    game = script.build()
    link_of = {str(take): link for link, take in takes.items()}
    move_of = {
        link_of[line]: i for i, line in enumerate(map(str, game.moves), 1) if line in link_of
    }

    def forward(assignment: Iterable[int]) -> VariantWitness:
        true, carried = set(assignment), dict[Link, str]()
        for parcel, routes in layout.routes.items():
            literal = next(x for x in routes if (x in true) == (parcel in layout.clauses))
            carried |= dict.fromkeys(routes[literal], parcel)
        deal = _deal(layout, rules.hand)
        moved = _with_remaining_suits(carried, move_of, deal)
        is_false: list[int | str] = [1] if lying else []
        hidden = {move_of[link]: [*is_false, suit] for link, suit in moved.items()}
        return VariantWitness(deal, hidden=hidden)

    def backward(witness: VariantWitness) -> list[int]:
        def fills_its_lane(x: int) -> bool:
            moved = (witness.hidden[move_of[link]][-1] for link in layout.routes[f"x{x}"][x])
            return all(names.key(str(suit)) == f"x{x}" for suit in moved)

        return [-x if fills_its_lane(x) else x for x in range(1, formula.variables + 1)]

    return game, forward, backward


def _deal(layout: Layout, hand: int) -> dict[str, dict[str, int]]:
    deal = {player: Counter[str]() for player in layout.players}
    ends = [(parcel, f"donor {parcel}", f"target {parcel}") for parcel in layout.parcels]
    for suit, donor, target in [(DEAD, "second", "first"), *ends]:
        deal[donor][suit], deal[target][suit] = 1, hand - 1
    rotation = cycle(f"rest {i + 1}" for i in range(len(deal) - len(ends) - 1))
    for held in deal.values():
        held.update(islice(rotation, hand - held.total()))
    return {player: dict(held) for player, held in deal.items()}


def _with_remaining_suits(
    carried: Mapping[Link, str], links: Iterable[Link], deal: Mapping[str, Mapping[str, int]]
) -> dict[Link, str]:
    """A suit for every link, in the order of play. Any remaining suit does where no parcel goes."""
    rest = {
        player: [suit for suit in Counter(held).elements() if suit.startswith("rest ")]
        for player, held in deal.items()
    }
    moved = dict(carried)
    for giver, taker in links:
        if (giver, taker) not in carried:
            moved[giver, taker] = rest[giver].pop()
            rest[taker].append(moved[giver, taker])
    return moved


def size(rules: Rules) -> dict[str, str]:
    """A clause has fewer spare donors than literals. The constants allow for x ∧ ¬x."""
    players = "(5*variables + 3*clauses + 2*literals + 12)"
    moves = "(11*variables + 5*clauses + 6*literals + 28)"
    returns = rules.turns == "seated" and not rules.ask_again
    return {
        "players": players,
        "moves": f"{moves}*{players}" if returns else moves,
        "hand": str(rules.hand),
        "cards": f"{rules.hand}*{players}",
    }


def _reduction(target: str, rules: Rules, summary: str) -> Reduction:
    lying = not rules.switches().get("unheard")
    either = dict.fromkeys(("start_with_set", "face_down"), (False, True))
    return Reduction.into_game(
        source="sat",
        target=target,
        construct=partial(construct, lying=lying),
        rules=rules,
        proved_for={**ANY_TURNS, **either, "hand": range(2, MAX_HAND + 1)},
        chooses=("false_yeses",) if lying else (),
        size=size,
        summary=summary,
    )


UNHEARD = _reduction(
    "unheard-game",
    Rules().replace(unheard=True),
    "a variable's parcel fills its false lane, and a clause's must cross a true one",
)
FALSE_YES = _reduction(
    "false-yes-game",
    Rules().replace(false_yeses=1),
    'the same parcels, each handed on by a false "yes" for a suit that is out of play',
)
REDUCTION, MORE = UNHEARD, (FALSE_YES,)
