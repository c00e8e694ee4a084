"""Which settings a sentence names in so many words. The sentence model is better at manner than at matter."""

import re

from voicegame.talk.amounts import with_amounts_masked
from voicegame.talk.text import as_pattern, plain

# In order: words that an earlier one has claimed name no later one, so "a card every second" is no hand size.
_SUBJECTS = {
    "head_start_ms": "(head start|head starts|headstart|handicap|handicaps|milliseconds)",
    "hints": "(hints|clues|{number} [more|extra] (hint|clue)|one [more|extra] (hint|clue)|hint allowance)",
    "cue_volume": "(beeps|beep|bleeps|dings|chimes|sound effects|cues)",
    "speech_volume": "volume",
    "speech_rate": "((talking|speaking|speech|your [normal|usual]) (speed|rate|pace))",
    "pace": "(flips|flipping|(per|a|each|every) flip|pace|(card|cards|flip) every|(per|each) card|between cards)",
    "hand_size": "(hand size|hands|({number}|one|more|fewer|less|extra|number of) (card|cards))",
    "level": "(level|levels|difficulty)",
    "turn_seconds": "(timer|timers|time limit|time limits|countdown|untimed|{time} (a|per|each) (turn|go))",
}
_SLOTS = {"number": r"\{number\}", "time": r"\{time\}"}
_PATTERNS = {name: re.compile(rf"(?<!\S){as_pattern(ways, _SLOTS)}") for name, ways in _SUBJECTS.items()}


def settings_named(text: str) -> list[str]:
    words, named = with_amounts_masked(plain(text)) + " milliseconds" * ("milli" in plain(text)), []
    for name, pattern in _PATTERNS.items():
        words, count = pattern.subn("- ", words)
        named += [name] if count else []
    return named
