import bz2
import gzip
import io
import lzma
import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qfcore import InputError
from qfcore.base import archives, files
from qfcore.base.files import read_blocks, read_text, write_text
from qfcore.base.partial import partial

PACKERS = {".gz": gzip, ".xz": lzma, ".bz2": bz2}


@pytest.fixture(scope="module")
def holding(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "file"

    def save(data):
        path.write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("suffix", PACKERS)
def test_packed_files_are_written_and_read_whatever_their_name(suffix, tmp_path, holding):
    text = "p cnf 1 1\nZoë\n" * 50_000
    write_text(tmp_path / f"x{suffix}", text)
    data = (tmp_path / f"x{suffix}").read_bytes()
    assert PACKERS[suffix].decompress(data).decode() == text
    assert read_text(holding(data)) == text
    with pytest.raises(InputError, match="damaged or cut short"):
        read_text(holding(data[:-9]))


def test_other_archives_are_named(holding, tmp_path):
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("game.qf", "players: 3")
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("game.qf"))
    for data, name in [
        (zipped.getvalue(), "zip archive"),
        (tarred.getvalue(), "tar archive"),
        (gzip.compress(tarred.getvalue()), "tar archive inside gzip"),
        (lzma.compress(b"x", lzma.FORMAT_ALONE), "LZMA archive"),
        (b"\x28\xb5\x2f\xfd\0", "Zstandard archive"),
        (b"7z\xbc\xaf\x27\x1c\0", "7-Zip archive"),
    ]:
        with pytest.raises(InputError, match=name):
            read_text(holding(data))
    with pytest.raises(InputError, match="cannot write a Zstandard"):
        write_text(tmp_path / "game.qf.zst", "")
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(
    "text", ["# „groß“\n", "« café\xa0» é", "“IRMÃ”", "“CAFÉ” é…”", "Zoë\nStrauß“\n"]
)
def test_windows_text_that_looks_partly_like_utf8(text, holding):
    assert read_text(holding(text.encode("cp1252"))) == text


@pytest.mark.parametrize("name", ["Zoë", "Иван", "Ann’s", "ZOÉ"])
@pytest.mark.parametrize("order", [1, -1])
def test_mixed_encodings_are_refused(name, order, holding):
    lines = [name.encode(), "JOSÉ".encode("cp1252")][::order]
    with pytest.raises(InputError, match="mixes encodings") as error:
        read_text(holding(b"\n".join(lines)))
    assert error.value.line == 2


@given(
    st.text("ab ë語\r\n", min_size=1).map(lambda text: "Zoë" + text),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.integers(4, 9),
)
def test_the_size_of_a_block_changes_nothing(holding, text, encoding, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archives, "_BLOCK_BYTES", size)
        blocks = list(read_blocks(holding(text.encode(encoding))))
    assert "".join(blocks) == files.plain_lines(text)
    assert all(block.endswith("\n") for block in blocks[:-1])


@given(st.sampled_from([b"", b"\x1f\x8b", b"\xfd7zXZ\0", b"BZh91AY&SY", b"\xff\xfe"]), st.binary())
def test_any_bytes_are_text_or_bad_input(holding, start, rest):
    try:
        assert not {"\0", "\r"} & set(read_text(holding(start + rest)))
    except InputError as error:
        assert error.file


def test_an_endless_line_is_refused_as_it_streams_in(monkeypatch):
    class Endless:
        def read(self, size):
            return b"1 " * (size // 2)

    monkeypatch.setattr(sys, "stdin", type("Input", (), {"buffer": Endless()}))
    with pytest.raises(InputError, match="-:1: this line is over the limit"):
        read_text("-")


def test_a_read_only_file_is_kept(tmp_path):
    (path := tmp_path / "kept").write_text("old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        write_text(path, "new")
    assert path.read_text() == "old"


def test_what_a_killed_run_left_goes_and_what_a_live_one_has_stays(tmp_path):
    killed = (
        "import os, sys; from qfcore.base.partial import partial\n"
        "with partial(sys.argv[1], folder=True) as name: os.mkdir(name + '/x'); os._exit(0)"
    )
    with partial(str(tmp_path), folder=True) as live:
        os.mkdir(f"{live}/x")
        subprocess.run([sys.executable, "-c", killed, tmp_path], check=True)
        assert len(os.listdir(tmp_path)) == 2
        with partial(str(tmp_path), folder=True):
            pass
        assert os.listdir(tmp_path) == [os.path.basename(live)]
    assert not os.listdir(tmp_path)
