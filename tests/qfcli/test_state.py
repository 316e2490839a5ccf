import json

import pytest

from tests.qfcli.test_check import SAMPLE


def test_json_table_and_count(qf):
    found = json.loads(qf("state", SAMPLE, "--at", 3, "--count", "--json").out)
    assert (found["players"], found["suits"]) == (["Alice", "Bob", "Carol"], ["primes"])
    assert (found["min"], found["max"], found["count"]) == ([[1], [1], [0]], [[3], [1], [2]], 19)


def test_why_argues_and_shows_a_deal(qf):
    out = qf("state", SAMPLE, "--at", 3, "--why", "alice", "Primes").out
    assert "from 1 to 3 primes" in out and "0 + 0 + 3" in out and "leaves Alice with 1" in out
    assert "did you mean 'primes'" in qf("state", SAMPLE, "--at", 3, "--why", "Bob", "prime").err


def test_after_a_contradiction_there_is_no_table(qf):
    run = qf("state", SAMPLE)
    assert run.code == 1 and "--at 3" in run.out
    assert qf("state", SAMPLE, "--at", 5).code == qf("state", SAMPLE, "--at", -1).code == 2


def test_deals_are_listed(qf):
    found = json.loads(qf("state", SAMPLE, "--at", 2, "--deals", "--json").out)
    assert len(found["deals"]) == 19 and all("primes" not in d["Bob"] for d in found["deals"])


def test_a_huge_table_sums_up_the_others(qf):
    found = json.loads(qf("state", SAMPLE, "--players", 10**9, "--json").out)
    assert found["players"] == ["Alice", "Bob", "Carol", "the others"]
    assert qf("state", SAMPLE, "--players", 10**9, "--count").code == 3


def test_a_plot_is_repeatable(qf, tmp_path):
    for name in ("a.svg", "b.svg"):
        assert qf("state", SAMPLE, "--at", 3, "--plot", tmp_path / name).code == 0
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    assert qf("state", SAMPLE, "--at", 3, "--plot", tmp_path / "a.doc").code == 2


@pytest.mark.parametrize("command", ["state", "check"])
def test_a_timeout_while_reading_is_undecided(qf, tmp_path, command):
    text = "players: 2\n" + "P1 asks P2 for x: no\nP2 asks P1 for y: no\n" * 2000 + "never reached"
    (tmp_path / "g.qf").write_text(text)
    run = qf(command, tmp_path / "g.qf", "--timeout", "0", "--json")
    assert (run.code, '"verdict": "undecided"' in run.out) == (3, True)
