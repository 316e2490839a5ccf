"""Talk as people type it: read rightly, or refused at its own line."""

# ruff: noqa: E501
from pathlib import Path

import pytest

import qfcore
from qfcore import Ask, InputError, LayDown

CASES = Path(__file__).parent / "cases"
OPENING = "players: Ann, Ben, Cy\nAnn: Cy, do you have any owls?\nCy: Yes.\n"
ASKED = OPENING + "Ann: Ben, do you have any owls?\n"


def each(text):
    return [phrase.strip() for line in text.strip().split("\n") for phrase in line.split(" | ")]


def refused_at(text):
    with pytest.raises(InputError) as caught:
        qfcore.parse(text)
    return caught.value.line


@pytest.mark.parametrize(
    ("name", "move", "loser"),
    [("filler", 4, "Ann"), ("another", 4, "Ann"), ("smiley", 4, "Ann"), ("hands-over", None, None)],
)
def test_verdicts_that_turn_on_a_phrase(name, move, loser):
    game = qfcore.read(CASES / f"{name}.txt")
    result = qfcore.check(game)
    assert (result.move, result.loser, game.suits, game.warnings) == (move, loser, ("owls",), ())


def test_a_count_is_not_dropped():
    with pytest.raises(InputError, match=r"counts.txt:2: .*a yes hands over one finger"):
        qfcore.read(CASES / "counts.txt")


YESES = each("""
    Yes | yes!!! | Yep 🙂 | Yes… | Yes... | ...yes | Yeah :( | Yup 👍🏽 | Sure, here you go. | I do.
    Yes, I do. Here, have one. | Oh no, you got me. Here. | Ugh, yes | Here you go | yesss
    Yes, here's an owl. | I'm afraid so. | Of course! | Yes (hands one over) | *sighs* Yes.
    Yes, Ann, I have one. | Darn it. Take one. | Yes [reluctantly] | Uh-huh. | Nooo! Here.
    Yes, no problem. | Yes, take my last one | As it happens, I do | YES 😭😭 | Yes ❤️ | Here's your owl
    Yes I have | Yes - here you are | Fine, take it. | Yes :slightly_smiling_face: | "Yes."
""")
NOES = each("""
    No | Nope :) | Nope:) | No 😀 | No… | no... | Nah ;-) | Nope 🤷‍♀️ | Go fish! 🐟 | No, sorry.
    Sorry, Ann, no. | No, I'm all out. | I don't. | I don’t have any owls. | No owls here!
    I haven't got any owls, sorry | Afraid not. | Of course not | None. | Not a single one.
    No, I do not have any. | No - go fish | Hmm... no | No xD | Nope, better luck next time
    Oh no, I don't. | I have no owls | No [grins] | No way! | Sadly not :'( | No. Go fish, Ann.
    Sorry, I've got none left | No I haven't | Not any more | I don't have an owl | nope lol
""")
UNCLEAR = each("""
    Oh, no! | Oh no no no | [nods] | Yes [two] | [hands one over] | Perchance.
    Oh no! | Nooo | No? | Yes? | Yeah, no. | No, here you go. | No, wait, yes | No, undo that
    Yes, two. | Yes, here are 3 | Yes, take both | Yes, take them all | Here are my owls | Yes x2
    Yes, a couple | Yes ×2 | Yes, I have two | Yes, one... and another | Yes 2️⃣ | Yes, here's a cat
    No idea | No comment | No problem | I don't know | I don't think so | Yeah right | Yes and no
    No, but I have cats | No cats | No, just kidding | Maybe | Sorry. | Fine. | 👍 | No 👍 | Yes 👎
    No, I do | Yes, I don't | Yes, go fish | I can't say no | Not sure | You wish | ~~No~~ | Non
    No (hands one over) | No. [He hands one over.] | No [gives Ann a finger] | Yes [hands over two]
    No one beats you. Here. | I have to think | Sure, if I had any | No, take it | I do not mind
    Yes, but you can't have it | No more than one | No, only one | Oh no, my owl! | Yes, I had
""")


@pytest.mark.parametrize("reply", YESES + NOES)
def test_a_plain_reply_is_read(reply):
    game = qfcore.parse(f"{ASKED}Ben: {reply}")
    assert (game.moves[1:], game.warnings) == ([Ask("Ann", "Ben", "owls", reply in YESES)], ())


