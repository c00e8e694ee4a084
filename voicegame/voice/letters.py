"""Text with its lone letters written so that an engine says their names. Left alone, "A as in Alpha" begins "uh"."""

import re
from collections.abc import Callable

# The pronoun I already sounds like the letter. "T-shirt", "A&E" and "I'm" are words.
_LONE_CAPITAL = re.compile(r"(?<![\w&-])(?<!\w['’.])[A-HJ-Z](?![\w&-]|['’.]\w)")
_NEVER_AFTER_AN_ARTICLE = re.compile(r"(as|is|was|has|and|or|to|for|in|on|from)\b")
_START_OF_A_SENTENCE = re.compile(r"(^|[.!?:] )[\"'“‘(]*$")


def for_espeak(text: str) -> str:
    """Also for Piper, which reads through eSpeak. Both name the other letters unaided."""
    return _with_letters_as(text, lambda letter: "eigh" if letter == "A" else letter)


def for_windows(text: str) -> str:
    """Text without angle brackets, as SAPI's XML, which it looks for only in text that starts with a tag."""
    spelled = _with_letters_as(text, "<spell>{}</spell>".format).replace("&", "&amp;")
    return f"<sapi>{spelled}</sapi>" if "<" in spelled else text


def for_macos(text: str) -> str:
    """Apple's embedded commands. In lower case, or the voice says "capital" too."""
    return _with_letters_as(text, lambda letter: f"[[char LTRL]]{letter.lower()}[[char NORM]]")


def _with_letters_as(text: str, written: Callable[[str], str]) -> str:
    return _LONE_CAPITAL.sub(lambda lone: lone[0] if _is_article(lone) else written(lone[0]), text)


def _is_article(lone: re.Match[str]) -> bool:
    """As in "A tie!" and "Ann plays A Quiet Place"."""
    before, after = lone.string[: lone.start()], lone.string[lone.end() :]
    if lone[0] != "A" or not re.match(r" \w", after) or _NEVER_AFTER_AN_ARTICLE.match(after, 1):
        return False
    return bool(_START_OF_A_SENTENCE.search(before)) or after[1].isupper()
