"""The problem behind a generated game, solved as someone who knows the construction would."""

from collections import Counter, defaultdict
from itertools import combinations

import reductions
from qfcore.game.moves import HIDDEN, LAY, NO, YES


def decide(made):
    if made.problem:
        yes = reductions.solve(made.problem, made.source).answer == "yes"
        return "consistent" if yes else "contradiction"
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    {"planted-lies": equal_sums, "planted-face-down": facilities}[made.family](made.game, model)
    solver.parameters.num_workers = 1
    return {cp_model.OPTIMAL: "consistent", cp_model.INFEASIBLE: "contradiction"}[
        solver.solve(model)
    ]


def equal_sums(game, model):
    """Pair off the players, and the suits, so that both sides have the same sums of pairs."""
    takes = [(giver, suit) for kind, _, giver, suit in game.record if kind == YES]
    balance = defaultdict(list)
    for side, sign in ((0, 1), (1, -1)):
        shown, pairs_of = Counter(take[side] for take in takes), defaultdict(list)
        for pair in combinations(range(len(game.players)), 2):
            paired = model.new_bool_var("")
            balance[sum(shown[each] for each in pair)].append(sign * paired)
            for each in pair:
                pairs_of[each].append(paired)
        for pairs in pairs_of.values():
            model.add_exactly_one(pairs)
    for terms in balance.values():
        model.add(sum(terms) == 0)


def facilities(game, model):
    """One suit of each chooser stays, and sends its three fingers to receivers who want two."""
    choosers = {actor for kind, actor, _, suit in game.record if (kind, suit) == (LAY, HIDDEN)}
    denied = {(target, suit) for kind, _, target, suit in game.record if kind == NO}
    options, sent, received = defaultdict(list), defaultdict(list), defaultdict(list)
    for kind, actor, _, suit in game.record:
        if kind == YES and actor in choosers:
            options[actor].append(stays := model.new_bool_var(""))
            for receiver in set(range(len(game.players))) - choosers:
                if (receiver, suit) not in denied:
                    sent[suit].append(fingers := model.new_int_var(0, 2, ""))
                    received[receiver].append(fingers)
                    model.add(fingers <= 2 * stays)
            model.add(sum(sent[suit]) == 3 * stays)
    for both in options.values():
        model.add_exactly_one(both)
    for fingers in received.values():
        model.add(sum(fingers) == 2)
