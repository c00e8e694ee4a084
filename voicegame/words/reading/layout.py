"""Finding the words and their clues in the lines and tables that a person laid out."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from voicegame.words.plurals import is_plural
from voicegame.words.reading import headings
from voicegame.words.reading.markers import without_marker
from voicegame.words.reading.notes import is_run_of_words, is_title_case, reads_as_note, split_note
from voicegame.words.reading.outline import rows_with_words
from voicegame.words.reading.parts import PLAIN, Line, Part, Reading, Row, Word
from voicegame.words.reading.tables import table_rows
from voicegame.words.spelling import key, printable

_HEADING = re.compile(r"(#{1,6})(?!\d)\s*|//\s*")
_UNDERLINE = re.compile(r"[-=_~*]{3,}|- ")
_LABELLED = re.compile(r"(?P<label>[^:,;|]{1,40}?)(?P<sign>:| [-–—] | is for )\s*(?P<words>.+)")
# Outside quotes, and not in "20,000 Leagues", "Monsters, Inc." or "AC/DC".
_BETWEEN_WORDS = re.compile(
    r'"[^"]*"|(?P<mark>[;\t•·]|,(?!\d{3}\b| (?:Inc|Ltd|Jr|Sr)\b)|\s/\s|(?<=[a-z]{2})/(?=[a-z]{3}))'
)
_BY_AN_AUTHOR = re.compile(r"(.+?),? (by [A-Z](?!.* by [A-Z]).*)")
_SYMBOL = re.compile(r"[A-Z][A-Za-z]?")  # "He - helium", "TX: Texas"


def words_in(parts: Sequence[Part], reading: Reading, is_listed: Callable[[str], bool]) -> list[Word]:
    """The words of a file's parts. `is_listed` tells "fish and chips" from the last two of "cod, hake and sole"."""
    rows = _without_labels(rows_with_words(list(_rows(parts, reading)), reading), reading, is_listed)
    rows = _without_authors(rows)
    if rows and all(is_run_of_words(row.text) and not row.is_item for row in rows):
        reading.chose("I took every space as the end of a word")
        return [Word(row.line, text) for row in rows for text in row.text.split()]
    before_colons = Counter(row.text.partition(":")[0] for row in rows if ":" in row.text)
    subtitles = 2 * len(before_colons) <= len(rows) or max(before_colons.values()) > 1
    words: list[Word] = []
    divided: list[int] = []
    for row in rows:
        text, note = split_note(row.text, subtitles=subtitles)
        items = _items(text.removeprefix("and ") if divided and row is rows[-1] else text, is_listed)
        if len(items) > 1 and (row.is_cell or not note):
            divided.append(row.line)
        # "Washington, D.C." is one word, and "Pretoria, Cape Town" two. So it is before a note.
        if len(items) > 1 and (row.is_cell or (note and is_title_case(text) and len(items) == 2)):
            items = [" = ".join((text, *(item for item in items if len(key(item)) > 2)))]
        clue = printable(row.clue.replace("**", "") or note) if len(items) == 1 else ""
        words += [Word(row.line, item, clue) for item in items]
    if divided and any(row.is_cell for row in rows):
        reading.chose(f"each name counts where a cell holds several, as on line {divided[0]}")
    elif 0 < len(divided) <= len(rows) // 5:
        reading.chose(f"line {divided[0]} is several words; put a single word with a comma in quotes")
    return words


def _without_authors(rows: Sequence[Row]) -> list[Row]:
    """In a list of "Matilda by Roald Dahl" the authors are notes, but "Stand by Me" alone is a title."""
    credited = {row: found for row in rows if (found := _BY_AN_AUTHOR.fullmatch(split_note(row.text)[0]))}
    if len(credited) < max(3, 0.7 * len(rows)):
        return list(rows)
    return [replace(row, text=f"{found[1]} | {found[2]}") if (found := credited.get(row)) else row for row in rows]


def _rows(parts: Sequence[Part], reading: Reading) -> Iterator[Row]:
    for at, part in enumerate(parts):
        if not isinstance(part, Line):
            yield from table_rows(part, reading)
        elif any(map(str.isalnum, part.text)):
            row = _row(part)
            is_underlined = _UNDERLINE.fullmatch(_text_at(parts, at + 1).lstrip())
            starts_a_block = not any(map(str.isalnum, _text_at(parts, at - 1)))
            yield replace(row, depth=1) if is_underlined and starts_a_block and not row.is_item else row


def _text_at(parts: Sequence[Part], at: int) -> str:
    part = parts[at] if 0 <= at < len(parts) else None
    return part.text if isinstance(part, Line) else ""


def _row(line: Line) -> Row:
    typed = line.text.replace("“", '"').replace("”", '"').rstrip(" \t,;")
    text = typed.lstrip()
    if heading := _HEADING.match(text):
        return Row(line.number, text[heading.end() :], depth=len(heading[1]) if heading[1] else PLAIN - 1)
    indent = len(typed.removesuffix(text).expandtabs(4)) // 2
    if text.count("|") > 2 and not any(map(reads_as_note, text.split("|"))):
        text = text.replace("|", ";")  # a word has only one clue
    if text.startswith("- "):
        return Row(line.number, text[2:], PLAIN + 1 + indent, is_item=True)
    return Row(line.number, text, PLAIN + indent)


def _without_labels(rows: Sequence[Row], reading: Reading, is_listed: Callable[[str], bool]) -> list[Row]:
    """Takes the label off "Soft: brie, feta" and "B is for brie". In "raptor: small, quick" it is the word."""
    labelled = {row: found for row in rows if (found := _LABELLED.fullmatch(row.text.replace("**", "")))}
    colons = [found for found in labelled.values() if found["sign"] == ":"]
    lists = [found for found in colons if _is_a_list(found["label"], found["words"], is_listed)]
    colons_start_lists = 2 * len(lists) > len(colons)
    are_symbols = len(labelled) == len(rows) and all(_SYMBOL.fullmatch(found["label"]) for found in labelled.values())
    kept = []
    for row in rows:
        found = labelled.get(row)
        if found and not reads_as_note(found["words"].partition(",")[0]):
            is_a_list = found["sign"] == ":" and colons_start_lists
            if is_a_list or are_symbols or headings.is_label(found["label"], reading.category):
                reading.skip(row.line, found["label"])
                kept.append(replace(row, text=found["words"]))
                continue
        kept.append(row)
    return kept


def _is_a_list(label: str, text: str, is_listed: Callable[[str], bool]) -> bool:
    items = re.split("[,;]", text)
    if len(items) < 2 or any(map(reads_as_note, items)):
        return False
    things = [item for item in items if is_title_case(item.strip()) or is_listed(item)]
    return is_plural(label) or headings.introduces_words(label) or 2 * len(things) > len(items)


def _items(text: str, is_listed: Callable[[str], bool]) -> list[str]:
    parted = _BETWEEN_WORDS.sub(lambda found: "\n" if found["mark"] else found[0], text)
    items = [printable(item).strip('"') for item in parted.split("\n") if item.strip()]
    if len(items) < 2:
        return items
    if is_title_case(text) and re.search(r"(?:, the|,.* &) [A-Z]", text) and len(items) == 2:
        return [text]  # "The Lion, the Witch and the Wardrobe", "Earth, Wind & Fire"
    *firsts, last = (without_marker(re.sub(r"^(?:and|or|&) ", "", item)) for item in items)
    is_a_pair = "," in text and last == items[-1] and not text.endswith('"') and not is_listed(last)
    return [item for item in (*firsts, *(last.split(" and ", 1) if is_a_pair else [last])) if item != "etc."]
