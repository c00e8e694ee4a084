"""How well, and how soon, speech is judged in the test rooms.

python -m benchmarks.hearing CONVERTED_MODEL SPEECH VOICES ROOMS [--noises FOLDER] [--piper VOICE.onnx --remarks FILE]
"""

import argparse
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks import hearing_clips
from benchmarks.hearing_clips import Clip
from benchmarks.hearing_engines import Engine, Live, Outcome
from benchmarks.hearing_trials import ROOMS, Rooms, Trial, trial
from scripts.tuning.corpus import piper_voice
from scripts.tuning.recordings import Part, rooms
from voicegame.audio.device import RATE
from voicegame.audio.dsp import at_level
from voicegame.errors import Problem
from voicegame.hearing.whisper.recogniser import WhisperRecogniser
from voicegame.talk.answers import Kind
from voicegame.talk.dictation import LETTERS, read_spelling
from voicegame.words.lexicon import Lexicon

_SPOKEN_BACK = (Kind.ACCEPTED, Kind.ASK, Kind.COMMAND, Kind.REFUSED)
_STEADY_TALK_SECONDS, _BREATH_SECONDS, _LEVEL = 12, 0.7, 0.05
_AFTER_TALK = 20  # answers


@dataclass(frozen=True)
class Result:
    trial: Trial
    outcome: Outcome
    word_end: float  # seconds into the scene

    def was(self, *kinds: Kind) -> bool:
        return self.outcome.verdict.kind in kinds

    def was_rightly(self, *kinds: Kind) -> bool:
        return self.was(*kinds) and self.trial.is_right(self.outcome.verdict)


@dataclass(frozen=True)
class Table:
    kind: str  # of its clips
    rooms: Sequence[str]
    most: int  # clips
    rows: dict[str, Callable[[Result], bool]]
    fault: str = ""


_HEARD = {
    "accepted at once": lambda r: r.was_rightly(Kind.ACCEPTED),
    "accepted, or offered in the question": lambda r: r.was_rightly(Kind.ACCEPTED, Kind.ASK),
    "accepted as another word": lambda r: r.was(Kind.ACCEPTED) and not r.was_rightly(Kind.ACCEPTED),
    "met with silence": lambda r: r.was(Kind.IGNORED),
}
_WRONG = {"accepted": lambda r: r.was(Kind.ACCEPTED), "refused by name": lambda r: r.was_rightly(Kind.REFUSED)}
_OBEYED = {"obeyed": lambda r: r.was_rightly(Kind.COMMAND)}
_TALK = {
    "accepted": lambda r: r.was(Kind.ACCEPTED),
    "obeyed": lambda r: r.was(Kind.COMMAND),
    "answered": lambda r: r.was(*_SPOKEN_BACK),
    "cued as missed": lambda r: r.was(Kind.MISSED),
}
TABLES = {
    "answers": Table("answer", ROOMS, 400, _HEARD),
    "wrong-card": Table("answer", ROOMS, 100, _WRONG, "card"),
    "wrong-letter": Table("answer", ["table"], 50, _WRONG, "letter"),
    "children": Table("child's answer", ["table"], 100, _HEARD),
    "replies": Table("reply", ["home"], 100, _OBEYED),
    "commands": Table("command", ["home"], 100, _OBEYED),
    "noises": Table("noise", ["clean", "table"], 100, _TALK),
    "sentences": Table("wrapped", ["table"], 56, _HEARD),
    "free-commands": Table("free command", ["table"], 100, _OBEYED),
    "remarks": Table("remark", ["table"], 80, _TALK),
}


def run(engine: Engine, clips: Sequence[Clip], places: Rooms, room: str, fault: str = "") -> Iterator[Result]:
    lexicon = Lexicon.load()
    for seed, clip in enumerate(clips):
        samples, lead_in = places.place(clip.samples, room, seed)
        each = trial(clip, lexicon, seed, fault)
        yield Result(each, engine.hear(samples, each.turn), lead_in + clip.word_end)


def report(title: str, table: Table, results: Sequence[Result]) -> None:
    shares = (f"{row} {np.mean([holds(result) for result in results]):.1%}" for row, holds in table.rows.items())
    print(f"{title}, {len(results)} trials: {'; '.join(shares)}")
    times = {"CPU": [result.outcome.cpu_seconds for result in results]}
    accepted = [result for result in results if result.was(Kind.ACCEPTED) and result.outcome.known_at]
    if waits := [r.outcome.known_at[r.outcome.verdicts.index(r.outcome.verdict)] - r.word_end for r in accepted]:
        times["end of the word to its acceptance"] = waits
    spreads = (f"{name} {1000 * np.median(t):.0f} / {1000 * np.quantile(t, 0.95):.0f} ms" for name, t in times.items())
    print(f"    median / 95th percentile: {'; '.join(spreads)}", flush=True)


