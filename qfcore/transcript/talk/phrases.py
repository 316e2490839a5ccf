"""The phrases of table talk, by what they mean. Each table is a choice between patterns.

They match lower-case text without apostrophes. SUIT stands for the suit asked for, in either
number, and NAME for the player who asked.
"""

from __future__ import annotations


def _any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SEVERAL = _any_of(
    *NUMBERS, r"[2-9]|[1-9]\d+|eleven|twelve|both|pair|couple|few|several|dozen|twice"
)

_THING = "(?:SUIT|finger|card)"
_ONE = (
    f"(?:(?:just |only )?(?:one|1)(?: {_THING}| of (?:them|those|mine|(?:my|the) SUIT))?"
    f"|an? {_THING}|(?:my|the) (?:last|only) (?:one|{_THING}))"
)
_ANY = (
    r"(?: (?:any ?more|any|an?|one|a single one|a single)(?: SUIT| of (?:those|them|these))?"
    r"| SUIT| those| them)?"
)
_STILL = "(?:really |actually |still |certainly |sure |definitely |just |honestly )?"
_AROUND = "(?: (?:left|here|at all|for you|today|now|right now|any ?more|either|this time|yet))*"

YES = _any_of(
    r"y|ye+s+|yea+h*|ye+p+|yu+p+|yah|aye|uh huh|mhm+|mm+ ?hm+|affirmative|correct|indeed|guilty",
    r"sure(?: thing| do| have)?|certainly|absolutely|definitely|of course|you bet|(?:im |i am )?"
    r"afraid so",
    f"i {_STILL}do",
    f"(?:i {_STILL}(?:do )?have(?: got)?|ive got|i got)(?: {_ONE}| (?:some )?SUIT| some)?",
    r"you(?:ve)? (?:got|caught) me|(?:its|it is) (?:all )?yours",
    r"(?:here|there) (?:you|ya|u) (?:go|are)|here(?: it is)?",
    f"(?:heres|here is|have|take|you can have) (?:{_ONE}|it)(?: for you)?",
    f"(?:i|ill|i will) (?:give|hand) you {_ONE}",
    r"(?:heres|here is|have|take) (?:your|my|the) (?:SUIT|finger|card)",
    f"(?:s?he )?(?:hands?|handing|gives?|passes) (?:(?:it|{_ONE}) over|(?:over |NAME )?{_ONE})",
)
NO = _any_of(
    r"n|no+pe+|na+h+|naw|nay|negative|nuh uh|no can do|nada|zero|zilch",
    f"no(?: (?:more )?SUIT| more| way| luck| such luck| dice| chance)?{_AROUND}",
    f"(?:none|nothing|not (?:a single )?one|not a single SUIT)(?: of (?:those|them))?{_AROUND}",
    r"go ?fish(?:ing)?|not (?:really|me|today|here|at all|this time|any ?more|at the moment)",
    r"(?:certainly|absolutely|definitely|of course|sadly|unfortunately|(?:im |i am )?afraid) not",
    f"(?:i )?{_STILL}(?:do not|dont|have not|havent)(?: have| got| hold)?{_ANY}{_AROUND}",
    f"(?:i {_STILL}have(?: got)?|ive(?: got)?|i got) (?:none|nothing|no (?:more )?SUIT|no more)"
    f"(?: of (?:those|them))?{_AROUND}",
    f"(?:(?:im|i am) (?:all |fresh )?|all |fresh )out(?: of (?:SUIT|those|them))?{_AROUND}",
)
NEUTRAL = _any_of(
    r"(?:oh|aw+|ah)(?: dear)?(?: no+)+|noo+|not again",  # cries that are no answer
    r"no (?:problem|worries|fair)",
    r"h+m+|u+m+|u+h+|e+r+m*|o+h+|a+h+a?|a+w+|u+gh+|a+r+gh+|(?:ha|he){2,9}h?|hah?|heh|lol|lmao",
    r"well|ok(?:ay)?|alright|all right|fine|so|but|and|then|now|again|though|please|actually",
    r"(?:(?:im|i am) )?(?:so |very |really )?sorry(?: about that)?|(?:im|i am) afraid|alas",
    r"sadly|unfortunately|as it happens|as a matter of fact|in fact",
    r"(?:darn|damn|dang)(?: it| you)?|dammit|drat|rats|shucks|bother|oh dear|oh man|wow|yay|phew",
    r"thanks?(?: you)?(?: very much)?|cheers|youre welcome|enjoy(?: it)?|great|cool|nice|good",
    r"(?:good|nice|lucky) (?:guess|try|call|question)|well (?:played|done)|lucky you",
    r"(?:bad|tough|hard) luck|too bad|unlucky|try again|(?:better luck|maybe) next time",
    r"(?:its )?(?:my|your) (?:turn|go)|let me (?:think|see|check|look)|lets see|hang on|hold on",
    r"NAME|(?:my )?(?:friend|dear)|mate|buddy|pal|dude|man|sir|maam|madam|why|hell|heck|gosh",
    r"(?:s?he )?(?:sigh|grin|laugh|smile|groan|shrug)s?",
)

