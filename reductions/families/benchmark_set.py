"""A folder of generated games with their sources, their certificates and a manifest."""

from __future__ import annotations

import csv
import filecmp
import hashlib
import io
import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import product
from pathlib import Path

import qfcore
from qfcore import InputError
from qfcore.base import files
from reductions.core.registry import find
from reductions.families.catalogue import Grid, column, generate
from reductions.families.family import Generated
from reductions.families.parameters import Value, spell

FORMAT = "qf-manifest-1"
MANIFEST = "manifest.csv"
_SOURCE_SUFFIXES = {"sat": ".source.cnf", "x3c": ".source.dlx", "3-partition": ".source.txt"}

Row = dict[str, Value | None]
Files = dict[str, str | None]


def write_set(
    family: str,
    folder: files.Path,
    *,
    vary: Mapping[str, Iterable[object]] | None = None,
    seeds: int = 1,
    seed: int = 0,
    cnf: bool = False,
    progress: bool = False,
    **parameters: object,
) -> list[Row]:
    """Write a game for each combination of `vary` and each of `seeds` seeds from `seed` on.

    Gives the rows of `manifest.csv`. Nothing is written unless all of it can be, and no file that
    is already there changes, except the manifest of a set that this one extends.
    """
    from tqdm import tqdm

    grid, target = Grid.of(family, vary, parameters, seed, seeds), Path(folder)
    games = {_stem(grid, *game): game for game in product(grid.points, grid.seeds)}
    _refuse_another_set(target / MANIFEST, {f"{stem}.qf" for stem in games}, cnf=cnf)
    new_folders = [each for each in (target, *target.parents) if not os.path.exists(each)]
    try:
        target.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".qf-", suffix=".partial", dir=target) as name:
            staging, rows = Path(name), []
            shown = tqdm(games.items(), unit="game", leave=False, disable=not progress or None)
            for stem, (point, each) in shown:
                made = generate(grid.family, seed=each, **point)
                written = _write_files(made, staging, stem, cnf=cnf)
                for file in filter(None, written.values()):
                    _refuse_overwrite(staging / file, target / file)
                rows.append(_row(made, grid.family, point, written, staging / f"{stem}.qf"))
            for path in list(staging.iterdir()):
                path.replace(target / path.name)
        files.write_text(target / MANIFEST, _as_csv(rows))
    except OSError as error:
        raise InputError(f"cannot write there: {error.strerror or error}", str(target)) from None
    finally:
        for empty in new_folders:
            with suppress(OSError):
                empty.rmdir()
    return rows


def _stem(grid: Grid, point: Mapping[str, Value], seed: int) -> str:
    varied = (f"{name}-{spell(point[name])}" for name in grid.varied)
    return "_".join([grid.family, *varied, f"seed-{seed}"])


def _refuse_another_set(manifest: Path, games: set[str], *, cnf: bool) -> None:
    if not os.path.exists(manifest):
        return
    try:
        rows = list(csv.DictReader(files.read_text(manifest).splitlines()))
    except csv.Error:
        rows = []
    if not rows or any(row.get("format") != FORMAT or row.get("file") not in games for row in rows):
        mend = "to extend it, give its values and seeds too, or else choose another folder"
        raise InputError(f"it describes another set; {mend}", str(manifest))
    if not cnf and any(row.get("cnf") for row in rows):
        raise InputError("this set has CNF files; add --cnf to extend it", str(manifest))


def _refuse_overwrite(new: Path, old: Path) -> None:
    if old.exists() and not filecmp.cmp(new, old, shallow=False):
        raise InputError("it exists with other contents; choose another folder", str(old))


def _write_files(made: Generated, folder: Path, stem: str, *, cnf: bool) -> Files:
    written: Files = dict.fromkeys(("file", "source", "certificate", "cnf"))

    def path(kind: str, suffix: str) -> Path:
        written[kind] = stem + suffix
        return folder / (stem + suffix)

    qfcore.write(made.game, path("file", ".qf"))
    if made.problem:
        made.write_source(path("source", _SOURCE_SUFFIXES[made.problem]))
    if made.certificate:
        made.certificate.write(path("certificate", ".certificate.json"))
    if cnf:
        find("lying-game", "sat").write(made.game, path("cnf", ".cnf"), arguments=[f"{stem}.qf"])
    return written


def _row(
    made: Generated, family: str, point: Mapping[str, Value], written: Files, game: Path
) -> Row:
    with open(game, "rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    return {
        "file": game.name,
        "family": family,
        **{column(name): value for name, value in point.items()},
        "seed": made.seed,
        "answer": made.answer,
        "known_by": made.known_by,
        "players": len(made.game.players),
        "moves": len(made.game.moves),
        "bytes": game.stat().st_size,
        "sha256": checksum,
        **written,
        "command": made.command,
        "format": FORMAT,
    }


def _as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows(("" if v is None else spell(v) for v in row.values()) for row in rows)
    return text.getvalue()
