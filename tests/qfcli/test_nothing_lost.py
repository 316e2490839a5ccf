"""Outputs destroy nothing, and trouble around a verdict does not change it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

import qfcore

EXAMPLES = Path(__file__).parents[2] / "examples"
QF = [sys.executable, "-m", "qfcli"]


@pytest.fixture(autouse=True)
def among_examples(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


WRITERS = [
    "check sample.qf --certificate out.json",
    "state sample.qf --at 2 --plot out.svg",
    "reduce sat formula.cnf --to face-down-game -o out.qf.xz",
    "reduce named-game sample.qf --to sat -o out.cnf",
    "reduce named-game sample.qf --to matching -o out.txt",
    "generate natural -o out.qf",
    "generate natural -o g.qf --certificate out.json",
    "generate planted-x3c --elements 6 -o g.qf --source out.dlx",
]


@pytest.mark.parametrize("command", WRITERS)
def test_an_output_replaces_only_a_writable_file_of_its_own_kind(qf, command):
    words = command.split()
    output = Path(words[-1])
    first = qf(*words).code
    assert first in (0, 1) and qf(*words).code == first
    output.chmod(0o444)
    assert "read-only" in qf(*words).err
    output.unlink()
    others = ["formula.cnf" if ".qf" in output.name else "berkeley.qf", "pentagon.col"]
    notes = [b"Dear diary, we played again.\n", b"buy milk\ncall mum\n", b"eggs tea jam\n"]
    for other in [*notes, *(Path(n).read_bytes() for n in others)]:
        output.write_bytes(other)
        done = qf(*words)
        assert (done.code, output.read_bytes()) == (2, other) and "not replaced" in done.err


def test_an_output_never_replaces_an_input_under_another_name(qf):
    before = Path("formula.cnf").read_bytes()
    os.link("formula.cnf", "twin.cnf")
    trip = ["--to", "sat", "--chain", "sat,face-down-game,sat", "-o", "twin.cnf"]
    assert "another file of this run" in qf("reduce", "sat", "formula.cnf", *trip).err
    with open("formula.cnf") as piped:
        done = subprocess.run([*QF, "reduce", "sat", "-", *trip], stdin=piped, capture_output=True)
    assert b"another file of this run" in done.stderr
    assert Path("twin.cnf").read_bytes() == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_warning_that_cannot_be_written_leaves_the_exit_code():
    Path("g.qf").write_text("Ann asks Ben for owls: no\nBen asks Cy for owl: no\n")
    assert subprocess.run([*QF, "check", "g.qf"], capture_output=True).stderr
    with open("/dev/full", "w") as full:
        assert subprocess.run([*QF, "check", "g.qf"], stdout=-1, stderr=full).returncode == 0


def test_generate_gives_up_at_its_timeout_and_leaves_nothing(qf):
    done = qf("generate", "natural", "--seeds", 10_000, "--out-dir", "set", "--timeout", 0.5)
    assert done.code == 3 and not os.path.exists("set")


def test_a_picture_is_drawn_whatever_backend_a_kernel_names():
    kernel = os.environ | {"MPLBACKEND": "backend-of-another-environment"}
    subprocess.run([*QF, "state", "berkeley.qf", "--plot", "s.png"], env=kernel, check=True)
    assert Path("s.png").read_bytes().startswith(b"\x89PNG")


def test_a_name_that_xml_cannot_hold_leaves_an_svg_well_formed():
    game = qfcore.Game(["A\uffff", "B\ufffe"], [qfcore.Ask("A\uffff", "B\ufffe", "s\uffff", True)])
    qfcore.state(game).plot("s.svg")
    assert "A\\uffff" in "".join(ElementTree.parse("s.svg").getroot().itertext())


def test_a_kernel_survives_ctrl_c_again_and_again():
    cell = """
import os, signal, threading
from pysat.examples.genhard import PHP
from qfcore.base.sat import SatSolver

for _ in range(3):
    with SatSolver(PHP(14).clauses) as solver:
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            solver.solve()
        except KeyboardInterrupt:
            print("stopped", signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, []))
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
    NotebookClient(notebook, timeout=120).execute()
    assert "".join(each.text for each in notebook.cells[0].outputs) == "stopped False\n" * 3


def test_a_certificate_is_written_though_nobody_reads_the_report():
    reader, writer = os.pipe()
    os.close(reader)
    subprocess.run([*QF, "check", "sample.qf", "--certificate", "c.json"], stdout=writer)
    os.close(writer)
    assert qfcore.verify(qfcore.read("sample.qf"), qfcore.Certificate.read("c.json"))
