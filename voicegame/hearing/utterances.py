"""Finding the voice that stands out. Time is counted in frames.

Voice activity alone will not do, since at a party it never ends. So a burst is a voiced stretch that is loud for this
room: the more the background itself swings, the more it must stand above it.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.device import Samples
from voicegame.hearing.activity import SILENCE, Frame

SHORT_PAUSE = 6  # longer than the silence inside a word
_MARGIN = 6  # kept on both sides of a clip, for consonants too soft to count as loud
_LEAD_IN = 8  # a recogniser that has heard the room hears the word better
_HIDDEN_BY_DIN = 3
_BACKGROUND = 125  # how far back the background is judged
_SHORTEST = 3
_LONGEST_CROP = 40
_LONGEST_ANSWER = 70
_LONGEST = 160  # anything longer is talk, of which only the end may be an answer
_VOICE_LAG = 4  # Silero needs a moment to be sure
_JUST_BEFORE = 22
_CUT_REACH = 18

# In dB.
_DEEPEST = 28.0  # below the peak, where a burst ends however quiet the room
_FAINTEST = 20.0  # a burst that much softer than the voice just heard is its breath or its echo
_PEAK_FADE = 0.2  # a frame
_AS_LOUD = 6.0
_HELD = 10.0
_DIN = 13.0  # a background this close to the peak hides a word's soft ends
_OVER_STEADY, _OVER_SWINGING = 3.0, 12.0
_STANDS_OUT = 4.0
_WORD_DEPTH = 8.0  # below its peak, to which a word can be followed over another voice
_OVER_A_VOICE = 3.0

Burst = tuple[int, int]  # first frame, and one past the last


@dataclass(frozen=True)
class Utterance:
    bursts: tuple[Burst, ...]
    frames: tuple[Frame, ...]
    first: int  # the number of frames[0]
    amid_talk: bool

    @property
    def start(self) -> int:
        return self.bursts[0][0]

    @property
    def end(self) -> int:
        return self.bursts[-1][1]

    @property
    def could_be_answer(self) -> bool:
        return self.end - self.start <= _LONGEST_ANSWER

    @property
    def samples(self) -> Samples:
        return np.concatenate([frame.samples for frame in self.frames])

    @property
    def speech(self) -> Samples:
        """The samples without the background before and after."""
        frames = self.frames[max(0, self.start - 1 - self.first) : self.end + 1 - self.first]
        return np.concatenate([frame.samples for frame in frames])

    def cut_near(self, share: float) -> tuple["Utterance", "Utterance"] | None:
        """Cut at the quietest moment about that share of the way through, if no more than an answer follows."""
        aim = self.start + round(share * (self.end - self.start))
        first = max(aim - _CUT_REACH, self.start + SHORT_PAUSE, self.end - _LONGEST_ANSWER)
        places = range(first, min(aim + _CUT_REACH, self.end - SHORT_PAUSE))
        if not places:
            return None
        at = min(places, key=lambda at: sum(frame.level for frame in self.frames[at - 2 - self.first :][:4]))
        return (
            Utterance(((self.start, at),), self.frames[: at - self.first], self.first, self.amid_talk),
            Utterance(((at, self.end),), self.frames[at - 1 - self.first :], at - 1, True),
        )

    def loudest_part(self) -> "Utterance | None":
        """A word's length that is louder than all the rest, as an answer is over a television."""
        power = np.convolve([10 ** (frame.level / 10) for frame in self.frames], np.ones(3), "same")
        levels = 10 * np.log10(power)
        loud = np.flatnonzero(levels > levels.max() - _WORD_DEPTH)
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > _SHORTEST + 1) + 1)
        run = next(run for run in runs if levels.argmax() in run)
        first, last = max(0, int(run[0]) - _MARGIN), int(run[-1]) + 1 + _MARGIN + _HIDDEN_BY_DIN
        rest = np.delete(levels, slice(first, last))
        if len(rest) <= 2 * _MARGIN or run[-1] - run[0] > _LONGEST_CROP or rest.max() > levels.max() - _OVER_A_VOICE:
            return None
        burst = self.first + int(run[0]), self.first + int(run[-1]) + 1
        amid_talk = self.amid_talk or bool(rest.max() > levels.max() - _AS_LOUD)
        return Utterance((burst,), self.frames[first:last], self.first + first, amid_talk)

    def halves(self) -> tuple["Utterance", "Utterance"] | None:
        """Cut at the longest pause that leaves no more than an answer after it."""
        cuts = [at for at in range(1, len(self.bursts)) if self.end - self.bursts[at][0] <= _LONGEST_ANSWER]
        if not cuts:
            return None
        at = max(reversed(cuts), key=lambda at: self.bursts[at][0] - self.bursts[at - 1][1])
        head_end, tail_start = self.bursts[at - 1][1], self.bursts[at][0]
        head_frames = self.frames[: min(head_end + _MARGIN, tail_start - 1) - self.first]
        tail_first = max(tail_start - _MARGIN, head_end + 1)
        return (
            Utterance(self.bursts[:at], head_frames, self.first, self.amid_talk),
            Utterance(self.bursts[at:], self.frames[tail_first - self.first :], tail_first, True),
        )


