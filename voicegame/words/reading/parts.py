"""What the steps of reading hand one another."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Line:
    """Text as it was typed, with its bullet and indent. In a document or a sheet, a paragraph or row is a line."""

    number: int
    text: str


@dataclass(frozen=True)
class Record:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    records: list[Record]
    is_sheet: bool = False  # a spreadsheet holds records; on a page, columns may only save paper
    is_headed: bool = False  # its format makes the first record a header


Part = Line | Table

PLAIN = 10  # the depth of text without bullet or indent; marked headings are above it


@dataclass(frozen=True)
class Row:
    """A line without its bullet, or one cell of a table."""

    line: int
    text: str
    depth: int = PLAIN
    is_item: bool = False  # bulleted, numbered or in a table
    is_cell: bool = False
    clue: str = ""


@dataclass(frozen=True)
class Word:
    line: int
    spellings: str  # with = between them
    clue: str = ""


@dataclass
class Reading:
    """One file being read, and what its owner must be told."""

    path: Path
    category: str
    skipped: list[Line] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def skip(self, line: int, text: str) -> None:
        if any(map(str.isalpha, text)):
            self.skipped.append(Line(line, text))

    def chose(self, choice: str) -> None:
        self.notices.append(f"In {self.path.name}, {choice}.")
