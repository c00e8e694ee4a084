"""Batches of scenes, each with the game's prompt and what was said."""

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
from voicegame.games.chain.expecting import topic
from voicegame.hearing.whisper.layout import TUNED_WINDOW
from voicegame.hearing.whisper.network import features
from voicegame.hearing.whisper.recogniser import LEVEL
from voicegame.hearing.whisper.vocabulary import Vocabulary
from voicegame.words.lexicon import CATEGORIES

BATCH = 12
_SORTED_TOGETHER = 12 * BATCH  # clips of one length make a batch with little padding
_NOTHING = 0.03  # the share of scenes without speech
_UNSCORED = -1


@dataclass(frozen=True)
class Batch:
    features: Tensor
    tokens: Tensor
    scored: Tensor  # which tokens are followed by a part of the transcript
    answers: Tensor  # those parts


class Lessons:
    def __init__(self, source: Path, seed: int) -> None:
        self._vocabulary = Vocabulary(source / "tokenizer.json")
        filters = json.loads((source / "preprocessor_config.json").read_bytes())["mel_filters"]
        self._filters = np.array(filters, np.float32)
        self._chance = random.Random(seed)

    def endless(self, corpus: Sequence[Spoken], scenes: Scenes) -> Iterator[Batch]:
        chance = self._chance
        while True:
            shuffled = chance.sample(corpus, len(corpus))
            for first in range(0, len(shuffled) - _SORTED_TOGETHER + 1, _SORTED_TOGETHER):
                heard = [
                    Spoken("", "", scenes.of_nothing())
                    if chance.random() < _NOTHING
                    else Spoken(each.text, each.category, scenes.of_speech(each.samples))
                    for each in shuffled[first : first + _SORTED_TOGETHER]
                ]
                heard.sort(key=lambda each: len(each.samples))
                starts = chance.sample(range(0, _SORTED_TOGETHER, BATCH), _SORTED_TOGETHER // BATCH)
                yield from (self.batch(heard[start : start + BATCH]) for start in starts)

    def batch(self, heard: Sequence[Spoken]) -> Batch:
        longest = max(len(each.samples) for each in heard)
        spectrograms = np.stack([self._features(each.samples, longest) for each in heard])
        cards = self._chance.choice((0, 1, 2, 3, 4, 6))
        rows = [(self._prompt(each.category, cards), self._transcript(each.text)) for each in heard]
        width = max(len(prompt) + len(said) for prompt, said in rows)
        tokens, answers = torch.zeros(len(rows), width, dtype=torch.long), torch.full((len(rows), width), _UNSCORED)
        for row, (prompt, said) in enumerate(rows):
            tokens[row, : len(prompt) + len(said)] = torch.tensor(prompt + said)
            answers[row, len(prompt) - 1 : len(prompt) + len(said) - 1] = torch.tensor(said)
        scored = answers[:, :-1] != _UNSCORED
        return Batch(torch.from_numpy(spectrograms), tokens[:, :-1], scored, answers[:, :-1][scored])

    def _features(self, samples: Samples, length: int) -> Samples:
        padded = np.pad(at_level(samples, LEVEL), (0, length - len(samples)))
        return features(padded, self._filters, (TUNED_WINDOW.silence_before, TUNED_WINDOW.silence_after))

    def _prompt(self, category: str, cards: int) -> list[int]:
        """With no cards it is like a question's. A hand often lacks the answer's category, as it does in play."""
        if not cards:
            return self._vocabulary.prompt("A card game.")
        hand = self._chance.sample(CATEGORIES, cards)
        if category and category not in hand and self._chance.random() < 0.5:
            hand[self._chance.randrange(cards)] = category
        return self._vocabulary.prompt(topic(hand, ()))

    def _transcript(self, text: str) -> list[int]:
        return [*(self._vocabulary.encode(f" {text}.") if text else []), self._vocabulary.end]
