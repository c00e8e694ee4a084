"""Telling whether text is a table: with commas, tabs, or columns lined up by spaces."""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise

from voicegame.words.reading.markers import bulleted
from voicegame.words.reading.notes import split_note
from voicegame.words.reading.parts import Part, Reading, Record, Row, Table, unformatted
from voicegame.words.reading.tables import header_size, text_columns

_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_SPACED_SIGN = re.compile(r"(?<=\w)(?:[ \t]+([-–—=|])[ \t]+|[ \t]*(:)[ \t]{2,})(?=\w)")
_NO_CELLS = re.compile(r'[\s"]*(?:#(?! *[,;\t])|//)|[-=_+|\s]*$')  # a comment or a rule
_SAMPLE = 200  # the lines that tell what parts the columns


def text_parts(text: str, reading: Reading, first_line: int = 1) -> list[Part]:
    """Takes plain text and gives it as one table if it is one, and otherwise as lines."""
    typed = re.sub(r'(?i)\A"?sep=.*', "", unformatted(text).replace("\xa0", " ")).split("\n")
    lines = bulleted(typed, first_line, reading)
    for line, tabbed in zip(lines, _with_tabs([line.text for line in lines]), strict=True):
        line.text = tabbed
    is_sheet = reading.path.suffix.lower() in (".csv", ".tsv")
    content = [line for line in lines if not _NO_CELLS.match(line.text)]
    delimiter, share = _delimiter([line.text for line in content[:_SAMPLE]], is_sheet)
    table = Table(_records(content, delimiter) if share or is_sheet else [])
    is_table = is_sheet and bool(table.records)
    if len(table.records) > 1 and not is_sheet:  # "cod, hake, sole" on every line is no table
        is_headed = header_size(table, reading.category) > 0 and share > 1 / len(content)
        is_narrow = len(text_columns(table.records)) <= 1 + (len(content) > 3)
        is_table = is_headed or (share >= 1 / 3 if delimiter == "\t" else share >= 0.8 and is_narrow)
    return [*(line for line in lines if _NO_CELLS.match(line.text)), table] if is_table else [*lines]


def _with_tabs(lines: Sequence[str]) -> list[str]:
    """Tabs for the spaces that part columns. Two spaces may be a slip, so they count only where they line up."""
    texts = [_SPACED_SIGN.sub(lambda found: f" {found[1]} " if found[1] else ": ", line) for line in lines]
    if len({text.count("\t") for text in texts if "\t" in text}) > 1:  # as many as it took to line up
        texts = [re.sub(r"(?<=\S)\t+", "\t", text) for text in texts]
    starts = max(([gap.end() for gap in _GAP.finditer(text)] for text in texts[:10]), key=len, default=[])[:50]
    fitting = {text for text in texts if starts and all(text[at - 1 : at].isspace() for at in starts if text[at:])}
    is_lined_up = sum(text in fitting and len(text) > starts[0] for text in texts) >= max(2, 0.6 * len(texts))

    def parted(text: str) -> str:
        cells = (text[a:b].rstrip() for a, b in pairwise([0, *starts, None]))
        return (
            "\t".join(cells).rstrip() if is_lined_up and text in fitting else re.sub(r"(?<=[^\s,;]) {3,}", "\t", text)
        )

    return list(map(parted, texts))


def _delimiter(lines: Sequence[str], is_sheet: bool) -> tuple[str, float]:
    """The likeliest mark between columns, and the share of the lines that hold it."""
    bare = re.sub(r'"[^"]*"', "", "\n".join(line if is_sheet else line.strip() for line in lines)).split("\n")
    # In a text, the commas of a note part nothing: "raptor - small, quick".
    heads = [line.partition("|")[0] if is_sheet else split_note(line.split("\t")[0], commas=False)[0] for line in bare]
    counts = {"\t": sum("\t" in line for line in bare), "|": sum(line.count("|") > 1 for line in bare)}
    counts |= {sign: sum(sign in head for head in heads) for sign in ";,"}
    return (mark := max(counts, key=counts.__getitem__)), counts[mark] / len(bare)


def _records(lines: Sequence[Row], delimiter: str) -> list[Record]:
    texts = [line.text.lstrip(" ").removeprefix("- ") + "\n" for line in lines]
    # A quote that is never closed would swallow the rest of the file.
    is_unclosed = sum(text.count('"') for text in texts) % 2 == 1
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, quotechar=None if is_unclosed else '"')
    records, done = [], 0
    try:
        for cells in reader:
            records.append(Record.of(lines[done].line, enumerate(cells)))
            done = reader.line_num
    except csv.Error:  # a cell far too long for a word
        return []
    return [record for record in records if record.cells]
