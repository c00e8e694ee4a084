"""Telling whether text is a table: with commas, tabs, or columns lined up by spaces."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from voicegame.words.reading.markers import bulleted, numbered_items
from voicegame.words.reading.notes import split_note
from voicegame.words.reading.parts import Line, Part, Reading, Record, Table
from voicegame.words.reading.tables import has_header, text_columns

_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_SPACED_SIGN = re.compile(r"(?<=\w)(?:[ \t]+([-–—=|])[ \t]+|[ \t]*(:)[ \t]{2,})(?=\w)")
_QUOTED = re.compile(r'"[^"]*"')
_NO_CELLS = re.compile(r'[\s"]*(?:#(?![,;\t ]*[,;\t])|//)|[-=_+|\s]*$')  # a comment or a rule


def text_parts(text: str, reading: Reading, first_line: int = 1) -> list[Part]:
    """Takes plain text and gives it as one table if it is one, and otherwise as lines."""
    text = re.sub(r'(?i)\A"?sep=.*', "", text.replace("\0", "").replace("\xa0", " "))
    typed = text.split("\n")
    numbered = [Line(number, item) for number, line in enumerate(typed, first_line) for item in numbered_items(line)]
    texts = _with_tabs(bulleted([line.text.rstrip(" ") for line in numbered]))
    lines = [Line(line.number, text) for line, text in zip(numbered, texts, strict=True)]
    is_sheet = reading.path.suffix.lower() in (".csv", ".tsv")
    content = [line for line in lines if not _NO_CELLS.match(line.text)]
    delimiter = _delimiter([line.text for line in content], is_sheet)
    table = Table(_records(content, delimiter), is_sheet=is_sheet or delimiter in ",;")
    if not _is_table(table, delimiter, reading, is_sheet):
        return list(lines)
    return [*(line for line in lines if _NO_CELLS.match(line.text)), table]


def _with_tabs(lines: Sequence[str]) -> list[str]:
    """Tabs for the spaces that part columns. Two spaces may be a slip, so they count only where they line up."""
    lines = [_SPACED_SIGN.sub(lambda found: f" {found[1]} " if found[1] else ": ", line) for line in lines]
    if len({line.count("\t") for line in lines if "\t" in line}) > 1:  # as many as it took to line up
        lines = [re.sub(r"(?<=\S)\t+", "\t", line) for line in lines]
    gaps = [gap for line in lines for gap in _GAP.finditer(line)]
    ends = Counter(gap.end() for gap in gaps)
    wide = {gap.end() for gap in gaps if len(gap[0]) > 2}
    columns = {end for end, count in ends.items() if count > 2 or end in wide}
    everywhere = {end for end in columns if ends[end] >= 0.6 * sum(map(bool, lines))}

    top = max(lines[:10], key=lambda line: len(_GAP.findall(line)))
    headed = {gap.end() for gap in _GAP.finditer(top)}

    def parted(space: re.Match[str]) -> str:
        if space.end() in (everywhere if len(space[0]) == 1 else columns if space.start() else headed):
            passed = [column for column in headed if space.start() + 1 < column < space.end()]  # empty cells
            return "\t" * (len(passed) + 1)
        return "\t" if len(space[0]) > 2 and space.start() else space[0]

    return [re.sub(r"(?<![\s,;]) +(?=[^\s,;])", parted, line) for line in lines] if gaps else lines


def _delimiter(lines: Sequence[str], is_sheet: bool) -> str:
    unquoted = _QUOTED.sub("", "\n".join(lines)).split("\n")
    # In a text, the commas of a note part nothing: "raptor - small, quick".
    bare = [line if is_sheet else line.strip() for line in unquoted]
    heads = [line.partition("|")[0] if is_sheet else split_note(line.split("\t")[0], commas=False)[0] for line in bare]
    counts = {
        "\t": sum("\t" in line for line in bare),
        "|": sum(line.count("|") > 1 for line in bare),
        **{mark: sum(mark in head for head in heads) for mark in ";,"},
    }
    return max(counts, key=counts.__getitem__)


def _records(lines: Sequence[Line], delimiter: str) -> list[Record]:
    texts = [line.text.lstrip(" ").removeprefix("- ") for line in lines]
    # A quote that is never closed would swallow the rest of the file.
    is_unclosed = sum(text.count('"') for text in texts) % 2 == 1
    reader = csv.reader(
        (f"{text}\n" for text in texts),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_unclosed else csv.QUOTE_MINIMAL,
    )
    records, done = [], 0
    try:
        for cells in reader:
            records.append(Record(lines[done].number, [cell.strip() for cell in cells]))
            done = reader.line_num
    except csv.Error:  # a cell far too long for a word
        return []
    return [record for record in records if record.filled]


def _is_table(table: Table, delimiter: str, reading: Reading, is_sheet: bool) -> bool:
    records = table.records
    wide = [record for record in records if len(record.filled) > 1]
    if not wide:
        return is_sheet and bool(records)
    if has_header(table, reading.category):
        return True
    if len(records) < 2:
        return False
    if delimiter == "\t":
        return 3 * len(wide) >= len(records) and (len(wide) > 1 or len(wide[0].filled) == 2)
    body = [record for record in records if record.line >= wide[0].line]
    width, count = Counter(len(record.cells) for record in body).most_common(1)[0]
    if width == 1 or count < max(2, 0.8 * len(body)):
        return False
    # Lines like "Paris, France" may be two words, one word, or a word and a note.
    columns = len(text_columns(body))
    return is_sheet or columns == 1 or (columns == 2 and len(body) > 3)
