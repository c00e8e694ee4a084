"""Finding the categories that a sentence names: "just animals and food tonight", "let's do the seaside"."""

import re

from voicegame.talk import commands
from voicegame.talk.fillers import is_wrapping
from voicegame.talk.requests import Request
from voicegame.words.lexicon import Lexicon

_MASK = "animals"  # a real category, so that the sentence model needs no mark of its own
_LONGEST_NAME = 4  # words
_AGAINST = re.compile(rf"\b(?:no|not|without|except|anything but|leave out)(?: the| any)? {_MASK}\b", re.IGNORECASE)


def with_categories_masked(text: str, lexicon: Lexicon) -> tuple[str, tuple[str, ...]]:
    """The text with one "animals" for each list of categories, and those categories."""
    words, masked, found = re.findall(r"[\w'’]+", text), list[str](), list[str]()
    while words:
        starts = (words[:length] for length in range(min(_LONGEST_NAME, len(words)), 0, -1))
        names = (each for each in starts if not is_wrapping(each[0].lower()))
        name = next((each for each in names if lexicon.category_named(" ".join(each))), [])
        found += filter(None, [lexicon.category_named(" ".join(name))])
        masked.append(_MASK if name else words[0])
        words = words[max(len(name), 1) :]
    return re.sub(rf"{_MASK}(?:(?: and| or| nor)?(?: the| no)? {_MASK})+", _MASK, " ".join(masked)), tuple(
        dict.fromkeys(found)
    )


def topic_within(text: str, lexicon: Lexicon) -> Request | None:
    """The request for or against the categories in a sentence that asks for a game."""
    masked, categories = with_categories_masked(text, lexicon)
    command = commands.NOT_TOPIC if _AGAINST.search(masked) else commands.TOPIC
    is_a_topic = re.search(rf"\b(?:with|just|only|on|about|no|without|but|except|the|out) {_MASK}\b", masked)
    return Request(command, categories=categories) if is_a_topic else None
