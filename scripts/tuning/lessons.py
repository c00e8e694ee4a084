"""Batches of scenes, each with what was said."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from scripts.tuning.corpus import Spoken
from scripts.tuning.scenes import Scenes
from voicegame.audio.dsp import at_level
from voicegame.hearing.whisper.recogniser import LEVEL
from voicegame.hearing.whisper.spectrogram import mel_filters, spectrogram
from voicegame.hearing.whisper.vocabulary import Vocabulary
from voicegame.words.lexicon import Lexicon

_BATCH = 8
_NOTHING, _STAMMERED, _WITH_NAMES = 0.1, 0.03, 0.08  # shares of the scenes
_UNSCORED = -1


@dataclass(frozen=True)
class Batch:
    spectrograms: list[Tensor]
    tokens: list[Tensor]
    scored: Tensor  # which of all those tokens are followed by a part of a transcript
    answers: Tensor  # those parts


class Lessons:
    def __init__(self, source: Path, scenes: Scenes, seed: int) -> None:
        self._vocabulary = Vocabulary(source / "tokenizer.json")
        self._filters = mel_filters(json.loads((source / "config.json").read_bytes())["num_mel_bins"])
        self._names = [entry.word.title() for entry in Lexicon.load().entries("names") if not entry.is_derived]
        self._scenes = scenes
        self._chance = random.Random(seed)

    def endless(self, corpus: Iterator[Spoken]) -> Iterator[Batch]:
        while True:
            yield self._batch([self._staged(corpus) for _ in range(_BATCH)])

    def _staged(self, corpus: Iterator[Spoken]) -> Spoken:
        if self._chance.random() < _NOTHING:
            return Spoken("", self._scenes.of_nothing())
        spoken = next(corpus)
        if not spoken.text:
            return Spoken("", self._scenes.of_an_outburst(spoken.samples))
        if spoken.text.isalpha() and self._chance.random() < _STAMMERED:
            return Spoken(spoken.text, self._scenes.of_a_stammer(spoken.samples))
        return Spoken(spoken.text, self._scenes.of_speech(spoken.samples))

    def _batch(self, heard: Sequence[Spoken]) -> Batch:
        tokens, following = [], []
        for each in heard:
            start, said = self._vocabulary.prompt(self._context(each.text)), self._transcript(each.text)
            tokens.append(torch.tensor(start + said[:-1]))
            following += [_UNSCORED] * (len(start) - 1) + said
        answers = torch.tensor(following)
        spectrograms = [torch.from_numpy(spectrogram(at_level(each.samples, LEVEL), self._filters)) for each in heard]
        return Batch(spectrograms, tokens, answers != _UNSCORED, answers[answers != _UNSCORED])

    def _context(self, text: str) -> str:
        """Now and then the players' names, as in the game, among them any that is said."""
        said = [word for word in text.replace(",", "").split() if word in self._names]
        if self._chance.random() > (0.5 if said else _WITH_NAMES):
            return ""
        names = said + self._chance.sample(self._names, self._chance.randint(1, 3))
        return ", ".join(self._chance.sample(names, len(names)))

    def _transcript(self, text: str) -> list[int]:
        return [*(self._vocabulary.encode(f" {text}") if text else []), self._vocabulary.end]
