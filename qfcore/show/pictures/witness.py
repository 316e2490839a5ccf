"""A deal as a picture: each starting hand is a bar, cut into its suits."""

from __future__ import annotations

from itertools import islice

from matplotlib import colormaps
from matplotlib.figure import Figure

from qfcore.base.phrases import suit_label
from qfcore.game.certificate import Witness
from qfcore.show.english.deal import dealt_suits
from qfcore.show.pictures.canvas import label_inches, new_figure, plain, short

_HANDS_SHOWN, _BAR_INCHES, _SMALLEST_FONT = 40, 6.5, 5


def witness_figure(witness: Witness) -> Figure:
    hands = dict(islice(witness.deal.items(), _HANDS_SHOWN))
    place = {suit: number for number, suit in enumerate(dealt_suits(Witness(hands)))}
    fingers = max([1, *(sum(hand.values()) for hand in hands.values())])
    figure = new_figure(_BAR_INCHES + 0.3 + label_inches(hands), 0.8 + 0.34 * len(hands))
    axes, colours = figure.add_subplot(), colormaps["Set3"]
    for row, hand in enumerate(hands.values()):
        left = 0
        for suit in sorted(filter(hand.get, hand), key=place.__getitem__):
            count, name = hand[suit], short(suit_label(suit))
            colour = colours(place[suit] % colours.N)
            axes.barh(row, count, left=left, color=colour, edgecolor="#555555", linewidth=0.6)
            size = min(10, 9.5 * _BAR_INCHES * count / fingers / max(0.1, label_inches([name])))
            if size >= _SMALLEST_FONT:
                middle = left + count / 2
                axes.text(middle, row, plain(name), ha="center", va="center", fontsize=size)
            left += count
    axes.set_yticks(range(len(hands)), [plain(short(player)) for player in hands])
    axes.set(xlim=(0, fingers), ylim=(len(hands) - 0.4, -0.6))
    axes.locator_params(axis="x", integer=True)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    total = len(witness.deal) + witness.others
    note = f" ({len(hands)} of {total:,} hands)" if total > len(hands) else ""
    axes.set_xlabel(f"fingers at the start{note}")
    return figure
