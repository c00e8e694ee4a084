"""From the microphone's blocks to finished utterances, without ever making the caller wait."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.device import RATE, Block, Samples
from voicegame.hearing.activity import FRAME, Activity
from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.interpreting import USUAL_PATIENCE, Interpretation, interpret, is_expected, seconds
from voicegame.hearing.phrasebook import phrasebook
from voicegame.hearing.recogniser import Recogniser
from voicegame.hearing.utterances import SHORT_PAUSE, Segmenter, Utterance
from voicegame.hearing.voices.model import VoiceModel
from voicegame.workers import InlineExecutor

_MOST_WAITING = 4
_FIRST_PAUSE = 4  # frames of quiet after which recognition starts
_STALE_SECONDS = 6.0  # an utterance not recognised this long after its end is dropped
_HUNG_SECONDS = 30.0
_BREATH_SECONDS = 3.0  # between the parts of one remark
_WORDS_OF_TALK = 4


@dataclass(eq=False)
class _Attempt:
    utterance: Utterance
    expectation: Expectation | None = None  # set when its recognition starts
    looks: Iterator[Interpretation] | None = None
    result: Interpretation | None = None  # after the last look

    @property
    def is_finished(self) -> bool:
        return self.result is not None and self.result.is_final

    @property
    def seems_talk(self) -> bool:
        """It is too long for an answer, or the first look found a sentence that means nothing."""
        remarks = self.result.remarks if self.result else ()
        return not self.utterance.could_be_answer or any(len(each.text.split()) >= _WORDS_OF_TALK for each in remarks)

    @property
    def is_for_the_host(self) -> bool:
        return self.result is not None and self.is_finished and any(map(is_expected, self.result.heard))


@dataclass(frozen=True)
class _Job:
    future: Future[Interpretation | None]
    began: float
    attempt: _Attempt | None  # None while the recogniser only prepares


class Listener:
    """Recognition starts at the first short pause, and its result is thrown away if the speech goes on.

    The executor gets one look at a time, and talk comes last, so an answer waits for at most one look at talk. `delay`
    holds an utterance's first look back by that much of the sample clock, to stand for recognition in a simulation.
    """

    def __init__(self, recogniser: Future[Recogniser], executor: Executor, *, delay: float = 0.0) -> None:
        self.failure: Exception | None = None
        self.voices: VoiceModel | None = None  # with one, each utterance gets its voiceprint
        self._recogniser = recogniser
        self._executor = executor
        self._delay = delay
        self._activity = Activity()
        self._segmenter = Segmenter()
        self._origin: int | None = None  # the device's number for the first sample of frame 0
        self._unframed = np.zeros((2, 0), np.float32)  # speech and echo
        self._expectation: Expectation | None = None
        self._prepared: Expectation | None = None
        self._early: _Attempt | None = None
        self._closed: deque[_Attempt] = deque()
        self._job: _Job | None = None
        self._talk_ended = -_BREATH_SECONDS

    @property
    def busy_since(self) -> float | None:
        """When the earliest speech began that is neither returned nor dropped yet."""
        start = self._closed[0].utterance.start if self._closed else self._segmenter.start
        return None if start is None or self._expectation is None or self.failure else self._on_clock(seconds(start))

    @property
    def speaking(self) -> bool:
        return self._segmenter.start is not None and self._segmenter.pause < SHORT_PAUSE

    @property
    def _takes_dictation(self) -> bool:
        return self._expectation is not None and self._expectation.is_dictation

    def expect(self, expectation: Expectation | None) -> None:
        """With None nothing is recognised, and what was waiting is dropped."""
        self._expectation = expectation
        if expectation is None:
            self._closed.clear()

    def clear(self) -> None:
        self._closed.clear()
        self._segmenter.close()
        self._early = None

    def start_afresh(self) -> None:
        """For a microphone that was cut off. Against that silence, the room's mere hum would pass for a voice."""
        self.clear()
        self._segmenter.forget_background()

    def feed(self, block: Block) -> list[Heard]:
        """The utterances finished by now, in the order that they began."""
        if self._origin is None or block.start != self._origin + self._segmenter.now * FRAME + self._unframed.shape[1]:
            self._restart_at(block.start)
        audio = np.concatenate([self._unframed, np.nan_to_num([block.speech, block.echo], posinf=0, neginf=0)], axis=1)
        whole = audio.shape[1] // FRAME * FRAME
        self._unframed = audio[:, whole:]
        heard = self._advance()
        for first in range(0, whole, FRAME):
            frame = self._activity.measure(*audio[:, first : first + FRAME])
            self._segmenter.add(frame, keeps_soft_parts=self._takes_dictation)
            heard += self._advance()
        return heard

    def finish(self) -> list[Heard]:
        """For the end of a recording, which may leave no pause after its last word."""
        if utterance := self._segmenter.everything():
            self._close(_Attempt(utterance))
        elif self._segmenter.start is not None:
            self._close(self._attempt_so_far())
        return self._advance()

    def _restart_at(self, sample: int) -> None:
        """After a jump of the clock, what was said before it is too old to act on."""
        self.clear()
        self._unframed = self._unframed[:, :0]
        self._origin = sample - self._segmenter.now * FRAME

    def _on_clock(self, since_origin: float) -> float:
        return (self._origin or 0) / RATE + since_origin

    def _advance(self) -> list[Heard]:
        self._collect()
        self._follow_speech()
        while self._job is None and self.failure is None and self._start_job():
            self._collect()
        heard: list[Heard] = []
        while self._closed:
            first = self._closed[0]
            is_overtaken = self._gives_way(first) and any(each.is_for_the_host for each in self._closed)
            if first.result is not None and (first.is_finished or is_overtaken):
                heard += (self._in_context(each, each in first.result.remarks) for each in first.result.heard)
            elif is_overtaken:
                self._talk_ended = seconds(first.utterance.end)
            elif seconds(self._segmenter.now - first.utterance.end) < _STALE_SECONDS:
                break
            self._closed.popleft()
        return heard

    def _gives_way(self, attempt: _Attempt) -> bool:
        return attempt.seems_talk and not self._takes_dictation

    def _in_context(self, heard: Heard, is_remark: bool) -> Heard:
        after_talk = heard.start < self._talk_ended + _BREATH_SECONDS
        if is_remark:
            self._talk_ended = heard.end
        return replace(heard, start=self._on_clock(heard.start), end=self._on_clock(heard.end), after_talk=after_talk)

    def _follow_speech(self) -> None:
        if self._segmenter.start is None or self._segmenter.pause < _FIRST_PAUSE or self._segmenter.has_just_begun:
            self._early = None
            return
        attempt = self._early = self._attempt_so_far()
        patience = attempt.result.patience if attempt.result else USUAL_PATIENCE
        if self._takes_dictation and not attempt.utterance.could_be_answer:
            patience = _FIRST_PAUSE  # or it would grow so long that its beginning is dropped
        if self._segmenter.pause >= patience:
            self._close(attempt)

    def _attempt_so_far(self) -> _Attempt:
        utterance, early = self._segmenter.utterance(), self._early
        if early is None or early.expectation is not self._expectation:
            return _Attempt(utterance)
        # The edges move a little as the background is judged anew, which changes nothing that was said.
        moved = max(abs(early.utterance.start - utterance.start), abs(early.utterance.end - utterance.end))
        return early if moved < SHORT_PAUSE else _Attempt(utterance)

    def _close(self, attempt: _Attempt) -> None:
        self._segmenter.close()
        self._early = None
        if self._expectation is None:
            return
        self._closed.append(attempt)
        if len(self._closed) > _MOST_WAITING:
            unstarted = [each for each in self._closed if each.expectation is None] or [attempt]
            self._closed.remove(min(unstarted, key=lambda each: each.utterance.could_be_answer))

    def _start_job(self) -> bool:
        expectation = self._expectation
        if not self._recogniser.done():
            return False
        try:
            recogniser = self._recogniser.result()
        except Exception as error:
            self.failure = error
            return False
        if expectation is None:
            return False
        early = [self._early] if self._early and self._early.utterance.could_be_answer else []
        unfinished = [each for each in (*self._closed, *early) if not each.is_finished]
        if attempt := min(unfinished, key=self._gives_way, default=None):
            if attempt.looks is None:
                attempt.expectation = expectation
                attempt.looks = interpret(recogniser, attempt.utterance, expectation, self.voices)
            self._submit(attempt.looks.__next__, attempt)
        elif self._prepared is not expectation:
            self._prepared = expectation
            self._submit(lambda: _prepare(recogniser, expectation), None)
        return self._job is not None

    def _submit(self, work: Callable[[], Interpretation | None], attempt: _Attempt | None) -> None:
        self._job = _Job(self._executor.submit(work), seconds(self._segmenter.now), attempt)

    def _collect(self) -> None:
        if (job := self._job) is None:
            return
        waited = seconds(self._segmenter.now) - job.began
        if not job.future.done():
            if waited > _HUNG_SECONDS:
                self.failure = TimeoutError("the recogniser does not answer")
            return
        if job.attempt and job.attempt.result is None and waited < self._delay:
            return
        self._job = None
        try:
            result = job.future.result()
        except Exception as error:
            self.failure = error
        else:
            if job.attempt:
                job.attempt.result = result


def _prepare(recogniser: Recogniser, expectation: Expectation) -> None:
    phrasebook(expectation)
    recogniser.prepare(expectation)


def hear_recording(recogniser: Recogniser, samples: Samples, expectation: Expectation) -> list[Heard]:
    """What a live turn would hear in a recording. Raises what the recogniser raises."""
    return hear_pieces(recogniser, [samples], expectation)


def hear_pieces(
    recogniser: Recogniser, pieces: Iterable[Samples], expectation: Expectation, voices: VoiceModel | None = None
) -> list[Heard]:
    """The same, for a recording that is read a piece at a time."""
    loaded: Future[Recogniser] = Future()
    loaded.set_result(recogniser)
    listener = Listener(loaded, InlineExecutor())
    listener.voices = voices
    listener.expect(expectation)
    heard, start = [], 0
    for piece in pieces:
        heard += listener.feed(Block(start, piece, piece, piece, np.zeros_like(piece)))
        start += len(piece)
    padding = np.zeros(-start % FRAME, np.float32)
    heard += listener.feed(Block(start, padding, padding, padding, padding)) + listener.finish()
    if listener.failure:
        raise listener.failure
    return heard
