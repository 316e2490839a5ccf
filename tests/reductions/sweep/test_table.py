import csv
import math
from concurrent.futures import Executor, Future
from pathlib import Path
from xml.etree import ElementTree

import pytest

from qfcore import InputError
from reductions.families import generate, write_set
from reductions.sweep import SweepTable, run_sweep
from reductions.sweep.runs import Timing

FOLDER = Path(__file__).with_name("stored")
STORED = FOLDER / "v1-with-a-crash.csv"


class Instant(Executor):
    """Answers each run with `outcome(run)` and no process, and counts them."""

    def __init__(self, outcome=lambda run: Timing("consistent", 0.5, 'é, "so"', 3, 4)):
        self.outcome, self.runs = outcome, 0

    def submit(self, _, run):
        self.runs += 1
        future = Future()
        future.set_result(self.outcome(run))
        return future


def sweep(path, executor=None, **changes):
    settings = {"vary": {"holes": [2, 3]}} | changes
    return run_sweep(
        settings.pop("family", "pigeonhole"), path, executor=executor or Instant(), **settings
    )


def test_a_version_1_table_is_read_and_resumed(tmp_path):
    first, second = SweepTable.read(STORED).rows
    assert (first["holes"], first["shuffle"], first["moves"], first["seconds"]) == (
        2,
        True,
        167,
        0.0031,
    )
    assert (second["moves"], second["note"]) == (None, '=1+1, "é"')
    (path := tmp_path / "t.csv").write_bytes(STORED.read_bytes())
    assert sweep(path).rows == [first, second]
    assert path.read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.csv")), ids=lambda path: path.stem)
def test_every_stored_table_opens_whole(path):
    with open(path, encoding="utf-8") as file:
        written = list(csv.DictReader(file))
    rows = SweepTable.read(path).rows
    assert len(rows) == len(written) > 0
    for row, cells in zip(rows, written, strict=True):
        assert row.keys() >= cells.keys()
        assert (row["verdict"], row["seed"]) == (cells["verdict"], int(cells["seed"]))


def test_a_table_and_a_manifest_agree_on_the_columns_that_they_share(tmp_path):
    def outcome(run):
        made = generate(run.family, seed=run.seed, **run.parameters)
        size = len(made.game.players), len(made.game.moves)
        return Timing("consistent", 0.5, "", *size, answer=made.answer)

    vary = {"moves": [5, 200]}
    runs = run_sweep("hardest", vary=vary, executor=Instant(outcome)).rows
    for run, game in zip(runs, write_set("hardest", tmp_path, vary=vary), strict=True):
        assert {key for key in run.keys() & game.keys() if run[key] != game[key]} == {"format"}
    assert [run["command"].split()[2] for run in runs] == ["natural", "planted-groups"]


def test_a_table_cut_at_any_byte_loses_and_repeats_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    path = tmp_path / "t.csv"
    table = sweep(path)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        kept = whole[:length].count(b"qf-sweep-1")
        if length > whole.index(b"\n"):
            assert SweepTable.read(path).rows == table.rows[:kept]
        assert sweep(path, executor := Instant()) == table
        assert (path.read_bytes(), executor.runs) == (whole, 2 - kept)


def test_a_table_that_a_spreadsheet_saved_goes_on(tmp_path):
    path = tmp_path / "t.csv"
    table = sweep(path)
    header, first, _ = path.read_bytes().replace(b",3,4,", b",3.0, 4,").splitlines()
    first = first.replace(b",0.5,", b",5E-01,")
    path.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join([header, first, b",,,", b""]))
    assert sweep(path, executor := Instant()) == table == SweepTable.read(path)
    assert executor.runs == 1