@pytest.mark.parametrize("reply", UNCLEAR)
def test_any_other_reply_is_refused(reply):
    assert refused_at(f"{ASKED}Ben: {reply}") == 5
    assert refused_at(f"{ASKED}Ben: {reply}\nBen: Cy, do you have any cats?\nCy: No.") == 5


FOR_OWLS = each("""
    Ben, do you have any owls, by any chance? | Ben, do you have any owls please? | Ben, any owls?
    ben do you have any owls? | Do you have any owls, Ben? | do you have any owls ben | Ben, got an owl?
    Ben, do you have another owl? | Ben, do you have any more owls left for me, please?
    Ben, do you by any chance have any owls? | Ben, do you happen to have an owl? | Ben: got any owls?
    OK, so, Ben, have you got any OWLS? | Ben! Do you have any owls?! | Ben, have you any owls?
    Thanks, Cy. Do you have any owls, Ben? | Thanks! Ben, do you have any owls too? 🦉
    Ben, my friend, do you have any owls at all? | Ben, do you have any owls 🙂? | Ben, you got any owls?
    Ben, do you have any of the owls? | Ben, do you have any owls... | Ben... do you have any owls?
    Ben, do you have any owls (please)? | Ben, do you have any “owls”? | @Ben do u have any owls
    Hey Ben - do you still have any owls? Please? | Ben, would you happen to have a spare owl?
    Do you have any owls, Ben, by any chance? | Do you have any owls, please, Ben? | Ben, got any owls.
    What a day. Ben, do you have any owls? I love them. | Ben, do you have any owls... perhaps?
    Ben, do you have any *owls*? | Ben, do you have any owls hidden away, Ben?
    Ben, do you have any owls :) | Ben, do you have one more owl?
""")
NOT_PLAIN = each("""
    Ben, do you have any owls, you rascal? | Ben, do you have any cats squire? | Ben, owls?
    Ben, do you have any lovely owls? | Ben, do you have any owsl? | Ben, do you have any owlz?
    Ben, do you have two owls? | Ben, do you have all the owls? | Ben, do you have no owls?
    Ben, do you have any owls or cats? | Ben, do you have any cats and dogs? | Ben, do you have any?
    Ben, do you have any cats up your sleeve? | Ben, do you have 2 cats? | Ben, do you have two?
    Ben, do you have another? | Ben, do you have any more? | Ben, do you have one? | Ben, any оwls?
    Ben, do you have another bird? | Ben, do you have any of them? | Ben, don't you have any owls?
    Ben, do you have any owls? I mean cats. | Ben, do you have any owls? Or cats? | Ben, give me an owl
    Ben, do you have any owls? No. | I won't ask Ben, do you have any owls? | Ben, do you have any 🦉?
    Ben, do you have any cats, Cy? | Ben, do you have any idea? | Ben, do you have any owls? Two?
    Ben, do you have any cats... or dogs? | Cy and Ben, do you have any owls? | Ben, do you have any owlets?
    Ben, do you have any cats. dogs? | Ben, do you have anything but owls? | Ben, do you have the same?
""")


@pytest.mark.parametrize("question", FOR_OWLS)
def test_filler_is_no_part_of_a_suit(question):
    assert qfcore.parse(f"{OPENING}Ann: {question}\nBen: No.").moves[1:] == [
        Ask("Ann", "Ben", "owls", False)
    ]


@pytest.mark.parametrize("question", NOT_PLAIN)
def test_any_other_question_is_refused(question):
    assert refused_at(f"{OPENING}Ann: {question}\nBen: No.") == 4


def suits_of(*spoken):
    return qfcore.parse("".join(f"A: B, do you have {words}?\nB: Yes.\n" for words in spoken)).suits


