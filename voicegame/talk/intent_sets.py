"""The named sets of intents."""

from voicegame.talk.phrases import Intent

TABLE_SETTINGS = frozenset(
    {
        *(Intent.SETTINGS, Intent.SET, Intent.BRIEF, Intent.FULL, Intent.NEXT_VOICE),
        *(Intent.EASIER, Intent.HARDER, Intent.SCREEN),
        *(Intent.FASTER, Intent.SLOWER, Intent.LOUDER, Intent.QUIETER, Intent.CUES_LOUDER, Intent.CUES_QUIETER),
    }
)
PERSONAL_SETTINGS = frozenset(
    {
        *(Intent.MORE_TIME, Intent.OWN_TIMER, Intent.NO_TIMER, Intent.USUAL_TIMER),
        *(Intent.HEAD_START, Intent.NO_HEAD_START, Intent.READ_HAND, Intent.OWN_KEY),
    }
)
SETTING_INTENTS = TABLE_SETTINGS | PERSONAL_SETTINGS

# What the host answers in the same way at any moment.
ASIDES = frozenset({Intent.HUSH, Intent.PLAYERS, Intent.RECORDS, Intent.CLEAR_RECORDS, Intent.QUICK_GAME})

# What can be said in every game.
GAME_INTENTS = (
    SETTING_INTENTS
    | ASIDES
    | {
        *(Intent.EXPLAIN, Intent.WHY, Intent.CHALLENGE),
        *(Intent.REPEAT, Intent.CARDS, Intent.WHOSE_TURN, Intent.SCORE, Intent.PAUSE, Intent.UNDO),
        *(Intent.HELP, Intent.RULES, Intent.QUIT, Intent.END_GAME, Intent.LEAVE, Intent.JOIN),
    }
)
REPLIES = frozenset({Intent.YES, Intent.NO})
# These change a game, so a mistake costs more than a moment.
MOVES = frozenset({Intent.PASS, Intent.UNDO, Intent.ACCEPT, Intent.NEW_LETTER, Intent.HINT, Intent.LEAVE})
