"""Holding the solver against the slow one, position by position."""

import numpy as np

from qfcore.strategy.graph import ROOT
from qfcore.strategy.positions import Positions
from qfcore.strategy.retrograde import ENDLESS, NO_WIN, end_of
from qfcore.strategy.situation import Transition


def as_positions(reference):
    cells = []
    for tables in reference.positions:
        tables = np.array(tables, dtype=np.int8)
        cells.append(np.vstack([tables.min(axis=0), tables.max(axis=0), tables[0].sum(axis=0)]))
    return Positions(np.stack(cells, axis=2), reference.rules.hand)


def assert_same_values(solution, reference):
    analysis, seats = solution._analysis, reference.players
    nodes = [analysis.graph.nodes[key] for key in as_positions(reference).canonical()]
    assert sorted(nodes) == list(range(ROOT, analysis.graph.size))
    teams = range(1, 2**seats - 1)
    for number, node in enumerate(nodes):
        expected = [reference.teams.get((number, team), NO_WIN) for team in teams]
        assert analysis.wins[node, 1:-1].tolist() == expected, reference.positions[number]
        liking = int(analysis.likings[node, 0])
        end = None if liking == ENDLESS else end_of(liking)
        assert end == reference.selfish.get(number), reference.positions[number]


def assert_same_table(plain, whole):
    """Every position's row against the plain solver's values, and a sample as hints read them."""
    analysis, values = plain._analysis, whole._analysis
    seats, first = analysis.seats, ROOT + bool(analysis.root.question)
    assert values.positions == analysis.positions
    keys, wins, likings = list(analysis.graph.nodes)[first:], analysis.wins, analysis.likings
    rows = np.array([values.table.row(key) for key in keys])
    moves = np.where(wins[first:] == NO_WIN, 0, wins[first:])
    assert (rows[:, : 2 ** (seats - 1)] == moves[:, 1::2] - moves[:, -2::-2]).all()
    winner, length = end_of(likings[first:, 0])
    ends = np.where(likings[first:, 0] == ENDLESS, 0, (length + 1) * seats + winner)
    column = 2 ** (seats - 1) + list(values.table.census).index(values.tie_rule)
    assert (rows[:, column] == ends).all()
    for key in keys[:: 1 + len(keys) // 200]:
        there, node = Transition(None, 0, None, key), analysis.graph.nodes[key]
        assert [values.wins_after(there, team) for team in range(2**seats)] == wins[node].tolist()
        assert [values.liking(there, seat) for seat in range(seats)] == likings[node].tolist()
