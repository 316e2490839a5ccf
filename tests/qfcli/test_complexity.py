import json

import pytest

CASES = [
    ("", "P", 2),
    ("--face-down", "NP-complete", 5),
    ("--lies 1", "NP-complete", 7),
    ("--lies 3 --face-down --hand 2", "P", 10),
    ("--rules berkeley --face-down", "P", 2),
    ("--rules berkeley --face-down --ending empty-hand", "P", 12),
    ("--rules berkeley --face-down --ending empty-hand --hand 5", "NP-complete", 12),
    ("--asker-holds --face-down --turns free", "NP-complete", 12),
    ("--rules berkeley --lies 1", "NP-complete", 12),
    ("--rules berkeley --lies 1 --hand 2", "P", 12),
    ("--ending deduction --lies 1", "NP-complete", 12),
    ("--hand 2 --start-with-set --face-down", "NP-complete", 13),
    ("--hand 2 --start-with-set --lies 1 --ending deduction", "open", None),
]


@pytest.mark.parametrize(("flags", "status", "theorem"), CASES)
def test_rules_get_their_class_and_theorem(qf, flags, status, theorem):
    result = qf("complexity", *flags.split(), "--json")
    found = json.loads(result.out)
    assert (result.code, found["class"], found["theorem"]) == (0, status, theorem)
    said = qf("complexity", *flags.split()).out
    assert status in said.splitlines()[0] and (f"qf proofs show {theorem}" in said) == bool(theorem)


def test_a_file_gives_its_rules_and_flags_override_them(qf, tmp_path):
    (game := tmp_path / "game.qf").write_text("players: 3\nrules: berkeley\nlies: 2\n")
    assert "NP-complete, by Theorem 12" in qf("complexity", game).out
    assert "in P, by Theorem 2" in qf("complexity", game, "--lies", "0").out


def test_bad_input_gets_no_class(qf):
    for words in (["missing.qf"], ["--hand", "1"], ["--players", "1"]):
        result = qf("complexity", *words)
        assert (result.code, result.out) == (2, "")
