"""How much of people's own wording the host understands: each phrase is played at its moment, and judged by the log.

python -m benchmarks.talk FOLDER [--misses] [--only FILE ...] [--set a|b] [--ways typed spoken] [--sample N]

FOLDER holds wordings.tsv and crowd.tsv (moment, phrase, means), and remarks.txt.
Each set in talk_sets holds requests, which are judged by what is stored, answers that are taken back, answers inside a
sentence, and living-room talk. The sets are model-written and model-labelled.
"""

import argparse
import random
import resource
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, quantiles

from benchmarks.talk_moments import MOMENTS, SETTINGS
from benchmarks.talk_requests import Outcome, Stored, agree, differences, judge, store, stored
from benchmarks.talk_wordings import FILES, SET_FILES, SETS, Wording, read
from scripts.tuning.corpus import flite_voice
from tests.support.room import RoomTable
from tests.support.table import Table
from voicegame.audio.device import Samples, Sound
from voicegame.audio.dsp import gain
from voicegame.audio.room import Room
from voicegame.audio.simulated import SimulatedRoom
from voicegame.cli.models import SENTENCE_MODEL, ensure_model, load_recogniser
from voicegame.hearing.heard import Heard
from voicegame.talk import commands
from voicegame.talk.meaning import SentenceModel
from voicegame.talk.text import plain
from voicegame.voice.engines import open_engine
from voicegame.words.plurals import singulars

_FILES = (*FILES, *SET_FILES)
_MOVES = ("played", "drew", "undone", "took", "seated")
_REPLIES = ("command", "refused", "asked")
_SECONDS_FOR_A_VERDICT = 3.0
_NOISE_OVER_THE_SIMULATED_ROOMS_DB = 15  # which brings it to 20 dB below the players

Voices = Sequence[Callable[[str], Sound]]


@dataclass(frozen=True)
class Trial:
    """`events` is what the log got after the wording was said, and `seats` the table by then."""

    wording: Wording
    events: list[dict]
    seats: list[str]
    transcripts: list[str]
    is_spoken: bool
    model_seconds: float

    def logged(self, *kinds: str) -> list[dict]:
        return [event for event in self.events if event["event"] in kinds]

    @property
    def is_right(self) -> bool:
        return any(map(self._shows, self.wording.means.split("|")))

    @property
    def is_wrong_move(self) -> bool:
        return bool(self.logged(*_MOVES)) and not self.is_right

    @property
    def is_questioned(self) -> bool:
        return bool(self.logged("asked")) or any("?" in event["text"] for event in self.logged("said"))

    def _shows(self, meaning: str) -> bool:
        kind, _, value = meaning.partition(":")
        match kind:
            case "word":
                taken = self.logged("played", "asked") if self.is_spoken else self.logged("played")
                return any(_forms(event["word"] or "") & _forms(value) for event in taken)
            case "seats":
                return list(map(plain, self.seats)) == [plain(name) for name in value.split(",") if name]
            case "nothing":
                return not self.logged(*_MOVES, *_REPLIES)
        return any(event["name"] == kind for event in self.logged("command"))


@dataclass(frozen=True)
class RequestTrial(Trial):
    before: Stored
    after: Stored

    @property
    def outcome(self) -> Outcome:
        return judge(self.wording.means, self.before, self.after)

    @property
    def is_right(self) -> bool:
        return self.outcome is Outcome.EXACT

    @property
    def is_wrong_move(self) -> bool:
        return self.outcome in (Outcome.PART, Outcome.OTHER)


def _forms(word: str) -> set[str]:
    letters = plain(word).replace(" ", "")
    return {letters, *singulars(letters)}


class _NoisyRoom(Room):
    def noise(self, length: int, rms: float) -> Samples:
        return super().noise(length, rms * gain(_NOISE_OVER_THE_SIMULATED_ROOMS_DB))


