"""How well, and how soon, spoken answers are judged in the test room.

python -m benchmarks.hearing FOLDER [--stock WHISPER_BASE_FILES]
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.hearing_engines import Engine, Live, Outcome
from benchmarks.hearing_trials import ROOMS, Clip, Trial, in_room, read_clips, trials
from voicegame.cli.models import ENGINE_MODELS, installed, load_recogniser
from voicegame.errors import Problem
from voicegame.games.chain.answers import Kind, read_answer
from voicegame.words.lexicon import CATEGORIES, Lexicon

_TALK = ("word", "piece", "sentence")


@dataclass(frozen=True)
class Result:
    clip: Clip
    room: str
    trial: Trial
    outcome: Outcome
    word_end: float  # seconds into the scene

    def was(self, *kinds: Kind) -> bool:
        return self.outcome.verdict.kind in kinds

    @property
    def is_right(self) -> bool:
        """The verdict names what was said: that word, its plural, its legal homophone or that command."""
        turn, verdict = self.trial.turn, self.outcome.verdict
        meant = read_answer(self.clip.text, turn)
        if meant.command or verdict.command:
            return meant.command == verdict.command
        return bool(verdict.word) and turn.lexicon.same_word(verdict.word or "", meant.word or self.clip.text)

    @property
    def is_listed(self) -> bool:
        return self.trial.turn.lexicon.judge(self.clip.text, cards=CATEGORIES).ok


_ROWS: dict[str, tuple[Sequence[str], Callable[[Result], bool | None]]] = {
    "Right word accepted at once": (["legal"], lambda r: r.was(Kind.ACCEPTED) and r.is_right),
    "Accepted, or offered in the question": (["legal"], lambda r: r.was(Kind.ACCEPTED, Kind.ASK) and r.is_right),
    "Listed words: accepted at once": (
        ["legal"],
        lambda r: r.was(Kind.ACCEPTED) and r.is_right if r.is_listed else None,
    ),
    "Listed words: accepted or offered": (
        ["legal"],
        lambda r: r.was(Kind.ACCEPTED, Kind.ASK) and r.is_right if r.is_listed else None,
    ),
    "Accepted as another word": (["legal"], lambda r: r.was(Kind.ACCEPTED) and not r.is_right),
    "Listed words: refused, or taken for a command": (
        ["legal"],
        lambda r: r.was(Kind.REFUSED, Kind.COMMAND) if r.is_listed else None,
    ),
    "Accepted although the letter is wrong": (["wrong letter"], lambda r: r.was(Kind.ACCEPTED)),
    "Accepted although the category is wrong": (["wrong card"], lambda r: r.was(Kind.ACCEPTED)),
    "Wrong answers refused by name": (["wrong letter", "wrong card"], lambda r: r.was(Kind.REFUSED) and r.is_right),
    "Other talk accepted or obeyed": (_TALK, lambda r: r.was(Kind.ACCEPTED, Kind.COMMAND) and not r.is_right),
    "Whole sentences answered at all": (["sentence"], lambda r: not r.was(Kind.IGNORED)),
    "Commands obeyed": (["command"], lambda r: r.was(Kind.COMMAND) and r.is_right),
}


def run(engine: Engine, chosen: Sequence[Clip], clips: Sequence[Clip], rooms: Sequence[str]) -> Iterator[Result]:
    lexicon = Lexicon.load()
    for clip in chosen:
        turns = list(trials(clip, lexicon))
        for room in rooms:
            samples, lead_in = in_room(clip, room, clips)
            # Wrong answers are tried with adults only, for whom the targets are set.
            for trial in (trial for trial in turns if clip.group == "adults" or trial.kind == "legal"):
                yield Result(clip, room, trial, engine.hear(samples, trial.turn), lead_in + clip.word_end)


def report(name: str, results: Sequence[Result], rooms: Sequence[str]) -> None:
    for group in ("adults", "learners", "children"):
        by_room = [[r for r in results if r.room == room and r.clip.group == group] for room in rooms]
        if not any(by_room):
            continue
        print(f"\n| {name}, {group} | {' | '.join(room.title() for room in rooms)} | Trials |")
        print("|---" * (len(rooms) + 2) + "|")
        for title, (kinds, test) in _ROWS.items():
            cells = [[hit for r in rs if r.trial.kind in kinds and (hit := test(r)) is not None] for rs in by_room]
            if cells[0]:
                print(f"| {title} | {' | '.join(f'{np.mean(cell):.1%}' for cell in cells)} | {len(cells[0])} |")
        times = [[r.outcome.cpu_seconds for r in rs if r.trial.kind == "legal"] for rs in by_room]
        waits = [
            [
                r.outcome.known_at - r.word_end
                for r in rs
                if r.trial.kind == "legal" and r.was(Kind.ACCEPTED, Kind.REFUSED) and r.outcome.known_at is not None
            ]
            for rs in by_room
        ]
        for title, cells_ms in (("Recognition time", times), ("End of word to verdict", waits)):
            if all(cells_ms):
                spreads = (" / ".join(f"{1000 * q:.0f}" for q in np.percentile(cell, (50, 95))) for cell in cells_ms)
                print(f"| {title}, median / 95th percentile, ms | {' | '.join(spreads)} | |")
    sys.stdout.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=ROOMS)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth recording")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="starting with this one")
    parser.add_argument("--seed", type=int, default=0, help="other seats, noise and hands")
    parser.add_argument("--talkers", type=Path, metavar="FOLDER", help="take the party's talk from another folder")
    parser.add_argument("--second-opinion", action="store_true", help="give Whisper small the second look")
    parser.add_argument("--stock", type=Path, metavar="FOLDER", help="openai/whisper-base's files, for the baseline")
    parser.add_argument("--stock-every", type=int, default=1, metavar="N", help="thin its recordings further")
    arguments = parser.parse_args()

    clips = read_clips(arguments.folder, Lexicon.load(), arguments.seed)
    talkers = read_clips(arguments.talkers, Lexicon.load(), 0) if arguments.talkers else clips
    chosen = [clip for clip in clips if (clip.number - arguments.first) % arguments.every == 0]
    engines: list[tuple[str, Engine, Sequence[Clip]]] = [
        ("Whisper", Live(load_recogniser("whisper", "small" if arguments.second_opinion else "base")), chosen)
    ]
    if installed(ENGINE_MODELS["vosk"]):
        engines.append(("Vosk", Live(load_recogniser("vosk")), chosen))
    else:
        print("Vosk is left out: no English model is installed.")
    if arguments.stock:
        from benchmarks.hearing_stock import Stock

        answers = [clip for clip in chosen if clip.kind == "answer" and clip.group == "adults"]
        engines.append(("Stock faster-whisper", Stock(arguments.stock), answers[:: arguments.stock_every]))
    for name, engine, its_clips in engines:
        report(name, list(run(engine, its_clips, talkers, arguments.rooms)), arguments.rooms)


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
