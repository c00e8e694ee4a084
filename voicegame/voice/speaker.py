"""The host's mouth: a queue of lines, rendered elsewhere and played in order."""

from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import numpy as np

from voicegame.audio.device import Device, Playback, Sound
from voicegame.errors import Problem
from voicegame.voice.cues import Cue
from voicegame.voice.engines import Engine
from voicegame.voice.shaping import shorten_pauses

_GAP_AFTER_SENTENCE = 0.13
_LONGEST_PAUSE, _LONGEST_BRISK_PAUSE = 0.12, 0.07  # within a sentence, as at a comma
_BRISK_RATE = 1.25
_GAP_AFTER_CUE = 0.04
_KEPT_RENDERINGS = 96
_MOST_PREPARED = 48
_WAIT_WHILE_FAILING = 0.5
_RETRY_SECONDS = 5.0
_RETRY_TEXT = "Ready."


class Brisk(str):
    """Text to be said a quarter faster and with short pauses, as suits a list. Joined to other text, it is plain."""


@dataclass(frozen=True)
class _Request:
    text: str
    rate: float
    voice: str | None
    longest_pause: float

    def render(self, engine: Engine) -> Sound:
        return shorten_pauses(engine.render(self.text, self.rate, self.voice), self.longest_pause)


@dataclass(eq=False)
class Line:
    """Audible times on the device's clock, set as soon as they are known, and so perhaps in the future."""

    start: float | None = None
    end: float | None = None
    cut: bool = False


@dataclass
class _Entry:
    line: Line
    unplayed: deque[Cue | Future[Sound]]
    at: float | None
    queued: float
    playbacks: list[Playback]


class HostVoice:
    """Belongs to the loop's thread, and never blocks it. Changed settings hold from the next line on."""

    def __init__(self, device: Device, engine: Engine, executor: Executor) -> None:
        self.rate = 1.0
        self.voice: str | None = None
        self.speech_volume = 1.0
        self.cue_volume = 1.0
        self.failure: Problem | None = None
        self._device, self._engine, self._executor = device, engine, executor
        self._entries: deque[_Entry] = deque()
        self._renderings: OrderedDict[_Request, Future[Sound]] = OrderedDict()
        self._unsettled: list[Future[Sound]] = []
        self._to_prepare: deque[str] = deque(maxlen=_MOST_PREPARED)
        self._last_end = self._gap = self._retry_at = 0.0

    @property
    def busy(self) -> bool:
        return any(entry.line.end is None or entry.line.end > self._device.now for entry in self._entries)

    def say(self, parts: Sequence[str | Cue], *, at: float | None = None) -> Line:
        """Queue a line, audible after those before it and no sooner than `at`."""
        parts = [parts] if isinstance(parts, str) else parts
        unplayed = deque(part if isinstance(part, Cue) else self._render(part) for part in parts)
        line = Line()
        self._entries.append(_Entry(line, unplayed, at, self._device.now, []))
        self._play_what_is_ready()
        return line

    def cue(self, cue: Cue) -> Playback:
        """At once, over whatever is being said."""
        return self._device.play(_at_volume(cue.sound, self.cue_volume))

    def prepare(self, texts: Iterable[str]) -> None:
        """Render these when there is nothing else to render, before any that were asked for earlier."""
        self._to_prepare.extendleft(reversed(list(texts)))

    def hush(self) -> None:
        now = self._device.now
        for entry in self._entries:
            line = entry.line
            if line.end is not None and line.end <= now:
                continue
            for playback in entry.playbacks:
                playback.stop()
            for part in entry.unplayed:
                if isinstance(part, Future):
                    part.cancel()
            heard = [playback for playback in entry.playbacks if playback.end > playback.start]
            line.cut = True
            line.start = heard[0].start if heard else None
            line.end = max([now, *(playback.end for playback in heard)])
        self._entries.clear()
        self._last_end = self._gap = 0.0

    def pump(self) -> None:
        self._play_what_is_ready()
        now = self._device.now
        while self._entries and (end := self._entries[0].line.end) is not None and end <= now:
            self._entries.popleft()
        if self._unsettled:
            return
        if self.failure is None and self._to_prepare:
            self._render(self._to_prepare.popleft())
        elif self.failure is not None and now >= self._retry_at:
            self._renderings.pop(self._request(_RETRY_TEXT), None)
            self._render(_RETRY_TEXT)

    def _request(self, text: str) -> _Request:
        if isinstance(text, Brisk):
            return _Request(text, self.rate * _BRISK_RATE, self.voice, _LONGEST_BRISK_PAUSE / self.rate)
        return _Request(text, self.rate, self.voice, _LONGEST_PAUSE / self.rate)

    def _render(self, text: str) -> Future[Sound]:
        request = self._request(text)
        rendering = self._renderings.pop(request, None)
        if rendering is None or (rendering.done() and (rendering.cancelled() or rendering.exception())):
            rendering = self._executor.submit(request.render, self._engine)
            self._unsettled.append(rendering)
        self._renderings[request] = rendering
        if len(self._renderings) > _KEPT_RENDERINGS:
            self._renderings.popitem(last=False)
        return rendering

    def _settle(self) -> None:
        for rendering in list(filter(Future.done, self._unsettled)):
            self._unsettled.remove(rendering)
            if rendering.cancelled():
                continue
            error = rendering.exception()
            self._retry_at = self._device.now + _RETRY_SECONDS
            if error is None or isinstance(error, Problem):
                self.failure = error
            else:
                self.failure = Problem("The speech engine has failed; if it stays silent, start the game again.")

    def _play_what_is_ready(self) -> None:
        self._settle()
        for entry in self._entries:
            if entry.line.end is not None:
                continue
            while entry.unplayed:
                part = entry.unplayed[0]
                if isinstance(part, Cue):
                    # A call stands in for a card's name, so turning the cues down must not hide it.
                    is_call = part in (Cue.WILD, Cue.DECOY)
                    volume = max(self.cue_volume, self.speech_volume) if is_call else self.cue_volume
                    self._play(entry, _at_volume(part.sound, volume), _GAP_AFTER_CUE)
                elif not part.done():
                    if self.failure is None or self._device.now < entry.queued + _WAIT_WHILE_FAILING:
                        return
                elif not part.exception() and len(part.result().samples):
                    gap = _GAP_AFTER_SENTENCE / self.rate
                    self._play(entry, _at_volume(part.result(), self.speech_volume), gap)
                entry.unplayed.popleft()
            if not entry.playbacks:
                entry.line.start = self._last_end = max(self._device.now, self._last_end, entry.at or 0.0)
            entry.line.end = self._last_end

    def _play(self, entry: _Entry, sound: Sound, gap_after: float) -> None:
        is_timed = entry.at is not None and not entry.playbacks
        at = max(self._last_end, entry.at or 0.0) if is_timed else self._last_end + self._gap
        playback = self._device.play(sound, at=max(at, self._device.now))
        entry.playbacks.append(playback)
        entry.line.start = entry.playbacks[0].start
        self._last_end, self._gap = playback.end, gap_after


def _at_volume(sound: Sound, volume: float) -> Sound:
    return Sound(sound.samples * np.float32(min(max(volume, 0.0), 1.0)), sound.rate)
