"""The five problems that a course starts from. test_registry.py puts each map in the harness."""

import json
from itertools import combinations, compress, permutations, product
from random import Random

import networkx
import pytest
from pysat.formula import CNF

import qfcore
import reductions
from qfcore import InputError
from reductions import (
    PROBLEMS,
    REDUCTIONS,
    Chain,
    Clique,
    Formula,
    HamiltonianCycle,
    IndependentSet,
    InvalidSolution,
    SubsetSum,
    VertexCover,
    find,
    solve,
)

SIZED = {"independent-set": IndependentSet, "vertex-cover": VertexCover, "clique": Clique}
COURSE = [*SIZED, "subset-sum", "hamiltonian-cycle"]


def subsets(items):
    return (list(compress(items, kept)) for kept in product((0, 1), repeat=len(items)))


def accepts(name, instance, solution):
    try:
        PROBLEMS[name].check(instance, solution)
    except InvalidSolution:
        return False
    return True


@pytest.mark.parametrize("seed", range(3))
def test_the_graph_solvers_find_the_optimum_that_networkx_finds(seed):
    random = Random(seed)
    for _ in range(25):
        n = random.randint(1, 22)
        graph = networkx.gnp_random_graph(n, random.random() ** 2, seed=random)
        omega = networkx.max_weight_clique(graph, None)[1]
        alpha = networkx.max_weight_clique(networkx.complement(graph), None)[1]
        for name, best, beyond in (
            ("clique", omega, omega + 1),
            ("independent-set", alpha, alpha + 1),
            ("vertex-cover", n - alpha, n - alpha - 1),
        ):
            assert solve(name, SIZED[name].from_networkx(graph, best))
            assert beyond < 0 or not solve(name, SIZED[name].from_networkx(graph, size=beyond))


def test_hamiltonian_cycles_are_those_that_trying_every_order_finds():
    random, answers = Random(0), set()
    for _ in range(60):
        graph = PROBLEMS["hamiltonian-cycle"].generate(random)
        orders = ([1, *rest] for rest in permutations(range(2, graph.vertices + 1)))
        answers.add(has := any(accepts("hamiltonian-cycle", graph, order) for order in orders))
        assert bool(solve("hamiltonian-cycle", graph)) == has
    assert answers == {True, False}
    for graph, has in ((networkx.petersen_graph(), False), (networkx.dodecahedral_graph(), True)):
        assert bool(solve("hamiltonian-cycle", HamiltonianCycle.from_networkx(graph))) == has


@pytest.mark.parametrize("scale", [1, 10**15], ids=["table", "halves"])
def test_subset_sums_are_those_that_trying_every_subset_finds(scale):
    random = Random(0)
    for _ in range(15):
        numbers = [scale * random.randint(0, 15) for _ in range(random.randint(0, 7))]
        sums = set(map(sum, subsets(numbers)))
        for target in range(0, sum(numbers) + 2 * scale, scale):
            assert bool(solve("subset-sum", SubsetSum(numbers, target))) == (target in sums)


@pytest.mark.parametrize("game", ["face-down-game", "lying-game"])
@pytest.mark.parametrize("name", COURSE)
def test_each_is_solved_through_the_hard_games(name, game):
    if name == "subset-sum":
        yes, no = SubsetSum((1, 2), 3), SubsetSum((2, 2), 3)
    elif name == "hamiltonian-cycle":
        yes, no = HamiltonianCycle(3, [(1, 2), (2, 3), (1, 3)]), HamiltonianCycle(3, [(1, 2)])
    else:
        sizes = (1, 0) if name == "vertex-cover" else (2, 3)
        yes, no = (SIZED[name](3, [(1, 2), (2, 3)], size) for size in sizes)
    assert solve(name, yes, via=game)
    assert not solve(name, no, via=game)
    assert len(find("sat", name).steps) == 1


def test_the_fewest_lies_are_the_least_cover_on_every_graph_of_four_vertices():
    reduction = REDUCTIONS["vertex-cover-to-lying-game"]
    for edges in subsets(list(combinations(range(1, 5), 2))):
        covers = (c for c in subsets(range(1, 5)) if all({*edge} & {*c} for edge in edges))
        least = min(map(len, covers))
        assert solve("vertex-cover", VertexCover(4, edges, least), chain=reduction)
        if least:
            assert not solve("vertex-cover", VertexCover(4, edges, least - 1), chain=reduction)


@pytest.mark.parametrize("step", range(3))
def test_the_game_of_a_vertex_cover_needs_each_of_its_steps(step):
    def without_step(graph):
        builder = REDUCTIONS["vertex-cover-to-lying-game"].apply(graph).draft
        del builder.steps[step : step + 1]
        return builder

    broken = reductions.Reduction(source="vertex-cover", target="lying-game", image=without_step)
    assert reductions.try_reduction(broken).failure.check == "answer"


