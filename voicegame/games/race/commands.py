"""Wild Race's own commands."""

from voicegame.talk import commands as common
from voicegame.talk.requests import Command, Stakes

FLIP = Command("flip", "flip [it|a card|the card]|next card", "Shall I flip?")
FLIP_SLOWER = Command(
    "flip_slower",
    "[that's|it's] too fast|flip (slower|more slowly)|slower|slow down|not so fast|I can't keep up|slow it down|"
    "[flip] [a card] every {time}",
    "Shall I flip slower?",
    also_means="slower",
    setting="pace",
    step=1,
)
FLIP_FASTER = Command(
    "flip_faster",
    "[that's|it's] too slow|flip (faster|quicker)|faster|speed up|hurry up|speed it up",
    "Shall I flip faster?",
    also_means="faster",
    setting="pace",
    step=-1,
)
USE_KEY = Command("use_key", "[use|I want|I'll use|give me] [a] key|keyboard|keys", "Use a key instead?", Stakes.REPLY)
BARE_HANDS = Command("bare_hands", "bare (hand|hands|handed)|just hands", "Play with bare hands?", Stakes.REPLY)
NEW_SOUNDS = Command("new_sounds", "(new|change|change the|different) sounds", "New slap sounds?")
LAST_MINUTE = Command("last_minute", "[play|let's play|start] [a|one|the] (last|final) minute", is_guessable=False)

_IN_PLAY = (FLIP, FLIP_SLOWER, FLIP_FASTER, NEW_SOUNDS, LAST_MINUTE)
OWN = (*_IN_PLAY, USE_KEY, BARE_HANDS)
BETWEEN_FLIPS = (*_IN_PLAY, common.CREDIT, *common.IN_ANY_GAME)
