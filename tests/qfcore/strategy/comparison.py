"""Holding the solver against the slow one, position by position."""

import numpy as np

from qfcore.strategy.graph import ROOT
from qfcore.strategy.positions import Positions
from qfcore.strategy.retrograde import ENDLESS, NO_WIN, end_of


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
