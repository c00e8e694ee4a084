"""Lists written in every kind of file, and read back."""

import csv
import io
import json
import zipfile
from random import Random

import pytest
from docx import Document
from openpyxl import Workbook

from voicegame.errors import Problem
from voicegame.words.custom import read_word_lists

WORDS = [
    *("otter", "polar bear", "Øresund", "crème brûlée", "St. Kilda", "E. B. White", "Rocky III", "AC/DC", "7 Up"),
    *("salt & pepper", "O’Keeffe", "jack-in-the-box", "Isle of Man", "ABBA", "piñata", "R2-D2", "Mr. Toad", "yak"),
]
CLUES = ["it swims well", "a big, white hunter", "has three parts", "you eat it; it’s sweet", "found near the café"]


def as_bytes(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def encoded(text, random):
    newline, encoding = random.choice(["\n", "\r\n"]), random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    return text.replace("\n", newline).encode(encoding)


def lines(pairs, random):
    marker, sign = random.choice(["", "- ", "• ", "{}. ", "{}) "]), random.choice([" - ", " – ", ": ", " | ", "\t"])
    return [
        marker.format(number) + (word + sign + clue if clue else word) for number, (word, clue) in enumerate(pairs, 1)
    ]


def rows(pairs, random):
    order = random.sample(range(3), 3)
    header = (random.choice(["Word", "name", "TREASURES"]), random.choice(["Clue", "hint", "Notes"]), "Votes")
    table = [header, *((word, clue, str(random.randrange(30))) for word, clue in pairs)]
    return [[row[column] for column in order] for row in table]


def text_file(pairs, random):
    title = random.choice([[], ["# for Saturday"], ["Our treasures", ""], ["Week 3"]])
    return "txt", encoded("\n".join(title + lines(pairs, random)), random)


def one_line(pairs, random):
    pairs[:] = [(word, "") for word, _ in pairs]  # it has no room for clues
    return "txt", encoded(random.choice([", ", "; ", "\t"]).join(word for word, _ in pairs), random)


def lined_up(pairs, random):
    return "txt", encoded("\n".join("".join(cell.ljust(26) for cell in row) for row in rows(pairs, random)), random)


def delimited(pairs, random):
    file = io.StringIO()
    csv.writer(file, delimiter=random.choice(",;\t"), lineterminator="\n").writerows(rows(pairs, random))
    return "csv", encoded(file.getvalue(), random)


def markdown_table(pairs, random):
    header, *body = (f"| {' | '.join(row)} |" for row in rows(pairs, random))
    return "md", encoded("\n".join(["# Treasures", "", header, "|---|---|---|", *body]), random)


def json_file(pairs, random):
    records = [{"word": word, "clue": clue} for word, clue in pairs]
    return "json", json.dumps(random.choice([dict(pairs), records, {"words": records}])).encode()


def workbook(pairs, random):
    book = Workbook()
    for row in [*random.choice([[], [["Class 4"], []]]), *rows(pairs, random)]:
        book.active.append(row)
    return "xlsx", as_bytes(book)


def word_paragraphs(pairs, random):
    document = Document()
    document.add_heading("For Saturday")
    style = random.choice([None, "List Bullet", "List Number"])
    for word, clue in pairs:
        document.add_paragraph(f"{word} – {clue}" if clue else word, style)
    return "docx", as_bytes(document)


def word_table(pairs, random):
    document = Document()
    document.add_paragraph("Learn these by Friday, please.")
    table = document.add_table(0, 3)
    for row in rows(pairs, random):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    return "docx", as_bytes(document)


def entries(path):
    return [(entry.word, entry.clue or "") for entry in read_word_lists([path])[0].entries if entry.offerable]


@pytest.mark.parametrize(
    ("write", "lists"),
    [
        *((write, 40) for write in (text_file, one_line, lined_up, delimited, markdown_table, json_file)),
        *((write, 4) for write in (workbook, word_paragraphs, word_table)),
    ],
)
def test_any_list_reads_back_as_it_was_written(saved, write, lists):
    for seed in range(lists):
        random = Random(seed)
        with_clues = random.choice([0, 0.5, 1])
        words = random.sample(WORDS, random.randint(3, 10))
        pairs = [(word, random.choice(CLUES) if random.random() < with_clues else "") for word in words]
        ending, content = write(pairs, random)
        assert entries(saved(content, f"treasures.{ending}")) == pairs, f"seed {seed}"


def test_every_sheet_of_words_is_read_and_the_others_are_named(saved):
    book = Workbook()
    for title, text in {"Notes": "Made for class 4", "Soft": "brie", "Hard": "Cheddar", "Old": "Edam"}.items():
        book.create_sheet(title).append([text])
    book["Old"].sheet_state = "hidden"
    (words,) = read_word_lists([saved(as_bytes(book), "cheeses.xlsx")])
    offered = {entry.word: entry.offerable for entry in words.entries}
    assert offered == {"brie": True, "Cheddar": True, "Made for class 4": False}
    assert 'In cheeses.xlsx, I skipped the hidden sheet "Old".' in words.warnings


def test_beside_a_sheet_with_a_header_one_without_is_doubtful(saved):
    book = Workbook()
    book.active.append(["Printed in May"])
    sheet = book.create_sheet()
    for row in (["Word", "Clue"], ["brie", "it is soft"], ["feta", "it is salty"]):
        sheet.append(row)
    (words,) = read_word_lists([saved(as_bytes(book), "cheeses.xlsx")])
    offered = {entry.word: entry.offerable for entry in words.entries}
    assert offered == {"brie": True, "feta": True, "Printed in May": False}


def test_bold_type_tells_a_heading_and_a_word_from_its_note(saved):
    document = Document()
    document.add_paragraph().add_run("Soft ones").bold = True
    for word in ("brie", "feta"):
        paragraph = document.add_paragraph()
        paragraph.add_run(word).bold = True
        paragraph.add_run(" is white")
    assert entries(saved(as_bytes(document), "cheeses.docx")) == [("brie", "is white"), ("feta", "is white")]


def test_a_small_file_that_unpacks_to_too_much_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "cheeses.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(26 * 2**20))
    with pytest.raises(Problem, match=r"cheeses\.docx unpacks to over 25 MB"):
        read_word_lists([tmp_path / "cheeses.docx"])


def with_replaced(data, old, new):
    """An Office file with one text put for another in all of its parts."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return changed.getvalue()


def test_a_strict_document_is_read_and_a_strict_workbook_is_called_one(saved):
    document = Document()
    document.add_heading("Soft")
    document.add_paragraph("brie")
    usual, strict = b"schemas.openxmlformats.org/%sml/2006/main", b"purl.oclc.org/ooxml/%sml/main"
    data = with_replaced(as_bytes(document), usual % b"wordprocessing", strict % b"wordprocessing")
    assert entries(saved(data, "cheeses.docx")) == [("brie", "")]
    data = with_replaced(as_bytes(Workbook()), usual % b"spreadsheet", strict % b"spreadsheet")
    with pytest.raises(Problem, match="Strict Open XML spreadsheet; save it as"):
        entries(saved(data, "cheeses.xlsx"))


def test_cells_far_apart_or_very_wide_cost_nothing(saved):
    book, document = Workbook(), Document()
    book.active["A1"], book.active["XFD1048576"] = "brie", "feta"
    for row, word in zip(document.add_table(2, 1).rows, ("brie", "feta"), strict=True):
        row.cells[0].text = word
    wide = with_replaced(as_bytes(document), b"<w:tcPr>", b'<w:tcPr><w:gridSpan w:val="2000000000"/>')
    for path in (saved(as_bytes(book), "cheeses.xlsx"), saved(wide, "cheeses.docx")):
        assert entries(path) == [("brie", ""), ("feta", "")]


def test_a_dash_in_bold_type_is_no_part_of_the_clue(saved):
    document = Document()
    paragraph = document.add_paragraph()
    paragraph.add_run("Brie –").bold = True
    paragraph.add_run(" a soft white cheese")
    assert entries(saved(as_bytes(document), "cheeses.docx")) == [("Brie", "a soft white cheese")]


def test_a_document_is_read_as_well_as_a_text_file_of_its_name(saved, tmp_path):
    document = Document()
    document.add_paragraph("feta")
    saved(as_bytes(document), "cheeses.docx")
    saved("brie")
    assert entries(tmp_path) == [("feta", ""), ("brie", "")]
