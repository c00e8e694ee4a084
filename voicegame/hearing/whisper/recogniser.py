"""The default recogniser: one look at every clip, and another at a word in doubt."""

import os
from pathlib import Path

import numpy as np

from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import at_level, gain
from voicegame.errors import Problem
from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.phrasebook import phrasebook
from voicegame.hearing.whisper import layout, odds
from voicegame.hearing.whisper.network import Network, Tree
from voicegame.hearing.whisper.odds import ScoredTranscript, Transcript
from voicegame.hearing.whisper.search import Scope, Search
from voicegame.hearing.whisper.vocabulary import Vocabulary

LEVEL = 0.03  # every clip is brought to this, however far or quiet the voice
_THREADS = min(4, os.cpu_count() or 1)
_LONGEST_SECONDS = 20
_ONE_SENTENCE_SECONDS = 1.2  # when trimmed
_BEAM, _WIDE_BEAM = 12, 24
_TOKENS_A_SECOND = 6
_LONGEST_DOUBTED_SECONDS = 2.5
_UNCLEAR = 0.35
_TRIM_BELOW_PEAK = 8.0  # dB
_TRIM_MARGINS = 0.15, 0.25  # seconds
_SPELLING = "Spelled: S M I T H, J O N E S"  # as the context of a dictation


class WhisperRecogniser:
    def __init__(self, folder: Path, threads: int = _THREADS) -> None:
        self._network, self._vocabulary = _load(folder, threads)
        self.tuning = self._network.tuning
        self.weights = odds.weights_for(self.tuning)
        self._network.warm_up(self._vocabulary.prompt(""))

    def prepare(self, expectation: Expectation) -> None:
        phrasebook(expectation)

    def recognise(self, samples: Samples, expectation: Expectation) -> Heard:
        seconds = len(samples) / RATE
        if not samples.any():
            return Heard(0.0, seconds, "", 0.0, no_speech=1.0)
        return odds.as_heard(self.readings(samples, expectation), self.weights, seconds)

    def readings(self, samples: Samples, expectation: Expectation) -> list[ScoredTranscript]:
        """All that a clip may say. If none stands out, it is cropped closer and searched more widely."""
        samples, book = at_level(samples[-_LONGEST_SECONDS * RATE :], LEVEL), phrasebook(expectation)
        found = self._look(samples, expectation, _BEAM)
        readings = odds.readings(found, book)
        heard = odds.as_heard(readings, self.weights, len(samples) / RATE)
        best = max(heard.confidence, heard.no_speech, *(each.confidence for each in heard.candidates))
        if not heard.candidates or best > _UNCLEAR or heard.end > _LONGEST_DOUBTED_SECONDS or expectation.is_dictation:
            return readings
        return odds.readings(odds.pooled([found, self._look(_trimmed(samples), expectation, _WIDE_BEAM)]), book)

    def _look(self, samples: Samples, expectation: Expectation, width: int) -> dict[str, Transcript]:
        network, vocabulary = self._network, self._vocabulary
        tree = Tree(network, network.listen(samples))
        prompt = vocabulary.prompt(_SPELLING if expectation.is_dictation else ", ".join(expectation.names))
        first = tree.grow(prompt, range(-1, len(prompt) - 1), last=1)
        is_short = len(_trimmed(samples)) < _ONE_SENTENCE_SECONDS * RATE and not expectation.is_dictation
        scope = Scope(round(_TOKENS_A_SECOND * (len(samples) / RATE + 0.5)), is_short, width)
        return Search(phrasebook(expectation), vocabulary, self.weights, scope).run(tree, first[-1])


def _trimmed(samples: Samples) -> Samples:
    """Cut close around the loud part, which may lose a soft sound but also loses most of what others were saying."""
    step = RATE // 50
    power = np.convolve(np.square(samples), np.ones(2 * step), "same")
    loud = np.flatnonzero(power >= power.max() * gain(-_TRIM_BELOW_PEAK) ** 2)
    before, after = (round(seconds * RATE) for seconds in _TRIM_MARGINS)
    return samples[max(0, loud[0] - before) : loud[-1] + after]


def _load(folder: Path, threads: int) -> tuple[Network, Vocabulary]:
    try:
        return Network(folder, threads), Vocabulary(folder / layout.TOKENIZER)
    except Exception as error:  # the runtimes share no narrower class
        raise Problem(
            f"The speech model in {folder} is damaged or from another version; delete that folder and start again."
        ) from error
