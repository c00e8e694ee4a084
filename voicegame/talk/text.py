"""Texts in the form in which they are compared, and templates that stand for many phrases."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

_TEMPLATE_MARK = re.compile(r"([()\[\]|])")


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation, so that spoken and typed forms compare equal."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"\d+\.\d+|[^\W_]+", re.sub("['’]", "", letters)))


def vocabulary(words: str) -> frozenset[str]:
    """The set of these words, each in its plain form."""
    return frozenset(plain(words).split())


def any_of(phrases: Iterable[str]) -> str:
    """A regular expression for one of these phrases in its plain form, the longest first."""
    ways = sorted(filter(None, map(plain, phrases)), key=lambda way: (-len(way), way))
    return f"(?:{'|'.join(map(re.escape, ways)) or '(?!)'})"


@cache
def expand(template: str) -> tuple[str, ...]:
    """Every phrase that a template stands for. `(a|b)` is a choice, and `[a]` is optional."""
    return tuple(dict.fromkeys(" ".join(phrase.split()) for phrase in _choices(iter(_TEMPLATE_MARK.split(template)))))


def as_pattern(template: str, slots: Mapping[str, str]) -> str:
    """A regular expression for a template's phrases in their plain form. `slots` has one for each `{slot}` in it."""

    def word(written: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: slots[slot[1]], written.lower().replace("'", "")) + "(?: |$)"

    marks = {"(": "(?:", "[": "(?:", "]": ")?", ")": ")", "|": "|"}
    parts = (marks.get(part) or "".join(map(word, part.split())) for part in _TEMPLATE_MARK.split(template))
    return f"(?:{''.join(parts)})"


def _choices(marks: Iterator[str]) -> list[str]:
    """The phrases of one group, read from just after its opening bracket to its closing one."""
    finished: list[str] = []
    growing = [""]
    for mark in marks:
        if mark in (")", "]"):
            break
        if mark == "|":
            finished, growing = finished + growing, [""]
        else:
            endings = _choices(marks) if mark == "(" else ["", *_choices(marks)] if mark == "[" else [mark]
            growing = [start + ending for start in growing for ending in endings]
    return finished + growing