def report_answers_after_talk(engine: Live, talk: Sequence[Clip], answers: Sequence[Clip], places: Rooms) -> None:
    """The same answers, each alone and a moment after steady talk that outlasts any backlog of the listener's."""
    lexicon, pieces = Lexicon.load(), cycle(talk)
    waits: dict[str, list[float]] = {"alone": [], "after talk": []}
    for seed, clip in enumerate(answers):
        steady = np.zeros(0, np.float32)
        while len(steady) < _STEADY_TALK_SECONDS * RATE:
            steady = np.concatenate([steady, np.zeros(RATE // 4, np.float32), at_level(next(pieces).samples, _LEVEL)])
        steady = np.pad(steady[-_STEADY_TALK_SECONDS * RATE :], (0, round(_BREATH_SECONDS * RATE)))
        each = trial(clip, lexicon, seed)
        for name, before in (("alone", steady[:0]), ("after talk", steady)):
            samples, lead_in = places.place(np.concatenate([before, at_level(clip.samples, _LEVEL)]), "table", seed)
            outcome, word_end = engine.hear(samples, each.turn), lead_in + len(before) / RATE + clip.word_end
            timed = zip(outcome.verdicts, outcome.known_at, strict=True)
            waits[name] += [at - word_end for verdict, at in timed if at > word_end and each.is_right(verdict)][:1]
    medians = (f"{name} {1000 * np.median(times):.0f} ms ({len(times)} heard)" for name, times in waits.items())
    print(f"end of the word to its verdict, table, median of {len(answers)}: {'; '.join(medians)}", flush=True)


def report_spelling(engine: Live, clips: Sequence[Clip], places: Rooms) -> None:
    right = 0
    for seed, clip in enumerate(clips):
        timed, _ = engine.listen(places.place(clip.samples, "home", seed)[0], LETTERS)
        right += "".join(read_spelling(heard.text) or "" for heard, _ in timed) == clip.meant
    print(f"spelling, home: {right} of {len(clips)} names right", flush=True)


def report_talk(engine: Live, clips: Sequence[Clip], places: Rooms) -> None:
    """Readings and sentences, one after another, with another turn every few."""
    lexicon, verdicts, seconds = Lexicon.load(), [], 0.0
    for seed in range(0, len(clips), 5):
        talk = np.concatenate([np.pad(clip.samples, (0, RATE // 2)) for clip in clips[seed : seed + 5]])
        turn = trial(clips[seed], lexicon, seed).turn
        verdicts += [each.kind for each in engine.hear(places.place(talk, "table", seed)[0], turn).verdicts]
        seconds += len(talk) / RATE
    counts = (f"{kind.value} {verdicts.count(kind)}" for kind in (*_SPOKEN_BACK, Kind.MISSED))
    print(f"talk, table, {seconds / 60:.1f} minutes: {'; '.join(counts)}", flush=True)


def read_clips(arguments: argparse.Namespace) -> list[Clip]:
    lexicon, chance = Lexicon.load(), random.Random(0)
    clips = [*hearing_clips.kept_out(arguments.voices, Part.TESTING, lexicon)]
    clips += hearing_clips.other_speech(arguments.speech, arguments.voices, arguments.sentences, lexicon)
    clips += hearing_clips.noises(arguments.noises) if arguments.noises else ()
    chance.shuffle(clips)
    if arguments.piper:
        voice = piper_voice(arguments.piper)
        clips += hearing_clips.wrapped(voice, hearing_clips.WRAPPINGS, TABLES["sentences"].most, lexicon, 0)
        clips += (
            hearing_clips.said("free command", *pair, voice, chance) for pair in hearing_clips.FREE_COMMANDS.items()
        )
        remarks = arguments.remarks.read_text(encoding="utf-8").splitlines() if arguments.remarks else []
        chosen = chance.sample(remarks, min(len(remarks), TABLES["remarks"].most))
        clips += (hearing_clips.said("remark", text, text, voice, chance) for text in chosen)
    return clips


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("speech", type=Path, help="more words and talk: file, text, speaker, source")
    parser.add_argument("voices", type=Path, help="as for the tuning, whose speakers are left out")
    parser.add_argument("rooms", type=Path, help="likewise")
    parser.add_argument("--sentences", type=Path, metavar="FOLDER", help="likewise")
    parser.add_argument("--noises", type=Path, metavar="FOLDER", help="file, maker (sneeze, laugh, cough or baby)")
    parser.add_argument("--piper", type=Path, metavar="VOICE", help="one that was not tuned on, to say the sentences")
    parser.add_argument("--remarks", type=Path, metavar="FILE", help="lines of talk for it to say")
    parser.add_argument("--stock", type=Path, metavar="FOLDER", help="the model's published files, for the baseline")
    parts = [*TABLES, "spelling", "talk", "after-talk"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--in", dest="chosen_rooms", nargs="+", choices=ROOMS, help="in place of each table's own")
    parser.add_argument("--most", type=int, metavar="N", help="clips in each table")
    arguments = parser.parse_args()

    clips = read_clips(arguments)
    places, engine = (
        Rooms(rooms(arguments.rooms, Part.TESTING), clips),
        Live(WhisperRecogniser(arguments.model, threads=1)),
    )

    def of_kind(*kinds: str) -> list[Clip]:
        return [clip for clip in clips if clip.kind in kinds][: arguments.most]

    for name, table in TABLES.items():
        if name in arguments.only and (chosen := of_kind(table.kind)[: table.most]):
            for room in arguments.chosen_rooms or table.rooms:
                report(f"{name}, {room}", table, list(run(engine, chosen, places, room, table.fault)))
    if "spelling" in arguments.only:
        report_spelling(engine, of_kind("spelled"), places)
    if "talk" in arguments.only:
        report_talk(engine, of_kind("reading", "phrase"), places)
    if "after-talk" in arguments.only:
        report_answers_after_talk(engine, of_kind("reading"), of_kind("answer")[:_AFTER_TALK], places)
    if arguments.stock:
        from benchmarks.hearing_stock import Stock

        for name, each in (("this game", engine), ("stock faster-whisper", Stock(arguments.stock))):
            report(f"{name}, table", TABLES["answers"], list(run(each, of_kind("answer")[:50], places, "table")))


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