class SpokenTable(RoomTable):
    """In the Table room. A moment is reached by typing, and only the wording itself is spoken."""

    def make_stage(self):
        self.room, self.transcripts = SimulatedRoom(room=_NoisyRoom()), []
        stage = super().make_stage()
        step = stage.step

        def noting_speech(until):
            inputs = step(until)
            spoken = [each for each in inputs if isinstance(each, Heard) and not each.typed]
            self.transcripts += [f"{each.text} ({each.confidence:.2f})" for each in spoken]
            return inputs

        stage.step = noting_speech
        return stage

    def speak(self, sound: Sound) -> None:
        self.wait(0.5)
        self.room.perform(sound, seat=1)
        self.wait(len(sound.samples) / sound.rate + _SECONDS_FOR_A_VERDICT)


class TimedModel(SentenceModel):
    """Adds up the processor time that it takes."""

    seconds = 0.0

    def _probabilities(self, head, embed, words):
        began = time.thread_time()
        probabilities = super()._probabilities(head, embed, words)
        self.seconds += time.thread_time() - began
        return probabilities


def _say(table: Table, phrase: str, voices: Voices) -> None:
    if voices:
        table.speak(random.Random(phrase).choice(voices)(phrase))
    else:
        table.say(phrase)


def play(wording: Wording, new_table: Callable[..., Table], model: TimedModel, voices: Voices) -> Trial:
    """Says the wording at a fresh table, in one of the voices. With no voices it is typed."""
    with tempfile.TemporaryDirectory() as folder, closing(new_table(Path(folder), **SETTINGS)) as table:
        MOMENTS[wording.moment](table)
        before, model.seconds = len(table.events), 0.0
        _say(table, wording.phrase, voices)
        seats = [[], *table.logged("seated", "players")][-1]
        return Trial(
            wording, table.events[before:], seats, table.transcripts if voices else [], bool(voices), model.seconds
        )


def request(wording: Wording, new_table: Callable[..., Table], model: TimedModel, voices: Voices) -> RequestTrial:
    """Like `play`, but with the default settings, and the table types yes to the host's questions."""
    with tempfile.TemporaryDirectory() as folder, closing(new_table(Path(folder))) as table:
        store(table, wording.given)
        MOMENTS[wording.moment](table)
        before, events_before, lines_before, model.seconds = stored(table), len(table.events), len(table.lines), 0.0
        _say(table, wording.phrase, voices)
        agree(table, lines_before)
        events, transcripts = table.events[events_before:], table.transcripts if voices else []
        return RequestTrial(wording, events, [], transcripts, bool(voices), model.seconds, before, stored(table))


def figures(name: str, trials: list[Trial]) -> Iterator[tuple[str, list[bool]]]:
    if name == "requests":
        yield Outcome.EXACT.value, [trial.is_right for trial in trials]
        yield "changes something else", [trial.is_wrong_move for trial in trials]
        yield f"... of which {Outcome.PART.value}", [trial.outcome is Outcome.PART for trial in trials]
        yield Outcome.NOTHING.value, [trial.outcome is Outcome.NOTHING for trial in trials]
    elif name in ("legal_remarks", "living_room", "taken_back"):
        yield "a card played", [bool(trial.logged("played")) for trial in trials]
        yield "a question asked", [trial.is_questioned for trial in trials]
        yield "any move or reply", [not trial.is_right for trial in trials]
    elif name == "answers":
        yield "played", [trial.is_right for trial in trials]
        yield "only asked about", [trial.is_questioned and not trial.logged(*_MOVES) for trial in trials]
        yield "a wrong move", [trial.is_wrong_move for trial in trials]
    elif name == "remarks":
        yield "accepted", [bool(trial.logged(*_MOVES)) for trial in trials]
        yield "answered", [bool(trial.logged(*_REPLIES)) for trial in trials]
        yield "cued as missed", [bool(trial.logged("missed")) for trial in trials]
    else:
        yield "does what a human host would", [trial.is_right for trial in trials]
        yield "answers inside a sentence", [trial.is_right for trial in trials if trial.wording.is_wrapped_answer]
        yield "commands", [trial.is_right for trial in trials if trial.wording.is_command]
        yield "a wrong move or a wrong seat", [trial.is_wrong_move for trial in trials]


