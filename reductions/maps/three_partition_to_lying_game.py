"""3-partition to the game with lies: one lie an item keeps each item within one bin."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from qfcore import Game, Rules, Witness
from qfcore.base.limits import MAX_MOVES
from reductions.core.problem import refuse_excess
from reductions.core.reduction import Reduction
from reductions.gadgets.builder import GameBuilder
from reductions.gadgets.fixed import fixed_no, fixed_yes, fixed_yes_deal
from reductions.gadgets.witnesses import Deal, Hands
from reductions.problems.three_partition import ThreePartition


@dataclass(frozen=True)
class Packing:
    """The sizes, all shifted alike to lie strictly between a quarter and a half of a bin."""

    sizes: dict[str, int]
    bins: int
    capacity: int
    shift: int

    @staticmethod
    def of(instance: ThreePartition) -> Packing:
        """For two or more triples, with a whole sum each. The shift is the least that works."""
        sizes, bins = instance.sizes, len(instance.sizes) // 3
        target = sum(sizes) // bins
        shift = max(target - 4 * min(sizes), 2 * max(sizes) - target) + 1
        shifted = {f"item {i}": size + shift for i, size in enumerate(sizes, 1)}
        return Packing(shifted, bins, target + 3 * shift, shift)

    @property
    def bin_players(self) -> list[str]:
        return [f"bin {i}" for i in range(1, self.bins + 1)]

    @property
    def holders(self) -> list[str]:
        return [f"holder {i}" for i in range(1, 2 * self.bins + 1)]

    @property
    def partners(self) -> list[tuple[str, str]]:
        """Far enough apart that they share no suit."""
        return list(zip(self.holders[: self.bins], self.holders[self.bins :], strict=True))

    def holders_deal(self) -> Deal:
        """The fingers that do not belong in bins, laid end to end through the holders' hands."""
        deal, holders = Deal(self.capacity), iter(self.holders)
        room = 0
        for item, size in self.sizes.items():
            surplus = self.capacity - size
            while surplus:
                if not room:
                    holder, room = next(holders), self.capacity
                count = min(room, surplus)
                deal.give(holder, item, count)
                room, surplus = room - count, surplus - count
        return deal


def swap_hands(builder: GameBuilder, packing: Packing) -> None:
    hands = packing.holders_deal().hands
    last_suit = {second: list(hands[second])[-1] for _, second in packing.partners}
    builder.step("the holders swap hands in pairs, which shows all of an item but its size")
    for first, second in packing.partners:
        for item, count in hands[second].items():
            builder.take(first, item, giver=second, times=count - (item == last_suit[second]))
        for item, count in hands[first].items():
            builder.take(second, item, giver=first, times=count)
    builder.step("the last finger of each swap, held back so that nobody ran out")
    for first, second in packing.partners:
        builder.take(first, last_suit[second], giver=second)


def bins_deny(builder: GameBuilder, packing: Packing) -> None:
    builder.step("each bin denies each item: with one lie an item, no item is split")
    for player in packing.bin_players:
        builder.deny(player, packing.sizes)


def allow_passes(builder: GameBuilder, packing: Packing) -> None:
    hands = packing.holders_deal().hands
    for pair in packing.partners:
        unseen = (item for item in packing.sizes if all(item not in hands[each] for each in pair))
        if item := next(unseen, None):
            for holder in pair:
                builder.allow_pass(holder, item)


def estimate(instance: ThreePartition) -> dict[str, int]:
    """The size of the image, passes aside."""
    if instance.triple_sum is None or len(instance.sizes) <= 3:
        return {"moves": 1, "hand": Rules().hand}
    packing = Packing.of(instance)
    return {
        "moves": packing.bins * (2 * packing.capacity + 3 * packing.bins),
        "hand": packing.capacity,
    }


def gadget(instance: ThreePartition) -> GameBuilder:
    if instance.triple_sum is None:
        return fixed_no("The total of the sizes cannot be shared equally")
    if len(instance.sizes) <= 3:
        return fixed_yes("There is at most one triple")
    packing = Packing.of(instance)
    refuse_excess("the game would have", estimate(instance), {"moves": MAX_MOVES})
    builder = GameBuilder(
        packing.holders + packing.bin_players,
        Rules(hand=packing.capacity, lies=len(packing.sizes)),
        comment="Consistent exactly when the sizes split into triples of equal sum.\n"
        f"An item of size a has a{packing.shift:+} fingers in the bins.",
    )
    allow_passes(builder, packing)
    swap_hands(builder, packing)
    bins_deny(builder, packing)
    return builder


def intended_deal(instance: ThreePartition, triples: Iterable[Sequence[int]]) -> Deal:
    if len(instance.sizes) <= 3:
        return fixed_yes_deal()
    packing = Packing.of(instance)
    deal = packing.holders_deal()
    for player, triple in zip(packing.bin_players, triples, strict=True):
        for i in triple:
            deal.give(player, f"item {i}", packing.sizes[f"item {i}"])
    return deal


def image(instance: ThreePartition) -> Game:
    return gadget(instance).build()


def forward(instance: ThreePartition, triples: Iterable[Sequence[int]]) -> Witness:
    return intended_deal(instance, triples).witness(image(instance))


def backward(instance: ThreePartition, witness: Witness) -> list[tuple[int, ...]]:
    if len(instance.sizes) <= 3:
        return [(1, 2, 3)] if instance.sizes else []
    packing, hands = Packing.of(instance), Hands(witness)
    position = {item: i for i, item in enumerate(packing.sizes, 1)}
    return sorted(
        tuple(sorted(position[item] for item in hands.of(player))) for player in packing.bin_players
    )


REDUCTION = Reduction(
    source="3-partition",
    target="lying-game",
    image=image,
    forward=forward,
    backward=backward,
    size={
        "players": "items + 2",
        "moves": "8*items*largest + items**2/3 + 4*items + 2",
        "hand": "12*largest + 4",
        "face_down": "0",
        "lies": "items",
    },
    exact=("face_down",),
    estimate=estimate,
    summary="hands are bins, and one lie an item keeps each item whole",
)