# Single words that give chatter a meaning, wherever they stand.
HINTS = {
    True: _any_of(
        r"ye+s+|yeah|yep|yup|i do(?! not)|i (?:have|found|had) (?:one|some|an?)|got me|yours",
        r"heres?|there you (?:go|are)|take (?:it|one|them|this|my)|have one|hand(?:s|ed|ing)",
    ),
    False: _any_of(
        r"no|nope|nah|none|go fish|i (?:do not|dont|havent|have not)|all out|not really|give.{0,9}"
        r" back"
    ),
}
RETRACTION = _any_of(
    r"undo|(?:take|taking|took) (?:\w+ )?back|scratch that|never ?mind|correction|instead|i meant?",
    r"kidding|joking|jk|lied|mistake|misspoke|misheard|my bad|typo|cancel|(?:ignore|forget) that",
    r"changed? my (?:mind|answer)|make (?:that|it)",
)
HESITATION = _any_of(r"actually|wait|w?h?oops|rather")

# Words around a question, or around its suit, that change nothing.
OPENER = _any_of(
    r"so|ok(?:ay)?|well|now|then|and|but|hey|hi|oh|u+m+|h+m+|right|alright|please|say|tell me",
    r"(?:my )?(?:dear |old )?friend|(?:my )?dear|mate|buddy|by any chance|(?:what|how) about you",
)
TAIL = _any_of(
    r"please|pl[sz]|pretty please|by (?:any )?chance|per(?:haps|chance)|maybe|possibly|at all",
    r"left(?: over)?|remaining|still|yet|again|too|also|as well|then|now|right now|today|there",
    r"tho(?:ugh)?|h+m+|(?:ha){2,9}|currently|anywhere|whatsoever|hidden(?: away)?|hiding",
    r"at the moment|this time|any ?more|for me|to spare|to give(?: me)?|(?:on|with) you|handy",
    r"in (?:your )?hand|(?:lying )?around|i wonder|or not|if i may(?: ask)?|eh|huh|lol|thanks",
    r"(?:my )?(?:dear |old )?friend|(?:my )?dear|mate|buddy|pal|dude|sir|finally|at last",
)
LEAD = _any_of(
    r"any ?more|any|some|an?|another|one|more|other|spare|extra|the|my|your|those|these|of",
    r"at least one|a single|u+m+|u+h+|er+m*|damn|darn",
)
NOT_IN_A_SUIT = _any_of(
    r"i|me|my|mine|you|your|yours|we|us|s?he|him|her|his|it|they|them|their|th(?:is|at|ese|ose)",
    r"an?|the|any(?:thing|more)?|some(?:thing)?|all|no|not|none|yes|more|others?|another|else|ones?",
    r"same|only|just|exactly|many|enough|left|please|maybe|again|here|there|now|still|sets?",
    r"and|n?or|but|if|so|because|since|unless|than|like|what|which|who|why|how|when|where",
    r"to|for|from|in|on|at|by|with|without|about|except|besides|over|after|before|down",
    r"is|are|was|were|be|do|does|did|have|has|got|can|could|will|would|may|might",
    r"idea|clue|minute|moment|fingers?|cards?|wins?",
)
