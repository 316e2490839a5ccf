"""The map of which games are hard, against the page that shows it and the constructions."""

from itertools import product

import pytest

import proofs
import qfcore
import reductions
from qfcore import Rules
from qfcore.game.legality import replay
from qfcore.game.rules import VARIANTS
from qfcore.variants import Fingers
from reductions import Formula
from reductions.complexity import MAP, table

EITHER = (False, True)
VALUES = {
    "hand": (2, 3, 4, 5, 6),
    "start_with_set": EITHER,
    "asker_holds": EITHER,
    "ask_again": EITHER,
    "ending": ("empty-hand", "lay-down", "deduction"),
    "face_down": EITHER,
    "lies": (0, 1),
    "turns": ("seated", "free"),
}
ALL_RULES = [Rules(**dict(zip(VALUES, each, strict=True))) for each in product(*VALUES.values())]


def test_the_page_shows_the_map_and_each_theorem_exists():
    assert f"\n\n{table()}\n\n" in proofs.overview()
    for region in MAP:
        assert (region.theorem is None) == (region.status == "open")
        assert region.theorem is None or proofs.theorem(region.theorem)


def least_hard_hand(rules):
    """The table "Which rules the hardness needs", for one kind of hidden choice at a time."""
    if rules.lies:
        return 2 if rules.start_with_set and not rules.asker_holds else 3
    if not rules.face_down or rules.ending == "deduction":
        return 99
    if rules.asker_holds:
        return 4 if rules.turns == "free" else 5
    return 2 if rules.start_with_set else 3


def test_every_combination_of_switches_is_as_the_least_hands_say():
    for rules in ALL_RULES:
        wanted = "NP-complete" if rules.hand >= least_hard_hand(rules) else "P"
        if wanted != "P" and (rules.hand, rules.ending) == (2, "deduction"):
            wanted = "open"
        assert proofs.classify(rules).status == wanted, rules


def test_a_construction_is_offered_exactly_where_the_map_says_np_complete():
    formula = Formula(1, ((1,),))
    for number, rules in enumerate(each for each in ALL_RULES if each.lies or each.face_down):
        target = "lying-game" if rules.lies else "face-down-game"
        asked = {name: getattr(rules, name) for name in VALUES if name != "lies"}
        steps = [
            each.under(**asked)
            for name, each in reductions.REDUCTIONS.items()
            if name.startswith(f"sat-to-{target}")
        ]
        offered = [each for each in steps if each]
        assert len(offered) == (proofs.classify(rules).status == "NP-complete"), rules
        # 7 has no factor in common with the numbers of values, so all of them come up.
        if offered and number % 7 == 0:
            game = offered[0].image(formula)
            assert game.rules == rules.replace(lies=game.rules.lies)
            assert replay(game).error is None


def test_the_variants_on_fingers_have_a_construction_wherever_theorem_14_is_cited():
    for rules in (each for each in ALL_RULES if each.ending != "deduction" and not each.lies):
        asked = {name: getattr(rules, name) for name in VALUES}
        for name, switch in (("unheard", "unheard"), ("false-yes", "false_yeses")):
            on = rules.replace(**{switch: True if name == "unheard" else 1})
            offered = reductions.REDUCTIONS[f"sat-to-{name}-game"].under(**asked)
            assert bool(offered) == (proofs.classify(on).theorem == 14) != rules.asker_holds, on


def test_nothing_is_claimed_of_a_variant_of_ones_own(monkeypatch):
    class Gift(Fingers):
        name = "gift"

    monkeypatch.setitem(VARIANTS, "gift", Gift)
    for switches in ({}, {"lies": 1}, {"unheard": True}):
        assert proofs.classify(Rules.preset("gift", **switches)).status == "open"


@pytest.mark.parametrize(
    ("switches", "words"),
    [
        ({"rules": "berkeley", "ending": "empty-hand"}, "in P, by Theorem 12"),
        ({"rules": "berkeley"}, "in P, by Theorem 2"),
    ],
)
def test_a_reduction_into_an_easy_game_is_refused_with_its_theorem(switches, words):
    with pytest.raises(qfcore.InputError, match=words):
        reductions.find("sat", "face-down-game", **switches)
