"""Bullets and numbering."""

import re
from collections.abc import Sequence
from itertools import pairwise

from voicegame.words.reading.parts import Reading, Row

# Word's Wingdings bullets arrive as private characters, or as the letters Ø, ü, v and o before a tab.
_BULLET = r"(?:[-+>?•·◦▪■□●○‣⁃–—→►\uf000-\uf8ff]+|\*(?!\*\S|\w[^*]*\*$)|[§Ø](?=\s)|[üvo](?=\t)|\[[ xX]?\]|_{2,}\s)"
_NUMBER = (
    r"(?:[(#]?\d+(?:\.\d+)*[.)]+(?!\d)|#?\d{1,3}(?::(?!\d)|\s+[-–]\s)|#\d+\s"
    r"|\(?(?:[a-zA-Z]|[ivx]+|[IVX]+)(?:\)|\.\t))"
)
_MARKER = re.compile(rf"(?:{_BULLET}\s*)*+(?:{_NUMBER}\s*)?")
# "7 Up" and "C. S. Lewis" start like this too, so these go only where the lines count up.
_COUNTER = re.compile(r"(?:#?(\d{1,6}) +|([a-zA-Z]|[ivx]+|[IVX]+)\. +(?![A-Z]\.))(\S.*)")
_NEXT_NUMBER = re.compile(r"[,;]?(?<!\s)(\s++)(?=(\d{1,6})[.)]\s*[^\W\d])")


def without_marker(text: str) -> str:
    return _MARKER.sub("", text.lstrip(), count=1)


def bulleted(lines: Sequence[str], first_line: int, reading: Reading) -> list[Row]:
    """Takes lines and gives a row for each item, with "- " for every bullet or number, after the indent."""
    rows = [Row(at, item) for at, line in enumerate(lines, first_line) if line.strip() for item in _items(line)]
    reading.limit("rows", len(rows))
    texts = {row: without_marker(row.text) for row in rows}
    is_plain = 2 * sum(text != row.text.lstrip() for row, text in texts.items()) < len(rows)
    counters = {row: found for row, text in texts.items() if (found := _COUNTER.match(text))}
    labels = [(found[1] or found[2]).lower() for found in counters.values()]
    steps = [int(later) - int(earlier) for earlier, later in pairwise(filter(str.isdigit, labels[:4]))]
    is_counted = labels[:2] in (["1", "2"], ["a", "b"], ["i", "ii"]) or steps == [1, 1, 1]
    names = {found[3] for found in counters.values()}  # "1 Kings" and "2 Kings" are two
    is_counted &= 2 * len(counters) >= len(rows) and len(names) > 0.7 * len(counters)
    for row, text in texts.items():
        indent = row.text.removesuffix(row.text.lstrip())
        row.also = row.text.strip() if is_plain and indent + text != row.text else ""  # "(500) Days of Summer"
        if found := counters.get(row):
            text, row.also = (found[3], text) if is_counted else (text, found[3])
        row.text = row.text if indent + text == row.text else f"{indent}- {text}"
    return rows


def _items(line: str) -> list[str]:
    """The items of "1. knee 2. lamb" and of numbered columns; any other line is one item."""
    first = re.match(r"\s*(\d{1,6})[.)]", line)
    second = _NEXT_NUMBER.search(line, first.end()) if first else None
    if first and second and (second[1] != " " or int(second[2]) == int(first[1]) + 1):
        return _NEXT_NUMBER.split(line.strip())[::3]
    return [line.rstrip(" ")]
