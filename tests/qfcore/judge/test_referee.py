import pytest

import qfcore
from qfcore import Ask, IllegalMove, InputError, Outcome, Referee


@pytest.fixture
def referee():
    referee = Referee("Alice, Bob, Carol")
    referee.play(Ask("Alice", "Carol", "primes", True))
    referee.play(Ask("Alice", "Bob", "primes", False))
    referee.play(Ask("Bob", "Alice", "primes", True))
    return referee


def test_an_open_question_its_answers_and_undo(referee):
    referee.play(Ask("Bob", "Alice", "primes"))
    assert referee.answers() == [True]
    assert referee.moves() == [Ask("Bob", "Alice", "primes", True)]
    assert referee.answer(False) == Outcome(consistent=False, loser="Alice")
    assert referee.over and referee.moves() == []
    assert referee.undo() == Ask("Bob", "Alice", "primes", False)
    assert (referee.over, referee.turn, referee.fingers("bob")) == (False, "Bob", 5)


@pytest.mark.parametrize(
    "move",
    [Ask("Carol", "Bob", "owls", True), Ask("Bob", "Dave", "owls"), Ask("Bob", "Carol", "?")],
)
def test_a_refused_move_changes_nothing(referee, move):
    before = referee.game
    with pytest.raises(InputError):
        referee.play(move)
    assert referee.game == before


def test_nothing_to_undo_or_answer():
    for action in (Referee(3).undo, Referee(3).answers):
        with pytest.raises(IllegalMove):
            action()


def test_a_move_does_not_start_again(referee, monkeypatch):
    monkeypatch.setattr(qfcore.dealer.Dealer, "__init__", None)
    assert referee.play(Ask("Bob", "Carol", "owls", False)).consistent
    assert Ask("Carol", "Bob", "owls", True) in referee.moves()


def test_results_and_outcomes_are_true_only_if_consistent(referee):
    assert qfcore.check(referee.game)
    assert not referee.play(Ask("Bob", "Alice", "primes", False))
    assert not qfcore.check(referee.game)
    with pytest.raises(qfcore.Undecided):
        bool(qfcore.check(referee.game, timeout=0))


def test_rules_by_name():
    assert Referee(3, "berkeley").game == qfcore.Game(3, rules=qfcore.Rules.preset("berkeley"))
