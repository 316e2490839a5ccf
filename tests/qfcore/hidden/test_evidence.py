"""Every answer of the solver comes with evidence that something else accepts."""

from collections import Counter

from qfcore.base.errors import NEVER
from qfcore.game.moves import LAY, OPEN
from qfcore.hidden.outcome import Refuted
from qfcore.judge.solving import attempt, first_failure
from qfcore.named.frame import Fit
from tests.qfcore.hidden.games import GAMES, assert_fits, assert_refutes, tight_frame


def judged(frame):
    found = attempt(frame, NEVER)
    if isinstance(found, Fit):
        assert_fits(frame, found)
        return "fits"
    failure = first_failure(frame, found, NEVER)
    last = failure.move - 1
    question = failure.frame.record.kinds[last] != frame.record.kinds[last]
    before = frame.prefix(last)
    if frame.rules.asker_holds and not question and frame.record.kinds[last] != LAY:
        before = failure.frame.edited(kinds={last: OPEN})
    assert_fits(before, failure.before)
    for steps, reason in (frame, found), (failure.frame, failure.conflict):
        if isinstance(reason, Refuted):
            assert_refutes(steps, reason)
    return "refuted" if isinstance(found, Refuted) and any(found.lemmas()) else "plain"


def test_verdicts_and_first_bad_moves_have_evidence():
    seen = Counter()
    for seed in range(GAMES):
        try:
            seen[judged(tight_frame(seed))] += 1
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    print(seen)
    assert min(seen["fits"], seen["refuted"]) > GAMES // 6
