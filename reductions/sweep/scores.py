"""How solvers compare on the same games, as solver competitions measure it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from reductions.sweep.runs import DECIDED
from reductions.sweep.settings import stored
from reductions.sweep.table_format import Row, game_of

VIRTUAL_BEST = "virtual best"


@dataclass(frozen=True)
class Score:
    solver: str
    solved: list[Row]
    games: int
    timeout: float

    @property
    def par2(self) -> float:
        unsolved = self.games - len(self.solved)
        seconds: float = sum(row["seconds"] for row in self.solved)
        return (seconds + 2 * self.timeout * unsolved) / self.games

    def summary(self) -> dict[str, Any]:
        by_verdict = {each: sum(row["verdict"] == each for row in self.solved) for each in DECIDED}
        counts = {"games": self.games, "solved": len(self.solved)} | by_verdict
        return {"solver": self.solver} | counts | {"par2": self.par2}


def scores(rows: list[Row]) -> list[Score]:
    """On the games that every solver has run. A verdict that is wrong or in doubt solves none."""
    solvers = list(dict.fromkeys(row["solver"] for row in rows))
    by_game = defaultdict(list)
    for row in rows:
        by_game[game_of(row)].append(row)
    games = [_right(runs) for runs in by_game.values() if len(runs) == len(solvers)]
    if not games:
        return []
    limits = len(games), stored(rows[0]["settings"]).timeout
    found = [
        Score(solver, [row for runs in games for row in runs if row["solver"] == solver], *limits)
        for solver in solvers
    ]
    quickest = [min(runs, key=lambda row: row["seconds"]) for runs in games if runs]
    best = [Score(VIRTUAL_BEST, quickest, *limits)] if len(solvers) > 1 else []
    return sorted(found, key=lambda score: (score.par2, score.solver)) + best


def _right(runs: list[Row]) -> list[Row]:
    known, said = ({row[name] for row in runs} & set(DECIDED) for name in ("answer", "verdict"))
    truth = known or said
    return [row for row in runs if {row["verdict"]} == truth]
