import re
from pathlib import Path

import pytest

import proofs
from proofs.formal import statement
from qfcore import InputError

LEAN = Path(proofs.__file__).parent / "lean"


def test_a_statement_comes_whole_with_its_comment():
    text = statement("QF.theorem6")
    assert text.startswith("/-- Exact cover by 3-sets") and text.endswith("(2 * k + n)")
    assert text._repr_markdown_() == f"```lean\n{text}\n```"


def test_a_name_without_a_statement_is_refused():
    with pytest.raises(InputError, match="no statement for"):
        statement("QF.theorem")


def test_lean_files_are_fit_to_read():
    for file in [*LEAN.glob("*.lean"), *(LEAN / "QF").rglob("*.lean")]:
        text = file.read_text("utf-8")
        assert [line for line in text.splitlines() if len(line) > 100] == [], file
        assert not re.search(r"\b(sorry|native_decide|bv_decide)\b", text), file
