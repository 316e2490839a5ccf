import subprocess
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parents[3] / "proofs/lean/.lake/build/bin/compare"


@pytest.fixture(scope="session")
def lean():
    """Puts a question to proofs/lean/Compare.lean. Parts and replies are rows of numbers."""
    if not PROGRAM.exists():
        pytest.skip("the Lean proofs are not built; run ./dev prove")
    with subprocess.Popen(
        [PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as program:

        def ask(question, *parts):
            spelled = ("".join(" ".join(map(str, row)) + ";" for row in part) for part in parts)
            print(question, *spelled, sep=" |", file=program.stdin, flush=True)
            reply = program.stdout.readline()
            assert reply, "Lean refused the question"
            return [[int(word) for word in row.split()] for row in reply.split(";")[:-1]]

        yield ask
