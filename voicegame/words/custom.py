"""Word lists of the players' own: `--words FILE_OR_FOLDER`, and the lists folder."""

import os
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase
from textwrap import shorten

from voicegame.errors import Problem
from voicegame.words.aloud import blanked
from voicegame.words.categories import CATEGORIES, category_named
from voicegame.words.folders import contents, files_in, is_readable, lists_folder, unreadable
from voicegame.words.lexicon import Lexicon
from voicegame.words.reading.files import parts_of
from voicegame.words.reading.outline import rows_of
from voicegame.words.reading.parts import Reading, Row
from voicegame.words.reading.readings import Standing, words_in
from voicegame.words.spelling import bare, first_letter, key, printable
from voicegame.words.wordlist import LONGEST_WORD, VERSION_LINE, Tier, WordList

_FEWEST_WORDS = 25
_MOST_MISSING_LETTERS = 8
_LONGEST_CLUE = 200
_MOST_QUOTED = 3
# Neither is offered by hints or computer players.
_TIERS = {Standing.DOUBTFUL: Tier.KNOWN, Standing.SECOND_READING: Tier.DERIVED}


@dataclass
class _Gathered:
    files: list[Path] = field(default_factory=list)
    lines: dict[Tier, list[str]] = field(default_factory=lambda: defaultdict(list))
    warnings: list[str] = field(default_factory=list)

    def as_list(self, category: str, is_on_request: bool = False) -> WordList:
        words = WordList(category, self.lines.items(), is_on_request=is_on_request)
        words.warnings = (*self.warnings, *([] if category in CATEGORIES else _thin(words, self.files)))
        return words


def read_word_lists(paths: Sequence[Path]) -> list[WordList]:
    """Takes files and folders and gives one list a category, which a file's name gives.

    Each list's `warnings` say what was read and what was not. Raises Problem for a file that cannot be read.
    """
    return [found.as_list(category) for category, found in _named(paths).items()]


def evenings_lists(paths: Sequence[Path], home: Path) -> tuple[list[WordList], list[Problem]]:
    """The lists of `read_word_lists` with those of the lists folder, and a problem for each bad file in that folder."""
    gathered = _named(paths)
    brought = set(gathered)
    read = {file.resolve() for found in gathered.values() for file in found.files}
    problems = []
    try:
        files = contents(lists_folder(home)) if os.access(lists_folder(home), os.F_OK) else []
    except Problem as problem:
        files, problems = [], [problem]
    stems = {file.stem for file in files if is_readable(file)}
    for file in files:
        try:
            if is_readable(file) and file.resolve() not in read:
                _gather(file, gathered)
            elif file.stem not in stems:
                raise unreadable(file)
        except Problem as problem:
            # A whole path is tiresome to listen to.
            problems.append(Problem(str(problem).replace(str(file), f"{file.name} in your lists folder")))
    if len(problems) > _MOST_QUOTED + 1:
        more = f"I cannot read {len(problems) - _MOST_QUOTED} more files in that folder either."
        problems[_MOST_QUOTED:] = [Problem(more)]
    return [found.as_list(category, category not in brought) for category, found in gathered.items()], problems


def _named(paths: Sequence[Path]) -> dict[str, _Gathered]:
    gathered: dict[str, _Gathered] = {}
    files = dict.fromkeys(file for path in paths for file in files_in(path))
    for file in files:
        last = _gather(file, gathered)
    if unread := [file.name for path in paths for file in contents(path) if file not in files]:
        last.warnings.append(f"I passed over {_some(unread)} in the folder of word lists.")
    return gathered


def _category_of(file: Path, categories: Sequence[str]) -> str:
    # Windows hides endings, so they get doubled.
    stem = re.sub(r"\.(txt|csv|md|json|docx|xlsx)$", "", file.stem.lower())
    name = printable(re.sub(r"\(\d+\)$| - copy$|[_,;]", " ", stem))
    if not key(name) or len(name) > LONGEST_WORD or Lexicon.load().is_blocked(name):
        raise Problem(f"The name of {file} cannot be said as a category; rename the file, as in dinosaurs.txt.")
    return category_named(name, categories) or name


def _gather(file: Path, gathered: dict[str, _Gathered]) -> _Gathered:
    """Adds a file's words to those of its category, and gives these. Adds nothing if it raises Problem."""
    judge = Lexicon.load()
    reading = Reading(file, _category_of(file, (*CATEGORIES, *gathered)), judge.categories_of)
    parts = [part for part in parts_of(reading) if not (isinstance(part, Row) and part.text.strip() == VERSION_LINE)]
    tiers = {part.line: tier for part in parts if isinstance(part, Row) and (tier := _tier(part.text))}
    rows = rows_of([part for part in parts if not (isinstance(part, Row) and part.line in tiers)], reading)
    words = sorted(words_in(rows, reading), key=lambda found: found[1].value)
    starts, tiers[0] = [0, *sorted(tiers)], Tier.COMMON
    is_shouted = "".join(word.text for word, standing in words if standing is Standing.SURE).isupper()
    report = _Report(reading, judge)
    lines = []
    for word, standing in words:
        if entry := report.entry(word, standing, is_shouted):
            written_tier = tiers[starts[max(bisect_left(starts, word.line) - 1, 0)]]
            lines.append((_TIERS.get(standing, written_tier), entry))
    warnings = report.warnings()
    found = gathered.setdefault(reading.category, _Gathered())
    found.files.append(file)
    found.warnings += warnings
    for tier, entry in lines:
        found.lines[tier].append(entry)
    return found


def _tier(text: str) -> Tier | None:
    """The tier that a heading such as [rare] starts, as in the built-in lists."""
    heading = re.fullmatch(r"\[(\w+)\]", text.strip())
    return Tier.__members__.get(heading[1].upper()) if heading else None


