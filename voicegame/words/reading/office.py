"""Word documents and Excel workbooks."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import count, takewhile
from typing import Any
from zipfile import ZipFile

from voicegame.errors import Problem
from voicegame.words.reading.columns import text_parts
from voicegame.words.reading.parts import Part, Reading, Record, Table
from voicegame.words.reading.tables import names_its_words
from voicegame.words.spelling import plain_words

LARGEST_UNPACKED_MB = 25
_SHEETS_OF_NOTES = frozenset(("notes", "note", "about", "instructions", "readme", "info", "cover", "summary"))
_OUTSIDE_TABLES = ".//w:tbl[not(ancestor::w:tbl)] | .//w:p[not(ancestor::w:tbl)]"


def office_parts(data: bytes, reading: Reading) -> list[Part]:
    """Takes a zip file's bytes and gives the lines and tables of the document or workbook that it is."""
    path = reading.path
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
        if sum(member.file_size for member in members) > LARGEST_UNPACKED_MB * 2**20:
            raise Problem(
                f"{path} unpacks to over {LARGEST_UNPACKED_MB} MB, the most for a word list; "
                "take out its pictures, or copy the words into a new file."
            )
        folders = {member.filename.partition("/")[0] for member in members}
        if "word" in folders:
            return _document_parts(data, reading)
        if "xl" in folders:
            return _workbook_parts(data, reading)
    except Problem:
        raise
    except Exception as error:  # the libraries pass on whatever their parsers raise
        raise Problem(f"{path} is a damaged Word, Excel or zip file; open it and save it again.") from error
    raise Problem(f"{path} is neither a Word nor an Excel file; save it as a .txt, .csv, .docx or .xlsx file.")


def _workbook_parts(data: bytes, reading: Reading) -> list[Part]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which hold no words
        sheets = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
        tables = {sheet.title: table for sheet in sheets if (table := _sheet_table(sheet)).records}
    shown = [sheet.title for sheet in sheets if sheet.title in tables and sheet.sheet_state == "visible"]
    lists = [title for title in shown if _SHEETS_OF_NOTES.isdisjoint(plain_words(title))] or shown
    chosen = [title for title in lists if names_its_words(tables[title], reading.category)] or lists
    for title in tables:
        if title not in chosen:
            reading.chose(f'I skipped the sheet "{title}"')
    return [tables[title] for title in chosen]


def _sheet_table(sheet: Any) -> Table:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the list short
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    records = (Record(number, ["" if cell is None else str(cell).strip() for cell in row]) for number, row in rows)
    return Table([record for record in records if record.filled], is_sheet=True)


def _document_parts(data: bytes, reading: Reading) -> list[Part]:
    from docx import Document

    document = Document(BytesIO(data))
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    parts: list[Part] = []
    lines: list[str] = []
    first_line = 1
    # By their elements, since the library's own walk passes over text boxes and form fields.
    for element in document.element.body.xpath(_OUTSIDE_TABLES):
        if element.tag.endswith("}p"):
            lines += _typed_out(element, styles.get(element.style, ""))
            continue
        table = Table(list(_records(element, first_line + len(lines))))
        parts += [*text_parts("\n".join(lines), reading, first_line), table]
        first_line, lines = first_line + len(lines) + len(table.records), []
    return parts + text_parts("\n".join(lines), reading, first_line)


def _records(table: Any, first_line: int) -> Iterator[Record]:
    for line, row in zip(count(first_line), table.tr_lst):
        cells = []
        for cell in row.tc_lst:
            texts = ("".join(run.text for run in _runs(paragraph)) for paragraph in cell.xpath(".//w:p"))
            cells += ["\n".join(texts).strip(), *[""] * (cell.grid_span - 1)]
        yield Record(line, cells)


def _runs(paragraph: Any) -> list[Any]:
    return list(paragraph.xpath("./w:r | ./*[not(self::w:del)]/w:r | ./w:sdt/w:sdtContent/w:r"))


def _typed_out(paragraph: Any, style: str) -> list[str]:
    """A paragraph as the lines that would stand for it in a text file."""
    runs = _runs(paragraph)
    text = "".join(run.text for run in runs)
    bold = "".join(run.text for run in takewhile(lambda run: run.xpath("./w:rPr/w:b[not(@w:val='0')]"), runs))
    if bold.strip():
        text = f"**{bold}**{text.removeprefix(bold)}".replace("\n", "**\n**", bold.count("\n"))
    if style.startswith(("heading", "title", "subtitle")):
        start = "#" * (int(style[-1]) + 1 if style[-1].isdigit() else 1) + " "
    elif style.startswith(("list bullet", "list number")) or paragraph.xpath("./w:pPr/w:numPr"):
        levels = paragraph.xpath("./w:pPr/w:numPr/w:ilvl/@w:val")
        level = int(levels[0]) if levels else int(style[-1]) - 1 if style[-1:].isdigit() else 0
        start = "  " * min(level, 9) + "- "
    else:
        start = ""
    return [start + line for line in text.split("\n")]
