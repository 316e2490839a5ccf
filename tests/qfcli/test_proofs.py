import json

import proofs
from reductions import GameBuilder


def test_list_names_what_show_takes(qf):
    listed = [json.loads(line) for line in qf("proofs", "list", "--json").out.splitlines()]
    assert len(listed) == len(qf("proofs", "list").out.splitlines()) == len(proofs.theorems())
    for each in listed:
        by_name = qf("proofs", "show", each["name"])
        assert by_name.code == 0 and by_name.out == qf("proofs", "show", each["number"]).out
        assert by_name.out.startswith(f"# Theorem {each['number']}. {each['title']}\n")


def test_show_alone_gives_the_definitions_and_what_stays_open(qf):
    shown = qf("proofs", "show").out
    assert "## Definitions" in shown and "## What stays open" in shown


def test_an_unknown_theorem_is_bad_input_before_anything_runs(qf):
    result = qf("proofs", "check", "3", "sat-facedown")
    assert (result.code, result.out) == (2, "")
    assert "did you mean 'sat-face-down'" in result.err
    assert "1 cell-bounds" in qf("proofs", "show", "99").err
    assert qf("proofs").code == 2


def test_check_reports_each_scope_and_what_it_covered(qf):
    result = qf("proofs", "check", "3")
    assert result.code == 0 and result.out.endswith("2 checks passed.\n")
    assert "ok      blocks_are_completed (small cases): 717 blocks" in result.out


def test_a_broken_gadget_gives_exit_code_1(qf, monkeypatch):
    deny = GameBuilder.deny
    monkeypatch.setattr(
        GameBuilder, "deny", lambda game, who, suits: "element" in who or deny(game, who, suits)
    )
    result = qf("proofs", "check", "6")
    assert result.code == 1 and "FAILED  hands_are_forced" in result.out
    assert result.out.endswith("3 of 4 checks failed.\n")
    rows = [json.loads(line) for line in qf("proofs", "check", "6", "--json").out.splitlines()]
    assert [(row["scope"], row["passed"]) for row in rows[:2]] == [
        ("all sizes", True),
        ("small cases", False),
    ]


def test_list_names_the_theorems_in_lean(qf):
    listed = [json.loads(line) for line in qf("proofs", "list", "--json").out.splitlines()]
    assert (listed[4]["lean"], listed[10]["lean"]) == ("QF.theorem5", None)
    lines = qf("proofs", "list").out.splitlines()
    assert lines[4].endswith("[machine-checked reduction]") and "machine" not in lines[10]
