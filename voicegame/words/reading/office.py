"""Word documents and Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, takewhile
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from voicegame.errors import Problem
from voicegame.words.reading.columns import text_parts
from voicegame.words.reading.parts import Part, Reading, Record, Table
from voicegame.words.reading.tables import header_size

LARGEST_UNPACKED_MB = 25
_LAST_ROW = 1_048_576  # Excel's
_SHEET_OF_NOTES = re.compile(r"(?i)\b(?:notes?|about|instructions|readme|info|cover|summary)\b")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def office_parts(data: bytes, reading: Reading) -> list[Part]:
    """Takes a zip file's bytes and gives the lines and tables of the document or workbook that it is."""
    path = reading.path
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_MB * 2**20:
                cure = "take out its pictures, or copy the words into a new file"
                raise Problem(f"{path} unpacks to over {LARGEST_UNPACKED_MB} MB, the most for a word list; {cure}.")
            for name in archive.namelist():
                if re.fullmatch(r"word/document\d*\.xml", name):
                    styles = archive.read("word/styles.xml") if "word/styles.xml" in archive.namelist() else b"<none/>"
                    return _document_parts(fromstring(archive.read(name)), fromstring(styles), reading)
                if name == "xl/workbook.xml" and b"purl.oclc.org/ooxml" in archive.read(name):
                    raise Problem(f"{path} is a Strict Open XML spreadsheet; save it as an ordinary Excel workbook.")
            if "xl/workbook.xml" in archive.namelist():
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
        visible = (sheet for sheet in sheets if sheet.sheet_state == "visible")
        shown = {sheet.title: list(_sheet_records(sheet, reading)) for sheet in visible}
    hidden = [sheet.title for sheet in sheets if sheet.title not in shown]
    reading.notices += [f'In {reading.path.name}, I skipped the hidden sheet "{title}".' for title in hidden[:3]]
    lists = {title for title, records in shown.items() if records and not _SHEET_OF_NOTES.search(title)}
    lists = {title for title in lists if header_size(Table(shown[title]), reading.category)} or lists
    return [Table(records, is_doubtful=bool(lists) and title not in lists) for title, records in shown.items()]


def _sheet_records(sheet: Any, reading: Reading) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the list short
    rows = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        filled = len(row) - row.count(None)  # a formatted cell far to the right pads the row to there
        rows += bool(filled)
        reading.limit("rows", number if number > _LAST_ROW else rows)
        if filled:
            cells = ((at, str(cell)) for at, cell in enumerate(row) if cell is not None)
            yield Record.of(number, islice(cells, filled))


def _document_parts(document: Element, styles: Element, reading: Reading) -> list[Part]:
    # By local names, which the Strict and the usual format share.
    for element in (*document.iter(), *styles.iter()):
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    names = {style.get("styleId"): _value(style, "name").lower() for style in styles.iter("style")}
    parts: list[Part] = []
    lines: list[str] = []
    first_line = 1
    for element in _outermost(document, "p", "tbl"):
        for paragraph in element.iter("p") if element.tag == "p" else ():  # with its text boxes
            lines += _typed_out(paragraph, names.get(_value(paragraph, "pPr/pStyle"), ""))
        if element.tag == "tbl":
            rows = enumerate(_outermost(element, "tr"), first_line + len(lines))
            table = Table([Record.of(line, _cells(row)) for line, row in rows])
            parts += [*text_parts("\n".join(lines), reading, first_line), table]
            first_line, lines = first_line + len(lines) + len(table.records), []
    return parts + text_parts("\n".join(lines), reading, first_line)


def _outermost(parent: Element, *tags: str) -> Iterator[Element]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in ("del", "moveFrom"):
            yield from _outermost(child, *tags)


def _value(element: Element, path: str, unset: str = "") -> str:
    return unset if (found := element.find(path)) is None else found.get("val", "")


def _cells(row: Element) -> Iterator[tuple[int, str]]:
    column = int(_value(row, "trPr/gridBefore") or 0)
    for cell in _outermost(row, "tc"):
        yield column, "\n".join("".join(map(_text, _outermost(paragraph, "r"))) for paragraph in cell.iter("p"))
        column += int(_value(cell, "tcPr/gridSpan") or 1)


def _text(run: Element) -> str:
    return "".join(child.text or "" if child.tag == "t" else _CHARACTERS.get(child.tag, "") for child in run)


def _typed_out(paragraph: Element, style: str) -> list[str]:
    """A paragraph as the lines that would stand for it in a text file."""
    runs = list(_outermost(paragraph, "r"))
    text = "".join(map(_text, runs))
    bold = "".join(map(_text, takewhile(lambda run: _value(run, "rPr/b", unset="0") not in ("0", "false"), runs)))
    if bold.strip():
        text = f"**{bold}**{text.removeprefix(bold)}".replace("\n", "**\n**", bold.count("\n"))
    level, start = int(style[-1]) if style[-1:].isdigit() else 0, ""
    if style.startswith(("heading", "title", "subtitle")):
        start = "#" * min(level + 1, 6) + " "
    elif style.startswith(("list bullet", "list number")) or paragraph.find("pPr/numPr") is not None:
        start = "  " * min(int(_value(paragraph, "pPr/numPr/ilvl") or max(level - 1, 0)), 9) + "- "
    return [start + line for line in text.split("\n")]
