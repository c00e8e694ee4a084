"""Synthetic players. They follow the log, as a script would, and answer with nothing but sound."""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from voicegame.audio.device import Sound
from voicegame.audio.percussion import KINDS, percussion
from voicegame.games.chain.hints import playable
from voicegame.host.log import Record
from voicegame.voice.engines import Engine
from voicegame.voice.players import synthetic_voice
from voicegame.words.lexicon import Lexicon

Perform = Callable[[Sound, int, float], object]  # a sound, a seat, and when

_THINKING_SECONDS = 0.7
_PATIENCE_SECONDS = 3.0
_KINDS = tuple(dict.fromkeys(("clap", "knock", "glass", "snap", *KINDS)))  # in the order that the host suggests
_REACTION = (0.45, 0.12)


class Actors:
    def __init__(self, names: Sequence[str], engine: Engine, perform: Perform, seed: int = 0) -> None:
        self.names = list(names)
        self.narrate: Callable[[str, str], None] = lambda name, action: None
        self.blanks = 0.0  # the share of turns in which a player thinks of nothing
        self._voices = [synthetic_voice(engine, seat) for seat in range(len(names))]
        self._perform = perform
        self._random, self._noise = Random(seed), np.random.default_rng(seed)
        self._lexicon = Lexicon.load()
        self._to_say: deque[tuple[str, str]] = deque()
        self._turn: Record | None = None
        self._tried: list[str] = []
        self._speaker = self.names[0]
        self._idle_since = 0.0

    def say(self, name: str, text: str) -> None:
        """As soon as the host has finished."""
        self._to_say.append((name, text))

    def slap(self, name: str, at: float) -> None:
        seat = self.names.index(name)
        kind = _KINDS[seat % len(_KINDS)]
        self._perform(percussion(kind, self._noise), seat, at)
        self.narrate(name, f"*{kind}*")

    def follow(self, record: Record) -> None:
        now, player = record["t"], record.get("player")
        match record["event"]:
            case "turn" if player is None or player in self.names:
                self._turn = record
                self._answer()
            case "played" | "drew" | "won" | "life_lost" | "scored":
                self._turn = None
                self._to_say.clear()
                self._tried += [record["word"]] if "word" in record else []
            case "asked" if self._turn is not None:
                is_right = self._lexicon.same_word(record["word"], self._tried[-1])
                self.say(self._speaker, self._speaker if record["reason"] == "who" else "yes" if is_right else "no")
            case "enrol" | "slap_off":
                self.slap(record["player"], now + self._reaction())
            case "flipped" | "practice" if record.get("wild", True):
                for at, name in sorted((now + self._reaction(), name) for name in self.names):
                    self.slap(name, at)

    def act(self, now: float, host_is_quiet: bool) -> None:
        if not host_is_quiet:
            self._idle_since = max(self._idle_since, now)
        elif self._to_say and now >= self._idle_since + _THINKING_SECONDS:
            name, text = self._to_say.popleft()
            seat = self.names.index(name)
            sound = self._voices[seat](text)
            self._perform(sound, seat, now)
            self.narrate(name, f'"{text}"')
            self._idle_since = now + sound.seconds + _THINKING_SECONDS
        elif not self._to_say and now >= self._idle_since + _PATIENCE_SECONDS:
            self._answer()

    def _reaction(self) -> float:
        return max(0.2, self._random.gauss(*_REACTION))

    def _answer(self) -> None:
        if (turn := self._turn) is None:
            return
        names = [turn["player"]] if turn["player"] else [name for name in self.names if name in turn["hands"]]
        options = [
            (name, entry)
            for name in names
            for category in dict.fromkeys(turn["hands"][name])
            for entry in playable(self._lexicon, category, turn["letter"], [*self._tried, *self.names], self._random)
        ]
        if not options or (self.blanks and self._random.random() < self.blanks):
            self._turn = None
            self._to_say += [(turn["player"], "pass")] if turn["player"] else []
            return
        # Synthetic voices say long words more clearly than short ones.
        weights = [entry.weight**0.5 * min(len(entry.word), 8) ** 3 for _, entry in options]
        self._speaker, entry = self._random.choices(options, weights)[0]
        self._tried.append(entry.word)
        self.say(self._speaker, entry.word)
