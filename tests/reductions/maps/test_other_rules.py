"""The constructions for other rules than the standard ones: Theorems 12 to 15."""

import pytest

import qfcore
import reductions
from reductions import Formula, Reduction
from reductions.maps import sat_to_pinned_games as pinned
from reductions.maps import sat_to_two_finger_games as two_fingers

UNSATISFIABLE = Formula(2, ((1,), (-1, 2), (-2,)))
BORROWED = pinned.LYING.under(hand=3, ending="deduction", turns="free")


def caught(reduction, change):
    """The harness's failure on the instance map alone, so only a wrong answer can cause it."""

    def image(formula):
        draft = reduction.apply(formula).draft
        change(draft)
        return draft.build()

    broken = Reduction(source="sat", target=reduction.target, image=image)
    return reductions.try_reduction(broken, trials=0, instances=[UNSATISFIABLE]).failure


@pytest.mark.parametrize(
    ("reduction", "step"),
    [
        (pinned.LYING, 1),
        (BORROWED, 0),
        *((pinned.FACE_DOWN, step) for step in (1, 2)),
        *((two_fingers.FACE_DOWN, step) for step in (0, 1)),
        *((two_fingers.LYING, step) for step in (0, 1, 2)),
    ],
    ids=str,
)
def test_the_harness_catches_a_construction_without_one_of_its_steps(reduction, step):
    assert caught(reduction, lambda draft: draft.steps.pop(step)).check == "answer"


def test_the_harness_catches_pins_that_no_question_shows():
    def forget(script):
        script.rules = script.rules.replace(asker_holds=False)

    assert caught(pinned.FACE_DOWN, forget).check == "answer"


@pytest.mark.parametrize(
    "reduction",
    [
        pinned.LYING.under(asker_holds=True, hand=3, turns="free"),
        pinned.FACE_DOWN.under(asker_holds=True, hand=4, turns="free"),
        pinned.FACE_DOWN.under(asker_holds=True, hand=6, ask_again=False),
        two_fingers.LYING.under(hand=2, start_with_set=True, ask_again=False),
    ],
    ids=str,
)
def test_the_harness_passes_under_other_switches(reduction):
    formulas = [UNSATISFIABLE, Formula(2, ((1, 2), (-1, 2), (2, 2), (2,)))]
    report = reductions.try_reduction(reduction, trials=0, instances=formulas)
    assert report.passed, report


def test_every_answer_is_no_under_the_berkeley_rules():
    game = reductions.find("sat", "lying-game", rules="berkeley").image(UNSATISFIABLE)
    assert game.rules == qfcore.Rules.preset("berkeley", lies=3)
    assert {move.answer for move in game.moves} == {False}
    assert qfcore.parse(str(game)) == game