class Segmenter:
    """Holds the last few seconds, and the bursts since the last utterance was closed."""

    def __init__(self) -> None:
        self.now = 0
        self._frames: deque[Frame] = deque(maxlen=_LONGEST + _JUST_BEFORE + _LEAD_IN)
        self._room_levels: deque[float] = deque(maxlen=_BACKGROUND)
        self._open_from = 0
        self._bursts: list[Burst] = []
        self._recent_peak = SILENCE
        self._depth = _DEEPEST  # dB below its peak to which the open utterance can be followed

    @property
    def start(self) -> int | None:
        """Where the open utterance begins, if there is one."""
        return self._bursts[0][0] if self._bursts else None

    @property
    def pause(self) -> int:
        """How long the open utterance has been over, as far as can be told. Negative while a din may hide its end."""
        return self.now - self._bursts[-1][1] - self._hidden

    @property
    def has_just_begun(self) -> bool:
        """All so far may be one word, whose soft parts would pass for the background."""
        return self.now <= _LONGEST_CROP

    @property
    def _hidden(self) -> int:
        return _HIDDEN_BY_DIN if self._depth < _DIN else 0

    def add(self, frame: Frame, *, keeps_soft_parts: bool = False) -> None:
        self._frames.append(frame)
        self.now += 1
        if not frame.under_host:
            self._room_levels.append(frame.level)
        self._recent_peak = max(self._recent_peak - _PEAK_FADE, frame.level if frame.voiced else SILENCE)
        self._bursts = self._find_bursts(keeps_soft_parts)
        if not self._bursts:
            self._open_from = max(self._open_from, self.now - _LONGEST_ANSWER // 2)
        elif self.now - self._open_from > _LONGEST:
            recent = [start for start, _ in self._bursts if self.now - start <= _LONGEST_ANSWER]
            self._open_from = recent[0] if recent else self.now
            self._bursts = [burst for burst in self._bursts if burst[0] >= self._open_from]

    def utterance(self) -> Utterance:
        """The open utterance so far."""
        start, end = self._bursts[0][0], self._bursts[-1][1]
        peak = max(frame.level for frame in self._between(start, end))
        before = self._between(start - _JUST_BEFORE, start)
        loud_ago = [ago for ago, frame in enumerate(reversed(before)) if frame.level > peak - _AS_LOUD]
        amid_talk = sum(before[-1 - ago].voiced for ago in loud_ago) >= _SHORTEST
        lead_in = min(_LEAD_IN, len(before))
        if loud_ago:
            lead_in = min(lead_in, max(1, loud_ago[0] - _SHORTEST))
        frames = self._between(start - lead_in, end + self._hidden + _MARGIN)
        return Utterance(tuple(self._bursts), tuple(frames), start - lead_in, amid_talk)

    def everything(self) -> Utterance | None:
        """All the sound so far, if it may be one word cropped so closely that it has no background to stand above."""
        if not self.has_just_begun or not any(frame.voiced for frame in self._frames):
            return None
        levels = np.array([frame.level for frame in self._frames])
        loud = np.flatnonzero(levels > levels.max() - _DEEPEST)
        start, end = int(loud[0]), int(loud[-1]) + 1
        first = max(0, start - _LEAD_IN)
        return Utterance(((start, end),), tuple(self._between(first, end + _MARGIN)), first, False)

    def close(self) -> None:
        """Forget the open utterance, and all before it."""
        self._open_from = self.now
        self._bursts = []

    def forget_background(self) -> None:
        self._room_levels.clear()

    def _between(self, start: int, end: int) -> list[Frame]:
        oldest = self.now - len(self._frames)
        return list(self._frames)[max(0, start - oldest) : max(0, end - oldest)]

    def _find_bursts(self, keeps_soft_parts: bool) -> list[Burst]:
        frames = self._between(self._open_from, self.now)
        voiced = np.array([frame.voiced for frame in frames])
        if not voiced.any():
            return []
        levels = np.array([frame.level for frame in frames])
        peak = max(self._recent_peak, float(levels[voiced].max()))
        threshold = max(self._background(), peak - _DEEPEST, SILENCE)
        self._depth = peak - threshold
        loud = np.flatnonzero(levels > threshold)
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > SHORT_PAUSE) + 1)
        faintest = _AS_LOUD if self._hidden and not keeps_soft_parts else _FAINTEST
        least_peak = max(threshold + _STANDS_OUT, peak - faintest)
        return [
            (self._open_from + int(run[0]), self._open_from + int(run[-1]) + 1)
            for run in runs
            if len(run) and levels[run].max() > least_peak and voiced[run[0] : run[-1] + 1 + _VOICE_LAG].any()
            if (len(run) >= _SHORTEST and _is_held(levels, run)) or run[-1] == len(frames) - 1  # it may yet grow
        ]

    def _background(self) -> float:
        """The level that the background seldom passes, judged from its quieter frames, which hold no answer."""
        levels = sorted(self._room_levels) or [SILENCE]
        quietest, quiet = levels[len(levels) // 10], levels[len(levels) * 2 // 5]
        return min(quiet + (quiet - quietest) / 2 + _OVER_STEADY, quietest + _OVER_SWINGING)


def _is_held(levels: NDArray[np.float64], run: NDArray[np.intp]) -> bool:
    """A vowel stays near its peak for a while. A clap, which Silero may take for a voice, dies at once."""
    peak = int(run[levels[run].argmax()])
    around = levels[max(0, peak - SHORT_PAUSE) : peak + SHORT_PAUSE + 1]
    return int(np.sum(around > levels[peak] - _HELD)) >= _SHORTEST
