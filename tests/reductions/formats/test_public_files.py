import csv
import re
from random import Random

import pytest

import reductions
from reductions import PROBLEMS, ThreePartition


@pytest.fixture
def listed(outside_files):
    """The path, sizes and answer of each public file in a folder."""

    def rows(folder):
        with open(outside_files / "public" / "INDEX.tsv", encoding="utf-8") as index:
            found = list(csv.DictReader(index, delimiter="\t"))
        found = [row for row in found if row["file"].startswith(f"{folder}/")]
        assert found
        for row in found:
            sizes = [int(each) for each in re.findall(r"\d+", row["size"])]
            yield outside_files / "public" / row["file"], sizes, row["answer"]

    return rows


def is_yes(name, instance, **route):
    return reductions.solve(name, instance, **route).answer == "yes"


def test_formulas(listed):
    for path, sizes, answer in listed("sat"):
        formula = PROBLEMS["sat"].read(path)
        assert [formula.variables, len(formula.clauses)] == sizes
        assert is_yes("sat", formula) == (answer == "SAT")


def test_graphs(listed):
    for path, sizes, answer in listed("col"):
        for colors, expected in ((int(answer[-1]), True), (int(answer[-1]) - 1, False)):
            graph = PROBLEMS["coloring"].read(path, colors=colors)
            assert [graph.vertices, len(graph.edges)] == sizes
            assert is_yes("coloring", graph) == is_yes("coloring", graph, via="sat") == expected


def test_covers(listed):
    for path, sizes, answer in listed("xc"):
        name = "x3c" if path.name.startswith("langford") else "exact-cover"
        cover = PROBLEMS[name].read(path)
        assert [
            len(each) for each in (cover.items, cover.secondary, cover.options) if each
        ] == sizes
        assert is_yes(name, cover) == is_yes(name, cover, via="sat") == ("exists" in answer)


def test_matrices(listed):
    for path, sizes, answer in listed("mtx"):
        graph = PROBLEMS["matching"].read(path)
        assert [len(graph.left), len(graph.right), len(graph.edges)] == [*sizes[:2], sizes[-1]]
        assert is_yes("matching", graph) == ("not perfect" not in answer)


def test_bin_packing(listed):
    [(path, _, _)] = listed("3part")
    for number in range(20):
        sizes = PROBLEMS["3-partition"].read(path, instance=f"t60_{number:02}").sizes
        assert {sum(sizes[at : at + 3]) for at in range(0, 60, 3)} == {1000}
        assert is_yes("3-partition", ThreePartition(Random(number).sample(sizes, 60)))
