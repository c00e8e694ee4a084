"""Markdown, as tables and plain lines."""

import re
from itertools import groupby

from voicegame.words.reading.columns import text_parts
from voicegame.words.reading.parts import Part, Reading, Record, Table

RULE = re.compile(r"^[ |:]*+-++[ :]*+\|[ |:-]*+$", re.MULTILINE)  # beneath a table's header
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n(?:[ -] .*\n)*)+---$|<!--[\s\S]*?(?:-->|\Z)", re.MULTILINE)
_MARKED_UP = re.compile(r"(?m)^([ \t>]*+(?:[-*+] +)?+)(?=.*[*_`\[\\])(.{1,600}?)\\?$")


def markdown_parts(text: str, reading: Reading) -> list[Part]:
    """Takes Markdown and gives its tables, and its other lines without links or italics."""
    from markdown_it import MarkdownIt

    parser, marks = MarkdownIt(), {"strong_open": "**", "strong_close": "**", "image": ""}

    def plain(line: re.Match[str]) -> str:
        tokens = parser.parseInline(line[2])[0].children or ()
        return line[1] + "".join(marks.get(token.type, token.content) for token in tokens)

    text = _MARKED_UP.sub(plain, _FRONT_MATTER.sub(lambda found: re.sub(r"(?m)^", "// ", found[0]), text))
    parts: list[Part] = []
    has_tables = bool(RULE.search(text))
    for _, group in groupby(enumerate(text.split("\n"), 1), lambda line: has_tables and "|" in line[1]):
        numbers, lines = zip(*group, strict=True)
        if len(lines) > 1 and RULE.match(lines[1]):
            cells = (line.strip().removeprefix("|").split("|") for line in lines)
            rows = [Record.of(at, enumerate(row)) for at, row in zip(numbers, cells, strict=True)]
            parts.append(Table([row for row in (rows[0], *rows[2:]) if row.cells], is_headed=bool(rows[0].cells)))
        else:
            parts += text_parts("\n".join(lines), reading, first_line=numbers[0])
    return parts
