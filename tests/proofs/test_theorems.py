import inspect
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

import proofs
import qfcore
from proofs import two_finger_flows
from proofs.catalogue import CheckFailed
from proofs.support.claims import at_most, both_answers, identity
from proofs.support.worlds import worlds
from qfcore import Ask, Game, InputError, Rules
from reductions import GameBuilder
from reductions.encoding import deal_table
from reductions.gadgets import occurrences
from reductions.gadgets.clauses import Clauses
from reductions.maps import (
    matching_to_named_game,
    named_game_to_matching,
    sat_to_face_down_game,
    sat_to_lying_game,
    three_partition_to_lying_game,
    x3c_to_face_down_game,
)

FOLDER = Path(proofs.__file__).parent
CHECKS = {(each.number, check.name): check for each in proofs.theorems() for check in each.checks}


@pytest.mark.parametrize("name", CHECKS, ids=str)
def test_every_check_passes(name):
    outcome = CHECKS[name].run()
    assert outcome.passed, outcome.detail


def test_the_index_lists_every_theorem_and_every_link_leads_somewhere():
    index = (FOLDER / "README.md").read_text("utf-8")
    assert [each.number for each in proofs.theorems()] == list(range(1, 11))
    for each in proofs.theorems():
        assert f"| [{each.number}]({each.name.replace('-', '_')}.md) |" in index
    for page in FOLDER.glob("*.md"):
        for target in re.findall(r"\]\(([\w./]+)\)", page.read_text("utf-8")):
            assert (FOLDER / target).is_file(), (page.name, target)


@pytest.mark.parametrize("theorem", proofs.theorems(), ids=lambda each: each.name)
def test_a_page_lists_every_check_of_its_module(theorem):
    module = import_module(f"proofs.{theorem.checks[0].theorem}")
    defined = {
        name
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not inspect.signature(function).parameters
    }
    assert {check.name for check in theorem.checks} == {n for n in defined if n[0] != "_"}
    assert "**Theorem.**" in theorem.statement and "## " not in theorem.statement
    assert theorem._repr_markdown_() == theorem.text and ".md)" not in theorem.text


def nothing(*_):
    return None


def without(owner, name):
    return owner, name, lambda _: nothing


def changed(owner, name, change):
    return owner, name, lambda real: lambda *args, **named: change(real(*args, **named))


def with_size(module, **size):
    return module, "REDUCTION", lambda real: replace(real, size=real.size | size)


def misbuilt(change):
    """Every builder is changed just before it makes its game."""

    def broken(real):
        def build(builder):
            change(builder)
            return real(builder)

        return build

    return GameBuilder, "build", broken


def without_step(words):
    def drop(builder):
        builder.steps = [step for step in builder.steps if words not in step.comment]

    return misbuilt(drop)


def one_more_lie(builder):
    builder.rules = builder.rules.replace(lies=builder.rules.lies + 1)


def full_sets_dealt(builder):
    builder.rules = full_sets_allowed(builder.rules)


def no_upper_bounds(bounds):
    return bounds[0], {cell: (low, 99) for cell, (low, _) in bounds[1].items()}


def full_sets_left(table):
    return {cell: 9 if count == 1 else count for cell, count in table.items()}


def no_copies(real):
    return lambda formula, hand: real(formula, 99)


def guessing(real):
    return replace(real, backward=lambda graph, _: list(zip(graph.left, graph.right, strict=True)))


def lies_are_free(cost):
    return None if cost is None else 0


def lower_bounds_added(real):
    return lambda hand, players, suits, most, least: real(hand, players, suits, most, -least)


def only_extra_hosts(real):
    return lambda formula, hand, room: real(formula, hand, dict.fromkeys(room, 0))


def full_sets_allowed(rules):
    return rules.replace(start_with_set=True)


