from itertools import combinations, count, pairwise, permutations, product
from random import Random

import networkx
import pytest

import qfcore
from qfcore import Undecided, Witness
from reductions import (
    PROBLEMS,
    BipartiteGraph,
    Coloring,
    ExactCover,
    Formula,
    InvalidSolution,
    RainbowGraph,
    ThreePartition,
    Triples,
)
from reductions.solvers.agenda import Agenda


def subsets(most):
    return (each for size in range(most + 1) for each in combinations(range(1, most + 1), size))


def splits(positions):
    if not positions:
        yield []
    for pair in combinations(positions[1:], 2):
        for rest in splits([each for each in positions[1:] if each not in pair]):
            yield [(positions[0], *pair), *rest]


CANDIDATES = {
    "sat": lambda f: product(*((each, -each) for each in range(1, f.variables + 1))),
    "coloring": lambda g: product(range(1, g.colors + 1), repeat=g.vertices),
    "exact-cover": lambda cover: subsets(len(cover.options)),
    "x3c": lambda cover: subsets(len(cover.options)),
    "3dm": lambda instance: subsets(len(instance.triples)),
    "rainbow-matching": lambda graph: subsets(len(graph.edges)),
    "3-partition": lambda instance: splits(list(range(1, len(instance.sizes) + 1))),
    "matching": lambda g: (list(zip(g.left, p, strict=False)) for p in permutations(g.right)),
}


def solves(problem, instance, solution):
    try:
        problem.check(instance, solution)
    except InvalidSolution:
        return False
    return True


@pytest.mark.parametrize("name", CANDIDATES)
def test_direct_solvers_agree_with_trying_everything(name):
    problem, random, answers = PROBLEMS[name], Random(3), []
    for instance in [*problem.corner_cases(), *(problem.generate(random) for _ in range(80))]:
        exists = any(solves(problem, instance, each) for each in CANDIDATES[name](instance))
        solution = problem.solve(instance)
        assert (solution is not None) == exists
        if exists:
            for each in [solution, *problem.sample(instance, random)]:
                problem.check(instance, each)
        answers.append(exists)
    assert 0.2 < sum(answers) / len(answers) < 0.8


@pytest.mark.parametrize("name", ["named-game", "face-down-game", "lying-game"])
def test_generated_games_are_legal_and_varied(name):
    problem, random = PROBLEMS[name], Random(3)
    games = [problem.generate(random) for _ in range(100)]
    assert all(problem.parse(str(game)) == game for game in games)
    assert 20 < sum(problem.solve(game) is not None for game in games) < 80
    for switch in ("hand", "start_with_set", "asker_holds", "ask_again", "ending", "turns"):
        assert len({getattr(game.rules, switch) for game in games}) > 1
    assert any(problem.measure(game)["face_down"] for game in games) == (name != "named-game")
    assert any(game.rules.lies for game in games) == (name == "lying-game")


def test_sampled_witnesses_differ_in_deals_and_in_hidden_choices():
    problem = PROBLEMS["face-down-game"]
    moves = "P1 asks P2 for a: yes\nP1 asks P3 for b: yes\nP1 lays down"
    game = qfcore.parse(f"players: 4\nface-down: yes\n{moves}")
    witnesses = list(problem.sample(game, Random(0)))
    assert all(solves(problem, game, each) for each in witnesses)
    assert {each.face_down[3] for each in witnesses} == {"a", "b"}
    assert len({str(sorted(each.deal["P4"].items())) for each in witnesses}) > 2


def test_matching_agrees_with_networkx():
    random, side, answers = Random(5), [str(each) for each in range(25)], set()
    for _ in range(60):
        edges = [pair for pair in product(side, side) if random.random() < 0.16]
        network = networkx.Graph([((0, left), (1, right)) for left, right in edges])
        perfect = len(networkx.max_weight_matching(network)) == len(side)
        graph = BipartiteGraph(side, side, edges)
        assert solves(PROBLEMS["matching"], graph, PROBLEMS["matching"].solve(graph)) == perfect
        answers.add(perfect)
    assert answers == {True, False}


def test_colouring_agrees_with_a_sat_solver_on_several_components():
    random, answers = Random(6), set()
    for _ in range(40):
        parts = [range(1, 10), range(10, 19)]
        edges = [pair for part in parts for pair in combinations(part, 2) if random.random() < 0.38]
        graph = Coloring(18, edges, 3)
        clauses = [[3 * vertex - c for c in range(3)] for vertex in range(1, 19)]
        clauses += [[c - 3 * one, c - 3 * other] for one, other in edges for c in range(3)]
        exists = PROBLEMS["sat"].solve(Formula(54, clauses)) is not None
        assert solves(PROBLEMS["coloring"], graph, PROBLEMS["coloring"].solve(graph)) == exists
        answers.add(exists)
    assert answers == {True, False}


