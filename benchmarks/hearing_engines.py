"""The engines that the hearing benchmark compares, each as: samples and a turn in, a verdict and its timing out."""

import time
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from voicegame.audio.device import RATE, Block, Samples
from voicegame.games.chain.answers import IGNORED, Kind, Turn, Verdict
from voicegame.games.chain.expecting import expectation_for
from voicegame.games.chain.weighing import weigh
from voicegame.hearing.activity import FRAME
from voicegame.hearing.listener import Listener
from voicegame.hearing.recogniser import Recogniser
from voicegame.workers import InlineExecutor

_FURTHEST_FIRST = (Kind.ACCEPTED, Kind.COMMAND, Kind.ASK, Kind.REFUSED, Kind.IGNORED)
_MOST_SECONDS_AFTER = 4


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    cpu_seconds: float
    known_at: float | None = None  # seconds into the recording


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
        executor = _SlowExecutor()
        listener = Listener(self._loaded, executor)
        listener.expect(expectation_for(turn))
        outcomes = []
        padded = np.pad(samples, (0, _MOST_SECONDS_AFTER * RATE))
        for first in range(0, len(padded) - FRAME, FRAME):
            frame = padded[first : first + FRAME]
            executor.advance((first + FRAME) / RATE)
            heard = listener.feed(Block(first, frame, frame, frame, np.zeros(FRAME, np.float32)))
            for each in heard:
                began = time.process_time()
                outcomes.append((weigh(each, turn), executor.now + time.process_time() - began))
            if first > len(samples) and listener.busy_since is None:
                break
        if listener.failure:
            raise listener.failure
        verdict, at = min(outcomes, key=lambda pair: _FURTHEST_FIRST.index(pair[0].kind), default=(IGNORED, None))
        return Outcome(verdict, executor.spent, at)
