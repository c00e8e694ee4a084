"""How the time to read a list of one's own grows with its length, in every format and layout.

python -m benchmarks.word_lists [NAME ...]
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from voicegame.words.custom import read_word_lists
from voicegame.words.lexicon import Lexicon

_SHORT, _LONG = 3_000, 30_000
_TARGET = 12
_CLUE = "it lives by the river"
_Writer = Callable[[Sequence[str], Path], object]


def _in_rows(words: Sequence[str], width: int) -> list[Sequence[str]]:
    return [words[at : at + width] for at in range(0, len(words), width)]


def _lines(pattern: str, first: str = "") -> _Writer:
    return lambda words, path: path.write_text(first + "".join(map(pattern.format, range(1, len(words) + 1), words)))


def _grid(between: str, width: int, first: str = "") -> _Writer:
    return lambda words, path: path.write_text("\n".join(first + between.join(row) for row in _in_rows(words, width)))


def _json(shape: Callable[[Sequence[str]], object]) -> _Writer:
    return lambda words, path: path.write_text(json.dumps(shape(words)))


def _sheet(rows: Callable[[Sequence[str]], Iterable[Sequence[str]]]) -> _Writer:
    def write(words: Sequence[str], path: Path) -> None:
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows(words):
            sheet.append(row)
        book.save(path)

    return write


def _document(pattern: str, around: str = "{}") -> _Writer:
    def write(words: Sequence[str], path: Path) -> None:
        body = around.format("".join(map(pattern.format, words)))
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", f"<document><body>{body}</body></document>")

    return write


_PARAGRAPH = "<p><r><t>{}</t></r></p>"
_CELLS = f"<tr><tc>{_PARAGRAPH}</tc><tc>{_PARAGRAPH.format(_CLUE)}</tc></tr>"
LAYOUTS: dict[str, _Writer] = {
    "lines.txt": _lines("{1}\n"),
    "numbered.txt": _lines("{0}. {1}\n"),
    "notes.txt": _lines(f"{{1}} - {_CLUE}\n"),
    "glossary.txt": _lines(f"{{1}}\n    {_CLUE}\n\n"),
    "lined-up.txt": _lines(f"{{1:14}}{_CLUE}\n"),
    "groups.txt": _grid(", ", 10, "Week 1: "),
    "one-line-commas.txt": _grid(", ", _LONG),
    "one-line-spaces.txt": _grid(" ", _LONG),
    "one-line-gaps.txt": _grid("    ", _LONG),
    "one-line-numbered.txt": _lines("{0}. {1} "),
    "clues.csv": _lines(f"{{0}},{{1}},{_CLUE}\n", "No,Word,Clue\n"),
    "pairs.csv": _grid(",", 2),
    "one-row.csv": _grid(",", _LONG),
    "wide.tsv": _grid("\t", 1000),
    "bullets.md": _lines(f"- **{{1}}**: {_CLUE}\n"),
    "table.md": _lines(f"| {{1}} | {_CLUE} |\n", "| Word | Clue |\n|---|---|\n"),
    "list.json": _json(list),
    "clues.json": _json(lambda words: dict.fromkeys(words, _CLUE)),
    "records.json": _json(lambda words: [{"word": word, "clue": _CLUE} for word in words]),
    "one-key-objects.json": _json(lambda words: [{word: _CLUE} for word in words]),
    "groups.json": _json(lambda words: {row[0]: row for row in _in_rows(words, 3)}),
    "clues.xlsx": _sheet(lambda words: [("Word", "Clue"), *((word, _CLUE) for word in words)]),
    "wide.xlsx": _sheet(lambda words: _in_rows(words, 1000)),
    "paragraphs.docx": _document(_PARAGRAPH),
    "table.docx": _document(_CELLS, "<tbl>{}</tbl>"),
}


def made_up_words(count: int) -> list[str]:
    syllables = ["".join(letters) for letters in product("bglmnprv", "aeiou")]
    halves = ["".join(pair) for pair in product(syllables, repeat=2)]
    numbers = Random(1).sample(range(len(halves) ** 2), count)
    return [halves[number // len(halves)] + halves[number % len(halves)] for number in numbers]


def _timed(path: Path) -> tuple[float, set[str]]:
    """The CPU time that reading takes, and the words that then count."""
    start = time.process_time()
    (words,) = read_word_lists([path])
    return time.process_time() - start, set(words.keys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(LAYOUTS)}")
    names, judge = parser.parse_args().names or LAYOUTS, Lexicon.load()
    words = made_up_words(_LONG)
    print(f"CPU seconds. The ratio's target is at most {_TARGET}.")
    print(f"{'':24}{_SHORT:>8,}{_LONG:>8,}   ratio  missed")
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            path, seconds, missed = Path(folder, name), [], set()
            for count, runs in ((_SHORT, 3), (_LONG, 1)):
                LAYOUTS[name](words[:count], path)
                times, counting = zip(*(_timed(path) for _ in range(runs)), strict=True)
                seconds.append(median(times))
                missed |= {word for word in set(words[:count]) - counting[0] if not judge.is_blocked(word)}
            print(f"{name:24}{seconds[0]:8.2f}{seconds[1]:8.2f}{seconds[1] / seconds[0]:8.1f}{len(missed):8}")


if __name__ == "__main__":
    main()
