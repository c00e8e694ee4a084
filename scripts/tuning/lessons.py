"""Batches of scenes, each with what was said."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from scripts.tuning.corpus import Spoken
from scripts.tuning.scenes import Scenes
from voicegame.audio.device import Samples
from voicegame.audio.dsp import at_level
from voicegame.hearing.whisper.layout import TUNED_WINDOW
from voicegame.hearing.whisper.network import features
from voicegame.hearing.whisper.recogniser import LEVEL
from voicegame.hearing.whisper.vocabulary import Vocabulary

BATCH = 8
SORTED_TOGETHER = 16 * BATCH  # clips of one length make a batch with little padding
_NOTHING, _STAMMERED = 0.11, 0.03  # shares of the scenes
_UNSCORED = -1


@dataclass(frozen=True)
class Batch:
    features: Tensor
    tokens: Tensor
    scored: Tensor  # which tokens are followed by a part of the transcript
    answers: Tensor  # those parts


class Lessons:
    def __init__(self, source: Path, scenes: Scenes, seed: int) -> None:
        self._vocabulary = Vocabulary(source / "tokenizer.json")
        filters = json.loads((source / "preprocessor_config.json").read_bytes())["mel_filters"]
        self._filters = np.array(filters, np.float32)
        self._scenes = scenes
        self._chance = random.Random(seed)

    def endless(self, corpus: Sequence[Spoken]) -> Iterator[Batch]:
        """The corpus must hold at least SORTED_TOGETHER clips."""
        chance = self._chance
        while True:
            shuffled = chance.sample(corpus, len(corpus))
            for first in range(0, len(shuffled) - SORTED_TOGETHER + 1, SORTED_TOGETHER):
                heard = [self._staged(each) for each in shuffled[first : first + SORTED_TOGETHER]]
                heard.sort(key=lambda each: len(each.samples))
                starts = chance.sample(range(0, SORTED_TOGETHER, BATCH), SORTED_TOGETHER // BATCH)
                yield from (self._batch(heard[start : start + BATCH]) for start in starts)

    def _staged(self, spoken: Spoken) -> Spoken:
        if self._chance.random() < _NOTHING:
            return Spoken("", self._scenes.of_nothing())
        if not spoken.text:
            return Spoken("", self._scenes.of_an_outburst(spoken.samples))
        if spoken.text.isalpha() and self._chance.random() < _STAMMERED:
            return Spoken(spoken.text, self._scenes.of_a_stammer(spoken.samples))
        return Spoken(spoken.text, self._scenes.of_speech(spoken.samples))

    def _batch(self, heard: Sequence[Spoken]) -> Batch:
        longest = max(len(each.samples) for each in heard)
        spectrograms = np.stack([self._features(each.samples, longest) for each in heard])
        start, rows = self._vocabulary.prompt(""), [self._transcript(each.text) for each in heard]
        width = len(start) + max(map(len, rows))
        tokens, answers = torch.zeros(len(rows), width, dtype=torch.long), torch.full((len(rows), width), _UNSCORED)
        for row, said in enumerate(rows):
            tokens[row, : len(start) + len(said)] = torch.tensor(start + said)
            answers[row, len(start) - 1 : len(start) + len(said) - 1] = torch.tensor(said)
        scored = answers[:, :-1] != _UNSCORED
        return Batch(torch.from_numpy(spectrograms), tokens[:, :-1], scored, answers[:, :-1][scored])

    def _features(self, samples: Samples, length: int) -> Samples:
        padded = np.pad(at_level(samples, LEVEL), (0, length - len(samples)))
        return features(padded, self._filters, (TUNED_WINDOW.silence_before, TUNED_WINDOW.silence_after))

    def _transcript(self, text: str) -> list[int]:
        return [*(self._vocabulary.encode(f" {text}") if text else []), self._vocabulary.end]