def describe(trial: Trial) -> str:
    got = [
        f"{event['event']} {event.get('name') or event.get('word') or event.get('players') or ''}".strip()
        for event in trial.logged(*_MOVES, *_REPLIES, "missed")
    ]
    if isinstance(trial, RequestTrial):
        changed = differences(trial.before, trial.after)
        got += [f"{who}.{setting}={value}" for (who, setting), value in changed.items()]
        got += [f'"{event["text"]}"' for event in trial.logged("said")]
    wording, harm = trial.wording, "WRONG MOVE: " if trial.is_wrong_move else ""
    heard = f"\theard: {' / '.join(trial.transcripts)}" if trial.is_spoken else ""
    return f"{wording.moment}\t{wording.phrase}\t{wording.means}\t{harm}{', '.join(got) or 'nothing'}{heard}"


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # as Linux counts it


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each miss")
    parser.add_argument("--only", nargs="+", choices=_FILES, default=_FILES, help="play only these files")
    parser.add_argument("--set", choices=("a", "b"), default="a", help=f"the set for {', '.join(SET_FILES)}")
    parser.add_argument("--ways", nargs="+", choices=("typed", "spoken"), default=("typed", "spoken"))
    parser.add_argument("--sample", type=int, metavar="N", help="play only N rows of each file, drawn with --seed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--piper", type=Path, nargs="*", default=[], help="voices to speak with beside Flite's")
    parser.add_argument(
        "--model", choices=("auto", "large", "small", "base"), default="auto", help="which Whisper hears"
    )
    parser.add_argument("--templates", action="store_true", help="play without the sentence model")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    folder, without_model = ensure_model(SENTENCE_MODEL, print), peak_megabytes()
    model = TimedModel(folder)
    model.guess("a sentence that is as long as any that the model is asked to read " * 2, [commands.REPEAT])
    print(f"Added memory, with the model's libraries: {peak_megabytes() - without_model:.0f} MB")
    sentences = None if arguments.templates else model
    for way in arguments.ways:
        with ExitStack() as stack:
            new_table, voices, milliseconds = partial(Table, sentences=sentences), [], []
            if way == "spoken":
                host = stack.enter_context(closing(open_engine()))
                recogniser = load_recogniser("whisper", arguments.model)
                new_table = partial(SpokenTable, engine=host, recogniser=recogniser, sentences=sentences)
                pipers = [stack.enter_context(closing(open_engine(piper_voice=path))) for path in arguments.piper]
                voices = [partial(piper.render, rate=1.0) for piper in pipers]
                voices += [lambda text: flite_voice(text, random.Random(text))]
            for name in arguments.only:
                wordings, trials = read(SETS / arguments.set if name in SET_FILES else arguments.folder, name), []
                attempt = request if name == "requests" else play
                count = min(arguments.sample or len(wordings), len(wordings))
                for row in sorted(random.Random(arguments.seed).sample(range(len(wordings)), count)):
                    trials.append(trial := attempt(wordings[row], new_table, model, voices))
                    if arguments.misses and not trial.is_right:
                        print(describe(trial), flush=True)
                for title, results in figures(name, trials):
                    if results:
                        share = f"{mean(results):.1%} ({sum(results)} of {len(results)})"
                        print(f"{way.title()} {name}, {title}: {share}", flush=True)
                milliseconds += [1000 * trial.model_seconds for trial in trials]
        slow = quantiles(milliseconds, n=100)[-1]
        print(f"{way.title()}, added time a phrase: mean {mean(milliseconds):.1f} ms, 99th percentile {slow:.1f} ms")


if __name__ == "__main__":
    main()
