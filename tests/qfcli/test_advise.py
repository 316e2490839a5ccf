import json

import pytest


@pytest.fixture
def game(tmp_path):
    def write(*lines):
        path = tmp_path / "g.qf"
        path.write_text("\n".join(["players: Ann, Ben, Cy", "hand: 2", *lines]))
        return path

    return write


def test_the_answers_to_an_open_question(qf, game):
    run = qf("advise", game("Ann asks Ben for a: yes", "Ann asks Ben for b?"), "--json")
    first, second = json.loads(run.out)["moves"]
    assert (run.code, first["move"]) == (0, "Ann asks Ben for b: yes")
    assert (first["rank"], first["reason"], second["rank"]) == (1, "wins at once", 2)


def test_an_impossible_answer_comes_with_the_checkers_argument(qf, game):
    run = qf("advise", game("Ann asks Ben for a: yes", "Ann asks Ben for a?"))
    assert "contradiction, because Ben cannot hold any a" in run.out
    assert "Ben loses at move 2" in run.out


def test_the_next_moves_alone_and_with_a_partner(qf, game):
    path = game("Ann asks Ben for a: yes")
    assert "lets Ben win at once" in qf("advise", path).out
    assert "wins at once" in qf("advise", path, "--team", "ben").out.splitlines()[1]
    assert "did you mean 'Ben'" in qf("advise", path, "--team", "Benn").err


def test_inferred_players_are_named(qf, tmp_path):
    (tmp_path / "g.qf").write_text("Ann asks Ben for owls: no")
    assert "taken to be Ann, Ben" in qf("advise", tmp_path / "g.qf").err


def test_a_search_without_a_result_is_undecided(qf, game):
    run = qf("advise", game(), "--players", "5", "--hand", "4", "--depth", "2", "--json")
    answer = json.loads(run.out)
    assert (run.code, answer["exact"], answer["depth"]) == (3, False, 2)


@pytest.mark.parametrize(("suit", "code", "words"), [("b", 0, "has won"), ("a", 1, "contradicted")])
def test_a_finished_game(qf, game, suit, code, words):
    path = game("Ann asks Ben for a: yes", f"Ann asks Ben for {suit}: yes")
    assert words in qf("advise", path).out
    run = qf("advise", path, "--json")
    assert (run.code, json.loads(run.out)["moves"]) == (code, [])


@pytest.mark.parametrize("header", ["lies: 1", "face-down: yes", "turns: free"])
def test_refusals(qf, game, header):
    run = qf("advise", game(header), "--json")
    assert run.code == 2
    assert "strategy" in json.loads(run.out)["error"]


def test_partners_by_seat_number(qf, game):
    path = game("Ann asks Ben for a: yes")
    assert qf("advise", path, "--team", "2").out == qf("advise", path, "--team", "Ben").out
    assert "there is no seat 4" in qf("advise", path, "--team", "4").err


def test_no_time_at_all_still_gives_json(qf, game):
    run = qf("advise", game(), "--timeout", "0", "--json")
    answer = json.loads(run.out)
    assert (run.code, answer["moves"], answer["exact"]) == (3, [], False)


def test_moves_after_the_end_are_counted(qf, game):
    path = game("Ann asks Ben for a: yes", "Ann asks Ben for a: yes", "Ann asks Cy for a: no")
    assert "moves after the end of the game: 1" in qf("advise", path).err