class _Report:
    """Turns one file's words into entries, and keeps count of what the host must say about them."""

    def __init__(self, reading: Reading, judge: Lexicon) -> None:
        self._reading, self._judge = reading, judge
        self._seen: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._doubtful: list[str] = []
        self._left_out: dict[str, list[int]] = defaultdict(list)

    def entry(self, word: Row, standing: Standing, is_shouted: bool) -> str | None:
        """The word as a line of a `WordList`, or None if it cannot be played or adds nothing. Sure words go first."""
        spellings = re.sub("[\ufffd|]", "", word.text.lower() if is_shouted else word.text).split("=")
        forms = [form for form in map(bare, spellings) if len(form) > LONGEST_WORD or key(form)]
        if cause := self._unplayable(forms):
            if standing is Standing.SURE:
                self._left_out[cause].append(word.line)
            elif standing is Standing.DOUBTFUL and forms:
                self._reading.skipped.append(word)
            return None
        clue = self._clue(word, forms)
        if (word_key := key(forms[0])) in self._seen:
            if standing is not Standing.SURE:
                return None if len(forms) == 1 else " = ".join(forms[1:])
            self._counts["repeat"] += 1
        elif standing is Standing.SURE:
            self._counts.update(["word", "clue"] if clue else ["word"])
        elif standing is Standing.DOUBTFUL:
            self._doubtful.append(forms[0])
        self._seen.add(word_key)
        return f"{' = '.join(forms)} | {clue}"

    def warnings(self) -> list[str]:
        """What was read, skipped, doubted and left out. Raises Problem if that leaves no word."""
        reading, name = self._reading, self._reading.path.name
        if not self._counts["word"] and not self._doubtful:
            cause = f"only {next(iter(self._left_out))}" if self._left_out else "no words"
            raise Problem(f"{reading.path} holds {cause}; put one word on each line.")
        said = [self._summary()]
        if doubtful := self._doubtful:
            quoted = _some([f'"{_start(word)}"' for word in doubtful[:_MOST_QUOTED]], len(doubtful))
            counts = "it counts, but I won't offer it" if len(doubtful) == 1 else "they count, but I won't offer them"
            said.append(f"In {name}, I'm doubtful about {quoted}; {counts}.")
        said += [notice for notice in dict.fromkeys(reading.notices) if not self._judge.is_blocked(notice)]
        return said + [f"{name} has {what} on {_lines(at)}, which is left out." for what, at in self._left_out.items()]

    def _unplayable(self, forms: Sequence[str]) -> str | None:
        if not forms:
            return "a word with no letters from A to Z"
        if any(len(form) > LONGEST_WORD for form in forms):
            return f"text too long for one word ({LONGEST_WORD} characters)"
        return None if all(map(self._judge.may_be_listed, forms)) else "a word that is not fit for the game"

    def _clue(self, word: Row, forms: list[str]) -> str:
        clue = word.clue[: 2 * _LONGEST_CLUE].lstrip("|:–— ")
        clue = shorten(clue, _LONGEST_CLUE, placeholder="…") if len(clue) > _LONGEST_CLUE else clue
        if clue and self._judge.is_blocked(clue):
            self._left_out["a clue that is not fit for the game"].append(word.line)
            return ""
        clue = blanked(clue, forms) if clue else ""
        return "" if key(bare(clue[:20])) == "blank" and "blank" not in word.clue else clue

    def _summary(self) -> str:
        counts = self._counts
        found = _counted(counts["word"] + len(self._doubtful), "word")
        found += f" and {_counted(counts['clue'], 'clue')}" if counts["clue"] else ""
        skipped = sorted(self._reading.skipped, key=lambda row: row.line)
        skipped = [row for row in skipped if any(map(str.isalpha, row.text))]
        quoted = [
            f"line {row.line}" if self._judge.is_blocked(row.text[:_LONGEST_CLUE]) else f'"{_start(row.text)}"'
            for row in skipped[:_MOST_QUOTED]
        ]
        passed = [_some(quoted, len(skipped))] if skipped else []
        passed += [_counted(counts["repeat"], "repeat")] if counts["repeat"] else []
        read = f"I read {found} from {self._reading.path.name}"
        return f"{read}, and skipped {' and '.join(passed)}." if passed else f"{read}."


def _start(text: str) -> str:
    return shorten(printable(text[:_LONGEST_CLUE]).strip("*: "), 40, placeholder="…")


def _some(names: Sequence[str], count: int = 0) -> str:
    more = (count or len(names)) - _MOST_QUOTED
    return ", ".join(names[:_MOST_QUOTED]) + (f" and {more} more" if more > 0 else "")


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def _lines(numbers: Sequence[int]) -> str:
    more = len(set(numbers)) - 1
    return f"line {numbers[0]}" + (f" and {more} more" if more else "")


def _thin(words: WordList, files: Sequence[Path]) -> list[str]:
    sure = [entry for entry in words.entries if not entry.is_derived]
    starts = sorted({first_letter(form) for entry in sure for form in entry.forms})
    missing = [letter for letter in ascii_uppercase if letter not in starts]
    count = len(sure)
    if count >= _FEWEST_WORDS and len(missing) <= _MOST_MISSING_LETTERS:
        return []
    gaps = f", and none starts with {', '.join(missing)}" if missing else ""
    if len(starts) < len(missing):  # the host reads the letters out, so it takes the shorter list
        gaps = f", starting only with {', '.join(starts)}"
    size = _counted(count, "word")
    return [f"{' and '.join(file.name for file in files)} is thin: it has {size}{gaps}; add more for a good game."]
