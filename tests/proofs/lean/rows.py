"""Games as the rows of numbers that proofs/lean/Compare.lean reads and writes."""

from qfcore import Ask, Game, LayDown, Rules
from qfcore.game.moves import ANSWER_OF_KIND, HIDDEN, LAY

ENDINGS = ("empty-hand", "lay-down", "deduction")


def rows_of(game, suits=None):
    """`suits` lists the names of the suits in the order that Lean is to number them."""
    rules, number = game.rules, [(suits or game.suits).index(name) for name in game.suits]
    header = [
        *(len(game.players), rules.hand, rules.start_with_set, rules.asker_holds, rules.ask_again),
        *(ENDINGS.index(rules.ending), rules.face_down, rules.lies, rules.turns == "free"),
    ]
    rows = [list(map(int, header))]
    for kind, actor, target, suit in game.record:
        players = [actor] if kind == LAY else [actor, target]
        rows.append([kind, *players, *([] if suit == HIDDEN else [number[suit]])])
    return rows


def game_of(rows):
    (seats, hand, with_set, holds, again, ending, face_down, lies, free), *moves = rows
    rules = Rules(
        hand=hand,
        start_with_set=bool(with_set),
        asker_holds=bool(holds),
        ask_again=bool(again),
        ending=ENDINGS[ending],
        face_down=bool(face_down),
        lies=lies,
        turns="free" if free else "seated",
    )
    return Game([f"p{seat}" for seat in range(seats)], map(_move, moves), rules)


def _move(row):
    kind, actor, *rest = row
    if kind == LAY:
        return LayDown(f"p{actor}", f"s{rest[0]}" if rest else None)
    return Ask(f"p{actor}", f"p{rest[0]}", f"s{rest[1]}", ANSWER_OF_KIND[kind])
