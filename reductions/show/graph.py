"""The graph of reductions as a picture."""

from __future__ import annotations

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch

from qfcore.show.pictures.canvas import new_figure, plain
from reductions.core.problem import PROBLEMS
from reductions.core.reduction import INCLUSION
from reductions.core.routing import graph

_FILL = {"P": "#cfe8d0", "NP-complete": "#fbdcc4"}
_PLACES = {
    "rainbow-matching": (0.0, 2.0),
    "3dm": (1.1, 2.0),
    "x3c": (2.0, 2.0),
    "3-partition": (4.4, 2.0),
    "exact-cover": (2.65, 1.35),
    "coloring": (3.6, 1.55),
    "sat": (3.4, 0.75),
    "matching": (0.0, 0.0),
    "named-game": (0.95, 0.0),
    "face-down-game": (2.0, 0.0),
    "lying-game": (4.4, 0.0),
}


def draw_graph(_reductions: object) -> Figure:
    network = graph()
    figure = new_figure(10, 4.2)
    axes = figure.add_subplot()
    axes.set_axis_off()
    # A problem without a place of its own goes in a row along the top.
    others = (name for name in network if name not in _PLACES)
    places = _PLACES | {name: (float(column), 2.7) for column, name in enumerate(others)}
    axes.update_datalim([(x + d, y + d / 2) for x, y in places.values() for d in (-0.3, 0.3)])
    axes.autoscale_view()
    boxes = {}
    for name, (x, y) in places.items():
        is_game = PROBLEMS[name].rules is not None
        fill = _FILL.get(PROBLEMS[name].complexity or "", "white")
        box = {"boxstyle": "round,pad=0.45", "facecolor": fill, "linewidth": 2 if is_game else 0.8}
        boxes[name] = axes.text(x, y, plain(name), ha="center", va="center", bbox=box)
    figure.draw_without_rendering()
    for source, target in network.edges:
        reduction = network.edges[source, target]["reduction"]
        arrow = FancyArrowPatch(
            places[source],
            places[target],
            patchA=boxes[source].get_bbox_patch(),
            patchB=boxes[target].get_bbox_patch(),
            arrowstyle="-|>",
            mutation_scale=14,
            color="#999999" if reduction.summary == INCLUSION else "#222222",
            connectionstyle=f"arc3,rad={0.12 if network.has_edge(target, source) else 0}",
        )
        axes.add_patch(arrow)
    legend = [Patch(facecolor=fill, edgecolor="black", label=name) for name, fill in _FILL.items()]
    lines = [Line2D([], [], color="#222222", label="reduction")]
    lines.append(Line2D([], [], color="#999999", label="special case"))
    figure.legend(handles=[*legend, *lines], loc="outside lower center", ncols=4, frameon=False)
    return figure
