import time

import pytest

from qfcore import Undecided
from qfcore.base.stopping import stoppable


def test_a_ring_that_is_lost_is_followed_by_another_which_spares_the_tidying():
    steps = []
    with pytest.raises(Undecided), stoppable(0):
        try:
            time.sleep(5)
        except BaseException:
            steps.append("lost")
        try:
            time.sleep(5)
            steps.append("finished")
        finally:
            time.sleep(0.5)
            steps.append("tidied")
    assert steps == ["lost", "tidied"]
