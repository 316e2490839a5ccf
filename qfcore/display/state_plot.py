"""A state as a picture: a solid dot for each certain finger, a ring for each possible one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from qfcore.display.plots import new_figure, plain
from qfcore.wording.grid import span, state_grid

if TYPE_CHECKING:
    from qfcore.holdings import State

_INK, _CERTAIN, _OPEN, _BARRED = "#1f4e79", "#cfe2f3", "#ffffff", "#e8e8e8"
_MOST_DOTS = 6


def state_figure(state: State) -> Figure:
    titles, body, note = state_grid(state)
    margin = 0.09 * max(len(player[:30]) for player, _ in body)
    slanted = len(titles) > 5 or any(len(title) > 17 for title in titles)
    width = max(4.2, 0.6 + margin + (0.9 if slanted else 1.4) * len(titles))
    figure = new_figure(width, (2.0 if slanted else 1.2) + 0.45 * len(body))
    axes = figure.add_subplot()
    dotted = state.game.rules.hand <= _MOST_DOTS
    for row, (_, cells) in enumerate(body):
        for column, (least, most) in enumerate(cells):
            fill = _CERTAIN if least else _OPEN if most else _BARRED
            corner = column - 0.5, row - 0.5
            axes.add_patch(Rectangle(corner, 1, 1, facecolor=fill, edgecolor="#b0b0b0"))
            label = "●" * least + "○" * (most - least) if dotted and most else span(least, most)
            color = _INK if most else "#777777"
            axes.text(column, row, label, ha="center", va="center", color=color, fontsize=12)
    axes.set(xlim=(-0.5, len(titles) - 0.5), ylim=(len(body) - 0.5, -0.5))
    axes.set_xticks(range(len(titles)), [plain(title[:30]) for title in titles])
    axes.set_yticks(range(len(body)), [plain(player[:30]) for player, _ in body])
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    if slanted:
        for title in axes.get_xticklabels():
            title.set(rotation=40, ha="left", rotation_mode="anchor")
    axes.spines[:].set_visible(False)
    axes.set_title(f"After move {state.at}" if state.at else "At the start")
    axes.set_xlabel(f"{'● certain    ○ possible' if dotted else 'least-most'}\n{note}".strip())
    return figure
