"""Whole games of Word Chain at which the host has only the voices to go by.

The players' words are always understood, and sound like real speakers' words as the live listener cut them.
"""

import tempfile
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from random import Random

import numpy as np

from scripts.voices.tables import Voices
from voicegame import games
from voicegame.audio.device import RATE, Block, Samples
from voicegame.cli.models import load_sentence_model
from voicegame.games.chain.computer import playable
from voicegame.hearing.heard import Candidate, Expectation, Heard
from voicegame.hearing.listener import Listener
from voicegame.hearing.recogniser import Recogniser
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.voices.model import voice_model
from voicegame.hearing.voices.voice import UNKNOWN, Voice
from voicegame.host.log import Log, Record
from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.session import Session
from voicegame.host.spec import spec_named
from voicegame.host.stage import Input, Screens
from voicegame.host.typed_stages import ScriptedStage
from voicegame.lobby.evening import Evening
from voicegame.screen.terminal import Terminal
from voicegame.storage.settings import EVERYONE, Settings
from voicegame.workers import InlineExecutor

NAMES = ("Ann", "Bob", "Sam", "Lily")
_BLURTED = 0.1
_STEP = RATE // 4


class _Stage(ScriptedStage):
    """The host's lines take no time. It hears what is `said`, and `talk` through its `listener`."""

    scripted = False

    def __init__(self, screens: Screens) -> None:
        super().__init__(screens, lambda: False)
        self.said: deque[tuple[str, Voice]] = deque()
        self.listener: Listener | None = None
        self.talk: deque[Samples] = deque()

    def expect(self, expectation: Expectation | None) -> None:
        if self.listener:
            self.listener.expect(expectation)

    def step(self, until: float | None) -> list[Input]:
        start, self.now = self.now, self.now + _STEP / RATE
        if self.listener and self.talk:
            block = self.talk.popleft()
            return [*self.listener.feed(Block(round(start * RATE), block, block, block, np.zeros_like(block)))]
        if not self.said:
            return []
        text, voice = self.said.popleft()
        return [Heard(start, self.now, text, 0.99, (Candidate(text, 0.99),), voice=voice)]


@contextmanager
def _evening(seed: int, log: Log) -> Iterator[tuple[Party, _Stage, Iterator[None]]]:
    with tempfile.TemporaryDirectory() as folder:
        screens = Screens(Terminal(StringIO(), StringIO()))
        session = Session(stage := _Stage(screens), screens, log)
        party = Party(session, Path(folder), Settings(Path(folder), {EVERYONE: {"turn_seconds": "off"}}), seed=seed)
        party.open()
        steps = session.steps(Evening(party, games.GAMES).play((spec_named("chain", games.GAMES), Roster(list(NAMES)))))
        yield party, stage, steps
        steps.close()


class _Players:
    """They answer the host's questions truthfully, but never correct it."""

    def __init__(self, party: Party, stage: _Stage, words: Mapping[str, list[Voice]], chance: Random) -> None:
        self.counts = Counter[str]()
        self._lexicon, self._stage, self._words, self._chance = party.lexicon, stage, words, chance
        self._used = list(NAMES)
        self._turn: Record = {}
        self._speaker = self._kind = ""

    def follow(self, record: Record) -> None:
        match record["event"]:
            case "turn":
                self._turn = record
                self._answer(may_be_blurted=True)
            case "asked":
                self.counts[f"{self._kind} asked"] += 1
                self._stage.said.append(("no" if self._kind == "blurted" else self._speaker, UNKNOWN))
                if self._kind == "blurted":
                    self._answer(may_be_blurted=False)
            case "refused":
                self._answer(may_be_blurted=False)
            case "played":
                self.counts.update({"cards": 1, "wrong cards": record["player"] != self._speaker})
            case "won":
                self.counts["games"] += 1

    def _answer(self, *, may_be_blurted: bool) -> None:
        turn, chance = self._turn, self._chance
        options = [
            (name, entry.word)
            for name in ([turn["player"]] if turn["player"] else NAMES)
            for category in dict.fromkeys(turn["hands"][name])
            for entry in playable(self._lexicon, category, turn["letter"], self._used, chance)
        ]
        if not options:
            self._stage.said += [("pass", UNKNOWN)] * (1 if turn["player"] else len(NAMES))
            return
        (self._speaker, word), self._kind = chance.choice(options), "own" if turn["player"] else "shouted"
        if may_be_blurted and turn["player"] and chance.random() < _BLURTED:
            self._speaker, self._kind = chance.choice([name for name in NAMES if name != turn["player"]]), "blurted"
        self._used.append(word)
        self.counts[self._kind] += 1
        unsaid = self._words[self._speaker]
        self._stage.said.append((word, unsaid.pop() if unsaid else UNKNOWN))


def whole_games(groups: Sequence[Voices], count: int) -> Counter[str]:
    """What came of that many games, each at a new table of four from one of the groups."""
    counts, chance = Counter[str](), Random(0)
    for seed in range(count):
        group, log = list(groups[seed % len(groups)].values()), Log()
        words = {
            name: chance.sample(said, len(said)) for name, said in zip(NAMES, chance.sample(group, 4), strict=True)
        }
        with _evening(seed, log) as (party, stage, steps):
            players = _Players(party, stage, words, chance)
            log.readers.append(players.follow)
            for _ in steps:
                if players.counts["games"] or stage.now > 600:
                    break
        counts += players.counts
    return counts


def strangers_talk(voices: Voices, talk: Samples, recogniser: Recogniser) -> list[Record]:
    """What the host does about the talk, on the opening turn of four players of whom it knows three words each."""
    log, events = Log(), list[Record]()
    log.readers.append(events.append)
    with _evening(0, log) as (party, stage, steps):
        for name, words in zip(NAMES, voices.values(), strict=False):
            for word in words[:3]:
                party.voices.learn(name, word)
        loaded: Future[Recogniser] = Future()
        loaded.set_result(recogniser)
        stage.slaps, stage.listener = SlapEar(), Listener(loaded, InlineExecutor())
        stage.listener.voices, party.session.sentences = voice_model(), load_sentence_model()
        while not any(event["event"] == "turn" for event in events):
            next(steps)
        events.clear()
        stage.talk += list(talk[: len(talk) // _STEP * _STEP].reshape(-1, _STEP))
        while stage.talk:
            next(steps)
    return events
