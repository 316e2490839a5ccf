"""CP-SAT, with one worker, on the direct model of a variant's game: `python -m ... FILE`.

A holding is a linear expression in the deal, the draws and the unheard choices. The suits that
nobody names share one column, as in our own model, and no constraint is posted twice.
"""

import sys
from collections import defaultdict

from ortools.sat.python import cp_model

import qfcore


def verdict(game):
    rules, model, players = game.rules, cp_model.CpModel(), list(game.players)
    fingers, named_cards = rules.variant == "unheard", rules.variant == "kwartet"
    suits, size = (len(players), rules.hand) if fingers else (rules.suits, rules.suit_size)
    unnamed = suits - len(game.suits)
    families = {suit: range(size if named_cards else 1) for suit in game.suits}
    sizes = {(s, card): size // len(cards) for s, cards in families.items() for card in cards}
    sizes |= {(None, 0): unnamed * size} if unnamed else {}
    pile = suits * size - len(players) * rules.hand
    terms, known, from_deck = defaultdict(list), defaultdict(int), defaultdict(list)
    card_numbers, posted = defaultdict(dict), set()

    def lot(cards, most):
        counts = {c: model.new_int_var(0, min(cards, most(c)), "") for c in sizes}
        model.add(cp_model.LinearExpr.sum(list(counts.values())) == cards)
        return counts

    def deal(player, cards, most=sizes.get):
        for column, count in lot(cards, most).items():
            terms[player, column].append(count)
            from_deck[column].append(count)

    def require(player, columns, least, most=cp_model.INT32_MAX):
        cells = [(player, column) for column in columns]
        offset = sum(known[cell] for cell in cells)
        claim = (*cells, *(len(terms[cell]) for cell in cells), least - offset, most - offset)
        if claim not in posted:
            posted.add(claim)
            held = cp_model.LinearExpr.sum([term for cell in cells for term in terms[cell]])
            model.add_linear_constraint(held, least - offset, most - offset)

    def give(giver, taker, column, count):
        require(giver, [column], count)
        known[giver, column] -= count
        known[taker, column] += count

    def cap(column):
        return rules.most_dealt * (unnamed if column[0] is None else 1)

    for player in players:
        deal(player, rules.hand, cap if fingers else sizes.get)
    for move in game.moves:
        kind, suit = move.spelling.method, getattr(move, "suit", None)
        family = [(suit, card) for card in families.get(suit, ())]
        if kind == "lay_down":
            for column in family:
                give(move.player, None, column, sizes[column])
            continue
        asker, asked = move.asker, move.asked
        if kind == "unheard_yes":
            for column, moved in lot(1, sizes.get).items():
                terms[asker, column].append(moved)
                terms[asked, column].append(-moved)
                require(asked, [column], 0)
            continue
        numbers = card_numbers[suit]
        column = suit, numbers.setdefault(getattr(move, "card", None), len(numbers))
        if not fingers:
            require(asker, family, 1)
        if named_cards:
            require(asker, [column], 0, 0)
        if kind == "yes":
            give(asked, asker, column, getattr(move, "count", 1))
        if kind == "no" or rules.variant == "go-fish":
            require(asked, [column], 0, 0)
        if kind == "no" and pile:
            deal(asker, 1)
            pile -= 1
    for column, counts in from_deck.items():
        dealt = cp_model.LinearExpr.sum(counts)
        model.add_linear_constraint(dealt, sizes[column] - pile, sizes[column])
        # Implied, and a help to presolve: nobody is left with a card that is laid down.
        for player in players if fingers and known[None, column] else ():
            require(player, [column], 0, 0)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(model)
    verdicts = {cp_model.INFEASIBLE: "Contradiction.", cp_model.OPTIMAL: "Consistent."}
    return verdicts[status]


if __name__ == "__main__":
    print(verdict(qfcore.read(sys.argv[1])))
