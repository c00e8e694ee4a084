"""Which columns of a table hold the words, and which their clues."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from voicegame.errors import Problem
from voicegame.words.reading import headings
from voicegame.words.reading.markers import without_marker
from voicegame.words.reading.notes import is_title_case, reads_as_note
from voicegame.words.reading.parts import PLAIN, Reading, Record, Row, Table

_NO_WORD = re.compile(r"[\W\d]*|(?i:yes|no|true|false|n/a|[xyn]|#[a-z/0]+[!?]?)|\d{4}-\d\d-\d\dT.*")
_MOST_ROWS_ABOVE_A_HEADER = 10


@dataclass(frozen=True)
class _Columns:
    words: list[int]
    clues: list[int] = field(default_factory=list)
    spellings: list[int] = field(default_factory=list)


def has_header(table: Table, category: str) -> bool:
    return _header_at(table, category) is not None


def names_its_words(table: Table, category: str) -> bool:
    """Whether a table of several columns has a header that says which holds the words."""
    top = _header_at(table, category)
    return top is not None and any(headings.word_heading_rank(cell, category) for cell in table.records[top].cells)


def text_columns(records: Sequence[Record]) -> list[int]:
    """The columns that hold more than numbers, dates and ticks, leaving aside a first record that may head them."""
    cells: dict[int, list[str]] = {}
    for record in records[1:] or records:
        for column, cell in enumerate(record.cells):
            if cell:
                cells.setdefault(column, []).append(cell)
    return sorted(column for column, filled in cells.items() if _share(filled, _NO_WORD.fullmatch) <= 0.5)


def table_rows(table: Table, reading: Reading) -> list[Row]:
    """A row for each word of a table. Raises Problem for a spreadsheet whose column of words is unclear."""
    records = [record for record in table.records if record.filled]
    table = Table(records, table.is_sheet, table.is_headed)
    top = _header_at(table, reading.category)
    if top is not None:
        for record in records[:top]:
            reading.skip(record.line, " ".join(record.filled))
        header, *body = records[top:]
        body = [record for record in body if record.filled != header.filled]
        if headings.is_clue_heading(header.cells[-1]):  # an unquoted clue runs on past its commas
            last = len(header.cells) - 1
            body = [Record(r.line, [*r.cells[:last], ", ".join(filter(None, r.cells[last:]))]) for r in body]
        columns = _headed_columns(header, body, reading)
    elif len(records) < 2 or all(len(record.filled) == 1 for record in records):
        body, columns = records, _Columns(list(range(max((len(record.cells) for record in records), default=0))))
    else:
        body, columns = records, _unheaded_columns(table, reading)
    return [row for record in body for row in _rows(record, columns, reading, is_last=record is body[-1])]


def _header_at(table: Table, category: str) -> int | None:
    if table.is_headed:
        return 0
    records = table.records
    wide = [at for at, record in enumerate(records[:_MOST_ROWS_ABOVE_A_HEADER]) if _may_be_a_header(record)]
    if _is_a_blank_form(records):
        return 0
    # A table may have a row of group headings above its header.
    named = {at: _headings_in(records[at], category) for at in wide[:2]}
    for at, count in named.items():
        cells = records[at].filled
        has_body = at < len(records) - 1
        is_widest = at == wide[0] or len(cells) > len(records[wide[0]].filled)
        is_likely = count > 1 or (has_body and is_widest and not any(map(reads_as_note, cells)))
        if is_likely and any(headings.word_heading_rank(cell, category) for cell in cells):
            return at
    wide = [at for at in wide if at < len(records) - 1]
    for at in wide[:2]:
        width = len(records[at].filled)
        if named[at] == width or (at == wide[0] and 2 * named[at] >= width and _stands_alone(records[at:])):
            return at
    if wide and not any(map(_NO_WORD.fullmatch, records[wide[0]].filled)):
        header, *body = records[wide[0] :]
        numbers = set(range(len(header.cells))) - set(text_columns([header, *body]))
        if any(header.cells[column] and body[0].cell(column) for column in numbers):
            return wide[0]  # words above a column of numbers
    return None


def _is_a_blank_form(records: Sequence[Record]) -> bool:
    """Whether only the first column is filled in, as under "Look, Say, Cover, Write, Check"."""
    if len(records) < 3 or len(records[0].filled) < 3:
        return False
    return all(len(record.cells) > 2 and record.filled == record.cells[:1] for record in records[1:])


def _may_be_a_header(record: Record) -> bool:
    return len(record.filled) > 1 and not record.filled[0].endswith(":") and not headings.is_aside(record.filled[0])


def _headings_in(record: Record, category: str) -> int:
    return sum(headings.is_column_heading(cell) or headings.is_label(cell, category) for cell in record.filled)


def _stands_alone(records: Sequence[Record]) -> bool:
    """Whether only the first record reads like a header: "Toys" heads nothing where "Tools" follows."""
    below = [cell for record in records[1:6] for cell in record.filled]
    return not any(map(reads_as_note, records[0].filled)) and _share(below, headings.is_column_heading) < 0.3


def _headed_columns(header: Record, body: Sequence[Record], reading: Reading) -> _Columns:
    texts = text_columns([header, *body]) if body else []
    if not texts:
        return _Columns([])
    names = {column: header.cell(column) for column in texts}
    spellings = [column for column in texts if headings.is_spellings_heading(names[column])]
    ranks = {column: headings.word_heading_rank(names[column], reading.category) for column in texts}
    clues = [column for column in texts if headings.is_clue_heading(names[column]) and not ranks[column]]
    others = [column for column in texts if column not in clues + spellings] or texts
    best = max(others, key=ranks.__getitem__)
    if ranks[best]:
        words = [column for column in others if _unnumbered(names[column]) == _unnumbered(names[best])]
    elif len(others) > 1 and all(_heads_a_group(names[column], reading.category) for column in others):
        words = others
    else:
        varied = [column for column in others if not _repeats(body, column)] or others
        words = [next((column for column in varied if headings.is_kind_heading(names[column])), varied[0])]
    clues = clues or [column for column in others if column not in words and _holds_notes(body, column, words[0])]
    if len(words) > 1 or not names[words[0]]:
        reading.skip(header.line, ", ".join(header.filled))
    elif header.line or len(texts) > 2:  # the keys of a plain JSON object are not the user's headings
        reading.chose(f'the words are those under "{names[words[0]]}"')
    return _Columns(words, clues, spellings)


def _unnumbered(name: str) -> str:
    return name.lower().rstrip("0123456789 ")


def _heads_a_group(name: str, category: str) -> bool:
    """As "Week 2" and "Mammals" do, where "Habitat" heads a fact about each word."""
    is_plural = name.lower().endswith("s") and not headings.is_column_heading(name)
    return headings.is_label(name, category) or is_plural or name.lower() in ("easy", "medium", "hard")


def _unheaded_columns(table: Table, reading: Reading) -> _Columns:
    records = table.records
    wide = [record for record in records if len(record.filled) > 1]
    texts = text_columns([wide[0], *records[records.index(wide[0]) :]])
    if len(texts) < 2:
        return _Columns(texts)
    shortest = min(texts, key=lambda column: _mean_words(wide, column))
    clues = [column for column in texts if column != shortest and _holds_notes(wide, column, shortest)]
    first = texts[0]
    if first in clues and not _share(_cells(wide, first), reads_as_note) > 0.5:
        clues.remove(first)  # longer names than those beside them
    others = [column for column in texts if column not in clues]
    varied = [column for column in others if not _repeats(wide, column)] or others
    is_grid = len(varied) == len(texts) and len({_share(_cells(wide, c), is_title_case) > 0.5 for c in texts}) == 1
    if len(others) == 1:
        return _Columns(others, clues)
    if table.is_sheet and len(varied) > 1 and not clues:
        raise Problem(
            f"{reading.path} has {len(texts)} columns from line {wide[0].line}, so it is unclear which holds the "
            'words; put one word on each line, or head that column "word".'
        )
    if is_grid and len(texts) > 2:
        reading.chose(f"I took all {len(texts)} columns as words")
        return _Columns(texts)
    reading.chose(f'I took the column with "{_cells(wide, varied[0])[0]}" as the words')
    return _Columns(varied[:1], clues or [column for column in texts if column != varied[0]])


def _rows(record: Record, columns: _Columns, reading: Reading, is_last: bool) -> list[Row]:
    first, *rest = record.filled
    is_sum = headings.is_total(first) and len(record.cells) > 1 and all(map(_NO_WORD.fullmatch, rest))
    cells = {column: record.cell(column) for column in columns.words if record.cell(column)}
    if not cells or (is_sum and (is_last or rest)) or (rest and headings.is_aside(f"{first} {rest[0]}")):
        reading.skip(record.line, " ".join(record.filled))
        return []
    rows = []
    for column, cell in cells.items():
        nearest = sorted(columns.clues, key=lambda clue: (clue < column, abs(clue - column)))
        clue = next(filter(None, map(record.cell, nearest if len(columns.words) == 1 else nearest[:1])), "")
        others = [other for at in columns.spellings for other in re.split("[,;/\n]", record.cell(at)) if other]
        for text in cell.splitlines():
            if not _NO_WORD.fullmatch(text) or text.isalpha() or len(columns.words) == 1:
                spellings = " = ".join((without_marker(text), *others))
                rows.append(Row(record.line, spellings, PLAIN + 1, is_item=True, is_cell=True, clue=clue))
    return rows


def _cells(records: Sequence[Record], column: int) -> list[str]:
    return [cell for record in records if (cell := record.cell(column))]


def _mean_words(records: Sequence[Record], column: int) -> float:
    return fmean([len(cell.split()) for cell in _cells(records, column)] or [0])


def _holds_notes(records: Sequence[Record], column: int, words: int) -> bool:
    cells = _cells(records, column)
    is_longer = _mean_words(records, column) >= _mean_words(records, words) + 0.6
    return _share(cells, reads_as_note) >= 0.5 or (is_longer and _share(cells, is_title_case) < 0.5)


def _repeats(records: Sequence[Record], column: int) -> bool:
    """Whether a column sorts the records into a few kinds, as "mammal" and "bird" do."""
    cells = _cells(records, column)
    return len(set(cells)) <= 0.75 * len(cells)


def _share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(1 for cell in cells if test(cell)) / len(cells) if cells else 0.0
