"""Echo cancellation: microphone and played samples in, Blocks out."""

import math

import numpy as np

from voicegame.audio.device import RATE, Block, Samples
from voicegame.audio.dsp import convolve, rms
from voicegame.audio.echo_delay import LONGEST_DELAY, WINDOW, find_delay, match_echo, rich_seconds
from voicegame.audio.echo_gain import GainFollower
from voicegame.audio.echo_path import HOP, PARTS, EchoPath
from voicegame.audio.suppressor import Suppressor

_HISTORY = 4 * RATE
_HEADROOM = 64  # samples of the path modelled before the strongest arrival
_REACH = 16  # samples each side that a fractional delay needs
_LESSON_HOPS = 60  # of the past, gone over again when the delay has been found
_SEARCH_EVERY, _CHECK_EVERY = 6, 24  # hops between looks for the delay, when lost and when not
_PATIENCE_HOPS = 110  # of sound without a findable echo, after which there is taken to be none
_LIKELY_DELAY = RATE // 2  # at most, while none has been found
_BLIND_TAIL_HOPS = 14
_LOUD_PATIENCE_HOPS = 1_000  # while the microphone is as loud as if the echo were still there
_SLIP = RATE // 5  # samples by which the echo may have fallen behind in a dropout of unknown length
_MOST_SLACK = 3 * RATE // 4
_FAINT_ECHO = 1e-3
_SOUNDING = 1e-4
_PULL, _DRIFT_PULL = 0.3, 0.008
_MOST_DRIFT = 5e-4 * HOP


