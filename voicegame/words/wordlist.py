"""One category's words, and the file format of the built-in lists."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pathlib import Path

from voicegame.errors import Problem
from voicegame.words.spelling import key, number_keys

VERSION_LINE = "version 1"
LONGEST_WORD = 60
_DIGIT = re.compile(r"[0-9]")
_HEADING = re.compile(r"^\[(.*)\][ \t]*$", re.MULTILINE)


class Tier(Enum):
    """How often a word is answered for its category. The value is its weight."""

    TYPICAL = 100.0
    COMMON = 10.0
    ADULT = 3.0
    KNOWN = 2.0
    RARE = 0.3
    DERIVED = 0.02


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    forms: tuple[str, ...]  # every listed spelling and irregular plural, `word` first
    weight: float  # roughly proportional to how often it is answered
    offerable: bool  # well known and fit for children, so the host and computer players may say it
    clue: str | None = None

    @property
    def is_derived(self) -> bool:
        return self.weight <= Tier.DERIVED.value


class WordList:
    """Lines of the form `word = other spelling | clue`, in tiers. Entries are made on demand, to load fast."""

    def __init__(
        self,
        category: str,
        tiers: Iterable[tuple[Tier, Sequence[str]]],
        warnings: Sequence[str] = (),
        *,
        is_on_request: bool = False,
    ) -> None:
        self.is_on_request = is_on_request  # from the lists folder: dealt and reported on only when it is chosen
        self.category = category
        self.warnings = tuple(warnings)
        self._lines: list[str] = []
        self._tiers: list[Tier] = []
        for tier, lines in sorted(tiers, key=lambda section: -section[0].value):
            self._lines += lines
            self._tiers += [tier] * len(lines)
        self._rows: dict[str, int] = {}
        for row in reversed(range(len(self._lines))):  # so that the earlier line wins where two share a key
            line = self._lines[row]
            if line.isalpha() and line.isascii():  # half of all lines, and the first turn waits for this loop
                self._rows[line.lower()] = row
            elif "=" in line or "|" in line:
                for form in line.partition("|")[0].split("="):
                    self._rows[key(form)] = row
            else:
                self._rows[key(line)] = row
        self._rows.pop("", None)
        self.keys = self._rows.keys()

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Commonest first."""
        return tuple(self._entry(row) for row in sorted(set(self._rows.values())))

    def get(self, word_key: str) -> Entry | None:
        row = self._rows.get(word_key)
        return None if row is None else self._entry(row)

    def with_number_said(self, word_key: str) -> Entry | None:
        """The entry with digits that the key is one way to say: "Room 101" for "room one oh one"."""
        row = self._rows_by_number_said.get(word_key)
        return None if row is None else self._entry(row)

    @cached_property
    def _rows_by_number_said(self) -> dict[str, int]:
        numbered = [(row, line) for row, line in enumerate(self._lines) if not line.isalpha() and _DIGIT.search(line)]
        return {
            said: row
            for row, line in reversed(numbered)
            for form in line.partition("|")[0].split("=")
            for said in number_keys(form)
        }

    def _entry(self, row: int) -> Entry:
        spellings, _, clue = self._lines[row].partition("|")
        forms = tuple(form.strip() for form in spellings.split("=") if form.strip())
        tier = self._tiers[row]
        return Entry(forms[0], forms, tier.value, tier in (Tier.TYPICAL, Tier.COMMON), clue.strip() or None)


def read_shipped(path: Path) -> str:
    """What follows the version line in one of the game's own files."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise Problem(
            f"The word file {path} is missing or is not UTF-8 text; mend it or reinstall the game."
        ) from error
    _, version, body = ("\n" + text).partition(f"\n{VERSION_LINE}\n")
    if not version:
        raise Problem(f"The word file {path} lacks the line '{VERSION_LINE}'; mend it or reinstall the game.")
    return body


def content_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line and line[0] != "#"]


def read_built_in(path: Path) -> WordList:
    """Lines above the first heading count as known words."""
    first, *rest = _HEADING.split(read_shipped(path))
    tiers = [(Tier.KNOWN, content_lines(first))]
    for heading, body in zip(rest[::2], rest[1::2], strict=True):
        if heading.upper() not in Tier.__members__:
            headings = ", ".join(f"[{tier.name.lower()}]" for tier in Tier)
            raise Problem(f"The word file {path} has a heading [{heading}]; change it to one of {headings}.")
        tiers.append((Tier[heading.upper()], content_lines(body)))
    return WordList(path.stem, tiers)
