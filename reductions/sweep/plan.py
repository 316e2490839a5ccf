"""The settings of a sweep: which runs it makes, and the command that stands for them."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from qfcore import InputError
from qfcore.base.names import printable
from reductions.families.catalogue import Grid, column, concrete, lookup
from reductions.families.family import command
from reductions.families.parameters import Parameter, Value, flags, spell
from reductions.sweep.runs import Outcome, Run
from reductions.sweep.table_format import FORMAT, Row, game_of

TIMEOUT = Parameter("timeout", float, 60, "seconds for each run", least=0.001, most=10**7)
MEMORY = Parameter("memory", int, 4096, "megabytes for each run", least=1, most=10**9)


@dataclass(frozen=True)
class Plan:
    grid: Grid
    engines: list[str]
    programs: list[str]
    timeout: float
    memory: int

    def __post_init__(self) -> None:
        solvers = [printable(each) for each in self.engines + self.programs]
        if not solvers:
            raise InputError("a sweep needs a solver")
        if len(set(solvers)) < len(solvers):
            raise InputError(f"a solver is listed twice in {', '.join(solvers)}")

    def __len__(self) -> int:
        return len(self.grid.seeds) * len(self.grid.points) * len(self.engines + self.programs)

    @cached_property
    def settings(self) -> str:
        """The same text for the same settings, however they were typed."""
        grid, words = self.grid, []
        for name, values in grid.varied.items():
            words += ["--vary", f"{name}={','.join(map(spell, values))}"]
        defaults = {each.name: each.default for each in lookup(grid.family).parameters}
        words += flags({n: value for n, value in grid.fixed.items() if value != defaults[n]})
        words += flags({"seed": grid.seeds[0], "seeds": len(grid.seeds)})
        words += ["--solver", ",".join(self.engines)] if self.engines else []
        words += [f"--program={program}" for program in self.programs]
        words += flags({"timeout": self.timeout, "memory": self.memory})
        return printable(shlex.join(["qf", "sweep", grid.family, *words]))

    def runs(self, done: Iterable[Row] = ()) -> Iterator[Run]:
        """Those without a row. Seed by seed, so that a table in progress covers the whole grid."""
        finished, grid = set(map(_key, done)), self.grid
        for seed, point, solver in product(grid.seeds, grid.points, self.engines + self.programs):
            if (*point.values(), seed, printable(solver)) not in finished:
                is_program = solver in self.programs
                yield Run(grid.family, point, seed, solver, is_program, self.timeout, self.memory)

    def row(self, run: Run, outcome: Outcome) -> Row:
        maker, values = concrete(run.family, run.parameters)
        return {column(name): value for name, value in run.parameters.items()} | {
            "seed": run.seed,
            "players": outcome.players,
            "moves": outcome.moves,
            "solver": printable(run.solver),
            "verdict": outcome.verdict,
            "seconds": None if outcome.seconds is None else round(outcome.seconds, 4),
            "answer": outcome.answer,
            "note": printable(outcome.note).strip(),
            "command": command(maker.name, values, run.seed),
            "family": run.family,
            "settings": self.settings,
            "format": FORMAT,
        }

    def require_own(self, rows: list[Row], file: str) -> None:
        for row in rows:
            if row["settings"] != self.settings:
                raise InputError(
                    "it was started with other settings; choose another file, or go on with\n  "
                    f"{row['settings']} -o {shlex.quote(file)}",
                    file,
                )
        if len(self) - len(rows) != sum(1 for _ in self.runs(rows)):
            raise InputError("it lists a run twice, or one that this sweep does not make", file)


def _key(row: Mapping[str, Any]) -> tuple[Value, ...]:
    return (*game_of(row), row["solver"])