def test_a_cover_is_read_from_a_world_in_which_an_edge_lies():
    graph = VertexCover(4, [(1, 2), (3, 4)], 4)
    deal = {f"vertex {v}": {f"v{v}": 2, f"spare v{v}": 1} for v in range(1, 5)}
    deal |= {f"keeper {v}": {f"v{v}": 1, f"spare v{v}": 2} for v in range(1, 5)}
    deal["edge 1-2"] = {"private 1-2": 2, "private 3-4": 1}
    deal["edge 3-4"] = {"private 3-4": 2, "private 1-2": 1}
    chain = find("vertex-cover", "lying-game")
    witness = PROBLEMS["lying-game"].complete(chain.image(graph), deal)
    assert len(witness.false_answers) == 2
    assert chain.backward(graph, witness) == [1, 3]


def test_the_size_formulas_hold_beyond_the_harness():
    random, graph = Random(0), networkx.gnp_random_graph(90, 0.05, seed=0)
    wide = Formula(30, [[random.choice((x, -x)) for x in range(1, k)] for k in range(2, 30)])
    cases = [("sat", name, wide) for name in COURSE]
    cases += [("vertex-cover", "sat", VertexCover.from_networkx(graph, k)) for k in (1, 9, 64, 65)]
    cases += [("vertex-cover", "lying-game", VertexCover.from_networkx(graph, 40))]
    cases += [
        ("hamiltonian-cycle", "sat", HamiltonianCycle.from_networkx(networkx.wheel_graph(40)))
    ]
    cases += [("subset-sum", "sat", SubsetSum([2**bits - 1] * 65, 2**40)) for bits in (1, 35, 41)]
    for source, target, instance in cases:
        chain = find(source, target)
        real, predicted = chain.target.measure(chain.image(instance)), chain.predict(instance)
        assert all(real[name] <= predicted[name] for name in real), (chain, real, predicted)


def test_a_cover_too_large_to_count_in_unary_is_counted_in_binary():
    path = networkx.path_graph(132)
    assert (
        len(solve("vertex-cover", VertexCover.from_networkx(path, 100), via="sat").solution) <= 100
    )
    loops = [(v, v) for v in range(1, 68)]
    assert solve("vertex-cover", VertexCover(70, loops, 67), via="sat")
    assert not solve("vertex-cover", VertexCover(70, loops, 66), via="sat")


def test_networkx_and_pysat_go_in_and_come_out():
    families = networkx.florentine_families_graph()
    instance = VertexCover.from_networkx(families, size=8)
    cover = set(instance.nodes(solve("vertex-cover", instance).solution))
    assert len(cover) == 8 and all(cover & {*edge} for edge in families.edges)
    assert networkx.utils.graphs_equal(instance.to_networkx(), families)
    formula = Formula.from_pysat(CNF(from_clauses=[[1, 2], [-1, 2], [-2, 3]]))
    assert (
        networkx.max_weight_clique(find("sat", "clique").image(formula).to_networkx(), None)[1] == 3
    )
    assert isinstance(find("vertex-cover", "sat").image(instance).to_pysat(), CNF)


def test_long_numbers_survive_their_file():
    formula = Formula(150, [(x, -x - 1) for x in range(1, 150)])
    image = Chain(REDUCTIONS["sat-to-subset-sum"]).image(formula)
    assert len(str(image.target)) == 299
    assert PROBLEMS["subset-sum"].parse(str(image)) == image


def test_a_target_is_scaled_with_decimals_and_a_flag_overrides_the_file():
    parse = PROBLEMS["subset-sum"].parse
    assert parse("# target: 2.75\n1.5 1.25 3") == SubsetSum((6, 5, 12), 11)
    assert parse("# target: 9\n1 2", target=3) == SubsetSum((1, 2), 3)


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("subset-sum", "1 2 3", {}, "give --target"),
        ("subset-sum", "# target: 1\n# target: 2\n1 2", {}, "several targets"),
        ("subset-sum", "1 2", {"target": "-3"}, "the target is one number"),
        ("subset-sum", "1 2", {"target": "3 4"}, "the target is one number"),
        ("subset-sum", "1 -2", {"target": "3"}, "0 or more"),
        ("clique", "p edge 2 1\ne 1 2", {}, "give --size"),
        ("clique", "p edge 2 1\ne 1 2", {"size": -1}, "0 or more"),
    ],
)
def test_bad_files_are_explained(name, text, options, cause):
    with pytest.raises(InputError, match=cause):
        PROBLEMS[name].parse(text, **options)


def test_one_graph_problem_does_not_pass_for_another():
    with pytest.raises(InputError, match="expected a Clique"):
        solve("clique", VertexCover(2, [], 1))


def test_from_a_file_to_a_game_and_back(qf, tmp_path):
    (tmp_path / "g.col").write_text("p edge 4 3\ne 1 2\ne 2 3\ne 2 4\n")
    words = ("vertex-cover", tmp_path / "g.col", "--size", 1, "--to", "lying-game")
    game, proof = tmp_path / "g.qf", tmp_path / "c.json"
    assert qf("reduce", *words, "-o", game).code == 0
    assert qfcore.read(game).rules.lies == 1
    assert qf("check", game, "--certificate", proof).code == 0
    assert json.loads(qf("decode", *words, proof, "--json").out)["solution"] == [2]
