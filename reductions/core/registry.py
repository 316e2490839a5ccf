"""Our reductions as a graph on the problems, and the routes through it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import pairwise
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from qfcore.base.errors import InputError
from qfcore.base.files import Path
from reductions.core.chain import Chain
from reductions.core.reduction import Reduction
from reductions.core.sizes import rough_size
from reductions.maps import (
    coloring_to_sat,
    exact_cover_to_sat,
    face_down_game_to_lying_game,
    face_down_game_to_sat,
    lying_game_to_sat,
    matching_to_named_game,
    named_game_to_face_down_game,
    named_game_to_matching,
    rainbow_matching_to_three_dm,
    sat_to_face_down_game,
    sat_to_lying_game,
    three_dm_to_x3c,
    three_partition_to_lying_game,
    three_partition_to_x3c,
    x3c_to_exact_cover,
    x3c_to_face_down_game,
)
from reductions.problems import PROBLEMS, AnyProblem, lookup

if TYPE_CHECKING:
    import networkx
    from matplotlib.figure import Figure

_ALL = [
    matching_to_named_game.REDUCTION,
    sat_to_face_down_game.REDUCTION,
    x3c_to_face_down_game.REDUCTION,
    sat_to_lying_game.REDUCTION,
    three_partition_to_lying_game.REDUCTION,
    named_game_to_matching.REDUCTION,
    face_down_game_to_sat.REDUCTION,
    lying_game_to_sat.REDUCTION,
    three_partition_to_x3c.REDUCTION,
    three_dm_to_x3c.REDUCTION,
    rainbow_matching_to_three_dm.REDUCTION,
    exact_cover_to_sat.REDUCTION,
    coloring_to_sat.REDUCTION,
    x3c_to_exact_cover.REDUCTION,
    named_game_to_face_down_game.REDUCTION,
    face_down_game_to_lying_game.REDUCTION,
]
REDUCTIONS: Mapping[str, Reduction] = MappingProxyType({each.name: each for each in _ALL})
_TYPICAL_MEASURE = 100


def graph() -> networkx.DiGraph[str]:
    """Nodes are names and hold their `problem`; each edge holds its `reduction`."""
    import networkx

    network: networkx.DiGraph[str] = networkx.DiGraph()
    network.add_nodes_from((name, {"problem": problem}) for name, problem in PROBLEMS.items())
    for each in REDUCTIONS.values():
        network.add_edge(lookup(each.source).name, lookup(each.target).name, reduction=each)
    return network


def plot_graph(path: Path | None = None) -> Figure:
    """Draw the graph, and save it if given a `.png`, `.svg` or `.pdf` name."""
    from qfcore.show.pictures.canvas import saved
    from reductions.show.graph import draw_graph

    return saved(draw_graph(), path)


def find(
    source: str,
    target: str,
    *,
    chain: str | Iterable[str] | None = None,
    instance: Any = None,
) -> Chain:
    """The route with the fewest steps, then the smallest predicted image (of `instance`, if given).

    `chain` names the problems to pass through instead; its two ends may be left out.
    """
    start, end = lookup(source), lookup(target)
    if chain is not None:
        return _along(start.name, chain.split(",") if isinstance(chain, str) else chain, end.name)
    # A single step is the shortest route, and needs no graph library.
    if direct := REDUCTIONS.get(f"{start.name}-to-{end.name}"):
        return Chain(direct)
    return routes(start, end, instance)[0]


def routes(source: AnyProblem, target: AnyProblem, instance: Any = None) -> list[Chain]:
    """Every route that visits no problem twice, best first."""
    import networkx

    if source.name == target.name:
        raise InputError(
            f"that is {source.name} already; for a round trip, name the stops with --chain"
        )
    paths = networkx.all_simple_paths(graph(), source.name, target.name)
    found = [_along(source.name, path, target.name) for path in paths]
    if not found:
        raise InputError(_why_none(source, target))
    if instance is not None:
        source.validate(instance)
    measures = _typical(source) if instance is None else source.measure(instance)
    return sorted(
        found, key=lambda c: (len(c.steps), sum(rough_size(c.steps, measures).values()), c.names)
    )


def _typical(problem: AnyProblem) -> dict[str, int]:
    return dict.fromkeys(problem.measure(next(iter(problem.corner_cases()))), _TYPICAL_MEASURE)


def _along(source: str, stops: Iterable[str], target: str) -> Chain:
    names = [lookup(stop).name for stop in stops]
    if names[:1] != [source]:
        names.insert(0, source)
    if names[-1] != target or len(names) == 1:
        names.append(target)
    steps = []
    for start, end in pairwise(names):
        if (step := REDUCTIONS.get(f"{start}-to-{end}")) is None:
            longer = ",".join(routes(lookup(start), lookup(end))[0].names)
            raise InputError(f"no single reduction goes from {start} to {end}; {longer} does")
        steps.append(step)
    return Chain(*steps)


def _why_none(source: AnyProblem, target: AnyProblem) -> str:
    import networkx

    reached = networkx.descendants(graph(), source.name)
    listed = ", ".join(name for name in PROBLEMS if name in reached)
    if (source.complexity, target.complexity) == ("NP-complete", "P"):
        flow = "each statement bounds one cell of the deal, so it is a flow problem"
        reason = f" ({flow})" if target.name == "named-game" else ""
        return (
            f"there is no reduction from {source.name} to {target.name}, unless P = NP: "
            f"{source.name} is NP-complete, and {target.name} is in P{reason}. "
            f"From {source.name} you can reach {listed}"
        )
    return (
        f"we have no reduction from {source.name} to {target.name}. "
        f"From {source.name} you can reach {listed}"
    )