@pytest.mark.parametrize(
    "change",
    [
        {"vary": {"holes": [2, 3, 4]}},
        {"seeds": 2},
        {"seed": 1},
        {"timeout": 5},
        {"memory": 100},
        {"solvers": "qf,m22"},
        {"programs": "mine"},
        {"to": "lying-game"},
        {"family": "natural", "vary": {}},
    ],
)
def test_other_settings_are_refused_with_the_command_that_goes_on(tmp_path, change):
    (path := tmp_path / "t.csv").write_bytes(before := STORED.read_bytes() + b"4,face-do")
    with pytest.raises(InputError, match=r"(?s)other settings.*--vary holes=2,3"):
        sweep(path, **change)
    assert path.read_bytes() == before


def test_the_same_settings_in_other_words_are_the_same(tmp_path):
    sweep(path := tmp_path / "t.csv")
    sweep(path, executor := Instant(), vary={"holes": [" 2", "03"]}, shuffle="Yes", timeout="60.0")
    assert executor.runs == 0


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda _: b"my notes", "not a sweep's table|another sweep"),
        (lambda _: b"a,b\n1,2\n", "not a sweep's table"),
        (lambda data: data.replace(b"holes,", b"gaps,", 1), "the column 'holes' is missing"),
        (lambda data: data.replace(b"0.0031", b'"1,031"'), "thousands or a decimal"),
        (lambda data: data.replace(b"qf-sweep-1", b"qf-sweep-9"), "reads qf-sweep-1"),
        (lambda data: data.replace(b",23,", b",", 1), "t.csv:2: this row has 14 cells"),
        (lambda data: data.replace(b"0.0031", b"soon"), "t.csv:2: seconds is a number"),
        (lambda data: data.replace(b"0.0031", b""), "t.csv:2: seconds is a number"),
        (lambda data: data.replace(b"qf sweep", b"it's"), "t.csv:2: the settings are"),
        (lambda data: data + data.splitlines(True)[1], "a run twice"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_and_left_alone(tmp_path, damage, cause):
    (path := tmp_path / "t.csv").write_bytes(before := damage(STORED.read_bytes()))
    with pytest.raises(InputError, match=cause):
        sweep(path)
    assert path.read_bytes() == before


def test_a_users_text_stays_text(tmp_path):
    program = '=cmd|"<b>$x$</b>",\n\x1b[31m --vary x'
    noted = Instant(lambda run: Timing("consistent", 1.0, "@SUM(1)\r\n"))
    table = sweep(path := tmp_path / "t.csv", noted, solvers=(), programs=program)
    lines = path.read_text().splitlines()
    for row in csv.DictReader(lines):
        assert row["solver"].startswith("'=cmd") and row["note"].startswith("'@SUM")
    assert len(lines) == 3 and "\x1b" not in str(table) + "".join(lines)
    assert sweep(path, noted, solvers=(), programs=program) == table and noted.runs == 2
    assert "<b>" not in table._repr_html_()
    table.plot(tmp_path / "t.svg")
    assert "<b>$x$</b>" in "".join(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())


def test_the_plot_shows_shares_and_medians_without_flattering_a_timeout():
    def outcome(run):
        ratio = run.parameters["ratio"]
        if run.seed >= 6 - ratio:
            return Timing("undecided", 60.0)
        return Timing("consistent" if run.seed < 4 - ratio else "contradiction", run.seed + 1.0)

    table = run_sweep("random-sat", vary={"ratio": [4, 1, 3]}, seeds=5, executor=Instant(outcome))
    shares, times = table.plot().axes
    assert shares.lines[0].get_xydata().tolist() == [[1, 3 / 5], [3, 1 / 3], [4, 0]]
    *medians, unfinished = times.lines[0].get_ydata()
    assert medians == [3, 3] and math.isnan(unfinished)
    assert times.get_ylim()[1] > 60
    assert str(table).splitlines()[-1].split() == ["4", "qf", "0", "2", "3", "0", "-"]


@pytest.mark.parametrize("vary", [{}, {"shuffle": [True, False], "holes": [1, 2]}])
def test_any_grid_can_be_drawn_even_with_no_verdict(tmp_path, vary):
    sweep(None, Instant(lambda run: Timing("crashed")), vary=vary).plot(tmp_path / "t.png")
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")
