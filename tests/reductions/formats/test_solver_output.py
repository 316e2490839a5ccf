import json
import shutil
import signal
import subprocess
from itertools import combinations
from pathlib import Path
from subprocess import PIPE

import pytest

from qfcore import InputError, Undecided
from reductions import PROBLEMS, Formula
from reductions.formats.solver_output import parse_answer

SAT = PROBLEMS["sat"]
CASES = Path(__file__).parent / "cases"
YES, NO = Formula(3, [[1, 2], [-1, 3]]), Formula(1, [[1], [-1]])
HOLES = [range(1 + hole, 14 * 13 + 1, 13) for hole in range(13)]
HARD = Formula(
    14 * 13,
    [
        *zip(*HOLES, strict=True),
        *((-one, -other) for hole in HOLES for one, other in combinations(hole, 2)),
    ],
)


def decoded(formula, text):
    try:
        model = SAT.parse_solution(formula, text)
    except Undecided:
        return "undecided"
    if model is not None:
        SAT.check(formula, model)
    return "no" if model is None else "yes"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        # Kissat and Glucose are not packaged. These follow the print statements in their sources.
        ("c ---- [ result ] ----\nc\ns SATISFIABLE\nv 1 2\nv 3 0\nc\nc exit 10\n", "yes"),
        ("s UNKNOWN\nc\nc exit 0\n", "undecided"),
        ("c |  Number of clauses: 2 |\n\ns INDETERMINATE\n", "undecided"),
        ("c restarts : 1\nSolved by simplification\n\ns UNSATISFIABLE\n", "no"),
        ("c restarts : 1\n\ns SATISFIABLE\nv -1 2 -3 0\n", "yes"),
        ("-1 2 -3 0\n", "yes"),
        # Stopped, or out of budget.
        ("c caught signal 15 (SIGTERM)\nc raising signal 15 (SIGTERM)\n", "undecided"),
        ("c conflict limit set to 5\nc exit 0\n", "undecided"),
        ("c searching\n\n*** INTERRUPTED ***\n", "undecided"),
        ("\x1b[34mc \x1b[0mUNKNOWN\n", "undecided"),
        # Lists of models.
        ("s SATISFIABLE\nv 1 2 3 0\ns SATISFIABLE\nv -1 2 3 0\ns INDETERMINATE\n", "yes"),
        ("s SATISFIABLE\nv 1 2 3 0\ns SATISFIABLE\nv -1", "yes"),
        ("s SATISFIABLE\nv 1 2 3 0\ns SOLUTIONS 1\n", "yes"),
        ("c Answer: 1\nv 1 2 3 0\nc Answer: 2\nv -1 2 3 0\ns SATISFIABLE\n", "yes"),
        ("v 1 2 3 0\ns UNSATISFIABLE\n", "yes"),
        ("SAT\n1 2 3 0\nSAT\n-1 2 3 0\nUNSAT\n", "yes"),
        ("s SOLUTIONS 0\n", "no"),
        # A proof on standard output is no model, and a comment is no verdict.
        ("1 2 0\nd 1 2 0\n0\ns UNSATISFIABLE\n", "no"),
        ("c UNSATISFIABLE\nc UNKNOWN\ns SATISFIABLE\nv 1 2 3 0\n", "yes"),
    ],
)
def test_decode_and_sweep_read_a_log_alike(text, answer):
    assert decoded(YES, text) == decoded(YES, "\ufeff" + text.replace("\n", " \r\n")) == answer
    # A result file of bare literals has no verdict for a sweep to read.
    assert parse_answer(text.splitlines()) == (None if text[0] == "-" else answer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("s UNSATISFIABLE\ns SATISFIABLE\n", "one run"),
        ("s SATISFIABLE\ns SATISFIABLE\ns UNSATISFIABLE\n", "no assignment"),
        ("s SATISFIABLE\nv 1 2", "cut short"),
        ("PARSE ERROR! Unexpected char: x\n", "expected literals"),
        ('{"answer": "yes", "solution": null}', "not no"),
    ],
)
def test_an_unclear_log_is_not_a_no(text, cause):
    with pytest.raises(InputError, match=cause):
        SAT.parse_solution(YES, text)


def test_the_exit_code_counts_as_a_word():
    assert [parse_answer([], code) for code in (10, 20, 0, 1)] == ["yes", "no", None, None]
    assert parse_answer(["s SATISFIABLE", "s UNSATISFIABLE"], 20) == "yes"
    for line, code in [("s SATISFIABLE", 20), ("s UNSATISFIABLE", 10), ("s UNKNOWN", 20)]:
        with pytest.raises(InputError, match="say both"):
            parse_answer([line], code)


def test_a_list_of_models_decodes_and_giving_up_is_undecided(qf):
    words = ("decode", "coloring", CASES / "path.col", "--colors", 2, "--to", "sat")
    listed, gave_up = (
        qf(*words, CASES / log, "--json") for log in ("all-models.log", "gave-up.log")
    )
    assert (listed.code, json.loads(listed.out)["solution"]) == (0, [1, 2, 1])
    assert (gave_up.code, json.loads(gave_up.out)["answer"]) == (3, "undecided")


def started(command, formula, folder):
    words = command.split()
    if not shutil.which(words[0]):
        pytest.skip(f"{words[0]} is not installed")
    SAT.write(formula, folder / "in.cnf")
    words += [] if "in.cnf" in words else ["in.cnf"]
    return subprocess.Popen(words, cwd=folder, stdout=PIPE, stderr=PIPE, text=True)


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("cadical", "-c 5"),
        ("cadical -q", "-c 5"),
        ("cadical --colors", "-c 5"),
        ("cadical -w result", "-c 5"),
        ("cadical -q --no-binary in.cnf -", "-c 5"),
        ("kissat", "--conflicts=5"),
        ("minisat in.cnf result", "-cpu-lim=1"),
        ("cryptominisat5", "--maxconfl 5"),
        ("cryptominisat5 --maxsol 100", "--maxconfl 5"),
        ("cryptominisat5 --maxsol 100 --dumpresult result", "--maxconfl 5"),
        ("glucose -model", "-cpu-lim=1"),
        ("picosat --all", None),
    ],
)
def test_real_solvers(command, limit, tmp_path):
    program, _, flags = command.partition(" ")
    limited = [(f"{program} {limit} {flags}", HARD, "undecided")] if limit else []
    for words, formula, answer in [(command, YES, "yes"), (command, NO, "no"), *limited]:
        with started(words, formula, tmp_path) as solver:
            log = solver.communicate(timeout=60)[0]
        assert parse_answer(log.splitlines(), solver.returncode) == answer
        if "result" in words:
            assert decoded(formula, (tmp_path / "result").read_text()) == answer
        if "result" not in words or (answer != "yes" and "-w" not in words):
            assert decoded(formula, log) == answer


@pytest.mark.parametrize("command", ["cadical", "kissat", "minisat", "cryptominisat5"])
def test_real_solvers_when_interrupted(command, tmp_path):
    with started(command, HARD, tmp_path) as solver:
        with pytest.raises(subprocess.TimeoutExpired):
            solver.communicate(timeout=0.5)
        solver.send_signal(signal.SIGINT)
        log, errors = solver.communicate(timeout=60)
    assert decoded(HARD, log) == "undecided"
    assert parse_answer(log.splitlines(), solver.returncode, errors.splitlines()) == "undecided"
