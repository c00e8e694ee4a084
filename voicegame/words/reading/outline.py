"""Which rows of a list are its words, and which are titles, headings and remarks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from voicegame.words.plurals import is_plural
from voicegame.words.reading import headings
from voicegame.words.reading.notes import is_sentence, is_title_case, reads_as_note, split_note
from voicegame.words.reading.parts import PLAIN, Reading, Row
from voicegame.words.spelling import first_letter

_LETTER_HEADING = re.compile(r"\W*([A-Za-z])(?:(?i:\1)|\s*[-–]\s*[A-Z])?\W*")


def rows_with_words(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """Takes all the rows and gives those that hold words. The rest are noted as skipped."""
    kept = _with_notes_below(_with_alternate_notes_indented(rows), reading)
    for find in (_signature, _page_furniture, _parents, _letter_headings, _block_headings, _remarks, _titles):
        unwanted = set(find(kept, reading)) if kept else set()
        for row in unwanted:
            reading.skip(row.line, row.text)
        kept = [row for row in kept if row not in unwanted]
    return kept


def _children(rows: Sequence[Row], at: int) -> list[Row]:
    end = at + 1
    while end < len(rows) and rows[end].depth > rows[at].depth:
        end += 1
    return list(rows[at + 1 : end])


def _with_alternate_notes_indented(rows: Sequence[Row]) -> list[Row]:
    """Where every word has a note on the next line, the notes are beneath them though nothing shows it."""
    notes = {
        below
        for row, below in pairwise(rows)
        if below.depth <= row.depth >= PLAIN and not below.is_item
        if reads_as_note(_word(below)) and len(row.text.split()) < 4 and not reads_as_note(row.text)
    }
    alternate = len(notes) > 1 and len(notes) >= 0.4 * len(rows)
    return [replace(row, depth=row.depth + 2) if alternate and row in notes else row for row in rows]


def _with_notes_below(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """A glossary gives each note beneath its word: indented, as a bullet, or under a heading."""
    described = {}
    for at, row in enumerate(rows):
        children = _children(rows, at)
        notes = [child for child in children if not child.is_cell and reads_as_note(_word(child))]
        is_leaf = len({child.depth for child in children}) == 1
        if is_leaf and len(children) < 6 and 2 * len(notes) >= len(children) and not headings.is_section(row.text):
            described[row] = children
    if len(described) < 2 and any(row.depth < PLAIN or len(below) > 2 for row, below in described.items()):
        return list(rows)  # a title and its introduction, or its list
    for further in (child for children in described.values() for child in children[1:]):
        reading.skip(further.line, further.text)
    notes_below = {child for children in described.values() for child in children}
    return [
        replace(row, text=row.text.rstrip(":"), depth=max(row.depth, PLAIN), is_item=True, clue=described[row][0].text)
        if row in described
        else row
        for row in rows
        if row not in notes_below
    ]


def _word(row: Row) -> str:
    return split_note(row.text)[0]


def _signature(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """The end of a letter: "Thanks," after an empty line, and the name below it."""
    for at in range(max(1, len(rows) - 4), len(rows) - 1):
        if headings.is_sign_off(rows[at].text) and rows[at].line > rows[at - 1].line + 1 and not rows[at].is_item:
            return list(rows[at:]) if rows[0].line + 1 < rows[at - 1].line else []
    return []


def _page_furniture(rows: Sequence[Row], reading: Reading) -> list[Row]:
    # Among definitions, "note: one sound in a tune" is one more.
    defined = {row for row in rows if reads_as_note(row.text.partition(":")[2].strip("* "))}
    glossary = defined if len(defined) > 2 and 2 * len(defined) > len(rows) else set()

    def is_furniture(row: Row) -> bool:
        text = row.text.replace("**", "")
        is_labelled_list = bool(re.search(r":.*\w.*[,;]", text))
        is_section = headings.is_section(text) and not is_labelled_list
        is_aside = headings.is_aside(text) and row not in glossary
        return row.depth < PLAIN or text.endswith(":") or is_section or is_aside

    return [row for row in rows if is_furniture(row)]


def _parents(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """Rows that have a list of their own beneath them, such as "Mammals"."""
    sizes = {
        row: len(_children(rows, at))
        for at, row in enumerate(rows)
        if not row.clue and (at == 0 or _starts_a_block(rows[at - 1], row))
    }
    depths = {row.depth for row, size in sizes.items() if size > 1}  # one indented row alone may be a slip
    return [row for row, size in sizes.items() if size and row.depth in depths]


def _starts_a_block(above: Row, row: Row) -> bool:
    return above.depth != row.depth or row.line > above.line + 1


def _letter_headings(rows: Sequence[Row], reading: Reading) -> list[Row]:
    letters = {row: found[1].upper() for row in rows if (found := _LETTER_HEADING.fullmatch(_word(row)))}
    heads_its_words = any(
        letters.get(row) == first_letter(below.text) for row, below in pairwise(rows) if row in letters
    )
    return list(letters) if heads_its_words and len(letters) > 1 else []


def _block_headings(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """The first rows of blocks between empty lines, if they all stand out in one way. Bold rows among plain ones."""
    bold = [row for row in rows if re.fullmatch(r"\*\*?[^*]+\*\*?", row.text) and not row.is_item]
    if 0 < 2 * len(bold) < len(rows):
        return bold
    firsts = [rows[0], *(row for above, row in pairwise(rows) if row.line > above.line + 1)]
    lines = {row.line for row in rows}
    may_head = all(row.line + 1 in lines and _word(row) == row.text for row in firsts)
    if not may_head or not 1 < len(firsts) <= len(rows) / 3:
        return []
    others = [row.text for row in set(rows) - set(firsts)]
    ways: tuple[Callable[[str], bool], ...] = (str.isupper, is_plural)
    stand_out = any(all(way(row.text) for row in firsts) and sum(map(way, others)) <= len(others) / 3 for way in ways)
    return firsts if stand_out else []


def _remarks(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """Sentences among short words, and prose beside a bulleted list or a table."""
    words = {row: _word(row) for row in rows}
    usual = median(len(re.split("[,;\t=]", word)[0].split()) for word in words.values())
    items = [row for row in rows if row.is_item]
    lines = {row.line for row in rows}
    is_itemised = len(items) > 1 and 2 * len(items) >= len(rows)

    def is_remark(row: Row) -> bool:
        word = words[row]
        if is_itemised and not row.is_item and "," not in word:
            return row.line < items[0].line or (len(word.split()) > usual + 1 and not is_title_case(word))
        is_amid_words = {row.line - 1, row.line + 1} <= lines and not word.endswith((".", "!", "?"))
        is_listed = (row.is_item and not row.is_cell) or is_amid_words
        return usual < 3 and is_sentence(word) and not is_listed

    return [row for row in rows if is_remark(row)]


def _titles(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """A title or a header at the top, and that header wherever it comes again. A doubtful first row is kept."""
    category = reading.category
    top = [row for row in rows[:4] if not row.is_item or row.is_cell]
    header = next((at for at in range(len(top))[::-1] if _is_header(rows, at, category)), None)
    if header is not None:
        return [*rows[:header], *(row for row in rows[header:] if row.text == rows[header].text)]
    first, *rest = rows
    word = _word(first)
    if not rest or first not in top or re.search("[,;=\t]", first.text if ":" in first.text else word):
        return []
    is_set_off = rest[0].line > first.line + 1 and all(b.line <= a.line + 1 for a, b in pairwise(rest[:3]))
    if headings.is_title(word, category, is_set_off) and not first.clue and (is_set_off or word == first.text):
        return [first]
    others = [row.text for row in rest]
    in_capitals = word.isupper() and not any(map(str.isupper, others))
    alone_capitalised = word[:1].isupper() and all(map(str.islower, others))
    is_its_name = word.casefold() == category.casefold()
    stands_out = is_set_off or is_its_name or in_capitals or alone_capitalised or headings.is_kind_heading(word)
    if stands_out and len(word) > 1:
        reading.chose(f'I kept "{word}" as a word; if it is a heading, put # before it')
    return []


def _is_header(rows: Sequence[Row], at: int, category: str) -> bool:
    """Below the first row, only what an empty line parts from a title. "word | clue" is a header too."""
    word, note = split_note(rows[at].text)
    if rows[at].clue or (note and not headings.is_column_heading(note)):
        return False
    is_placed = at == 0 or (rows[at].line > rows[at - 1].line + 1 and len(rows) > at + 1)
    is_set_off = at < 2 or rows[1].line == rows[0].line + 1
    is_kind = rows[at].is_cell and at == 0 and headings.is_kind_heading(word) and len(rows) > 1
    return is_placed and is_set_off and (is_kind or headings.word_heading_rank(word, category) > 0)
