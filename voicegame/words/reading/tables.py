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


def header_at(table: Table, category: str) -> int | None:
    """Which of the first records is a header: one of known headers, or one unlike those beneath it."""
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
            found[at] = known + is_named
    is_one_column = records and not wide and headers.rank(" ".join(records[0].cells.values())) > 2
    return 0 if table.is_headed or is_one_column else max(found, key=found.__getitem__, default=None)


def table_rows(table: Table, reading: Reading) -> Iterator[Row]:
    """A row for each word of a table. What may be a word, in the header or in another column, is doubtful."""
    reading.limit("columns", max((len(record.cells) for record in table.records[1:]), default=0))
    top = header_at(table, reading.category)
    header, body = (Record(0, {}), table.records) if top is None else (table.records[top], table.records[top + 1 :])
    body = [record for record in body if record.cells != header.cells]
    roles = _unheaded(body, reading) if top is None else _headed(header, body, reading)
    is_marked = table.is_headed or any(map(headers.CLUES.fullmatch, header.cells.values()))
    is_certain = _is_certain(header, reading)
    for record in table.records[: top + 1] if top is not None else ():
        for cell in () if record is header and is_marked else record.cells.values():
            is_skipped = is_certain and headers.is_known(cell, reading.category)
            yield Row(record.line, cell, HEADING if is_skipped else PLAIN, is_cell=True, is_doubtful=True)
    for record in body:
        yield from _rows(record, roles, table.is_doubtful)


def _is_certain(header: Record, reading: Reading) -> bool:
    """Whether most of a header is known, so that it is no row of words such as "answer, appear, arrive"."""
    return 2 * sum(headers.is_known(cell, reading.category) for cell in header.cells.values()) >= len(header.cells)


def _headed(header: Record, body: Sequence[Record], reading: Reading) -> _Roles:
    columns = text_columns(body)
    names = {at: header.cells.get(at, "")[:100] for at in columns}
    ranks = {at: headers.rank(name, reading.category) for at, name in names.items()}
    spellings = {at for at in columns if headers.SPELLINGS.fullmatch(names[at])}
    clues = {at for at in columns if headers.CLUES.fullmatch(names[at]) and not ranks[at]}
    if not (others := sorted(columns.keys() - clues - spellings or columns)):
        return defaultdict(set)
    best = max(others, key=lambda at: (ranks[at], not _repeats(columns[at]), headers.names_a_kind(names[at])))
    # "Week 2" and "Mammals" head more words, where "Habitat" heads a fact about each.
    groups = sum(bool(headers.GROUP.match(names[at])) or is_plural(names[at]) for at in others)
    are_groups = not ranks[best] and 2 * groups > len(others)
    words = {at for at in others if are_groups or headers.terms(names[at]) == headers.terms(names[best])}
    notes = {at for at in others if at not in words and _holds_notes(columns[at], columns[best])}
    are_facts = ranks[best] > 2 and _is_certain(header, reading)
    doubtful = {at for at in columns.keys() - words - notes - clues if not (are_facts or _repeats(columns[at]))}
    for record in body if max(header.cells) in clues else ():  # an unquoted clue runs on past its commas
        if run_on := [record.cells.pop(at) for at in list(record.cells) if at >= max(clues)]:
            record.cells[max(clues)] = ", ".join(run_on)
    return {"words": words, "doubtful": doubtful, "clues": (clues or notes) - words, "spellings": spellings - words}


def _unheaded(records: Sequence[Record], reading: Reading) -> _Roles:
    columns = text_columns([record for record in records if len(record.cells) > 1])
    if len(records) < 2 or not columns:
        return defaultdict(set, words={at for record in records for at in record.cells})
    first, *rest = sorted(columns, key=lambda at: (_share(columns[at], reads_as_note) > 0.7, _repeats(columns[at]), at))
    notes = {at for at in rest if _holds_notes(columns[at], columns[first])}
    are_names = {_share(cells, is_title_case) > 0.5 for cells in columns.values()}
    # Two columns are more often pairs, unless they hold the same kind of word: cat and dog, but not owl and hoots.
    pairs = zip(columns[first][:_SAMPLE], columns[rest[0]] if rest else (), strict=False)
    alike = [reading.kinds(one)[:1] == reading.kinds(other)[:1] for one, other in pairs]
    is_grid = len(rest) > 1 or (are_names == {False} and 2 * sum(alike) >= len(alike))
    if is_grid and len(are_names) == 1 and not notes and not any(_repeats(columns[at]) for at in rest):
        return defaultdict(set, words=set(columns))
    are_phrases = _share(columns[first], lambda cell: cell.count(" ")) > 1  # so their neighbours may be more of them
    doubtful = {at for at in rest if are_phrases or at not in notes or _share(columns[at], reads_as_note) < 0.3}
    return defaultdict(set, words={first}, doubtful=doubtful, clues=notes or set(rest))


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


def _repeats(cells: Sequence[str]) -> bool:
    """Whether a column sorts the records into a few kinds, as "mammal" and "bird" do."""
    return len(set(cells)) <= 0.75 * len(cells)


def _share(cells: Sequence[str], measure: Callable[[str], object]) -> float:
    return fmean(found if isinstance(found := measure(cell), int) else bool(found) for cell in cells[:_SAMPLE])