def test_deep_searches_need_no_recursion():
    names = [str(each) for each in range(1500)]
    path = [*pairwise(names), *zip(names, names, strict=True)]
    cycle = [(each, each % 1500 + 1) for each in range(1, 1501)]
    for name, instance in [
        ("matching", BipartiteGraph(names, names, path)),
        ("coloring", Coloring(1500, cycle, 2)),
        ("exact-cover", ExactCover(names, [[each] for each in names])),
    ]:
        PROBLEMS[name].check(instance, PROBLEMS[name].solve(instance))


EASY = {
    "sat": (Formula(2, [[1], [-2]]), [1, -2], [[1], [1, 2], [1, -2, 2], [True, -2], [1, -2, 3]]),
    "coloring": (Coloring(2, [(1, 2)], 2), [2, 1], [[1, 1], [1], [0, 1], [1, 3], [1.0, 2]]),
    "exact-cover": (
        ExactCover("ab", ["ax", "bx", "b", ""], "x"),
        [3, 1],
        [[1], [1, 2], [1, 3, 3], [1, -2], [1, 3, 4, 4], [1, 3, 5]],
    ),
    "x3c": (ExactCover("abc", ["abc", "abc"]), [2], [[], [1, 2], [0]]),
    "3dm": (Triples(["aaa", "bbb", "abb"]), [1, 2], [[1], [1, 3], [1, 2, 2]]),
    "rainbow-matching": (RainbowGraph(["aar", "bbr", "bbg"]), [1, 3], [[1, 2], [3], [1, 2, 3]]),
    "3-partition": (
        ThreePartition([1, 1, 1, 1, 2, 2]),
        [[1, 2, 5], [3, 4, 6]],
        [[[1, 2, 3, 4], [5, 6]], [[1, 2, 5]], [[1, 2, 3], [4, 5, 6]], [[1, 2, 5]] * 2, [1, 2, 5]],
    ),
    "matching": (
        BipartiteGraph("ab", "ab", ["aa", "bb", "ab"]),
        [("a", "a"), ["b", "b"]],
        [[("a", "b"), ("b", "a")], [("a", "b"), ("b", "b")], [("a", "a")], ["aa", "bb"]],
    ),
    "named-game": (
        qfcore.Game(2, [qfcore.Ask("P1", "P2", "a", True)]),
        Witness({"P1": {"a": 2, "b": 2}, "P2": {"a": 2, "b": 2}}),
        [Witness({"P1": {"b": 4}, "P2": {"a": 4}}), Witness({}), Witness({"P1": 3})],
    ),
}


@pytest.mark.parametrize("name", EASY)
def test_checkers_reject_wrong_and_malformed_solutions(name):
    instance, right, wrong = EASY[name]
    PROBLEMS[name].check(instance, right)
    for solution in [*wrong, None, "12", 1, {1: True}, [None]]:
        assert not solves(PROBLEMS[name], instance, solution), solution


@pytest.mark.parametrize("name", [name for name in EASY if name != "named-game"])
def test_solvers_honour_a_timeout(name):
    with pytest.raises(Undecided):
        PROBLEMS[name].solve(EASY[name][0], timeout=0)


def test_easy_searches_look_at_each_item_a_few_times(monkeypatch):
    looks = count()
    start = Agenda.__init__
    monkeypatch.setattr(
        Agenda,
        "__init__",
        lambda self, waiting, rank: start(self, waiting, lambda each: (next(looks), rank(each))[1]),
    )
    names = [str(each) for each in range(9000)]
    triples = [names[at : at + 3] for at in range(0, 9000, 3)]
    for name, instance in [
        ("x3c", ExactCover(names, triples)),
        ("3dm", Triples(triples)),
        ("rainbow-matching", RainbowGraph(triples)),
        ("coloring", Coloring(9000, [(each, each % 9000 + 1) for each in range(1, 9001)], 2)),
    ]:
        before = next(looks)
        PROBLEMS[name].check(instance, PROBLEMS[name].solve(instance))
        assert 0 < next(looks) - before < 10 * 9000


@pytest.mark.parametrize("name", ["exact-cover", "3dm", "3-partition", "coloring"])
def test_the_heap_finds_what_a_scan_finds(name, monkeypatch):
    problem, random = PROBLEMS[name], Random(4)
    instances = [problem.generate(random) for _ in range(200)]
    scanned = [problem.solve(each) is None for each in instances]
    monkeypatch.setattr("reductions.solvers.agenda._FEW", 0)
    monkeypatch.setattr("reductions.solvers.cover._SCANNED", 0)
    for instance, is_no in zip(instances, scanned, strict=True):
        assert solves(problem, instance, problem.solve(instance)) != is_no