BREAKAGES = [
    (1, "intervals_match_play", changed("proofs.cell_bounds", "named_bounds", no_upper_bounds)),
    (1, "readings_cover_worlds", changed("proofs.cell_bounds", "named_bounds", no_upper_bounds)),
    (2, "counting_identities", ("proofs.named_in_p", "gap", lower_bounds_added)),
    (2, "criterion_is_exact", changed("proofs.named_in_p", "is_refuted", lambda _: False)),
    (2, "checker_certifies", changed(qfcore, "check", lambda result: replace(result, move=None))),
    (3, "blocks_are_completed", changed(deal_table, "completed", full_sets_left)),
    (
        3,
        "silent_players_change_nothing",
        changed(qfcore, "check", lambda result: replace(result, verdict="consistent")),
    ),
    (4, "sizes", with_size(matching_to_named_game, moves="3*left*right + 2")),
    (4, "graphs_to_games", without_step("no edge")),
    (
        4,
        "every_deal_gives_a_matching",
        (matching_to_named_game, "REDUCTION", guessing),
    ),
    (4, "games_to_graphs", changed(named_game_to_matching.Network, "places", lambda p: [*p][1:])),
    (5, "sizes", changed(sat_to_face_down_game, "size", lambda s: s | {"moves": s["players"]})),
    (5, "occurrences_are_limited", (occurrences, "limit_occurrences", no_copies)),
    (5, "chooser_buries_one_literal", misbuilt(full_sets_dealt)),
    (5, "worlds_are_the_assignments", without(Clauses, "deny_all_but_literals")),
    (5, "formulas_to_games", (sat_to_face_down_game, "limit_occurrences", no_copies)),
    (5, "full_sets_change_nothing", (Clauses, "hosted", only_extra_hosts)),
    (6, "sizes", with_size(x3c_to_face_down_game, players="2*sets + elements")),
    (6, "hands_are_forced", without_step("three private fingers")),
    (6, "worlds_are_the_covers", without_step("donors deny")),
    (6, "families_to_games", without_step("a set that contains her")),
    (7, "sizes", changed(sat_to_lying_game, "size", lambda s: s | {"players": "clauses"})),
    (7, "budget_leaves_no_spare_lie", without_step("she repeats")),
    (7, "worlds_are_the_assignments", misbuilt(one_more_lie)),
    (7, "formulas_to_games", without_step("denies every suit")),
    (7, "full_sets_change_nothing", without_step("denies every suit")),
    (8, "shift_and_sizes", with_size(three_partition_to_lying_game, hand="4*largest")),
    (8, "holders_show_their_pieces", without_step("swap")),
    (8, "no_item_is_split", misbuilt(one_more_lie)),
    (8, "sizes_to_games", without_step("each bin denies")),
    (9, "lines_win", changed("proofs.forced_wins", "Rules", full_sets_allowed)),
    (9, "two_sets_need_four_players", changed("proofs.forced_wins", "Rules", full_sets_allowed)),
    (
        9,
        "solver_finds_the_same_teams",
        changed("proofs.forced_wins", "_stated_moves", lambda moves: moves and moves - 1),
    ),
    (10, "face_down_flow_is_right", changed(two_finger_flows, "_cost", lambda _: 0)),
    (10, "cheapest_flow_is_right", changed(two_finger_flows, "_cost", lies_are_free)),
    (10, "flows_match_play", changed(two_finger_flows, "_cost", lies_are_free)),
]


@pytest.mark.parametrize(
    ("number", "name", "breakage"), BREAKAGES, ids=[f"{n} {name}" for n, name, _ in BREAKAGES]
)
def test_a_check_fails_when_what_it_guards_is_broken(monkeypatch, number, name, breakage):
    # Loaded first, so that no module binds the broken part for good.
    import_module(f"proofs.{CHECKS[number, name].theorem}")
    owner, attribute, broken = breakage
    owner = import_module(owner) if isinstance(owner, str) else owner
    monkeypatch.setattr(owner, attribute, broken(getattr(owner, attribute)))
    outcome = CHECKS[number, name].run()
    assert not outcome.passed and outcome.detail


def test_every_check_has_a_breakage():
    assert {(number, name) for number, name, _ in BREAKAGES} == set(CHECKS)


def test_false_algebra_and_one_sided_searches_fail():
    identity("(N + 1)**2", "N**2 + 2*N + 1")
    at_most("2*H", "H**2", H="2 + h")
    for claim in (
        lambda: identity("(N + 1)**2", "N**2 + 1"),
        lambda: at_most("2*H", "H**2", H="1 + h"),
        lambda: at_most("0", "1/(H - 2)"),
        lambda: both_answers([True, True], "games"),
    ):
        with pytest.raises(CheckFailed):
            claim()


def test_playing_out_every_deal_gives_the_known_counts():
    sample = Game(
        "Alice, Bob, Carol",
        [
            Ask("Alice", "Carol", "primes", True),
            Ask("Alice", "Bob", "primes", False),
            Ask("Bob", "Alice", "primes", True),
            Ask("Bob", "Alice", "primes", False),
        ],
    )
    assert [len([*worlds(sample.prefix(i))]) for i in range(5)] == [87, 68, 19, 19, 0]
    assert len([*worlds(Game(3, rules=Rules(start_with_set=True)))]) == 120


def test_the_two_finger_flows_take_any_number_of_players_and_no_other_hand():
    moves = [Ask("P1", "P2", "x", True), Ask("P1", "P2", "x", False), Ask("P2", "P1", "x", False)]
    game = Game(10**9, moves, Rules(hand=2))
    assert not two_finger_flows.fits_without_lies(game)
    assert two_finger_flows.fewest_lies(game) == 1
    for switches in ({"hand": 3}, {"start_with_set": True}):
        with pytest.raises(InputError, match="need 'hand: 2'"):
            two_finger_flows.fewest_lies(game.with_rules(**switches))
