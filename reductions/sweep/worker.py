"""The process of one run. It reads a `Run` and reports twice: when ready, and when done."""

from __future__ import annotations

import json
import os
import resource
import shutil
import signal
import sys
import time
from contextlib import suppress
from typing import Any

from qfcore import Game, InputError, read
from qfcore.base import plugins
from qfcore.base.errors import CannotWrite
from reductions.families import generate
from reductions.sweep.runs import Run
from reductions.sweep.solvers import ProgramFailed, prepare


def main(folder: str) -> None:
    run = Run(**json.loads(sys.stdin.readline()))
    _end_with_parent(folder)
    # Solvers in C may print, so the reports leave by another door.
    with open(os.dup(1), "w") as reports:
        os.dup2(2, 1)

        def report(**fields: object) -> None:
            print(json.dumps(fields), file=reports, flush=True)

        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_AS, run.memory << 20)
        try:
            plugins.restore(run.plugins)
            game, answer = _game(run)
            report(players=len(game.players), moves=len(game.moves), answer=answer)
            solve = prepare(run, game, folder)
            report(solving=True)
            started = time.perf_counter()
            report(verdict=solve(), seconds=time.perf_counter() - started)
        except (CannotWrite, OSError) as error:
            report(verdict="crashed", note=str(error))
        except InputError as error:
            report(verdict="refused", note=error.cause)
        except ProgramFailed as error:
            report(verdict="crashed", note=str(error).strip())


def _game(run: Run) -> tuple[Game, str]:
    if run.file is not None:
        return read(run.file), "unknown"
    parameters: dict[str, Any] = run.parameters
    made = generate(run.family, seed=run.seed, **parameters)
    return made.game, made.answer


def _limit(kind: int, most: int) -> None:
    # A limit that is already lower stays, and macOS refuses to limit memory.
    with suppress(ValueError, OSError):
        resource.setrlimit(kind, (most, most))


def _end_with_parent(folder: str) -> None:
    """However the sweep dies, standard input closes; then this run and its program end too.

    The watcher is a process because a thread would wait for a SAT solver to release the GIL.
    """
    if os.fork() == 0:
        try:
            os.close(1)
            os.read(0, 1)
            shutil.rmtree(folder, ignore_errors=True)
        finally:
            os.killpg(0, signal.SIGKILL)
