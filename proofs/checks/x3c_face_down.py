"""The checks of Theorem 6."""

from __future__ import annotations

from itertools import combinations

from proofs.support.claims import at_most, identity, require
from proofs.support.constructions import all_worlds_decode, answers_agree
from proofs.support.worlds import named_hand, stories
from reductions.maps import x3c_to_face_down_game as construction
from reductions.problems.exact_cover import ExactCover
from reductions.problems.x3c import PROBLEM

MOVES = "3*k + 3*n + n*(2*k + n) + k**2 + 2*N + 4"


def _family(elements: str, *sets: str) -> ExactCover:
    return ExactCover(tuple(elements), tuple(map(tuple, sets)))


def sizes() -> str:
    identity("n + 3*(k - n/3)", "4*k - k")
    bound, size = "(k + n)**2 + 5*N", construction.REDUCTION.size
    at_most(MOVES, bound, N="2*k + n", k="2 + more")
    padded = {"N": "2*k + n", "k": "sets + 2", "n": "elements + 6"}
    at_most(bound, size["moves"], **padded)
    at_most("N", size["players"], **padded)
    return "1 identity, 3 bounds"


def hands_are_forced() -> str:
    game = construction.REDUCTION.image(_family("abcd", "abc", "abd", "acd"))
    expected = {
        "chooser 1": [{"decoy 3": 1, "set 1": 3}, {"decoy 3": 1, "decoy 1": 3}],
        "chooser 2": [{"decoy 1": 1, "set 2": 3}, {"decoy 1": 1, "decoy 2": 3}],
        "element a": [{"private a": 3, f"set {j}": 1} for j in (1, 2, 3)],
        "element d": [{"private d": 3, f"set {j}": 1} for j in (2, 3)],
    }
    for player, hands in expected.items():
        found = [named_hand(game, story) for story in stories(game, player)]
        same = len(found) == len(hands) and all(hand in found for hand in hands)
        require(same, f"{player} can start with other hands", found[:5])
    return f"{len(expected)} players"


def worlds_are_the_covers() -> str:
    worlds = 0
    for family, covers in (
        (_family("abc", "abc", "abc"), {(1,), (2,)}),
        (_family("abc", "abc", "abc", "abc"), {(1,), (2,), (3,)}),
        (_family("abcd", "abc", "bcd"), set()),
    ):
        found = all_worlds_decode(PROBLEM, construction.REDUCTION, family)
        require(set(map(tuple, found)) == covers, "a cover has no world", family)
        worlds += len(found)
    return f"{worlds:,} worlds of 3 games"


def families_to_games() -> str:
    first, *rest = ("".join(each) for each in combinations("abcdef", 3))
    families = [_family(""), _family("a"), _family("abc"), _family("abc", "abc")]
    families += [
        _family("abcdef", first, *more) for k in range(3) for more in combinations(rest, k)
    ]
    return answers_agree(PROBLEM, ((construction.REDUCTION, each) for each in families), "families")
