"""JSON: a list of words, words with their clues, a list of records, or groups of these."""

import json
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from voicegame.errors import Problem
from voicegame.words.reading import headers
from voicegame.words.reading.parts import Part, Reading, Record, Table


def json_parts(text: str, reading: Reading) -> list[Part]:
    """Takes JSON and gives a table for each list in it. Its entries are numbered as lines are."""
    try:
        return list(_tables(json.loads(text, parse_int=str, parse_float=str), reading, count(1)))
    except json.JSONDecodeError as error:
        cause = f"is not valid JSON (line {error.lineno}: {error.msg.lower()})"
    except RecursionError:
        cause = "is nested too deeply"
    raise Problem(f"{reading.path} {cause}; mend that, or put one word on each line of a .txt file.")


def _tables(value: Any, reading: Reading, lines: Iterator[int], is_doubtful: bool = False) -> Iterator[Table]:
    items = value if isinstance(value, list) else [value]
    reading.limit("rows", len(value) if isinstance(value, list | dict) else 0)
    records: list[dict[str, Any]] = [{"word": item} for item in items if isinstance(item, str)]
    objects = [item for item in items if isinstance(item, dict)]
    is_uniform = len(objects) > 1 and 4 * len(set().union(*objects)) <= 3 * sum(map(len, objects))
    for members in objects:
        lists = {name for name in members if isinstance(members[name], list) and headers.rank(name, reading.category)}
        is_one_word = len(objects) == 1 and len(members) < 6 and any(headers.rank(name) > 2 for name in members)
        if not lists and (is_uniform or (is_one_word and (items is value or "clue" in members or "hint" in members))):
            records.append(members)
            continue
        for name, member in members.items():  # a word with its clue or its facts, or a group of words
            if len(members) > 1 and _is_a_record(member, reading):
                records.append(member if name.isdigit() else {"word": name, **member})
            elif isinstance(member, list | dict):
                yield from _tables(member, reading, lines, is_doubtful or bool(lists and name not in lists))
            elif not any(isinstance(other, list) for other in islice(members.values(), 9)):  # else a title
                records.append({"word": member} if name.isdigit() else {"word": name, "clue": member})
    columns = {name: at for at, name in enumerate(dict.fromkeys(name for item in records for name in item))}
    body = [Record.of(next(lines), ((columns[name], _cell(item[name])) for name in item)) for item in records]
    rows = [Record.of(next(lines), enumerate(map(_cell, item))) for item in items if isinstance(item, list)]
    yield from [Table([Record.of(0, enumerate(columns)), *body], True, is_doubtful)] if body else ()
    yield from [Table(rows, is_doubtful=is_doubtful)] if rows else ()


def _is_a_record(value: Any, reading: Reading) -> bool:
    """Whether an object gives facts about one thing, and is no group of words with their clues."""
    known = [name for name in value if headers.is_known(name, reading.category)] if isinstance(value, dict) else []
    return bool(known) and not any(isinstance(value[name], list) and headers.rank(name) for name in known)


def _cell(value: object) -> str:
    if isinstance(value, dict):  # a name in several languages
        return next(filter(None, (_cell(value[name]) for name in sorted(value, key=headers.rank, reverse=True))), "")
    return ", ".join(map(_cell, value)) if isinstance(value, list) else value if isinstance(value, str) else ""
