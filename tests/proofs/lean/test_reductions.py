"""The proved maps are the maps that we ship: both get the same raw instances."""

import os
import re
from collections import namedtuple
from itertools import islice
from random import Random

import pytest

import proofs
import qfcore
from qfcore.game.moves import NO
from reductions.core.sizes import evaluate
from reductions.maps import (
    sat_to_face_down_game,
    sat_to_lying_game,
    three_partition_to_lying_game,
    x3c_to_face_down_game,
)
from reductions.problems import sat, three_partition, x3c
from tests.proofs.lean.rows import game_of, rows_of

INSTANCES = int(os.environ.get("QF_LEAN_INSTANCES", "15"))


def formula_rows(formula, hand):
    clauses = [[2 * (abs(each) - 1) + (each < 0) for each in row] for row in formula.clauses]
    return [[hand, formula.variables], *clauses]


def family_rows(cover, hand):
    return [[len(cover.items)], *([*map(cover.items.index, each)] for each in cover.options)]


def named(game, role):
    return [name.removeprefix(f"{role} ") for name in game.players if name.startswith(f"{role} ")]


def formula_suits(game):
    return [
        *(literal for x in named(game, "chooser") for literal in (x, f"not {x}")),
        *(f"private {name}" for name in named(game, "clause")),
        *(f"spare {name}" for name in named(game, "host")),
    ]


def family_suits(game):
    sets = [f"{kind} {j}" for kind in ("set", "decoy") for j in named(game, "chooser")]
    return sets + [f"private {name}" for name in named(game, "element")]


def item_suits(game):
    return [f"item {i + 1}" for i in range(len(game.players))] if named(game, "bin") else None


Map = namedtuple("Map", "reduction problem rows suits")
MAPS = {
    5: Map(sat_to_face_down_game.REDUCTION, sat.PROBLEM, formula_rows, formula_suits),
    6: Map(x3c_to_face_down_game.REDUCTION, x3c.PROBLEM, family_rows, family_suits),
    7: Map(sat_to_lying_game.REDUCTION, sat.PROBLEM, formula_rows, formula_suits),
    8: Map(
        three_partition_to_lying_game.REDUCTION,
        three_partition.PROBLEM,
        lambda instance, hand: [instance.sizes],
        item_suits,
    ),
}
each_map = pytest.mark.parametrize(
    ("number", "hand"), [(6, None), (8, None), *((n, hand) for n in (5, 7) for hand in (3, 4, 6))]
)


def instances(number):
    problem, random = MAPS[number].problem, Random(number)
    yield from problem.corner_cases()
    if problem is sat.PROBLEM:  # So many clauses that the donors cannot host them all.
        yield sat.Formula(2, ((1, 2), *((),) * 14))
    for _ in range(INSTANCES):
        yield problem.generate(random)


def shipped(number, hand):
    reduction = MAPS[number].reduction
    return reduction.under(hand=hand) if hand else reduction


def python_rows(number, hand, instance):
    game = shipped(number, hand).image(instance)
    return rows_of(game, MAPS[number].suits(game))


def without_denials(rows):
    return [rows[0], *(move for move in rows[1:] if move[0] != NO)]


@each_map
def test_lean_accepts_the_game_that_python_makes(lean, number, hand):
    for instance in instances(number):
        source, ours = MAPS[number].rows(instance, hand), python_rows(number, hand, instance)
        assert lean(f"accepts {number}", source, ours) == [[1]], instance
        assert without_denials(lean(f"image {number}", source)) == without_denials(ours)


@each_map
def test_the_checker_finds_the_answer_in_the_game_that_lean_makes(lean, number, hand):
    answers = set()
    for instance in islice(instances(number), 12):
        game = game_of(lean(f"image {number}", MAPS[number].rows(instance, hand)))
        answers.add(answer := MAPS[number].problem.solve(instance) is not None)
        assert bool(qfcore.check(game, locate=False)) == answer, instance
    assert answers == {True, False}


@each_map
def test_lean_refuses_a_game_that_says_something_else(lean, number, hand):
    instance = MAPS[number].problem.generate(Random(0))
    header, *moves = rows = python_rows(number, hand, instance)
    passes = shipped(number, hand).image(instance).remarks
    stated = [at for at in range(1, len(rows)) if at not in passes and len(rows[at]) > 2]
    other_suit = (
        [*rows[:at], [*rows[at][:-1], (rows[at][-1] + 1) % header[0]], *rows[at + 1 :]]
        for at in {stated[0], stated[-1], *Random(0).sample(stated, 4)}
    )
    one_more_lie = [[*header[:7], header[7] + 1, *header[8:]], *moves]
    out_of_turn = [*rows[:-2], rows[-1], rows[-2]]
    wrong = [*other_suit, one_more_lie, out_of_turn, rows[: stated[-1]]]
    source = MAPS[number].rows(instance, hand)
    assert lean(f"accepts {number}", source, rows, *wrong) == [[1, *[0] * len(wrong)]]


@each_map
def test_the_proved_bounds_are_the_published_ones(lean, number, hand):
    statement = proofs.theorem(number).lean_statement
    for instance in islice(instances(number), 12):
        measures = MAPS[number].problem.measure(instance)
        if number == 6:
            letters = {"k": measures["sets"] + 2, "n": measures["elements"] + 6}
        elif number == 8:
            letters = {"n": measures["items"], "A": measures["largest"]}
        else:
            letters = dict(zip("vme", *lean("parts", formula_rows(instance, hand)), strict=True))
        for measure, field in (("players", "players"), ("moves", "moves.length")):
            proved = re.search(rf"g\.{field} ≤ ([^∧\n]+)", statement)[1].replace("^", "**")
            published = shipped(number, hand).size[measure]
            assert evaluate(proved, letters) <= evaluate(published, measures)
