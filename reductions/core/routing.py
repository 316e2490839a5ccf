"""The reductions as a graph on the problems, and the routes through it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise, product
from random import Random
from typing import TYPE_CHECKING, Any

from qfcore import InputError, Rules
from qfcore.base.files import Path
from qfcore.base.showing import drawn
from reductions.complexity import classify
from reductions.core.chain import Chain
from reductions.core.parameters import dashed
from reductions.core.problem import PROBLEMS, AnyProblem, lookup
from reductions.core.reduction import INCLUSION, REDUCTIONS
from reductions.core.scope import asked_switches, wanted_rules
from reductions.core.sizes import rough_size

if TYPE_CHECKING:
    import networkx
    from matplotlib.figure import Figure

_TYPICAL_MEASURE = 100
_MOST_ROUTES = 12
_BUDGETS = ("lies", "false-yeses")


def graph() -> networkx.DiGraph[str]:
    """Nodes are names and hold their `problem`; each edge holds its first `reduction`."""
    import networkx

    network: networkx.DiGraph[str] = networkx.DiGraph()
    network.add_nodes_from((name, {"problem": problem}) for name, problem in PROBLEMS.items())
    for each in REDUCTIONS.values():
        if not network.has_edge(*Chain(each).names):
            network.add_edge(*Chain(each).names, reduction=each)
    return network


def plot_graph(path: Path | None = None) -> Figure:
    """Draw the graph, and save it if given a `.png`, `.svg` or `.pdf` name."""
    return drawn(REDUCTIONS, path)


def find(
    source: str | AnyProblem,
    target: str | AnyProblem,
    *,
    chain: str | Iterable[str] | None = None,
    instance: Any = None,
    rules: Rules | str | None = None,
    **switches: Any,
) -> Chain:
    """The route with the fewest steps, then the smallest predicted image (of `instance`, if given).

    A route of the first release stays the default, whatever has been registered since.
    `chain` names the problems to pass through instead; its two ends may be left out.
    If the target is a game, `rules` and `switches` ask for a construction that is proved for them.
    """
    start, end, asked = _registered(source), _registered(target), asked_switches(rules, switches)
    if chain is not None:
        stops = chain.split(",") if isinstance(chain, str) else chain
        return under(_along(start.name, stops, end.name, with_tags=bool(asked)), asked)[0]
    if not asked and (released := _released_routes(start.name, end.name)):
        fewest = min(map(len, released))
        best = [_along(start.name, path, end.name)[0] for path in released if len(path) == fewest]
        return _best_first(best, instance)[0] if best[1:] else best[0]
    return under(routes(start, end, instance), asked)[0]


def _released_routes(source: str, target: str) -> list[tuple[str, ...]]:
    """From the names alone, which needs neither the other reductions nor a graph library."""
    steps = [name.split("-to-") for name in REDUCTIONS.first_release]
    paths: list[tuple[str, ...]] = [(source,)]
    for path in paths:
        paths += [(*path, end) for start, end in steps if start == path[-1] and end not in path]
    return [path for path in paths[1:] if path[-1] == target]


def _registered(problem: str | AnyProblem) -> AnyProblem:
    found = lookup(problem)
    if found.name not in PROBLEMS:
        raise InputError(
            f"{found.name} is not registered, so no route starts or ends there; "
            "pass it and its reductions to reductions.register"
        )
    return found


def routes(source: AnyProblem, target: AnyProblem, instance: Any = None) -> list[Chain]:
    """The short routes that visit no problem twice, best first."""
    import networkx

    if source.name == target.name:
        raise InputError(
            f"that is {source.name} already; for a round trip, name the stops with --chain"
        )
    if not networkx.has_path(network := graph(), source.name, target.name):
        raise InputError(_why_none(source, target))
    shortest = islice(
        networkx.shortest_simple_paths(network, source.name, target.name), _MOST_ROUTES
    )
    paths = {*_released_routes(source.name, target.name), *map(tuple, shortest)}
    found = (_along(source.name, path, target.name, with_tags=True) for path in paths)
    return _best_first([chain for chains in found for chain in chains], instance)


def _best_first(chains: Sequence[Chain], instance: Any) -> list[Chain]:
    source = chains[0].source
    if instance is not None:
        source.validate(instance)
    measures = _typical(source) if instance is None else source.measure(instance)

    def cost(route: Chain) -> tuple[Any, ...]:
        is_later = any(step.name not in REDUCTIONS.first_release for step in route.steps)
        tags = sum(bool(step.tag) for step in route.steps)
        return is_later, len(route.steps), tags, _size(route, measures), route.names

    return sorted(chains, key=cost)


def _size(route: Chain, measures: Mapping[str, int]) -> float:
    """A route with a step that lacks a size formula counts as the largest."""
    try:
        return sum(rough_size(route.steps, measures).values()) or float("inf")
    except InputError:
        return float("inf")


def _typical(problem: AnyProblem) -> dict[str, int]:
    return dict.fromkeys(problem.measure(problem.generate(Random(0))), _TYPICAL_MEASURE)


def _along(
    source: str, stops: Iterable[str], target: str, *, with_tags: bool = False
) -> list[Chain]:
    """The chains through these stops. `PROBLEM@TAG` says by which reduction to reach one."""
    parts = [each.partition("@") for each in stops]
    named = [(lookup(name).name, tag.strip().casefold()) for name, _, tag in parts]
    if not named or named[0][0] != source:
        named.insert(0, (source, ""))
    if named[-1][0] != target or len(named) == 1:
        named.append((target, ""))
    choices = []
    for (start, _), (end, tag) in pairwise(named):
        name = f"{start}-to-{end}"
        if tag or (not with_tags and name in REDUCTIONS):
            choices.append([REDUCTIONS.lookup(f"{name}@{tag}" if tag else name)])
            continue
        steps = [REDUCTIONS[each] for each in sorted(REDUCTIONS) if each.partition("@")[0] == name]
        if not steps:
            longer = ",".join(routes(lookup(start), lookup(end))[0].names)
            raise InputError(f"no single reduction goes from {start} to {end}; {longer} does")
        choices.append(steps)
    return [Chain(*steps) for steps in product(*choices)]


def under(candidates: Sequence[Chain], asked: Mapping[str, Any]) -> list[Chain]:
    """Those of the routes whose last construction is proved for the switches, made under them."""
    if not asked:
        return list(candidates)
    source, target, found = candidates[0].source, candidates[0].target, []
    if target.rules is None:
        raise InputError(f"rules are for a game as the target, and {target.name} is no game")
    for route in candidates:
        steps = list(route.steps)
        last = max((i for i, step in enumerate(steps) if step.summary != INCLUSION), default=0)
        if remade := steps[last].under(**asked):
            found.append(Chain(*steps[:last], remade, *steps[last + 1 :]))
    if not found:
        raise InputError(_why_not_under(source, target, asked))
    return found


def _why_not_under(source: AnyProblem, target: AnyProblem, asked: Mapping[str, Any]) -> str:
    if budgets := [name for name in _BUDGETS if name in dashed(asked)]:
        return f"a construction sets its own budget; leave out {budgets[0]}"
    rules = wanted_rules(target, asked)
    if rules.variant != (target.rules or Rules()).variant:
        return f"a {target.name} is not played under the rules '{rules}'"
    region, ends = classify(rules), f"from {source.name} to {target.name}"
    shown = ", ".join(f"{k}: {v}" for k, v in rules.headers().items() if k not in _BUDGETS)
    if region.status == "P" and source.complexity == "NP-complete":
        return f"there is no reduction {ends} under {shown}, unless P = NP: that case is {region}"
    return f"no construction {ends} is proved under {shown}; that case is {region}"


def _why_none(source: AnyProblem, target: AnyProblem) -> str:
    import networkx

    reached = networkx.descendants(graph(), source.name)
    listed = ", ".join(name for name in PROBLEMS if name in reached) or "no other problem"
    reason = f"we have no reduction from {source.name} to {target.name}"
    if (source.complexity, target.complexity) == ("NP-complete", "P"):
        flow = " (each statement bounds one cell of the deal, so it is a flow problem)"
        reason = (
            f"there is no reduction from {source.name} to {target.name}, unless P = NP: "
            f"{source.name} is NP-complete, and {target.name} is in P"
            f"{flow if target.name == 'named-game' else ''}"
        )
    return f"{reason}. From {source.name} you can reach {listed}"
