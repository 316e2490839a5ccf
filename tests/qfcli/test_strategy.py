import json

import pytest

import qfcore

HEADER = "players: Ann, Ben, Cy\nhand: 2\n"


def teams(run):
    return {tuple(t["team"]): (t["wins_in"], t["exact"]) for t in json.loads(run.out)["teams"]}


def test_the_whole_game_in_words(qf):
    run = qf("strategy", "--players", "3")
    assert (run.code, run.err) == (0, "")
    for words in ("solved exactly", "P2, P3  in 5 moves", "for ever", "tie rule", "chooses the"):
        assert words in run.out


def test_json_lists_every_team_with_a_line_that_the_checker_reads(qf):
    run = qf("strategy", "--players", "3", "--hand", "2", "--kingmakers", "3", "--json")
    alone = dict.fromkeys([(1,), (2,), (3,)], (None, True))
    assert teams(run) == alone | {(1, 2): (2, True), (1, 3): (2, True), (2, 3): (3, True)}
    answer = json.loads(run.out)
    assert len(answer["kingmakers"]) == 3
    for team in answer["teams"][3:]:
        winner = qfcore.check(qfcore.parse("\n".join(team["line"]), players=3, hand=2)).winner
        assert int(winner[1]) in team["team"]


@pytest.mark.parametrize(
    ("moves", "code", "ben"),
    [
        ("Ann asks Ben for a: yes\nAnn asks Ben for b?", 0, 1),
        ("Ann asks Ben for a: yes\nAnn asks Ben for b: yes", 0, 0),
        ("Ann asks Ben for a: yes\nAnn asks Ben for a: yes", 1, None),
    ],
)
def test_from_the_end_of_a_file(qf, tmp_path, moves, code, ben):
    (tmp_path / "g.qf").write_text(HEADER + moves)
    run = qf("strategy", tmp_path / "g.qf", "--json")
    assert (run.code, teams(run)[2,], teams(run)[1, 3]) == (code, (ben, True), (None, True))
    assert "Ben" in qf("strategy", tmp_path / "g.qf").out


@pytest.mark.parametrize("flag", [("--depth", 2), ("--timeout", 0), ("--max-positions", 5)])
def test_an_unfinished_search_is_undecided(qf, flag):
    run = qf("strategy", "--players", "4", "--rules", "berkeley", *flag, "--json")
    assert (run.code, run.err) == (3, "")
    assert set(teams(run).values()) == {(None, False)}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--lies", "1"], "lies"),
        (["--face-down"], "face-down"),
        (["--turns", "free"], "seated"),
        (["--players", "1000000000"], "limited to 8"),
        (["--players", "1"], "from 2"),
        (["--depth", "0"], "depth"),
        (["--kingmakers", "-1"], "count"),
    ],
)
def test_refusals(qf, flags, cause):
    run = qf("strategy", *flags)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
