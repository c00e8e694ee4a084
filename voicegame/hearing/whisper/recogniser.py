"""The default recogniser: one look at every clip, and another at those in doubt."""

import math
from pathlib import Path

import numpy as np

from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import at_level, gain
from voicegame.errors import Problem
from voicegame.hearing.heard import Candidate, Expectation, Heard
from voicegame.hearing.phrasebook import Phrasebook, phrasebook
from voicegame.hearing.whisper import layout
from voicegame.hearing.whisper.network import Network, Tree
from voicegame.hearing.whisper.odds import pooled, probabilities, without_echo
from voicegame.hearing.whisper.search import Transcript, search
from voicegame.hearing.whisper.vocabulary import Vocabulary

LEVEL = 0.03  # every clip is brought to this, however far or quiet the voice
_LONGEST_SECONDS = 20
_ONE_SENTENCE_SECONDS = 1.2  # when trimmed
_BEAM, _WIDE_BEAM = 12, 24
_TOKENS_A_SECOND = 6
_LONGEST_DOUBTED_SECONDS = 2.5
_UNCLEAR, _SETTLED = 0.35, 0.9
_GUESSING = -2.0  # log probability a token, below which a transcript is made up
_TRIM_BELOW_PEAK = 8.0  # dB
_TRIM_MARGINS = 0.15, 0.25  # seconds
_NEGLIGIBLE = 0.002


class WhisperRecogniser:
    def __init__(self, folder: Path) -> None:
        self._network, self._vocabulary = _load(folder)
        self.recognise(np.ones(RATE // 4, np.float32), Expectation())  # the first run is slow

    def prepare(self, expectation: Expectation) -> None:
        phrasebook(expectation)

    def recognise(self, samples: Samples, expectation: Expectation) -> Heard:
        seconds = len(samples) / RATE
        if not samples.any():
            return Heard(0.0, seconds, "", 0.0)
        samples = at_level(samples[-_LONGEST_SECONDS * RATE :], LEVEL)
        book = phrasebook(expectation)
        found = self._look(self._network, samples, expectation, _BEAM)
        odds = probabilities(found, book)
        if self._deserves_another_look(odds, book, seconds):
            found = pooled([found, self._look(self._network, _trimmed(samples), expectation, _WIDE_BEAM)])
            odds = probabilities(found, book)
        ranked = sorted((key for key in odds if odds[key] > _NEGLIGIBLE), key=lambda key: -odds[key])
        candidates = tuple(Candidate(book.phrases[key], odds[key]) for key in ranked if book.share(key))
        free = _free_transcript(found)
        if not free:
            if not candidates or candidates[0].confidence < _SETTLED:
                return Heard(0.0, seconds, "", 0.0, candidates)
            return Heard(0.0, seconds, candidates[0].phrase, candidates[0].confidence, candidates)
        return Heard(0.0, seconds, self._vocabulary.decode(found[free].tokens), odds[free], candidates)

    def _deserves_another_look(self, odds: dict[str, float], book: Phrasebook, seconds: float) -> bool:
        has_a_lead = any(book.share(key) and odds[key] > _NEGLIGIBLE for key in odds)
        is_settled = max(odds.values()) > _UNCLEAR
        return has_a_lead and not is_settled and seconds < _LONGEST_DOUBTED_SECONDS

    def _look(self, network: Network, samples: Samples, expectation: Expectation, width: int) -> dict[str, Transcript]:
        seconds = len(samples) / RATE
        tree = Tree(network, network.listen(samples))
        prompt = self._vocabulary.prompt(expectation.topic)
        is_short = len(_trimmed(samples)) < _ONE_SENTENCE_SECONDS * RATE
        most_tokens = round(_TOKENS_A_SECOND * (seconds + 0.5))
        found = search(tree, prompt, phrasebook(expectation), self._vocabulary, most_tokens, is_short, width)
        return without_echo(found, expectation.topic)


def _free_transcript(found: dict[str, Transcript]) -> str:
    """Its letters. A sentence's probability is small even when every word is clear, so it is judged by the token."""
    best = max(found, key=lambda key: found[key].score if key else -math.inf)
    score, length = found[best].score, len(found[best].tokens)
    return best if score > _GUESSING * (length + 1) and score > found[""].score * length else ""


def _trimmed(samples: Samples) -> Samples:
    """Cut close around the loud part, which may lose a soft sound but also loses most of what others were saying."""
    step = RATE // 50
    power = np.convolve(np.square(samples), np.ones(2 * step), "same")
    loud = np.flatnonzero(power >= power.max() * gain(-_TRIM_BELOW_PEAK) ** 2)
    before, after = (round(seconds * RATE) for seconds in _TRIM_MARGINS)
    return samples[max(0, loud[0] - before) : loud[-1] + after]


def _load(folder: Path) -> tuple[Network, Vocabulary]:
    try:
        return Network(folder, 1), Vocabulary(folder / layout.TOKENIZER)
    except Exception as error:  # the three runtimes share no narrower class
        raise Problem(
            f"The speech model in {folder} is damaged or from another version; delete that folder and start again."
        ) from error
