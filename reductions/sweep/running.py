"""Handing the runs of a sweep to an executor, and recording each as it finishes."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from queue import SimpleQueue
from threading import Event

from qfcore import InputError
from qfcore.base.errors import CannotWrite
from qfcore.base.files import Path
from reductions.core.parameters import Parameter
from reductions.sweep.isolation import perform
from reductions.sweep.journal import Journal, open_journal
from reductions.sweep.runs import NO_DISK, Run, Timing
from reductions.sweep.settings import Settings
from reductions.sweep.solvers import checked_engine, checked_program
from reductions.sweep.table import Claims, SweepTable

_JOBS = Parameter("jobs", int, None, "runs at a time", least=1, most=1024)
_MOST_SUBMITTED = 2000


class Disagreement(Exception):
    """Two solvers, or a solver and a known answer, differ on a game. `table` has every run."""

    def __init__(self, table: SweepTable) -> None:
        super().__init__(table)
        self.table = table

    def __str__(self) -> str:
        return "\n".join(self.table.disagreements)


def run_sweep(
    family: str | None = None,
    path: Path | None = None,
    *,
    games: Path | None = None,
    extend: bool = False,
    vary: Mapping[str, Iterable[object]] | None = None,
    seeds: int | None = None,
    seed: int | None = None,
    solvers: str | Iterable[str] | None = None,
    programs: str | Iterable[str] = (),
    timeout: float | None = None,
    memory: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    **parameters: object,
) -> SweepTable:
    """Run each solver on each game of a grid, adding the missing rows to the CSV file `path`.

    `games` names a folder or a manifest in place of a family. With `extend`, the seeds, values and
    solvers join those that the table has. What neither gives is one seed, 0, and the solver `qf`.

    Each run is a process with `timeout` seconds (60) and `memory` MB (4096). `jobs` of them run at
    a time on this machine (default: one a core), unless an `executor` is to start them. Raises
    `Disagreement`, after the last run, if the verdicts on any game differ.
    """
    if os.name != "posix":
        raise InputError("a sweep needs Linux or macOS to limit its runs; on Windows, use WSL")
    if executor is not None and jobs is not None:
        raise InputError("jobs is for this machine; an executor or a cluster has its own workers")
    engines = solvers.split(",") if isinstance(solvers, str) else solvers
    commands = [programs] if isinstance(programs, str) else programs
    asked = Settings(
        family=family,
        games=None if games is None else os.fspath(games),
        vary=vary or {},
        fixed=parameters,
        seed=seed,
        seeds=seeds,
        engines=None if engines is None else [checked_engine(name) for name in engines],
        programs=[checked_program(command, runs_here=executor is None) for command in commands],
        timeout=timeout,
        memory=memory,
    )
    workers = _cores() if jobs is None else int(_JOBS.read(jobs))
    with open_journal(asked, path, extend=extend) as journal, ExitStack() as stack:
        task: Callable[[Run], Timing] = perform
        if executor is None:
            executor, stop = stack.enter_context(ThreadPoolExecutor(workers)), Event()
            stack.callback(stop.set)
            task = partial(perform, stop=stop)
        runs = journal.plan.runs(journal.rows)
        finished = stack.enter_context(closing(_finish(runs, executor, task)))
        _record(finished, journal, progress=progress)
    table = SweepTable(journal.rows)
    if table.disagreements:
        raise Disagreement(table)
    return table


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _finish(
    runs: Iterator[Run], executor: Executor, task: Callable[[Run], Timing]
) -> Generator[tuple[Run, Timing], None, None]:
    """Each run as it ends. One that the executor loses is no result, and stops the sweep."""
    waiting: dict[Future[Timing], Run] = {}
    done: SimpleQueue[Future[Timing]] = SimpleQueue()
    try:
        run = next(runs, None)
        while run or waiting:
            if run and done.empty() and len(waiting) < _MOST_SUBMITTED:
                future = executor.submit(task, run)
                waiting[future], run = run, next(runs, None)
                future.add_done_callback(done.put)
            else:
                future = done.get()
                yield waiting.pop(future), future.result()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise InputError(
            f"the executor or its cluster lost a run ({cause}); the same command goes on from here"
        ) from error
    finally:
        for future in waiting:
            future.cancel()


def _record(finished: Iterable[tuple[Run, Timing]], journal: Journal, *, progress: bool) -> None:
    from tqdm import tqdm

    plan, claims, hidden = journal.plan, Claims(journal.rows), not progress or None
    with tqdm(
        total=len(plan), initial=len(journal.rows), unit="run", leave=False, disable=hidden
    ) as bar:
        for run, outcome in finished:
            if outcome.verdict == NO_DISK:
                mend = "make room there, and the same command goes on from here"
                raise CannotWrite(f"a run cannot write its files: {outcome.note}; {mend}")
            journal.add(row := plan.row(run, outcome))
            bar.update()
            if (dispute := claims.add(row)) and not bar.disable:
                bar.write(dispute, sys.stderr)
