"""Word Chain's own commands."""

from voicegame.rules.chain import MODES
from voicegame.talk import commands as common
from voicegame.talk.requests import Command, Stakes

LETTER = Command(
    "letter",
    "(what|which) letter [is it|was it|was that|again|are we on|do I need]|letter|(what's|what is) (the|my) letter|"
    "what was the (letter|word|last word)|last word|what does it [have to] start with|what did (he|she|{name}) say|"
    "starting with what|what does it begin with",
)
TIME = Command(
    "time",
    "time [left|check]|how much time [is left|left|do I have|have I got]|how long [is left|do I have|have I got]|"
    "how many seconds [left]",
)
HINT = Command(
    "hint",
    "[a] (hint|clue)|(give me|I need|I want|I'd like|can I have|can I get|give us|gimme) a (hint|clue)|I'm stuck|"
    "help me out",
    "Want a hint?",
    Stakes.MOVE,
)
PASS = Command(
    "pass",
    "[I|I'll] pass|skip [me|it|my turn]|I give up|next player|{name} passes|(I've got|I got|I have) nothing|"
    "[I'll] (draw|take) a card|I can't think of (one|anything)|(can I|I want to|I'm gonna|I'll have to) pass|"
    "skip this one|move on|skip ({name}|{name}'s turn|{name}'s go|his go|her go|his turn|her turn)",
    "Do you want to pass?",
    Stakes.MOVE,
)
STUCK = Command(
    "stuck", "I don't know|dunno|[I have|I've got] no idea|I dunno|[I have] no clue|I'm stumped|I can't think"
)
NEW_LETTER = Command(
    "new_letter",
    "[a|give us a|we need a] (new|different|fresh) letter|another letter|change [the] letter",
    "A new letter?",
    Stakes.MOVE,
)
USED_WORDS = Command(
    "used_words",
    "what have we had [so far]|(what|which) words have (been used|we had)|used words|what's been (said|used|played)",
)

# In the lobby these ways are chosen as games are.
_OTHER_MODES = tuple(
    Command(
        mode,
        f"(let's play|let's do|play|switch to|change to) {mode} [instead|next|now]",
        is_guessable=False,
        setting="mode",
        value=mode,
    )
    for mode in MODES
)

OWN = (LETTER, TIME, HINT, PASS, STUCK, NEW_LETTER, USED_WORDS)
IN_A_TURN = (*OWN, *_OTHER_MODES, *common.WITH_WORDS, *common.IN_ANY_GAME)
