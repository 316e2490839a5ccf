from itertools import product

import pytest

import qfcore
from qfcore import Ask, LayDown
from reductions.families import generate

SWITCHES = {
    "start_with_set": (False, True),
    "asker_holds": (False, True),
    "ask_again": (False, True),
    "ending": ("empty-hand", "lay-down", "deduction"),
    "turns": ("seated", "free"),
}
EVERY_SETTING = [dict(zip(SWITCHES, each, strict=True)) for each in product(*SWITCHES.values())]


def test_natural_games_are_legal_and_proved_under_every_switch():
    for seed, (switches, variant) in enumerate(product(EVERY_SETTING, range(4))):
        made = generate(
            "natural",
            seed=seed,
            players=2 + seed % 5,
            hand=2 + seed % 3,
            moves=30,
            lies=variant % 2 * 2,
            face_down=variant > 1 and switches["ending"] != "deduction",
            **switches,
        )
        game = qfcore.parse(str(made.game))
        result = qfcore.check(game)
        assert (result.verdict, result.moves_after) == ("consistent", 0), made.command
        assert qfcore.verify(game, made.certificate), made.command
        assert result.winner == made.certificate.winner
        assert len(game.moves) == 30 or result.winner, made.command


@pytest.mark.parametrize("seed", range(5))
def test_natural_games_have_the_sets_and_lies_asked_for(seed):
    made = generate("natural", seed=seed, players=8, moves=200, face_down=True, lies=5)
    moves, witness = made.game.moves, made.certificate.witness
    assert len(moves) == 200
    assert len(witness.false_answers) == 5
    assert {move.suit for move in moves if isinstance(move, LayDown)} == {None}
    assert {move.answer for move in moves if isinstance(move, Ask)} == {True, False}


def test_lies_are_spread_through_the_game():
    made = generate("natural", players=30, moves=1000, luck=0, lies=100)
    lies = made.certificate.witness.false_answers
    assert 30 < sum(move <= 500 for move in lies) < 70


def test_a_near_miss_needs_every_denial_of_its_block_under_every_switch():
    for seed, switches in enumerate(EVERY_SETTING * 4):
        players = 4 + seed % 5
        block = 2 + seed % (players - 3)
        moves, hand = block * players + 1 + seed % 11, 3 + seed % 2
        made = generate(
            "near-miss", seed=seed, players=players, block=block, moves=moves, hand=hand, **switches
        )
        game, certificate = qfcore.parse(str(made.game)), made.certificate
        assert (len(game.moves), certificate.move) == (moves, moves), made.command
        assert qfcore.verify(game, certificate), made.command
        cited = sum(bound.relation == "at-most" for bound in certificate.refutation.bounds)
        assert cited >= block * (players - block), made.command


def test_a_near_miss_takes_the_largest_block_that_fits():
    assert generate("near-miss", players=40, moves=401).parameters["block"] == 10
    assert generate("near-miss", players=40, moves=5000).parameters["block"] == 20


def test_a_near_miss_that_would_be_won_first_is_refused():
    with pytest.raises(qfcore.InputError, match="won by deduction"):
        generate("near-miss", rules="berkeley", hand=2)
