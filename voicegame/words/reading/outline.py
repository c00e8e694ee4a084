"""From lines to rows: skipping what the format marks as no word, and doubting what stands out from the list."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from voicegame.words.plurals import is_plural
from voicegame.words.reading import headers
from voicegame.words.reading.notes import is_title_case, reads_as_note, split_note
from voicegame.words.reading.parts import HEADING, PLAIN, Part, Reading, Row, Table
from voicegame.words.reading.tables import table_rows

_HEADING = re.compile(r"(#{1,6})(?![\d#])\s*|//\s*")
_ADVICE = re.compile(r"(?i)\W*(?:how to\b|(?:instructions|directions|notes|tips|homework|activities|reminders?)\W*$)")


def rows_of(parts: Sequence[Part], reading: Reading) -> list[Row]:
    """The rows that may hold words. Headings are noted as skipped."""
    rows, is_advice, found = [], False, list(_rows(parts, reading))
    for above, row in zip([*found[:1], *found], found, strict=False):
        row.block = above.block + (row.line > above.line + 1)
        row.head, note = split_note(row.text)
        row.is_bare = not (row.clue or note or re.search("=|[,;\t].*[,;\t]", row.text))
    for row in _with_notes_below(found):
        if row.depth < PLAIN or row.text.rstrip("*").endswith(":"):
            reading.skipped.append(row)
            is_advice = bool(_ADVICE.match(row.text)) and not row.is_cell
        else:
            row.is_doubtful |= is_advice and " " in row.text and not is_title_case(row.text)
            rows.append(row)
    # Each test looks at what those before it left, so that titles do not blur what the list is like.
    for find in (_of_the_page, _sentences, _marked_otherwise, _around_blocks, _title):
        sure = [row for row in rows if not row.is_doubtful]
        for row in find(sure, reading) if sure else ():
            row.is_doubtful = True
    return rows


def _rows(parts: Sequence[Part], reading: Reading) -> Iterator[Row]:
    for part in parts:
        if isinstance(part, Table):
            yield from table_rows(part, reading)
        elif any(map(str.isalnum, part.text)):
            typed = part.text.replace("“", '"').replace("”", '"').rstrip(" \t,;")
            text = typed.lstrip()
            is_item, heading = text.startswith("- "), _HEADING.match(text)
            depth = PLAIN + is_item + len(typed.removesuffix(text).expandtabs(4)) // 2
            if heading:
                text, depth = text[heading.end() :], len(heading[1] or "")
            elif part is parts[0] and headers.is_a_header_line(text):
                depth = HEADING
            if text.count("|") > 2 and not any(map(reads_as_note, text.split("|"))):
                text = text.replace("|", ";")  # a word has only one clue
            yield Row(part.line, text.removeprefix("- "), depth, is_item, also=part.also)


def _with_notes_below(rows: Sequence[Row]) -> list[Row]:
    """A glossary gives each note beneath its word: indented, under a heading, or on every other line."""
    lines = (row for row in rows if not row.is_cell and "=" not in row.head)
    notes = {row for row in lines if reads_as_note(row.head if row.head.endswith(".") else row.head.split(", ")[0])}
    pairs = {row: below for row, below in pairwise(rows) if below in notes and row not in notes}
    is_glossary, taken = len(pairs) >= max(2, 0.4 * len(rows)), set()
    for row, note in pairs.items():
        is_indented = PLAIN <= row.depth < note.depth - (note.is_item and not is_glossary)
        if (is_indented or (is_glossary and note.depth >= row.depth + note.is_item)) and not headers.GROUP.match(
            row.text
        ):
            row.text, row.depth, row.is_item = row.text.rstrip(":"), max(row.depth, PLAIN), True
            row.clue, row.also, row.is_bare = note.text, note.text, False
            taken.add(note)
    return [row for row in rows if row not in taken]


def _of_the_page(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """Such as "Week 2", "Name: ____" and the letters that head the parts of a list."""
    is_glossary = 2 * sum(":" in row.text for row in rows) > len(rows) > 2  # where "note: a sound" is one more word
    alone = [row for row in rows if not (row.clue or re.match(".*:" if is_glossary else "[^:-]*+.+[,;]", row.text))]
    return [row for row in alone if headers.OF_THE_PAGE.match(text := row.text.strip("*")) or headers.GROUP.match(text)]


def _sentences(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """Sentences among short words, and the second line of a note."""
    words = {row: max(re.split(r"[,;\t=/•·]| OR ", row.head), key=len).strip() for row in rows}
    usual = median(word.count(" ") for word in words.values())
    long = [row for row, word in words.items() if word.count(" ") > usual + (1 if word[-1:] in ".!?" else 2)]
    unnamed = [row for row in long if not is_title_case(words[row].removeprefix("the "))]
    return [row for row in unnamed if usual < 2 and not (row.clue or reading.kinds(row.text))]


def _marked_otherwise(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """Plain lines beside a bulleted list or a table, bold ones among plain, and those with a list indented beneath."""
    plain = [row for row in rows if row.is_bare and not row.is_item]
    bold = [row for row in plain if re.fullmatch(r"\*\*?[^*]+\*\*?", row.text)]
    heads = [row for row, below in pairwise(rows) if row.is_bare and below.depth > row.depth and len(rows) > 2]
    are_items = sum(row.is_item for row in rows) > max(len(plain), 1)
    return heads + (plain if are_items else bold if 2 * len(bold) <= len(rows) else [])


def _around_blocks(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """A line or two set apart from a longer block, and the blocks' first lines if they all stand out in one way."""
    blocks = [list(block) for _, block in groupby(rows, lambda row: row.block)]
    short = [row for block in blocks if len(block) < 3 for row in block if row.is_bare]
    is_few = 2 * len(short) <= len(rows) and len(blocks) > 1 and any(b[2:] or not b[0].is_bare for b in blocks)
    apart = [row for row in short if is_few and (not row.is_item or (row.is_cell and not row.block))]
    found = [row for row in apart if " " in row.text or row.text[0].isupper()]
    firsts = {block[0] for block in blocks}
    for way in (str.isupper, is_plural, is_title_case) if 1 < len(firsts) <= len(rows) / 3 else ():
        if all(row.is_bare and way(row.text) for row in firsts) and 4 * sum(
            way(row.text) for row in set(rows) - firsts
        ) < len(rows):
            found += firsts
    return found


def _title(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """A first line that names the list, or has the only capital."""
    first, *rest = rows
    text, own = first.text, set().union(*headers.terms(reading.category)[-1:])
    names_it = any(term & own for term in headers.terms(text)) and (is_plural(text) or not is_title_case(text))
    is_unlike = text[0].isupper() and all(row.text.islower() for row in rest) and not reading.kinds(text)
    is_header = headers.names_a_kind(text) or headers.rank(text) or text.lower() == reading.category.replace(" ", "")
    is_alone = rest and first.is_bare and first.is_item == first.is_cell
    return [first] if is_alone and (names_it or is_unlike or is_header) else []