@pytest.mark.parametrize(
    ("spoken", "suits"),
    [
        (["any owls, by any chance", "any owls"], ("owls",)),
        (["an owl", "any owls"], ("owl",)),
        (["any mice", "a mouse", "any wolves", "another wolf"], ("mice", "wolves")),
        (["any twos", "a two", "any sixes", "a six"], ("twos", "sixes")),
        (["any cats", "any bats", "any kings", "any rings"], ("cats", "bats", "kings", "rings")),
        (["any red pandas", "any red herrings"], ("red pandas", "red herrings")),
        (["any suit 1", "any suit 2", "any suit 12"], ("suit 1", "suit 2", "suit 12")),
        (["any s1", "any s2", "any a", "any b", "any 7s"], ("s1", "s2", "a", "b", "7s")),
        (["any owls", 'any "red owls"', "a red owl"], ("owls", "red owls")),
        (['any "food for thought"', "any food for thought, please"], ("food for thought",)),
        (["any kings of Spain", "any jack-in-the-boxes"], ("kings of Spain", "jack-in-the-boxes")),
        (["any chouettes", "any 猫", "any C++"], ("chouettes", "猫", "C++")),
    ],
)
def test_suits_as_they_come_up(spoken, suits):
    assert suits_of(*spoken) == suits


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("sheep squire", "sheep"),
        ("fine owls", "lovely owls"),
        ("owls", "owls2"),
        ("owls", "owl's eggs"),
        ("red herrings", "herrings"),
        ("elephants", "elefants"),
        ("sevens", "7s"),
        ("cafés", "cafes"),
        ("sea horses", "seahorses"),
        ("planes", "plans"),
    ],
)
def test_a_suit_like_an_old_one_is_refused(old, new):
    with pytest.raises(InputError, match=f"line 3: .*did you mean '{old}'.*quotes"):
        suits_of(f"any {old}", f"any {new}")


def test_a_stage_direction_makes_no_new_player():
    game = qfcore.parse(
        "Ann (smiling): Ben, got any owls?\nBen (sadly): Yes.\nAnn: I lay down owls"
    )
    assert game.players == ["Ann", "Ben"]


def test_written_lines_keep_their_meaning_in_a_dialogue():
    game = qfcore.parse(
        f"{OPENING}Ann asks Ben for owls, please: yes\nAnn: Ben, got any owls, please?\nBen: No."
    )
    assert [move.suit for move in game.moves] == ["owls", "owls, please", "owls, please"]


@pytest.mark.parametrize(
    "speech",
    each("""
        I lay down my owls! | I'll put down all four owls. | Great, I lay down a set of owls 🎉
        I'm laying down the owls, finally. | I lay down 4 owls | I lay down my four owls. Ha!
    """),
)
def test_a_lay_down(speech):
    assert qfcore.parse(f"{OPENING}Ann: {speech}").moves[1:] == [LayDown("Ann", "owls")]


@pytest.mark.parametrize(
    "line",
    each("""
        Ann: I lay down three owls. | Ann: Can I lay down owls? | Ann: I lay down owls and win
        Ann: If I lay down owls, I win. | Ann: I lay down owls? | Ann: I have all the owls!
        Ann: Sorry, I meant cats. | Ben: Undo that. | Cy: Just kidding. | Cy: Here are two.
        Cy: 👎 | Ann: Two! Thanks. | Ben: Cy hands over both
        Cy: No. | Cy: Wait, I have none | Cy: Take both | Cy: Oops | [Cy hands over two owls.]
        Ann: Next turn I lay down owls. | Ann: I lay down my fine owls | and here is another
    """),
)
def test_what_may_change_a_move_is_refused(line):
    assert refused_at(OPENING + line) == 4


@pytest.mark.parametrize(
    "lines",
    each("""
        Ann: Thanks! / Cy: No problem. | Ben: I love owls. | Cy: Here you go. | Ben: No way!
        Ann: Who wants tea? | Ben: I got a bad feeling | [Cy hands one over, and has two left.]
        Cy: You always pick on me. | Ann: Thanks for the owl! | Ben: Have you seen the time?
    """),
)
def test_harmless_chatter_is_skipped(lines):
    assert len(qfcore.parse(OPENING + lines.replace(" / ", "\n")).moves) == 1


def test_talk_under_a_variant_is_as_strict():
    opening = f"false-yeses: 1\n{OPENING}"
    assert qfcore.parse(f"{opening}Ann: Ben, got another owl?\nBen: No").suits == ("owls",)
    assert refused_at(f"{opening}Ann: Ben, got any lovely owls?\nBen: No") == 5
