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
from qfcore import InputError, files
from reductions.families.catalogue import Grid, column, generate
from reductions.families.family import Generated
from reductions.families.parameters import Value, spell
from reductions.registry import find

FORMAT = "qf-manifest-1"
MANIFEST = "manifest.csv"
_SOURCE_SUFFIXES = {"sat": ".source.cnf", "x3c": ".source.dlx", "3-partition": ".source.txt"}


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
) -> list[dict[str, Value]]:
    """Write a game for each combination of `vary` and each of `seeds` seeds from `seed` on.

    Gives the rows of `manifest.csv`. Nothing is written unless all of it can be, and no file that
    is already there changes, except the manifest of a set that this one extends.
    """
    from tqdm import tqdm

    grid, target = Grid.of(family, vary, parameters, seed, seeds), Path(folder)
    games = {_stem(grid, *game): game for game in product(grid.points, grid.seeds)}
    _refuse_another_set(target / MANIFEST, {f"{stem}.qf" for stem in games})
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
                rows.append(_row(made, point, written, staging))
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


def _refuse_another_set(manifest: Path, games: set[str]) -> None:
    if os.path.exists(manifest):
        lines = files.read_text(manifest).splitlines()
        listed = {line.partition(",")[0] for line in lines[1:]}
        if not listed or not listed <= games or not lines[-1].endswith(FORMAT):
            raise InputError("it describes another set; choose another folder", str(manifest))


def _refuse_overwrite(new: Path, old: Path) -> None:
    if old.exists() and not filecmp.cmp(new, old, shallow=False):
        raise InputError("it exists with other contents; choose another folder", str(old))


def _write_files(made: Generated, folder: Path, stem: str, *, cnf: bool) -> dict[str, str]:
    written = {
        "game": f"{stem}.qf",
        "source": stem + _SOURCE_SUFFIXES[made.problem] if made.problem else "",
        "certificate": f"{stem}.certificate.json" if made.certificate else "",
        "cnf": f"{stem}.cnf" if cnf else "",
    }
    qfcore.write(made.game, folder / written["game"])
    if made.problem:
        made.write_source(folder / written["source"])
    if made.certificate:
        made.certificate.write(folder / written["certificate"])
    if cnf:
        to_sat = find("lying-game", "sat")
        to_sat.write(made.game, folder / written["cnf"], arguments=[written["game"]])
    return written


def _row(
    made: Generated, point: Mapping[str, Value], written: dict[str, str], folder: Path
) -> dict[str, Value]:
    with open(folder / written["game"], "rb") as game:
        checksum = hashlib.file_digest(game, "sha256").hexdigest()
    return {
        "game": written["game"],
        "family": made.family,
        **{column(name): value for name, value in point.items()},
        "seed": made.seed,
        "answer": made.answer,
        "known-by": made.known_by,
        "players": len(made.game.players),
        "moves": len(made.game.moves),
        "bytes": (folder / written["game"]).stat().st_size,
        "sha256": checksum,
        **written,
        "command": made.command,
        "format": FORMAT,
    }


def _as_csv(rows: list[dict[str, Value]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows(map(spell, row.values()) for row in rows)
    return text.getvalue()
