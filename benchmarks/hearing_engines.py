"""The engines that the hearing benchmark compares, each as: samples and a turn in, verdicts and their timing out."""

import time
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from voicegame.audio.device import RATE, Block, Samples
from voicegame.hearing.activity import FRAME
from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.listener import Listener
from voicegame.hearing.recogniser import Recogniser
from voicegame.talk.answers import IGNORED, Kind, Turn, Verdict
from voicegame.talk.expecting import expectation_for
from voicegame.talk.weighing import weigh
from voicegame.workers import InlineExecutor

_FURTHEST_FIRST = (Kind.ACCEPTED, Kind.ASK, Kind.COMMAND, Kind.REFUSED, Kind.MISSED, Kind.IGNORED)
_MOST_SECONDS_AFTER = 6


@dataclass(frozen=True)
class Outcome:
    verdicts: tuple[Verdict, ...]
    cpu_seconds: float
    known_at: tuple[float, ...] = ()  # for each verdict, in seconds into the recording

    @property
    def verdict(self) -> Verdict:
        """A turn goes on after a refusal or a question, so the one that got furthest speaks for a recording."""
        return min(self.verdicts, key=lambda verdict: _FURTHEST_FIRST.index(verdict.kind), default=IGNORED)


class Engine(Protocol):
    def hear(self, samples: Samples, turn: Turn) -> Outcome: ...


class _SlowExecutor(InlineExecutor):
    """Does the work at once, but shows the result only when the sample clock has run on by the CPU time it took."""

    def __init__(self) -> None:
        self.now = self.spent = 0.0
        self._pending: list[tuple[float, Future[Any], Future[Any]]] = []

    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        began = time.process_time()
        done = super().submit(fn, *args, **kwargs)
        if done.result() is None:  # preparing, which happens during the prompt
            return done
        took = time.process_time() - began
        self.spent += took
        self._pending.append((self.now + took, done, Future()))
        return self._pending[-1][2]

    def advance(self, now: float) -> None:
        self.now = now
        while self._pending and self._pending[0][0] <= now:
            _, done, shown = self._pending.pop(0)
            shown.set_result(done.result())


class Live:
    """The path of a live turn, frame by frame."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._loaded: Future[Recogniser] = Future()
        self._loaded.set_result(recogniser)

    def hear(self, samples: Samples, turn: Turn) -> Outcome:
        timed, cpu_seconds = self.listen(samples, expectation_for(turn))
        return Outcome(tuple(weigh(heard, turn) for heard, _ in timed), cpu_seconds, tuple(at for _, at in timed))

    def listen(self, samples: Samples, expectation: Expectation) -> tuple[list[tuple[Heard, float]], float]:
        """Each utterance with the time at which it was known, and the CPU time that recognition took in all."""
        executor = _SlowExecutor()
        listener = Listener(self._loaded, executor)
        listener.expect(expectation)
        timed = []
        padded = np.pad(samples, (0, _MOST_SECONDS_AFTER * RATE))
        for first in range(0, len(padded) - FRAME, FRAME):
            frame = padded[first : first + FRAME]
            executor.advance((first + FRAME) / RATE)
            block = Block(first, frame, frame, frame, np.zeros(FRAME, np.float32))
            timed += [(heard, executor.now) for heard in listener.feed(block)]
            if first > len(samples) and listener.busy_since is None:
                break
        if listener.failure:
            raise listener.failure
        return timed, executor.spent
