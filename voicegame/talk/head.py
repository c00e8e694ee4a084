"""The small trained networks that turn a sentence's numbers into a meaning, and the file that holds them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from voicegame.errors import Problem
from voicegame.talk.sentences import Vector, word_features

SHIPPED = Path(__file__).with_name("heads.safetensors")
UNKNOWN_WORDS = ("?0", "?1", "?2", "?more")
_VERSION = "2"
_WEIGHTS = ("from_embedding", "from_features", "hidden_bias", "to_labels", "label_bias")


def rows_of(words: Sequence[str], rows: Mapping[str, int]) -> list[int]:
    """The rows of a sentence's known features. One of them counts its unknown words, of which a request has few."""
    unknown = sum(word.replace("'", "") not in rows for word in words)
    features = {*word_features(words), UNKNOWN_WORDS[min(unknown, len(UNKNOWN_WORDS) - 1)]}
    return sorted(rows[feature] for feature in features if feature in rows)


@dataclass(frozen=True)
class Head:
    """One hidden layer over an embedding and word features. `rows` gives each feature's row in `from_features`."""

    labels: list[str]
    rows: dict[str, int]
    weights: dict[str, Vector]

    def probabilities(self, embedding: Vector, words: Sequence[str]) -> dict[str, float]:
        """Each label's probability."""
        weights = self.weights
        known = rows_of(words, self.rows)
        hidden = embedding @ weights["from_embedding"] + weights["from_features"][known].sum(0, np.float32)
        scores = np.maximum(hidden + weights["hidden_bias"], 0) @ weights["to_labels"] + weights["label_bias"]
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))


@dataclass(frozen=True)
class Heads:
    """`commands` tells commands and talk apart, and `answers` an offered word from one in passing."""

    commands: Head
    answers: Head
    examples_digest: str

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "Heads":
        with safe_open(path, framework="numpy") as file:
            notes: Mapping[str, str] = file.metadata()
            if notes["version"] != _VERSION:
                raise Problem(f"{path} belongs to another version of voicegame. Install voicegame again.")

            def head(name: str) -> Head:
                labels, features = json.loads(notes[name])
                weights = {part: file.get_tensor(f"{name}.{part}") for part in _WEIGHTS}
                return Head(labels, {feature: row for row, feature in enumerate(features)}, weights)

            return cls(head("commands"), head("answers"), notes["examples_digest"])

    def save(self, path: Path = SHIPPED) -> None:
        notes = {"version": _VERSION, "examples_digest": self.examples_digest}
        tensors: dict[str, np.ndarray] = {}
        for name, head in (("commands", self.commands), ("answers", self.answers)):
            notes[name] = json.dumps([head.labels, list(head.rows)], separators=(",", ":"))
            tensors |= {f"{name}.{part}": head.weights[part].astype(np.float16) for part in _WEIGHTS}
        save_file(tensors, path, notes)
