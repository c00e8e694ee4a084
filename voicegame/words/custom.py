"""Word lists of the players' own: `--words FILE_OR_FOLDER`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase
from textwrap import shorten

from voicegame.errors import Problem
from voicegame.words.categories import CATEGORIES, category_named
from voicegame.words.lexicon import Lexicon
from voicegame.words.reading.files import parts_of
from voicegame.words.reading.layout import words_in
from voicegame.words.reading.parts import Line, Reading, Word
from voicegame.words.spelling import bare, first_letter, key, printable
from voicegame.words.wordlist import LONGEST_WORD, VERSION_LINE, Tier, WordList

_TEXT_SUFFIXES = (".txt", ".text", ".csv", ".tsv", ".md")
_READ_SUFFIXES = (*_TEXT_SUFFIXES, ".markdown", ".json", ".docx", ".xlsx")
_UNREAD_SUFFIXES = (".doc", ".xls", ".odt", ".ods", ".rtf", ".pages", ".numbers")
_NO_LISTS = ("readme", "credits", "license", "licence")
_FEWEST_WORDS = 25
_MOST_MISSING_LETTERS = 8
_LONGEST_CLUE = 200
_MOST_QUOTED = 3


@dataclass
class _Gathered:
    files: list[Path] = field(default_factory=list)
    lines: dict[Tier, list[str]] = field(default_factory=lambda: defaultdict(list))
    warnings: list[str] = field(default_factory=list)


def read_word_lists(paths: Sequence[Path]) -> list[WordList]:
    """Takes files and folders and gives one list a category, which a file's name gives.

    Each list's `warnings` say what was read and what was not. Raises Problem for a file that cannot be read.
    """
    gathered: dict[str, _Gathered] = defaultdict(_Gathered)
    files = dict.fromkeys(file for path in paths for file in files_in(path))
    for file in files:
        category = _category_of(file, (*CATEGORIES, *gathered))
        _gather(Reading(file, category), gathered[category])
    if unread := [file.name for path in paths for file in _contents(path) if file not in files]:
        gathered[category].warnings.append(f"I passed over {_some(unread)} in the folder of word lists.")
    lists = []
    for category, found in gathered.items():
        thin = [] if category in CATEGORIES else _thin(WordList(category, found.lines.items()), found.files)
        lists.append(WordList(category, found.lines.items(), found.warnings + thin))
    return lists


def files_in(path: Path) -> list[Path]:
    """The word lists that a file or a folder stands for. A document with a text file of its name was exported to it."""
    files = _contents(path)
    if files == [path]:
        return files
    exported = {file.stem for file in files if file.suffix.lower() in _TEXT_SUFFIXES}
    lists = [
        file for file in files if file.suffix.lower() in (_TEXT_SUFFIXES if file.stem in exported else _READ_SUFFIXES)
    ]
    for file in files:
        if file.suffix.lower() in _UNREAD_SUFFIXES and all(other.stem != file.stem for other in lists):
            raise Problem(
                f"I cannot read {file}; save it as a .txt, .docx or .xlsx file, or move it out of the folder."
            )
    if not lists:
        raise Problem(f"The folder {path} holds no word lists; put a .txt or .csv file for each category in it.")
    return lists


def _contents(path: Path) -> list[Path]:
    try:
        if not path.is_dir():
            return [path]
        files = sorted(file for file in path.iterdir() if file.is_file() and not file.name.startswith((".", "~$")))
    except OSError as error:
        raise Problem(f"{path} cannot be read ({error.strerror}); check its name and permissions.") from error
    return [file for file in files if file.stem.lower() not in _NO_LISTS]


def _category_of(file: Path, categories: Sequence[str]) -> str:
    stem = re.sub(
        r"\.(txt|csv|md|json|docx|xlsx)$", "", file.stem.lower()
    )  # Windows hides endings, so they get doubled
    name = printable(re.sub(r"\(\d+\)$| - copy$|[_,;]", " ", stem))
    if not key(name) or len(name) > LONGEST_WORD or Lexicon.load().is_blocked(name):
        raise Problem(f"The name of {file} cannot be said as a category; rename the file, as in dinosaurs.txt.")
    return category_named(name, categories) or name


def _gather(reading: Reading, into: _Gathered) -> None:
    judge, file = Lexicon.load(), reading.path
    parts = [part for part in parts_of(reading) if not (isinstance(part, Line) and part.text.strip() == VERSION_LINE)]
    tiers = {part.number: tier for part in parts if isinstance(part, Line) and (tier := _tier(part.text))}
    parts = [part for part in parts if not (isinstance(part, Line) and part.number in tiers)]
    words = words_in(parts, reading, is_listed=lambda text: bool(judge.judge(text, cards=()).belongs))
    shouted = all(word.spellings == word.spellings.upper() for word in words)
    left_out: dict[str, list[int]] = defaultdict(list)
    clued: dict[str, bool] = {}
    for word in words:
        forms = _forms(word)
        if cause := _unplayable(forms, judge):
            left_out[cause].append(word.line)
            continue
        clue = "" if judge.is_blocked(word.clue) else shorten(word.clue, _LONGEST_CLUE, placeholder="…")
        if word.clue and not clue:
            left_out["a clue that is not fit for the game"].append(word.line)
        tier = next((tiers[line] for line in reversed(tiers) if line < word.line), Tier.COMMON)
        spellings = " = ".join(forms)
        into.lines[tier].append(f"{spellings.lower() if shouted else spellings} | {clue}")
        clued.setdefault(key(forms[0]), bool(clue))
    if not clued:
        cause = f"only {next(iter(left_out))}" if left_out else "no words"
        raise Problem(f"{file} holds {cause}; put one word on each line.")
    into.files.append(file)
    repeats = len(words) - len(clued) - sum(len(lines) for what, lines in left_out.items() if "clue" not in what)
    into.warnings.append(_summary(reading, len(clued), sum(clued.values()), repeats, judge))
    into.warnings += [notice for notice in dict.fromkeys(reading.notices) if not judge.is_blocked(notice)]
    into.warnings += [
        f"{file.name} has {what} on {_lines(lines)}, which is left out." for what, lines in left_out.items()
    ]


def _tier(text: str) -> Tier | None:
    """The tier that a heading such as [rare] starts, as in the built-in lists."""
    heading = re.fullmatch(r"\[(\w+)\]", text.strip())
    return Tier.__members__.get(heading[1].upper()) if heading else None


def _forms(word: Word) -> list[str]:
    return [form for spelling in re.sub("[\ufffd|]", "", word.spellings).split("=") if key(form := bare(spelling))]


def _unplayable(forms: Sequence[str], judge: Lexicon) -> str | None:
    if not forms:
        return "a word with no letters from A to Z"
    if any(len(form) > LONGEST_WORD for form in forms):
        return f"text too long for one word ({LONGEST_WORD} characters)"
    return None if all(map(judge.may_be_listed, forms)) else "a word that is not fit for the game"


def _summary(reading: Reading, words: int, clues: int, repeats: int, judge: Lexicon) -> str:
    found = _counted(words, "word") + (f" and {_counted(clues, 'clue')}" if clues else "")
    read = f"I read {found} from {reading.path.name}"
    skipped = [
        f"line {line.number}" if judge.is_blocked(line.text) else f'"{_start(line.text)}"'
        for line in sorted(reading.skipped, key=lambda line: line.number)
    ]
    passed = [*([_some(skipped)] if skipped else []), *([_counted(repeats, "repeat")] if repeats else [])]
    return f"{read}, and skipped {' and '.join(passed)}." if passed else f"{read}."


def _start(text: str) -> str:
    return shorten(printable(text).strip("*: "), 40, placeholder="…")


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_QUOTED
    return ", ".join(names[:_MOST_QUOTED]) + (f" and {more} more" if more > 0 else "")


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def _lines(numbers: Sequence[int]) -> str:
    more = len(set(numbers)) - 1
    return f"line {numbers[0]}" + (f" and {more} more" if more else "")


def _thin(words: WordList, files: Sequence[Path]) -> list[str]:
    starts = sorted({first_letter(form) for entry in words.entries for form in entry.forms})
    missing = [letter for letter in ascii_uppercase if letter not in starts]
    count = len(words.entries)
    if count >= _FEWEST_WORDS and len(missing) <= _MOST_MISSING_LETTERS:
        return []
    gaps = f", and none starts with {', '.join(missing)}" if missing else ""
    if len(starts) < len(missing):  # the host reads the letters out, so it takes the shorter list
        gaps = f", starting only with {', '.join(starts)}"
    size = _counted(count, "word")
    return [f"{' and '.join(file.name for file in files)} is thin: it has {size}{gaps}; add more for a good game."]
