"""Games, results and states in Jupyter. Every name passes through `text`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from html import escape
from itertools import islice

from qfcore.certificate import Witness
from qfcore.checker import Result
from qfcore.errors import Deadline, InputError, Undecided
from qfcore.game import Game
from qfcore.holdings import State, state
from qfcore.wording.deal import witness_lines
from qfcore.wording.grid import span, state_grid
from qfcore.wording.phrases import suit_label
from qfcore.wording.verdict import setting

_SLIDER_MOVES, _SLIDER_PLAYERS, _SLIDER_SECONDS = 60, 16, 10
_MOVES_LISTED, _HANDS_IN_A_TABLE = 40, 16
_VERDICT_COLOURS = {"consistent": "#2e7d32", "contradiction": "#c62828", "undecided": "#9e7700"}
_SHOW_CHOSEN_FRAME = (
    "this.parentNode.querySelectorAll('.qf-frame')"
    ".forEach((frame, move) => frame.hidden = move != this.value)"
)


def text(value: object) -> str:
    # Jupyter typesets whatever stands between two dollar signs in one piece of text.
    return escape(str(value)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def _box(inner: str, style: str = "") -> str:
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{inner}</div>'


def preformatted(lines: str, style: str = "") -> str:
    return _box(f'<pre style="white-space:pre-wrap">{text(lines)}</pre>', style)


def _table(titles: Iterable[str], rows: Iterable[tuple[str, Iterable[tuple[int, int]]]]) -> str:
    def cell(least: int, most: int) -> str:
        look = "background:#4a90d940" if least else "" if most else "opacity:0.4"
        return f'<td style="text-align:center;{look}">{span(least, most)}</td>'

    head = "".join(f'<th style="text-align:center">{text(title)}</th>' for title in titles)
    body = "".join(
        f"<tr><th>{text(name)}</th>{''.join(cell(*each) for each in cells)}</tr>"
        for name, cells in rows
    )
    return f"<table><thead><tr><th></th>{head}</tr></thead><tbody>{body}</tbody></table>"


def state_html(shown: State) -> str:
    titles, body, note = state_grid(shown)
    return _box(_table(titles, body) + text(note))


def witness_html(witness: Witness) -> str:
    lines = witness_lines(witness)
    if len(witness.deal) + witness.others > _HANDS_IN_A_TABLE:
        return preformatted("\n".join(lines))
    suits = list(dict.fromkeys(suit for hand in witness.deal.values() for suit in hand))
    suits.sort(key=lambda suit: (suit.startswith("?"), suit))
    rows = [
        (player, [(hand.get(suit, 0),) * 2 for suit in suits])
        for player, hand in witness.deal.items()
    ]
    notes = lines[len(lines) - bool(witness.face_down) - bool(witness.false_answers) :]
    return _box(_table(map(suit_label, suits), rows) + "<br>".join(map(text, notes)))


def result_html(result: Result) -> str:
    edge = f"border-left:4px solid {_VERDICT_COLOURS[result.verdict]};padding-left:0.8em"
    return preformatted(result.explain(), edge)


def game_html(game: Game) -> str:
    """The moves, with a slider over the state table if the game is small."""
    lines = []
    for number, move in enumerate(islice(game.moves, _MOVES_LISTED), 1):
        lines += [f"# {line}" for line in game.comments.get(number, "").splitlines()]
        remark = f"  # {game.remarks[number]}" if number in game.remarks else ""
        lines.append(f"{number:>2}. {move}{remark}")
    if len(game.record) > _MOVES_LISTED:
        lines.append(f"... and {len(game.record) - _MOVES_LISTED:,} more moves")
    html = preformatted("\n".join([setting(game), "", *lines]))
    if len(game.record) <= _SLIDER_MOVES and len(game.players) <= _SLIDER_PLAYERS:
        with suppress(Undecided):
            html += _slider(game)
    return html


def _slider(game: Game) -> str:
    frames, deadline, last_state = [], Deadline(_SLIDER_SECONDS), 0
    for move in range(len(game.record) + 1):
        title = f"After move {move}: {game.moves[move - 1]}" if move else "At the start"
        try:
            table = state_html(state(game, move, timeout=deadline.remaining()))
        except InputError as error:
            frames.append(f"<b>{text(title)}</b><p>{text(error.cause)}</p>")
            break
        frames.append(f"<b>{text(title)}</b>{table}")
        last_state = move
    slider = (
        f'<input type="range" aria-label="move" min="0" max="{len(frames) - 1}" '
        f'value="{last_state}" oninput="{_SHOW_CHOSEN_FRAME}" style="width:20em">'
    )
    shown = "".join(
        f'<div class="qf-frame"{"" if move == last_state else " hidden"}>{frame}</div>'
        for move, frame in enumerate(frames)
    )
    return _box(slider + shown)
