"""A game as a picture: its state table, move by move."""

from __future__ import annotations

from textwrap import wrap

from matplotlib.figure import Figure

from qfcore.base.errors import NEVER
from qfcore.base.phrases import counted
from qfcore.game.game import Game
from qfcore.judge.counting import count_deals
from qfcore.judge.state import State
from qfcore.show.along import states_along
from qfcore.show.pictures.canvas import ALARM, new_figure, plain
from qfcore.show.pictures.overview import overview_figure
from qfcore.show.pictures.state import draw_state, key, state_inches

_MOST_PANELS, _MOST_PLAYERS = 12, 12
_MOST_MOVES, _PAGE_HEIGHT = 1000, 16
_MOST_FINGERS_COUNTED = 20
_PAGE_INCHES, _TITLE_LETTERS, _NOTE_LETTERS = 11, 37, 25


def game_figure(game: Game) -> Figure:
    """A game whose tables do not fit a page is drawn as an overview."""
    if len(game.players) > _MOST_PLAYERS or len(game.record) > _MOST_MOVES:
        return overview_figure(game)
    spaced = {len(game.record) * step // (_MOST_PANELS - 1) for step in range(_MOST_PANELS)}
    _, start = next(states_along(game, [0], NEVER))
    assert isinstance(start, State)
    width, height = state_inches(start)
    width = max(3.1, width)
    columns = max(1, int(_PAGE_INCHES // width))
    if len(spaced) > 1 and -(-len(spaced) // columns) * (height + 0.8) > _PAGE_HEIGHT:
        return overview_figure(game)
    panels = list(states_along(game, sorted(spaced), NEVER))
    columns = min(len(panels), columns)
    rows = -(-len(panels) // columns)
    figure = new_figure(width * columns, (height + 0.8) * rows + 0.3)
    figure.set_layout_engine("constrained", hspace=0.1, wspace=0.06)
    for place, (move, shown) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, place)
        title = f"{move}. {game.moves[move - 1]}" if move else "At the start"
        axes.set_title(_wrapped(title, _TITLE_LETTERS), fontsize=10, fontweight="bold", x=0.43)
        if isinstance(shown, State):
            draw_state(axes, shown)
            if len(game.players) * game.rules.hand <= _MOST_FINGERS_COUNTED:
                axes.set_xlabel(counted(count_deals(game, move), "possible deal"))
        else:
            axes.set(xticks=[], yticks=[], facecolor="#fdecea")
            axes.spines[:].set_color(ALARM)
            # An empty label keeps the title level with those beside it.
            axes.set_xticks([0.5], [" "])
            axes.tick_params(length=0, labeltop=True, labelbottom=False)
            words = _wrapped(shown, _NOTE_LETTERS)
            axes.text(0.5, 0.5, words, ha="center", va="center", color=ALARM, fontsize=11)
    figure.supxlabel(f"Fingers held:    {key(start)}", fontsize=10)
    return figure


def _wrapped(words: str, letters: int) -> str:
    return "\n".join(map(plain, wrap(words, letters, max_lines=4, placeholder="...")))
