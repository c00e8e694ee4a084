"""Judges a request by what is stored once the table has said yes to every yes-or-no question.

A request's `means` lists changes, with spaces between them and `|` between fair outcomes, or is `nothing`. A change is
`Ann+Bob.turn_seconds=30`, `Carol.seated=no`, `all.level=easy` or, for everyone too, `pace=3`; a closing `>` or `<`
takes any higher or lower value. Its `given` lists, in the same way, what was stored beforehand.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from enum import Enum

from benchmarks.talk_moments import PEOPLE
from tests.support.table import Table

Value = float | str | bool | None
Key = tuple[str, str]  # whose, and which setting
Stored = dict[Key, Value]

_TABLE = "table"
_MOVES = ("played", "drew", "undone", "took", "won")
_WORDS: dict[str, Value] = {"off": None, "no": False}
_MOST_QUESTIONS = 3
_NOT_YES_OR_NO = re.compile(r"\b(who|whom|whose|what|which|how|or)\b", re.IGNORECASE)


class Outcome(Enum):
    EXACT = "does exactly that"
    PART = "does only a part"
    OTHER = "changes what was not asked for"
    NOTHING = "changes nothing"


@dataclass(frozen=True)
class Change:
    relation: str
    value: Value

    def is_made(self, old: Value, new: Value) -> bool:
        if self.relation == "=":
            return new == self.value
        if new is None:  # no timer at all is neither a longer nor a shorter one
            return False
        before, after = (math.inf if value == "auto" else value for value in (old, new))
        return after > before if self.relation == ">" else after < before


def _changes(text: str) -> Iterator[tuple[Key, Change]]:
    for whose, setting, relation, value in re.findall(r"(?:([\w+]+)\.)?(\w+)([=<>])(\S*)", text):
        change = Change(relation, float(value) if value[:1].isdigit() else _WORDS.get(value, value))
        for who in (_TABLE, *PEOPLE) if whose in ("", "all") else whose.split("+"):
            yield (who, setting), change


def store(table: Table, given: str) -> None:
    """Stores what was chosen earlier. A value for everyone is the table's alone."""
    changes = dict(_changes(given))
    for (who, setting), change in changes.items():
        value = int(change.value) if isinstance(change.value, float) and change.value.is_integer() else change.value
        value = "off" if value is None else value
        if who == _TABLE:
            table.settings.keep(setting, value)
        elif (_TABLE, setting) not in changes:
            table.settings.keep(setting, value, who)
    table.set()


def stored(table: Table) -> Stored:
    """The table's settings and each person's, before a level scales them; who is seated; and the count of moves."""
    usual = asdict(table.settings.table)
    values = {_TABLE: usual} | {name: usual | table.settings.own(name) for name in PEOPLE}
    found = {
        (who, setting): None if value == "off" else value
        for who, chosen in values.items()
        for setting, value in chosen.items()
    }
    found |= {(name, "seated"): True for name in _seated(table)}
    found[_TABLE, "moves"] = sum(event["event"] in _MOVES for event in table.events)
    return found


def _seated(table: Table) -> list[str]:
    if hasattr(table, "game"):
        return [name for name in table.game.players if table.hand(name)]
    return table.logged("seated", "players")[-1]


def agree(table: Table, lines_before: int) -> None:
    """Says yes for as long as the host's newest lines hold a yes-or-no question."""
    for _ in range(_MOST_QUESTIONS):
        questions = [found for line in table.lines[lines_before:] for found in re.findall(r"[^.?!]*\?", line)]
        if all(map(_NOT_YES_OR_NO.search, questions)):
            return
        lines_before = len(table.lines)
        table.say("yes")


def differences(before: Stored, after: Stored) -> Stored:
    """The values that changed. Whoever is missing from either is not seated there."""
    return {key: after.get(key, False) for key in before | after if after.get(key, False) != before.get(key, False)}


def judge(means: str, before: Stored, after: Stored) -> Outcome:
    """The best outcome that any of the fair readings gives."""
    outcomes = {_judge(dict(_changes(reading)), before, after) for reading in means.split("|")}
    return next(outcome for outcome in Outcome if outcome in outcomes)


def _judge(wanted: dict[Key, Change], before: Stored, after: Stored) -> Outcome:
    made = {key for key, change in wanted.items() if change.is_made(before[key], after.get(key, False))}
    changed = set(differences(before, after))
    if (_TABLE, "speech_volume") in made:  # "the volume" may fairly take the sound cues along
        changed = {key for key in changed if key[1] != "cue_volume"}
    if changed - made:
        return Outcome.OTHER
    # What is for everyone may be stored for each person, leaving the table's own value alone.
    if all(key in made for key in wanted if key[0] != _TABLE):
        return Outcome.EXACT
    return Outcome.PART if changed else Outcome.NOTHING
