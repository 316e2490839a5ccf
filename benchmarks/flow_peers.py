"""Max-flow on the full network for a file of denials, as a user of each library would write it.

python benchmarks/flow_peers.py {split,networkx,scipy,or-tools} FILE
"""

import sys

HAND = 4


def read(path):
    """The number of players, and the player and the suit of each denial."""
    players, suits, suit_numbers = [], [], {}
    with open(path) as file:
        size = int(next(file).split()[1])
        seat = {f"P{number + 1}": number for number in range(size)}
        for line in file:
            words = line.split()
            if len(words) == 6:
                players.append(seat[words[2]])
                suits.append(suit_numbers.setdefault(words[4], len(suit_numbers)))
    return size, players, suits


def split(path):
    with open(path) as file:
        for line in file:
            line.split()


def with_networkx(path):
    import networkx as nx

    size, players, suits = read(path)
    denied = set(zip(players, suits, strict=True))
    graph = nx.DiGraph()
    graph.add_edges_from((("source", player) for player in range(size)), capacity=HAND)
    graph.add_edges_from(((size + suit, "sink") for suit in range(size)), capacity=HAND)
    graph.add_edges_from(
        ((p, size + s) for p in range(size) for s in range(size) if (p, s) not in denied),
        capacity=HAND - 1,
    )
    return nx.maximum_flow_value(graph, "source", "sink") == HAND * size


def arcs(path):
    import numpy as np

    size, players, suits = read(path)
    allowed = np.ones((size, size), dtype=bool)
    allowed[players, suits] = False
    rows, columns = np.nonzero(allowed)
    everyone, source, sink = np.arange(size), 2 * size, 2 * size + 1
    tails = np.concatenate([rows, np.full(size, source), size + everyone], dtype=np.int32)
    heads = np.concatenate([size + columns, everyone, np.full(size, sink)], dtype=np.int32)
    capacities = np.full(len(tails), HAND, dtype=np.int32)
    capacities[: len(rows)] = HAND - 1
    return size, tails, heads, capacities


def with_scipy(path):
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_flow

    size, tails, heads, capacities = arcs(path)
    network = csr_array((capacities, (tails, heads)), shape=(2 * size + 2, 2 * size + 2))
    return maximum_flow(network, 2 * size, 2 * size + 1).flow_value == HAND * size


def with_or_tools(path):
    from ortools.graph.python.max_flow import SimpleMaxFlow

    size, tails, heads, capacities = arcs(path)
    network = SimpleMaxFlow()
    network.add_arcs_with_capacity(tails, heads, capacities)
    network.solve(2 * size, 2 * size + 1)
    return network.optimal_flow() == HAND * size


PEERS = {"networkx": with_networkx, "scipy": with_scipy, "or-tools": with_or_tools}

if __name__ == "__main__":
    peer, path = sys.argv[1:]
    if peer == "split":
        split(path)
    else:
        print("Consistent" if PEERS[peer](path) else "Contradiction")
