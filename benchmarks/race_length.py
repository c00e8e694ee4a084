"""How long Wild Race lasts for two equal players who take the offer of a last minute, in the host's real voice."""

import argparse
import tempfile
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from io import StringIO
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from benchmarks.talk_time import PATIENCE, RECOGNISING, SPEAKING, THINKING, PatientTable
from voicegame import games
from voicegame.cli import models
from voicegame.games.race import wording as lines
from voicegame.hearing.heard import Candidate, Heard
from voicegame.host.log import Log, Record
from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.session import Session
from voicegame.host.spec import spec_named
from voicegame.host.stage import Input, Key, Line, Screens
from voicegame.lobby.series import Series
from voicegame.screen.terminal import Terminal
from voicegame.storage.saves import Save
from voicegame.storage.settings import Settings
from voicegame.voice.cues import Cue
from voicegame.voice.engines import Engine, open_engine

KEYS = {"Ann": "a", "Bob": "l"}
REACTION = (0.45, 0.12)
FALLS_FOR_A_DECOY = 0.15  # each player's chance
LONGEST_STEP = 0.5


class RacingTable(PatientTable):
    """Players who slap with keys. Time leaps from one happening to the next."""

    def __init__(self, engine: Engine, random: Random) -> None:
        super().__init__(engine)
        self._random = random
        self._coming: list[tuple[float, Input]] = []
        self._lines: list[Line] = []
        self.offers = 0

    def say(self, parts: Sequence[str | Cue], at: float | None) -> Line:
        self._lines = [*self._lines[-4:], super().say(parts, at)]
        return self._lines[-1]

    def step(self, until: float | None) -> list[Input]:
        moments = [until, *(at for at, _ in self._coming), *(at for it in self._lines for at in (it.start, it.end))]
        self._clock.now = min([self.now + LONGEST_STEP, *(at for at in moments if at is not None and at > self.now)])
        self._speaker.pump()
        if self._speaker.failure is not None:  # its lines would count as taking no time
            raise SystemExit(str(self._speaker.failure))
        due = [item for at, item in self._coming if at <= self.now]
        self._coming = [(at, item) for at, item in self._coming if at > self.now]
        return due

    def follow(self, event: Record) -> None:
        for name, key in KEYS.items():
            is_tempted = event.get("decoy") and self._random.random() < FALLS_FOR_A_DECOY
            if event.get("wild") or is_tempted or (event["event"], event.get("player")) == ("slap_off", name):
                at = event["t"] + max(0.15, self._random.gauss(*REACTION))
                self._coming = sorted([*self._coming, (at, Key(key, at))], key=lambda coming: coming[0])
        if event.get("text") == lines.OFFER_LAST_MINUTE:
            self.offers += 1
            start = (self._lines[-1].end or self.now) + THINKING
            yes = Heard(start, start + SPEAKING, "yes", 0.99, (Candidate("yes", 0.99),))
            self._coming.append((yes.end + RECOGNISING, yes))


def minutes_of_games(engine: Engine, count: int, seed: int) -> tuple[list[float], int]:
    """Each game's length, from the deal to the winner's name, and how many last minutes were offered."""
    stage, log, minutes = RacingTable(engine, Random(seed)), Log(), list[float]()
    log.readers.append(stage.follow)
    session = Session(stage, Screens(Terminal(StringIO(), StringIO())), log)

    async def play(series: Series) -> None:
        for _ in range(count):
            began = session.now
            await series.deal(spec_named("race", games.GAMES), teaching=False)
            await series.latest.play()
            await session.finish_speaking()
            minutes.append((session.now - began) / 60)

    with tempfile.TemporaryDirectory() as folder, patch.object(Save, "write"):  # saving would be most of the work
        settings = Settings(Path(folder), {name.casefold(): {"keys": key} for name, key in KEYS.items()})
        party = Party(session, Path(folder), settings, seed=seed)
        party.open()
        party.table = Roster(list(KEYS))
        for _ in session.steps(play(Series(party, games.GAMES))):
            if session.now > 60 * (sum(minutes) + 60):
                raise SystemExit(f"The game is stuck after: {session.last_said}")
    return minutes, stage.offers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--voice", choices=("system", "piper"), default="piper")
    arguments = parser.parse_args()
    piper_voice = models.piper_voice(print) if arguments.voice == "piper" else None
    if arguments.voice == "piper" and piper_voice is None:
        parser.error("Piper is not installed; add the piper extra")
    with (
        closing(open_engine(piper_voice=piper_voice, patience=PATIENCE)) as engine,
        patch.object(engine, "render", cache(engine.render)),
    ):
        minutes, offers = minutes_of_games(engine, arguments.games, arguments.seed)
    print(
        f"{len(minutes)} games: median {median(minutes):.1f} minutes, longest {max(minutes):.1f}; "
        f"a last minute in {offers}"
    )


if __name__ == "__main__":
    main()
