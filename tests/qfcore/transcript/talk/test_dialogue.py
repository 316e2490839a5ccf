import pytest

import qfcore
from qfcore import Ask, InputError, LayDown

TALK = """\
[Three friends sit down,
 hands up.]
Dr. Who: Shall we?
Dr. Who: OK. Cy, do you have any red owls?
Ben: No!
Cy: Let me think.
Cy: Hmm, yes. Take it. [She sighs.]
Dr. Who: I lay down the red owls.
Dr. Who: Got any cats, Ben?
Ben: I don’t. Cy, have you got any more cats?
Cy: Go fish!
Cy: Dr. Who, do you have any cats?
"""


def test_a_dialogue_with_chatter_and_asides():
    game = qfcore.parse(TALK)
    assert game.players == ["Dr. Who", "Ben", "Cy"]
    assert game.moves == [
        Ask("Dr. Who", "Cy", "red owls", True),
        LayDown("Dr. Who", "red owls"),
        Ask("Dr. Who", "Ben", "cats", False),
        Ask("Ben", "Cy", "cats", False),
        Ask("Cy", "Dr. Who", "cats"),
    ]
    assert game.warnings == ("skipped as chatter: lines 3, 5, 6",)
    assert [game.origin.line(move) for move in range(1, 6)] == [7, 8, 10, 11, 12]


def test_headers_apply_to_a_dialogue():
    game = qfcore.parse("players: A, B, C\nhand: 3\nA: B, do you have any x?\nB: No.")
    assert (len(game.players), game.rules.hand) == (3, 3)


@pytest.mark.parametrize(
    ("rest", "line", "cause"),
    [
        ("Cy: Yes.", 2, "only Ben can answer"),
        ("Ben: Yes. No, wait.", 2, "yes or a no"),
        ("Ben: No idea.", 2, "yes or a no"),
        ("Ben: I do have to think. No.", 2, "yes or a no"),
        ("Ann: Cy, do you have any owls?\nCy: No.", 1, "no answer"),
        ("Ben: No.\nBen: Do you have any cats?\nAnn: No.", 3, "who is asked"),
        ("Ben: No.\nBen: Ann, cats?\nAnn: No.", 3, "cannot be read"),
        ("Ben: No.\nBen: Time to put my cats down.", 3, "may be a move"),
        ("Ben: No.\n[unclosed\nBen: Ann, do you have any cats?\nAnn: No.]", 3, "never closed"),
        ("\x1b[32mBen: No.", 2, "colour codes"),
        ("Ben: No.\nBen: Ann, cats\nAnn: no", 3, "cannot be read"),
        ("Ben: No.\nBen: Oh sorry, actually yes.", 3, "change the last answer"),
        ("Ben: No.\nBen: Ann, do you have any of those?", 3, "which suit"),
        ("Ben: No.\nBen: What about you Ann\nAnn: No.", 3, "cannot be read"),
        ("Ben: No.\nhand: 3", 3, "after a move"),
    ],
)
def test_what_might_change_the_game_is_never_skipped(rest, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        qfcore.parse(f"Ann: Ben, do you have any owls?\n{rest}")
    assert caught.value.line == line


def test_a_misspelt_header_is_not_chatter():
    with pytest.raises(InputError, match="did you mean 'players'"):
        qfcore.parse("player: A, B, C\nA: B, do you have any x?\nB: No.")


def test_quotes_and_bold_are_not_part_of_a_speech():
    game = qfcore.parse("**Ann:** “Ben, do you have any owls?”\n**Ben:** “Sure.”")
    assert game.moves == [Ask("Ann", "Ben", "owls", True)]


def test_a_last_question_that_is_put_off_is_pointed_out():
    game = qfcore.parse("Ann: Ben, do you have any owls?\nBen: Let me think.")
    assert "question on line 1 is open" in game.warnings[0]
