"""Bullets and numbering."""

import re
from collections.abc import Sequence
from itertools import pairwise

# Word's Wingdings bullets arrive as private characters, or as the letters Ø, ü, v and o before a tab.
_BULLET = r"(?:[-+>?•·◦▪■□●○‣⁃–—→►\uf000-\uf8ff]+|\*(?!\*\S|\w[^*]*\*$)|[§Ø](?=\s)|[üvo](?=\t)|\[[ xX]?\]|_{2,}\s)"
_NUMBER = (
    r"(?:[(#]?\d+(?:\.\d+)*[.)]+(?!\d)|#?\d{1,3}(?::(?!\d)|\s+[-–]\s)|#\d+\s"
    r"|\(?(?:[a-zA-Z]|[ivx]+|[IVX]+)(?:\)|\.\t))"
)
_MARKER = re.compile(rf"(?:{_BULLET}\s*)*{_NUMBER}\s*|(?:{_BULLET}\s*)+")
# "7 Up" and "C. S. Lewis" start like this too, so these go only where the lines count up.
_COUNTER = re.compile(r"#?(?P<digits>\d{1,6}) +(?=\S)|(?P<letters>[a-zA-Z]|[ivx]+|[IVX]+)\. +(?![A-Z]\.)(?=\S)")
_NEXT_NUMBER = re.compile(r"[,;]?(\s+)(?=(\d{1,4})[.)]\s*[^\W\d])")


def without_marker(text: str) -> str:
    text = text.lstrip()
    marker = _MARKER.match(text)
    return text[marker.end() :] if marker else text


def bulleted(lines: Sequence[str]) -> list[str]:
    """Takes lines and gives them with "- " for every bullet or number, after the indent."""
    texts = [without_marker(line) for line in lines]
    counters = [found for text in texts if (found := _COUNTER.match(text))]
    for kind in ("digits", "letters"):
        labels = [found[kind] for found in counters if found[kind]]
        names = {found.string[found.end() :] for found in counters if found[kind]}  # "1 Kings" and "2 Kings" are two
        if _count_up(labels) and 2 * len(labels) >= sum(map(bool, texts)) and len(names) > 0.7 * len(labels):
            texts = [text[found.end() :] if (found := _COUNTER.match(text)) and found[kind] else text for text in texts]
    return [
        line if text == line.lstrip() else f"{line.removesuffix(line.lstrip())}- {text}"
        for line, text in zip(lines, texts, strict=True)
    ]


def numbered_items(line: str) -> list[str]:
    """The items of "1. knee 2. lamb" and of numbered columns; any other line is one item."""
    first = re.match(r"\s*(\d{1,4})[.)]", line)
    second = _NEXT_NUMBER.search(line, first.end()) if first else None
    if first and second and (second[1] != " " or int(second[2]) == int(first[1]) + 1):
        return _NEXT_NUMBER.split(line.strip())[::3]
    return [line]


def _count_up(labels: Sequence[str]) -> bool:
    if [label.lower() for label in labels[:2]] == ["i", "ii"]:
        return True
    counts = [int(label) if label.isdigit() else ord(label[0].lower()) - ord("a") + 1 for label in labels]
    steps = sum(later in (earlier + 1, 1) and later != earlier for earlier, later in pairwise(counts))
    return steps >= max(0.8 * (len(counts) - 1), 1 if counts[:1] == [1] else 3)
