"""Exact cover by 3-sets to the face-down game: a set is used when its decoy is buried."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from qfcore import Game, Rules, Witness
from reductions.core.reduction import Reduction
from reductions.gadgets.builder import GameBuilder
from reductions.gadgets.labels import labels
from reductions.gadgets.witnesses import Deal, Hands
from reductions.problems.exact_cover import ExactCover

RULES = Rules(face_down=True)


@dataclass(frozen=True)
class Family:
    """At least two sets, numbered from 1. Padding adds a set of three elements of its own."""

    elements: list[str]
    sets: dict[int, list[str]]

    @staticmethod
    def of(cover: ExactCover) -> Family:
        label = labels(cover.items)
        elements = list(label.values())
        sets = {j: [label[item] for item in option] for j, option in enumerate(cover.options, 1)}
        for j in range(len(sets) + 1, 3):
            sets[j] = [f"pad {j}-{i}" for i in (1, 2, 3)]
            elements += sets[j]
        return Family(elements, sets)

    def after(self, j: int) -> int:
        return j % len(self.sets) + 1


def choose_sets(builder: GameBuilder, family: Family) -> None:
    builder.step("each chooser takes her set and her decoy, and buries the decoy to use the set")
    for j in family.sets:
        builder.take(f"chooser {j}", f"set {j}", giver=f"donor {j}")
        builder.take(f"chooser {j}", f"decoy {j}", giver=f"chooser {family.after(j)}")
        builder.lay_down(f"chooser {j}")


def leave_one_finger(builder: GameBuilder, family: Family) -> None:
    builder.step("each element gives away three private fingers, which leaves her one")
    for element in family.elements:
        builder.take("donor 1", f"private {element}", giver=f"element {element}", times=3)


def elements_deny(builder: GameBuilder, family: Family) -> None:
    builder.step("that finger is a set that contains her: she denies the other suits")
    suits = [f"{kind} {j}" for kind in ("set", "decoy") for j in family.sets]
    suits += [f"private {element}" for element in family.elements]
    # She started with three private fingers, so a fourth is ruled out already.
    spared = {element: {f"private {element}"} for element in family.elements}
    for j, members in family.sets.items():
        for element in members:
            spared[element].add(f"set {j}")
    for element, own in spared.items():
        builder.deny(f"element {element}", [suit for suit in suits if suit not in own])


def donors_deny(builder: GameBuilder, family: Family) -> None:
    builder.step("the donors deny every set, so a used set lies with all three of its elements")
    suits = [f"set {j}" for j in family.sets]
    for j in family.sets:
        builder.deny(f"donor {j}", suits)


def gadget(cover: ExactCover) -> GameBuilder:
    family = Family.of(cover)
    players = [f"{role} {j}" for role in ("chooser", "donor") for j in family.sets]
    builder = GameBuilder(
        players + [f"element {element}" for element in family.elements],
        RULES,
        comment="Consistent exactly when some of the sets cover each element once.",
    )
    for element in family.elements:
        builder.allow_pass(f"element {element}", "decoy 1")
    choose_sets(builder, family)
    leave_one_finger(builder, family)
    elements_deny(builder, family)
    donors_deny(builder, family)
    return builder


def intended_deal(cover: ExactCover, chosen: Iterable[int]) -> Deal:
    family, deal = Family.of(cover), Deal(RULES.hand)
    used = {*chosen, *range(len(cover.options) + 1, 3)}
    for j, members in family.sets.items():
        buried = deal.face_down[f"chooser {j}"] = f"decoy {j}" if j in used else f"set {j}"
        deal.give(f"chooser {j}", buried, 3)
        deal.give(f"chooser {family.after(j)}", f"decoy {j}")
        deal.give(f"donor {j}", f"set {j}")
        for element in members if j in used else ():
            deal.give(f"element {element}", f"set {j}")
            deal.give(f"element {element}", f"private {element}", 3)
    rest = [f"decoy {j}" for j in family.sets] + [f"private {each}" for each in family.elements]
    deal.share_the_rest([f"donor {j}" for j in family.sets], rest)
    return deal


def image(cover: ExactCover) -> Game:
    return gadget(cover).build()


def forward(cover: ExactCover, chosen: Iterable[int]) -> Witness:
    return intended_deal(cover, chosen).witness(image(cover))


def backward(cover: ExactCover, witness: Witness) -> list[int]:
    hands, numbers = Hands(witness), range(1, len(cover.options) + 1)
    return [j for j in numbers if hands.count(f"chooser {j}", f"decoy {j}") == 3]


_SETS, _ELEMENTS = "(sets + 2)", "(elements + 6)"
REDUCTION = Reduction(
    source="x3c",
    target="face-down-game",
    image=image,
    forward=forward,
    backward=backward,
    size={
        "players": f"2*{_SETS} + {_ELEMENTS}",
        "moves": f"({_SETS} + {_ELEMENTS})**2 + 5*(2*{_SETS} + {_ELEMENTS})",
        "hand": "4",
        "face_down": _SETS,
        "lies": "0",
    },
    exact=("hand", "lies"),
    summary="a chooser per set buries either the set or its decoy face-down",
)
