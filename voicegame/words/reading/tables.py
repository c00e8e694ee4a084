"""Which columns of a table hold the words, and which their clues."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from voicegame.words.plurals import is_plural
from voicegame.words.reading import headers
from voicegame.words.reading.markers import without_marker
from voicegame.words.reading.notes import is_title_case, reads_as_note
from voicegame.words.reading.parts import HEADING, PLAIN, Reading, Record, Row, Table

_NO_WORD = re.compile(r"[\W\d]*|(?i:yes|no|true|false|n/a|[xyn]|#[a-z/0]+[!?]?)|\d{4}-\d\d-\d\dT.*")
_SAMPLE = 30  # the cells that tell what a column holds
# What each column may hold: "words", "doubtful" words, "clues" or "spellings".
_Roles = dict[str, set[int]]


def text_columns(records: Sequence[Record]) -> dict[int, list[str]]:
    """The cells of each column that holds more than numbers, dates and ticks."""
    columns = defaultdict(list)
    for record in records:
        for column, cell in record.cells.items():
            columns[column].append(cell)
    return {at: columns[at] for at in sorted(columns) if _share(columns[at], _NO_WORD.fullmatch) <= 0.5}


def header_size(table: Table, category: str) -> int:
    """How many records reach down to a header: one of known headers, or one unlike those beneath it. 0 if none."""
    records, found = table.records, {}
    wide = [at for at, row in enumerate(records[:10]) if len(row.cells) > 1 and "__" not in "".join(row.cells.values())]
    for at in wide[:2]:
        cells, body = records[at].cells, records[at + 1 : at + _SAMPLE]
        known = sum(headers.is_known(cell, category) for cell in cells.values())
        is_first = body and (at == wide[0] or len(cells) > len(records[wide[0]].cells))
        is_named = any(headers.rank(cell, category) for cell in cells.values())
        heads_numbers = body and (cells.keys() & body[0].cells.keys()) - text_columns(body).keys()
        has_the_capitals = all(map(str.istitle, cells.values())) and all(
            "".join(row.cells.values()).islower() for row in body
        )
        is_text = not any(reads_as_note(cell) or cell[-1] == ":" or cell[0].isdigit() for cell in cells.values())
        stands_out = is_first and is_text and (is_named or heads_numbers or has_the_capitals)
        if stands_out or (is_first and known == len(cells)) or (is_named and known > 1 and is_text):
            found[at + 1] = known + is_named
    is_one_column = records and not wide and headers.rank(" ".join(records[0].cells.values())) > 2
    return 1 if table.is_headed or is_one_column else max(found, key=found.__getitem__, default=0)


def table_rows(table: Table, reading: Reading) -> Iterator[Row]:
    """A row for each word of a table. What may be a word, in the header or in another column, is doubtful."""
    reading.limit("columns", max((len(record.cells) for record in table.records[1:]), default=0))
    top = table.records[: header_size(table, reading.category)]
    header = top[-1].cells if top else {}
    body = [record for record in table.records[len(top) :] if record.cells != header]
    known = {cell for cell in header.values() if headers.is_known(cell, reading.category)}
    known = known if 2 * len(known) >= len(header) else set()  # "answer, appear, arrive" may be words
    is_marked = table.is_headed or any(map(headers.CLUES.fullmatch, known))
    for record in top[:-1] if is_marked else top:
        for cell in record.cells.values():
            yield Row(record.line, cell, HEADING if cell in known else PLAIN, is_cell=True, is_doubtful=True)
    roles = _roles(header, bool(known), body, reading)
    for record in body:
        if max(header, default=-1) in roles["clues"] and max(record.cells, default=0) > (last := max(header)):
            record.cells[last] = ", ".join(record.cells.pop(at) for at in list(record.cells) if at >= last)  # unquoted
        yield from _rows(record, roles, table.is_doubtful)


def _roles(header: dict[int, str], is_known: bool, body: Sequence[Record], reading: Reading) -> _Roles:
    columns = text_columns([record for record in body if header or len(record.cells) > 1])
    if not columns or (len(body) < 2 and not header):
        return defaultdict(set, words={at for record in body for at in record.cells if not header})
    names = {at: header.get(at, "")[:100] for at in columns}
    ranks = {at: headers.rank(name, reading.category) for at, name in names.items()}
    spellings = {at for at in columns if headers.SPELLINGS.fullmatch(names[at])}
    clues = {at for at in columns if headers.CLUES.fullmatch(names[at]) and not ranks[at]}
    prose = {at for at in columns if _share(columns[at], reads_as_note) > 0.7}
    kinds = {at for at, cells in columns.items() if len(set(cells)) <= 0.75 * len(cells)}  # as "mammal" and "bird"
    rest = sorted(columns.keys() - clues - spellings or columns)
    best = max(rest, key=lambda at: (ranks[at], at not in prose, at not in kinds, headers.names_a_kind(names[at])))
    notes = {at for at in rest if at != best and _holds_notes(columns[at], columns[best])}
    if header:  # "Week 2" and "Mammals" head more words, where "Habitat" heads a fact about each
        groups = sum(bool(headers.GROUP.match(names[at])) or is_plural(names[at]) for at in rest)
        is_grid = not ranks[best] and 2 * groups > len(rest)
        words = {at for at in rest if is_grid or headers.terms(names[at]) == headers.terms(names[best])}
        doubtful = set() if is_known and ranks[best] > 2 else set(rest) - notes - kinds
    else:
        words = set(rest) if not notes and kinds <= {best} and _is_a_grid([*columns.values()], reading) else {best}
        doubtful = set(rest) - (prose if best not in prose else set())
    clues = clues or notes or (set() if header else set(rest))
    return {"words": words, "doubtful": doubtful - words, "clues": clues - words, "spellings": spellings - words}


def _is_a_grid(columns: Sequence[Sequence[str]], reading: Reading) -> bool:
    """Two columns are more often pairs, unless they hold the same kind of word: cat and dog, but not owl and hoots."""
    are_names = {_share(cells, is_title_case) > 0.5 for cells in columns}
    alike = [
        reading.kinds(a)[:1] == reading.kinds(b)[:1] for a, b in zip(columns[0][:_SAMPLE], columns[-1], strict=False)
    ]
    return len(are_names) == 1 and (len(columns) > 2 or (are_names == {False} and 2 * sum(alike) >= len(alike)))


def _rows(record: Record, roles: _Roles, is_doubtful: bool) -> Iterator[Row]:
    cells, words = record.cells, roles["words"]
    clues = [at for at in cells if at in roles["clues"]]
    others = [other for at in cells if at in roles["spellings"] for other in re.split("[,;/\n]", cells[at]) if other]
    for at, cell in cells.items():
        clue_at = clues[0] if len(words) == 1 and clues else at + 1
        clue = cells.get(clue_at, "") if clue_at in roles["clues"] else ""
        also = ", ".join(cells.values()) if len(cells) == 2 and roles["doubtful"] else ""
        for text in map(without_marker, cell.splitlines()):
            if at in words and (len(words) == 1 or text.isalpha() or not _NO_WORD.fullmatch(text)):
                yield Row(record.line, " = ".join((text, *others)), PLAIN + 1, True, True, is_doubtful, clue, also)
            elif at in roles["doubtful"] or (len(cells) == 1 and not _NO_WORD.fullmatch(text)):
                yield Row(record.line, text, is_cell=True, is_doubtful=True)


def _holds_notes(cells: Sequence[str], words: Sequence[str]) -> bool:
    longer_by = _share(cells, lambda cell: cell.count(" ")) - _share(words, lambda cell: cell.count(" "))
    return _share(cells, reads_as_note) >= 0.5 or (longer_by >= 0.6 and _share(cells, is_title_case) < 0.5)


def _share(cells: Sequence[str], measure: Callable[[str], object]) -> float:
    return fmean(found if isinstance(found := measure(cell), int) else bool(found) for cell in cells[:_SAMPLE])
