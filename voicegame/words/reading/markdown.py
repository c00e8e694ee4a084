"""Markdown, as tables and plain lines."""

import re
from typing import TYPE_CHECKING

from voicegame.words.reading.columns import text_parts
from voicegame.words.reading.parts import Part, Reading, Record, Table

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n(?:[ -] .*\n)*)+---$|<!--[\s\S]*?-->", re.MULTILINE)
_QUOTATION = re.compile(r"^> (?![-*+|\d])(?=.* .* )", re.MULTILINE)
_START = re.compile(r"[\s>]*(?:[-*+]\s+)?")


def markdown_parts(text: str, reading: Reading) -> list[Part]:
    """Takes Markdown and gives its tables, and its other lines without links or italics."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table")
    text = _FRONT_MATTER.sub(lambda found: re.sub(r"(?m)^", "// ", found[0]), text)
    if 0 < 2 * len(_QUOTATION.findall(text)) < len(text.strip().split("\n")):  # a remark, unless all is quoted
        text = _QUOTATION.sub("// ", text)
    lines = text.split("\n")
    parts: list[Part] = []
    done = 0

    def take_lines(end: int) -> None:
        plain = []
        for line in lines[done:end]:
            rest = _START.sub("", line, count=1)
            is_plain = not re.search(r"[*_`\[\\]\S*\w|\\$", rest)
            inline = rest if is_plain else _text(parser.parseInline(rest.removesuffix("\\"))[0], bold="**")
            plain.append(line.removesuffix(rest) + inline)
        parts.extend(text_parts("\n".join(plain), reading, first_line=done + 1))

    records: list[Record] = []
    for token in parser.parse(text):
        if token.type == "table_open" and token.map:
            take_lines(token.map[0])
            records, done = [], token.map[1]
        elif token.type == "tr_open" and token.map:
            records.append(Record(token.map[0] + 1, []))
        elif token.type == "inline" and records:
            records[-1].cells.append(_text(token, bold="").strip())
        elif token.type == "table_close":
            parts.append(Table(records, is_headed=bool(records[0].filled)))
            records = []
    take_lines(len(lines))
    return parts


def _text(inline: "Token", bold: str) -> str:
    marks = {"strong_open": bold, "strong_close": bold, "image": ""}
    return "".join(marks.get(child.type, child.content) for child in inline.children or ())
