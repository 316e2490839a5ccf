"""The slow solver: a position is an explicit set of tables of hands. It shares no code with ours.

A table has a column per suit, and a column a count per player, the mover first. So positions that
differ by a rotation of the seats are one, and so are those that differ by the order of the suits.
A team is a bit mask of seats, counted from the mover.
"""

from collections import defaultdict, deque
from functools import cache
from itertools import permutations, product
from operator import itemgetter


def all_deals(players, rules):
    most = rules.hand if rules.start_with_set else rules.hand - 1
    columns = [c for c in product(range(most + 1), repeat=players) if sum(c) == rules.hand]
    return [
        table
        for table in product(columns, repeat=players)
        if all(sum(hand) == rules.hand for hand in zip(*table, strict=True))
    ]


class Reference:
    """`teams[position, team]` is the moves to a forced win, `selfish[position]` (winner, moves).

    Both are indexed by a position's number, and leave out what nobody wins.
    """

    def __init__(self, players, rules):
        self.players, self.rules = players, rules
        self.orders = [itemgetter(*order) for order in permutations(range(players))]
        self.canonical = cache(self.canonical)
        self.changed = cache(self.changed)
        self.rotated = cache(self.rotated)
        self.explore()
        self.teams = self.solve_teams()
        self.selfish = self.solve_selfish()

    def canonical(self, tables):
        return min(tuple(sorted(map(order, tables))) for order in self.orders)

    def changed(self, table, suit, giver):
        """After `giver` hands the mover a finger; or, if she is the mover, lays the suit down."""
        column = list(table[suit])
        if giver:
            column[0] += 1
            column[giver] -= 1
        else:
            column[0] = 0
        return (*table[:suit], tuple(column), *table[suit + 1 :])

    def rotated(self, table, seat):
        return tuple(column[seat:] + column[:seat] for column in table)

    def outcome(self, tables, target, answer):
        """(winner, None) or (next mover, next position). A lay-down has no answer."""
        rules = self.rules
        fingers = [sum(hand) for hand in zip(*tables[0], strict=True)]
        if rules.ending == "deduction":
            if len(tables) == 1 or any(
                all(table[suit][0] == rules.hand for table in tables)
                for suit in range(self.players)
            ):
                return 0, None
        elif not fingers[target] and (answer is None or rules.ending == "empty-hand"):
            return target, None
        mover = 0
        if answer is False or (answer and not rules.ask_again):
            mover = next((seat for seat in range(1, self.players) if fingers[seat]), 0)
        if mover:
            tables = [self.rotated(table, mover) for table in tables]
        return mover, self.canonical(frozenset(tables))

    def choices(self, tables):
        """The mover's choices, each as who picks among its outcomes, and those outcomes."""
        rules = self.rules
        fingers = [sum(hand) for hand in zip(*tables[0], strict=True)]
        for suit in range(self.players):
            if rules.ending != "deduction":
                laid = [self.changed(t, suit, 0) for t in tables if t[suit][0] == rules.hand]
                if laid:
                    yield 0, (self.outcome(laid, 0, None),)
            asked = [t for t in tables if t[suit][0]] if rules.asker_holds else tables
            for target in range(1, self.players):
                if asked and fingers[target]:
                    no = [t for t in asked if not t[suit][target]]
                    yes = [self.changed(t, suit, target) for t in asked if t[suit][target]]
                    answers = [(left, a) for left, a in [(no, False), (yes, True)] if left]
                    yield target, tuple(self.outcome(left, target, a) for left, a in answers)

    def explore(self):
        self.positions = [self.canonical(frozenset(all_deals(self.players, self.rules)))]
        number = {self.positions[0]: 0}
        self.questions = []
        self.choice_counts = []
        self.leading_to = defaultdict(list)
        self.endings = []
        for here, tables in enumerate(self.positions):
            choices = dict.fromkeys(self.choices(tables))
            self.choice_counts.append(len(choices))
            for target, outcomes in choices:
                question = len(self.questions)
                self.questions.append((here, target, len(outcomes)))
                for seat, after in outcomes:
                    if after is None:
                        self.endings.append((question, seat))
                        continue
                    there = number.setdefault(after, len(number))
                    if there == len(self.positions):
                        self.positions.append(after)
                    self.leading_to[there].append((question, seat))

    def solve_teams(self):
        everyone = 2**self.players - 1
        won = {}
        answers_left = [[count for *_, count in self.questions] for _ in range(everyone)]
        choices_left = [list(self.choice_counts) for _ in range(everyone)]
        queue = deque()

        def outcome_won(question, team, moves):
            here, target, count = self.questions[question]
            answers_left[team][question] -= 1
            if answers_left[team][question] == (count - 1 if team >> target & 1 else 0):
                choices_left[team][here] -= 1
                if (team & 1 or not choices_left[team][here]) and (here, team) not in won:
                    won[here, team] = moves
                    queue.append((here, team, moves))

        for question, winner in self.endings:
            for team in range(1, everyone):
                if team >> winner & 1:
                    outcome_won(question, team, 1)
        while queue:
            there, team, moves = queue.popleft()
            for question, mover in self.leading_to[there]:
                before = (team << mover | team >> self.players - mover) & everyone
                outcome_won(question, before, moves + 1)
        return won

    def solve_selfish(self):
        """A loser delays the end, then favours the player who sits soonest after her."""
        settled, answered = {}, set()
        answers, choices = defaultdict(list), defaultdict(list)
        queue = deque()

        def pick(chooser, seen, count):
            if seen[-1][0] == chooser:
                return seen[-1]
            if len(seen) == count:
                return max(seen, key=lambda end: (end[1], -((end[0] - chooser) % self.players)))
            return None

        def outcome_settled(question, end):
            here, target, count = self.questions[question]
            if question in answered or here in settled:
                return
            answers[question].append(end)
            if answer := pick(target, answers[question], count):
                answered.add(question)
                choices[here].append(answer)
                if choice := pick(0, choices[here], self.choice_counts[here]):
                    settled[here] = choice
                    queue.append(here)

        for question, winner in self.endings:
            outcome_settled(question, (winner, 1))
        while queue:
            there = queue.popleft()
            winner, moves = settled[there]
            for question, mover in self.leading_to[there]:
                outcome_settled(question, ((winner + mover) % self.players, moves + 1))
        return settled
