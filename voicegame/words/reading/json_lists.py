"""JSON: a list of words, words with their clues, a list of records, or groups of these."""

import json
from collections.abc import Iterator
from itertools import count
from typing import TypeGuard

from voicegame.errors import Problem
from voicegame.words.reading.headings import is_clue_heading, is_column_heading, word_heading_rank
from voicegame.words.reading.parts import Part, Reading, Record, Table


def json_parts(text: str, reading: Reading) -> list[Part]:
    """Takes JSON and gives a table for each list in it. Its entries are numbered as lines are."""
    try:
        document = json.loads(text, parse_int=str, parse_float=str)
        return list(_tables(document, reading, count(1)))
    except json.JSONDecodeError as error:
        raise Problem(
            f"{reading.path} is not valid JSON (line {error.lineno}: {error.msg.lower()}); "
            "mend that, or put one word on each line of a .txt file."
        ) from None
    except RecursionError:
        raise Problem(f"{reading.path} is nested too deeply; make it one list of words.") from None


def _tables(value: object, reading: Reading, lines: Iterator[int]) -> Iterator[Table]:
    if isinstance(value, dict):
        yield from _object_tables(value, reading, lines)
    elif isinstance(value, list):
        if words := [Record(next(lines), [_cell(item)]) for item in value if isinstance(item, str)]:
            yield Table(words)
        if rows := [Record(next(lines), [*map(_cell, item)]) for item in value if isinstance(item, list)]:
            yield Table(rows)
        objects = [item for item in value if isinstance(item, dict)]
        if any(_holds_words(item, reading) for item in objects):
            for group in objects:
                yield from _object_tables(group, reading, lines)
        elif objects:
            yield _table_of(objects, lines)


def _object_tables(members: dict[str, object], reading: Reading, lines: Iterator[int]) -> Iterator[Table]:
    groups = {name: value for name, value in members.items() if isinstance(value, list | dict)}
    if not groups:
        if any(map(is_clue_heading, members)):
            yield _table_of([members], lines)
        else:
            yield _table_of([{"word": word, "clue": clue} for word, clue in members.items()], lines)
        return
    described = [{"word": name, **value} for name, value in groups.items() if _describes(value, reading)]
    if len(described) == len(members) > 1:
        numbered = all(name.isdigit() for name in members)
        yield _table_of([{**item, "word": ""} if numbered else item for item in described], lines)
        return
    named = [name for name in groups if word_heading_rank(name, reading.category)]
    for name, value in members.items():
        if name in (named or groups):
            yield from _tables(value, reading, lines)
        else:
            reading.skip(0, name)


def _holds_words(members: dict[str, object], reading: Reading) -> bool:
    return any(isinstance(value, list) and word_heading_rank(name, reading.category) for name, value in members.items())


def _describes(value: object, reading: Reading) -> TypeGuard[dict[str, object]]:
    """Whether an object gives facts about its key, and is no group of words with their clues."""
    return isinstance(value, dict) and not _holds_words(value, reading) and any(map(is_column_heading, value))


def _table_of(objects: list[dict[str, object]], lines: Iterator[int]) -> Table:
    names = list(dict.fromkeys(name for item in objects for name in item))
    records = [Record(next(lines), [_cell(item.get(name)) for name in names]) for item in objects]
    return Table([Record(0, names), *records], is_headed=True)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, dict):  # a name in several languages
        return next(filter(None, map(_cell, value.values())), "")
    return value.strip() if isinstance(value, str) else ""
