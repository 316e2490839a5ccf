"""The compiled twin of `successors`: every consistent move from a key.

A statement that says something new tightens the columns by Hoffman's theorem, in O(N 2^N)
look-ups for N players. Any other takes O(N).

An edge's label is `(target * N + seat) * 2 + goes_on`. The `target` is 0 for a lay-down, `seat`
moves next or has won, and `goes_on` marks a "no" whose "yes" is the next edge.
"""

from __future__ import annotations

from qfcore.game.moves import LAY, NO, YES
from qfcore.strategy.compiling import inner, step
from qfcore.strategy.positions import Array
from qfcore.strategy.whole.lookups import Lookups

WON_KEY = 0
"""No position has it: all is laid down, and nobody has a finger."""


def most_edges(seats: int) -> int:
    return seats * (2 * seats - 1)


@inner
def expand(
    rules: Lookups, keys: Array, scratch: Array, starts: Array, ends: Array, labels: Array
) -> int:
    """Fills in the edges of each key, from `starts[i]` on, and counts them.

    `scratch` has three rows of a column for each suit.
    """
    seats, count = len(rules.seats), 0
    columns, asked, after = scratch[0], scratch[1], scratch[2]
    for index in range(len(keys)):
        starts[index] = count
        hands = _unpack(rules, int(keys[index]), columns)
        for suit in range(seats):
            if suit and columns[suit] == columns[suit - 1]:
                continue
            if rules.asker_holds and rules.high[columns[suit], 0] == 0:
                continue
            _copy(rules, columns, asked)
            if rules.asker_holds:
                _learn(rules, asked, hands, suit, rules.admitted[asked[suit], 0])
            column = asked[suit]
            for target in range(seats):
                if target == 0:
                    can_deny = False
                    can_give = not rules.deduction and rules.high[column, 0] == rules.hand
                else:
                    can_deny = rules.low[column, target] == 0 < rules.fingers[hands, 1 << target]
                    can_give = rules.high[column, target] > 0
                for answer in range(0 if can_deny else 1, 2 if can_give else 1):
                    kind = LAY if target == 0 else YES if answer else NO
                    _copy(rules, asked, after)
                    ends[count], seat = _play(rules, after, hands, kind, target, suit)
                    labels[count] = (target * seats + seat) * 2 + int(can_give and not answer)
                    count += 1
    starts[len(keys)] = count
    return count


@inner
def expand_one(rules: Lookups, key: int, scratch: Array, edges: Array) -> int:
    """Counts one key's edges. The first rows of `edges` get their keys, labels and solo wins."""
    edges[3, 0] = key
    count = expand(rules, edges[3, :1], scratch, edges[4], edges[0], edges[1])
    for edge in range(count):
        edges[2, edge] = _solo_win(rules, int(edges[0, edge]), scratch, edges[3], edges[4])
    return count


@step
def _solo_win(rules: Lookups, key: int, scratch: Array, keys: Array, lengths: Array) -> int:
    """The moves to a win by only taking fingers that are certain, and laying down; or 0.

    It tries the suits in every order, with `keys` and `lengths` as its stack.
    """
    if key == WON_KEY or rules.deduction or rules.asker_holds:
        return 0
    seats, columns, after = len(rules.seats), scratch[0], scratch[1]
    keys[0], lengths[0], waiting, best = key, 0, 1, 0
    while waiting:
        waiting -= 1
        before, so_far = _unpack(rules, int(keys[waiting]), columns), lengths[waiting]
        for suit in range(seats):
            certain = 0
            for target in range(1, seats):
                certain += rules.low[columns[suit], target]
            if certain + rules.high[columns[suit], 0] < rules.hand:
                continue
            _copy(rules, columns, after)
            hands, stopped, length = before, False, so_far + certain + 1
            for target in range(seats - 1, -1, -1):
                kind = YES if target else LAY
                for _ in range(rules.low[after[suit], target] if target else 1):
                    _hear(rules, after, hands, kind, target, suit)
                    stopped |= rules.public[hands, kind, target, 1] != 0
                    hands = int(rules.public[hands, kind, target, 0])
            if stopped:
                continue
            if rules.fingers[hands, 1]:
                keys[waiting], lengths[waiting] = _pack(rules, after, hands), length
                waiting += 1
            elif best == 0 or length < best:
                best = length
    return best


@step
def _play(
    rules: Lookups, columns: Array, hands: int, kind: int, target: int, suit: int
) -> tuple[int, int]:
    """Changes `columns`. Gives the key after the move, and the seat that it counts from."""
    seats = len(rules.seats)
    _hear(rules, columns, hands, kind, target, suit)
    seat = int(rules.public[hands, kind, target, 1])
    if rules.public[hands, kind, target, 3]:
        return WON_KEY, seat
    if rules.deduction:
        known, has_set = True, False
        for each in range(seats):
            known &= rules.certain[columns[each]]
            has_set |= rules.low[columns[each], 0] == rules.hand
        if known or has_set:
            return WON_KEY, 0
    for each in range(seats):
        columns[each] = rules.turned[columns[each], seat]
    return _pack(rules, columns, int(rules.public[hands, kind, target, 2])), seat


@step
def _hear(rules: Lookups, columns: Array, hands: int, kind: int, target: int, suit: int) -> None:
    if kind == NO:
        _learn(rules, columns, hands, suit, rules.denied[columns[suit], target])
    elif kind == YES:
        _learn(rules, columns, hands, suit, rules.admitted[columns[suit], target])
        columns[suit] = rules.handed[columns[suit], target]
    else:
        columns[suit] = 0
        _tighten(rules, columns, rules.public[hands, kind, target, 0])


@step
def _learn(rules: Lookups, columns: Array, hands: int, suit: int, column: int) -> None:
    if column != columns[suit]:
        columns[suit] = column
        _tighten(rules, columns, hands)


@step
def _tighten(rules: Lookups, columns: Array, hands: int) -> None:
    """No group holds more of a suit than the other suits leave it room for."""
    seats = len(rules.seats)
    for group in range(1, (1 << seats) - 1):
        spare = rules.fingers[hands, group]
        for suit in range(seats):
            spare -= rules.least[columns[suit], group]
        spare = min(spare, rules.hand)
        for suit in range(seats):
            columns[suit] = rules.squeezed[columns[suit], group, spare]


@step
def _copy(rules: Lookups, columns: Array, into: Array) -> None:
    for suit in range(len(rules.seats)):
        into[suit] = columns[suit]


@step
def _unpack(rules: Lookups, key: int, columns: Array) -> int:
    for suit in range(len(rules.seats) - 1, -1, -1):
        columns[suit] = key & (1 << rules.column_bits) - 1
        key >>= rules.column_bits
    return key


@step
def _pack(rules: Lookups, columns: Array, hands: int) -> int:
    key = hands
    for suit in range(len(rules.seats)):
        for later in range(suit + 1, len(rules.seats)):
            first, second = columns[suit], columns[later]
            columns[suit], columns[later] = min(first, second), max(first, second)
        key = key << rules.column_bits | int(columns[suit])
    return key
