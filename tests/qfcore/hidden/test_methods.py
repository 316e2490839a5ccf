"""Each method of the race on its own, since on small games clause learning would always win."""

from collections import Counter
from itertools import islice

import pytest

from qfcore.base.errors import NEVER
from qfcore.hidden.choices import fit_of, gather
from qfcore.hidden.linear.fates import mix_fates
from qfcore.hidden.linear.hands import branch_and_price
from qfcore.hidden.linear.packing import pack_groups
from qfcore.hidden.outcome import Dealt
from qfcore.judge.solving import fit
from tests.qfcore.hidden.games import GAMES, assert_fits, assert_refutes, tight_frame


def outcome(method, frame, choices):
    ends = []

    def steps():
        ends.append((yield from method(choices, NEVER)))

    for _ in islice(steps(), 300):
        pass
    if not ends or ends[0] is None:
        return "gave up"
    if isinstance(ends[0], Dealt):
        assert_fits(frame, fit_of(frame, ends[0].deal, ends[0].face_down))
        return "dealt"
    assert_refutes(frame, ends[0])
    assert fit(frame, NEVER) is None
    return "branched" if len(ends[0].counts) > 1 else "refuted"


def outcomes(method, wanted, **shape):
    seen = Counter()
    for seed in range(GAMES):
        frame = tight_frame(seed, **shape)
        choices = gather(frame, NEVER)
        if choices and not frame.is_shrunk and wanted(frame.rules, choices):
            seen[outcome(method, frame, choices)] += 1
    print(seen)
    return seen


def only_lies(rules, choices):
    return rules.lies and not choices.options


def test_branch_and_price():
    seen = outcomes(branch_and_price, only_lies, sizes=(3, 6))
    assert min(seen["dealt"], seen["refuted"], seen["branched"]) > 0


def test_packing():
    seen = outcomes(pack_groups, only_lies, sizes=(2, 4), hands=(4, 9))
    assert seen["dealt"] > 0 == seen["refuted"]


def test_fates_where_they_only_relax_the_game():
    seen = outcomes(mix_fates, lambda rules, choices: choices.options)
    assert min(seen["dealt"], seen["refuted"]) > 0


@pytest.mark.parametrize(
    ("hands", "in_p"),
    [
        ((2, 2), lambda rules, choices: not rules.start_with_set),
        ((2, 2), lambda rules, choices: rules.asker_holds),
        ((2, 3), lambda rules, choices: rules.asker_holds and not rules.lies),
    ],
)
def test_fates_decide_the_games_in_p(hands, in_p):
    seen = outcomes(mix_fates, in_p, hands=hands)
    assert seen["dealt"] > 0 == seen["gave up"]
