"""What the steps of reading hand one another."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from voicegame.errors import Problem

LIMITS = {"words": 100_000, "rows": 100_000, "columns": 16_384}
HEADING, PLAIN = 0, 10  # depths: a bullet or an indent is deeper than plain text
_EMOJI = r"[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\ufeff]"
_FORMATTING = re.compile(rf"\x1b\[[0-9;]*[A-Za-z]|</?[a-zA-Z][^<>\n]{{0,80}}>|```\w*|{_EMOJI}")


def unformatted(text: str) -> str:
    """Pasted text without its terminal colours, HTML, Markdown fences and emoji."""
    return unicodedata.normalize("NFC", html.unescape(_FORMATTING.sub("", re.sub(r"<br ?/?>", ", ", text))))


@dataclass(eq=False, slots=True)
class Row:
    """A line of text, a paragraph of a document, or one cell of a table."""

    line: int
    text: str
    depth: int = PLAIN
    is_item: bool = False  # bulleted, numbered or in a table
    is_cell: bool = False
    is_doubtful: bool = False
    clue: str = ""
    also: str = ""  # another way to read it
    head: str = ""  # the text without its note
    is_bare: bool = False  # it has no note, and is no run of words
    block: int = 0  # an empty line starts the next


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    cells: dict[int, str]  # the filled ones, by column

    @classmethod
    def of(cls, line: int, cells: Iterable[tuple[int, str]]) -> "Record":
        texts = ((column, unformatted(cell).replace("**", "").strip()) for column, cell in cells if cell)
        return cls(line, {column: text for column, text in texts if text})


@dataclass(frozen=True)
class Table:
    records: list[Record]
    is_headed: bool = False  # its format makes the first record a header
    is_doubtful: bool = False  # it stands beside the list, as a sheet of notes does


Part = Row | Table


@dataclass
class Reading:
    """One file being read, and what its owner must be told."""

    path: Path
    category: str
    kinds: Callable[[str], tuple[str, ...]]  # the built-in categories that list a text, the most typical first
    skipped: list[Row] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def limit(self, what: str, count: int) -> None:
        """Raises Problem if the file has too many words, rows or columns."""
        if count > LIMITS[what]:
            raise Problem(f"{self.path} has over {LIMITS[what]:,} {what}, the most for a word list; shorten it.")