class EchoCanceller:
    """Works in hops, and holds one back: what it returns ends 16 to 32 ms before what it has been given."""

    def __init__(self) -> None:
        self.delivered = 0
        self._waiting = np.zeros((2, 0), np.float32)
        self._tape = np.zeros((2, 2 * _HISTORY), np.float32)  # heard and played, up to _head
        self._head = _HISTORY
        self._held: tuple[Samples, Samples, Samples] | None = None
        self._path, self._suppressor = EchoPath(), Suppressor()
        self._gain = GainFollower(HOP)
        self._trusted: EchoPath | None = None  # the path when it last fitted well
        self._shift = 0.0  # by which the played sound is delayed before the path
        self._drift = 0.0  # samples a hop, between the loudspeaker's clock and the microphone's
        self._has_echo = False
        self._hops = 0
        self._quiet_hops = _HISTORY
        self._lost_hops: int | None = 0  # of sound since the estimate stopped fitting; None while it fits
        self._slack = 0  # samples by which the echo may be later than when it last fitted
        self._settled_at = -_HISTORY  # the hop from which all that is heard has the present delay
        self._was_blind = False
        self._fit = np.zeros(3)  # running means of echo x echo, left x echo and left x left

    @property
    def delay(self) -> float | None:
        """Seconds from a sample's being played to its being heard. None until an echo has been found."""
        return (self._shift + _HEADROOM) / RATE if self._has_echo else None

    def expect_new_delay(self, *, is_new_device: bool = False) -> None:
        """For a new stream. A new device may have an echo where the last had none."""
        if self._has_echo or is_new_device:
            self._lose(_SLIP)

    def note_dropout(self, seconds: float) -> None:
        """The stream stood still for about so long. What was played before that still comes in at the old delay."""
        if self._has_echo or self._lost_hops is not None:
            self._lose(round(seconds * RATE) + _SLIP // 4)
            self._settled_at = self._hops + math.ceil(self._shift / HOP) + 1

    def process(self, heard: Samples, played: Samples) -> Block:
        """Both are equally long, at RATE. The block may be empty."""
        waiting = np.concatenate([self._waiting, [heard, played]], axis=1)
        count = waiting.shape[1] // HOP
        self._waiting = waiting[:, count * HOP :]
        result = np.zeros((4, count * HOP), np.float32)
        done, sounding_hops, blind_at = 0, 0, []
        for index in range(count):
            hop = waiting[:, index * HOP : (index + 1) * HOP]
            speech, sharp, echo = self._step(hop)
            if self._held:
                result[:, done : done + HOP] = self._held[0], speech, *self._held[1:]
                done += HOP
            self._held = hop[0], sharp, echo
            sounding_hops += int(self._quiet_hops == 0)
            if self._was_blind:
                blind_at.append((self.delivered + done) / RATE)
        self.delivered += done
        raw, speech, sharp, echo = result[:, :done]
        return Block(self.delivered - done, raw, speech, sharp, echo, sounding_hops * HOP / RATE, tuple(blind_at))

    @property
    def _settled_hops(self) -> int:
        return max(0, self._hops - self._settled_at)

    def _lose(self, slip: int) -> None:
        self._lost_hops, self._slack = 0, min(self._slack + slip, _MOST_SLACK)
        self._settled_at = max(self._settled_at, self._hops)

    def _step(self, hop: Samples) -> tuple[Samples, Samples, Samples]:
        """Speech for the hop before this one; sharp and echo for this one."""
        heard, played = hop
        self._record(hop)
        self._hops += 1
        self._shift = min(max(self._shift + self._drift, -_HEADROOM), LONGEST_DELAY)
        is_sounding = np.abs(played).max() > _SOUNDING
        self._quiet_hops = 0 if is_sounding else self._quiet_hops + 1
        latest = self._shift + self._slack if self._has_echo else _LIKELY_DELAY
        hops_since_echo = self._quiet_hops - latest / HOP
        is_muted = self._has_echo and not heard.any()  # which says nothing about the echo
        self._was_blind = False
        if hops_since_echo > PARTS + 2 or is_muted:
            if is_muted:
                self._path.remember(self._played(0))
            self._gain.skip()
            return self._suppressor.skip(heard), heard, np.zeros(HOP, np.float32)

        if self._lost_hops is None:
            if self._hops % _CHECK_EVERY == 0:
                self._check()
        elif hops_since_echo < 0:
            self._lost_hops += 1
            if self._lost_hops % _SEARCH_EVERY == 0 and self._settled_hops >= _SEARCH_EVERY - 1:
                self._search()
        echo = self._path.subtract(heard, self._played(0), self._gain.curve)
        left = heard - echo
        if self._lost_hops is None and self._has_echo:
            self._follow(echo, left)
        is_blind = self._was_blind = self._lost_hops is not None and hops_since_echo < _BLIND_TAIL_HOPS
        speech = self._suppressor.suppress(left, echo, self._path.unexplained, is_blind=is_blind)
        # Without an estimate, all that is heard may be the host.
        return (speech, heard, heard) if is_blind else (speech, left, echo)

    def _record(self, hop: Samples) -> None:
        if self._head + HOP > self._tape.shape[1]:
            self._tape[:, :_HISTORY] = self._tape[:, self._head - _HISTORY : self._head]
            self._head = _HISTORY
        self._tape[:, self._head : self._head + HOP] = hop
        self._head += HOP

    def _played(self, hops_ago: int) -> Samples:
        """Two hops of the played sound, delayed by the shift to a fraction of a sample."""
        shift = max(self._shift, _REACH)
        whole = math.floor(shift)
        end = self._head - hops_ago * HOP - whole
        offsets = np.arange(-_REACH, _REACH + 1) - (shift - whole)
        kernel = np.sinc(offsets) * np.cos(offsets * (np.pi / 2 / (_REACH + 1))) ** 2
        return np.convolve(self._tape[1, end - 2 * HOP - _REACH : end + _REACH], kernel.astype(np.float32), "valid")

    def _follow(self, echo: Samples, left: Samples) -> None:
        """Keep up with drift, and notice when the estimate stops fitting: then what is left looks like it."""
        self._shift += _PULL * self._path.lateness
        self._drift = min(max(self._drift + _DRIFT_PULL * self._path.lateness, -_MOST_DRIFT), _MOST_DRIFT)
        echo, left = np.diff(echo), np.diff(left)  # whitened, or a voice at the host's pitch would look like it too
        self._fit += 0.3 * (np.array([echo @ echo, left @ echo, left @ left]) - self._fit)
        echo_energy, shared, left_energy = self._fit
        misfit = abs(shared) if self._trusted else -shared  # a path that is still being learnt subtracts too little
        if self._gain.has_collapsed or (misfit > 0.25 * echo_energy and shared**2 > 0.3 * echo_energy * left_energy):
            self._lose(_SLIP)
        elif left_energy < 0.1 * echo_energy and self._hops % 8 == 0:
            self._trusted = self._path.copy()

    def _search(self) -> None:
        """First for the known path at another delay or volume, then for any echo, and at last give up."""
        assert self._lost_hops is not None
        if self._trusted and self._find_known_path(self._trusted, min(self._lost_hops - 1, self._settled_hops, 24)):
            return
        if (self._trusted is None or self._lost_hops > _LESSON_HOPS / 2) and (found := self._find_delay()) is not None:
            self._start_afresh(found)
        elif self._lost_hops > self._patience():
            self._start_afresh(None)

    def _patience(self) -> int:
        """An echo whose delay keeps changing cannot be found either, but unlike headphones it is loud."""
        if self._trusted:
            expected = convolve(self._last(1, 2 * RATE), self._trusted.response())
            if rms(self._last(0, 2 * RATE)) > rms(expected) / 3:
                return _LOUD_PATIENCE_HOPS
        return _PATIENCE_HOPS if self._rich_seconds(3 * RATE) > 1 else 3 * _PATIENCE_HOPS

    def _check(self) -> None:
        """For an echo that has appeared, or moved before the path was learnt."""
        if self._trusted or (found := self._find_delay()) is None:
            return
        if not self._has_echo or abs(found - _HEADROOM - self._shift) > _HEADROOM / 2:
            self._start_afresh(found)

    def _find_delay(self) -> int | None:
        count = min(self._settled_hops * HOP, WINDOW)
        heard = np.pad(self._last(0, count), (WINDOW - count, 0))
        found = find_delay(heard, self._last(1, WINDOW + LONGEST_DELAY))
        lag = max(found or 0, RATE // 4 if count == WINDOW else 0)
        return found if found is not None and self._rich_seconds(count, lag) > 0.15 else None

    def _rich_seconds(self, count: int, delay: float = 0) -> float:
        return rich_seconds(self._last(1, count + round(delay))[:count])

    def _find_known_path(self, known: EchoPath, hops: int) -> bool:
        played = self._last(1, (hops + PARTS) * HOP + LONGEST_DELAY)
        match = match_echo(self._last(0, hops * HOP), played, known.response())
        is_unmoved = abs(match.delay - self._shift) < 1
        if match.explained < (0.2 if is_unmoved else 0.7):
            return False
        if not is_unmoved:
            if self._rich_seconds(hops * HOP, match.delay) < 0.06:
                return False
            self._shift = match.delay
        self._take_up(known.copy(match.gain, error=0.03), 4)
        return True

    def _start_afresh(self, delay: int | None) -> None:
        self._has_echo, self._trusted = delay is not None, None
        self._suppressor.forget()
        if delay is None:
            self._shift = self._drift = 0.0
            self._take_up(EchoPath(_FAINT_ECHO), 0)
            return
        self._shift = delay - _HEADROOM
        heard, played = self._last(0, WINDOW), self._last(1, WINDOW + delay)[:WINDOW]
        strength = 2 * float(heard @ heard) / float(played @ played + 1e-6)
        self._take_up(EchoPath(strength), min(self._settled_hops, _LESSON_HOPS))

    def _take_up(self, path: EchoPath, lesson_hops: int) -> None:
        self._gain.start_afresh()
        for hops_ago in range(lesson_hops + PARTS, 0, -1):
            if hops_ago > lesson_hops:
                path.remember(self._played(hops_ago))
            else:
                path.subtract(self._last(0, (hops_ago + 1) * HOP)[:HOP], self._played(hops_ago), self._gain.curve)
        self._path, self._lost_hops, self._slack = path, None, 0
        self._fit[:] = 0

    def _last(self, track: int, count: int) -> Samples:
        return self._tape[track, self._head - count : self._head]
