"""The algorithms that check Theorems 11 and 12, on cases that random games seldom reach."""

import pytest

import qfcore
from proofs.checks import asker_holds_flows, quadratic_cores


def test_a_network_with_no_arcs_and_a_finger_left_has_no_flow():
    # P1's unseen finger must be an s0, but all three of those are known.
    text = """
        P1 asks P4 for s0: yes
        P1 lays down a set
        P1 asks P4 for s2: no
        P2 asks P4 for s1: yes
        P2 asks P3 for s2: yes
        P2 asks P4 for s3: yes
        P2 asks P3 for s1: yes
        P2 lays down a set
        P2 asks P1 for s2: yes
        P2 lays down a set
        P2 asks P3 for s3: no
        P3 asks P2 for s0: no
    """
    game = qfcore.parse(
        text, players=4, hand=3, asker_holds=True, face_down=True, ending="lay-down"
    )
    assert qfcore.check(game).verdict == "contradiction"
    assert asker_holds_flows.least_cost(game) is None


def test_each_algorithm_refuses_the_rules_that_its_theorem_leaves_out():
    game = qfcore.Game(3, [qfcore.LayDown("P1")], qfcore.Rules(face_down=True, asker_holds=True))
    for switches in ({"hand": 5}, {"turns": "free"}, {"lies": 1}, {"asker_holds": False}):
        with pytest.raises(qfcore.InputError, match="needs 'asker-holds' and at most"):
            asker_holds_flows.least_cost(game.with_rules(**switches))
    for switches in ({"start_with_set": True}, {"lies": 1}):
        with pytest.raises(qfcore.InputError, match="no lies and no full sets"):
            quadratic_cores.is_consistent(game.with_rules(**switches), 1)
