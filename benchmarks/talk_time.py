"""How long the host keeps four players of Word Chain waiting, in its real voices at the default rate."""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from io import StringIO
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

from voicegame import games
from voicegame.audio.device import Block, Sound
from voicegame.cli import models
from voicegame.games.chain.hints import playable
from voicegame.hearing.heard import Candidate, Expectation, Heard
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.host.log import Log, Record
from voicegame.host.party import Party
from voicegame.host.session import Session
from voicegame.host.stage import Input, Line, Screens
from voicegame.lobby import wording as lobby
from voicegame.lobby.evening import Evening
from voicegame.screen.terminal import Terminal
from voicegame.storage.options import Values
from voicegame.storage.settings import EVERYONE, Settings
from voicegame.voice.cues import Cue
from voicegame.voice.engines import Engine, Patience, open_engine
from voicegame.voice.speaker import HostVoice
from voicegame.workers import InlineExecutor

NAMES = ("Ann", "Bob", "Carol", "David")
IN_THE_LOBBY = (*NAMES, "that's everyone")
# Each reply begins this long after the host has finished, lasts this long, and is recognised this long after its end.
THINKING, SPEAKING, RECOGNISING = 0.7, 0.7, 0.55
STEP = 0.02
PATIENCE = Patience(start=300, sentence=120)  # rendering is not what is timed, so a busy machine may take long


@dataclass
class Playing:
    start: float
    end: float

    def stop(self) -> None: ...


class Clock:
    """A sound device that only keeps time."""

    now = 0.0
    fault = None

    def play(self, sound: Sound, *, at: float | None = None) -> Playing:
        start = max(at or 0.0, self.now)
        return Playing(start, start + sound.seconds)

    def read(self) -> Block:
        raise AssertionError("these players are not listened to")

    def close(self) -> None: ...


class PatientTable:
    """A stage at which the players hear every line out, and are always understood."""

    scripted = ended = False
    trouble = None

    def __init__(self, engine: Engine) -> None:
        self.slaps = SlapEar()
        self.replies = list(IN_THE_LOBBY)
        self.thinking = THINKING
        self._clock = Clock()
        self._speaker = HostVoice(self._clock, engine, InlineExecutor())
        self._quiet_since = 0.0

    @property
    def now(self) -> float:
        return self._clock.now

    @property
    def busy_since(self) -> float | None:
        start = self._quiet_since + self.thinking
        return start if self.replies and start <= self.now else None

    def step(self, until: float | None) -> list[Input]:
        self._clock.now += STEP
        self._speaker.pump()
        if self._speaker.failure is not None:  # its lines would count as taking no time
            raise SystemExit(str(self._speaker.failure))
        if self._speaker.busy and self.busy_since is None:
            self._quiet_since = self.now
        start = self._quiet_since + self.thinking
        if not self.replies or self.now < start + SPEAKING + RECOGNISING:
            return []
        text, self._quiet_since = self.replies.pop(0), self.now
        return [Heard(start, start + SPEAKING, text, 0.99, (Candidate(text, 0.99),))]

    def say(self, parts: Sequence[str | Cue], at: float | None) -> Line:
        return self._speaker.say(parts, at=at)

    def hush(self) -> None:
        self._speaker.hush()

    def cue(self, cue: Cue) -> None: ...

    def prepare(self, texts: Sequence[str]) -> None: ...

    def expect(self, expectation: Expectation | None) -> None: ...

    def tune(self, values: Values) -> None: ...

    def voices(self) -> list[str]:
        return []


def play(
    engine: Engine,
    announcements: str,
    seed: int,
    game: str = "word chain",
    thinking: Callable[[], float] = lambda: THINKING,
) -> list[Record]:
    """The log of a first evening, from hello to the end of that game. `thinking` gives the seconds for each word."""
    events: list[Record] = []
    stage, log, random = PatientTable(engine), Log(), Random(seed)

    stage.replies.append(game)

    def answer(event: Record) -> None:
        events.append(event)
        if event["event"] == "life_lost":
            stage.replies = []
        if event["event"] != "turn":
            return
        stage.thinking = thinking()
        name = event["player"] or random.choice(NAMES)
        used = [*NAMES, *(each["word"] for each in events if each["event"] == "played")]
        categories = random.sample(event["hands"][name], len(event["hands"][name]))
        words = (entry.word for each in categories for entry in playable(lexicon, each, event["letter"], used, random))
        word = next(words, None)
        stage.replies = (
            [word or "pass"] if event["player"] or game == "together" else [f"{name}, {word}"] if word else []
        )

    log.readers.append(answer)
    with tempfile.TemporaryDirectory() as folder:
        session = Session(stage, Screens(Terminal(StringIO(), StringIO())), log)
        settings = Settings(Path(folder), {EVERYONE: {"announcements": announcements}})
        party = Party(session, Path(folder), settings, seed=seed)
        session.say(Cue.HELLO, lobby.WELCOME)
        party.open()
        lexicon = party.lexicon
        with closing(session.steps(Evening(party, games.GAMES).host())) as steps:
            for _ in steps:
                if events and any(event["event"] in ("won", "scored") for event in events[-4:]):
                    break
                if session.now > 3600:
                    raise SystemExit(f"The game is stuck after {events[-5:]}")
    return events


def waits(events: Sequence[Record]) -> list[float]:
    """The seconds from each accepted word to the end of the next prompt."""
    marks = [event for event in events if event["event"] in ("played", "turn")]
    return [b["t"] - a["t"] for a, b in pairwise(marks) if (a["event"], b["event"]) == ("played", "turn")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--voice", choices=("system", "piper"), default="system")
    parser.add_argument("--transcript", action="store_true", help="print what the host says in each first game")
    arguments = parser.parse_args()
    piper_voice = models.piper_voice(print) if arguments.voice == "piper" else None
    if arguments.voice == "piper" and piper_voice is None:
        parser.error("Piper is not installed; add the piper extra")
    with closing(open_engine(piper_voice=piper_voice, patience=PATIENCE)) as engine:
        for announcements in ("full", "brief"):
            logs = [play(engine, announcements, seed) for seed in range(arguments.games)]
            for event in logs[0] if arguments.transcript else ():
                print(f"{event['t']:6.1f}  {event.get('text', event['event'].upper())}")
            seconds = [wait for events in logs for wait in waits(events)]
            first_turn = mean(next(event["t"] for event in events if event["event"] == "turn") for events in logs)
            print(
                f"{announcements}: {mean(seconds):.2f} s from an accepted word to the end of the next prompt "
                f"({len(seconds)} words); {first_turn:.1f} s from hello to the end of the first prompt"
            )


if __name__ == "__main__":
    main()
