"""The words that a child knows, to which easy computer players keep."""

from functools import cache

from voicegame.resources import shipped
from voicegame.words.spelling import key
from voicegame.words.wordlist import content_lines, read_shipped


def is_known_to_children(word: str) -> bool:
    """Whether a child of about seven knows the word, given as a built-in list spells it."""
    return key(word) in _known_keys()


@cache
def _known_keys() -> frozenset[str]:
    lines = content_lines(read_shipped(shipped("wordlists") / "support" / "known-to-children.txt"))
    return frozenset(key(word) for line in lines for word in line.split(","))
