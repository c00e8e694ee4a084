"""The small trained networks that turn a sentence's numbers into a meaning, and the files that hold them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from voicegame.errors import Problem
from voicegame.talk.sentences import Vector, word_features

UNKNOWN_WORDS = ("?0", "?1", "?2", "?more")
_FOLDER = Path(__file__).with_name("heads")
_VERSION = "3"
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
    examples_digest: str = ""

    @property
    def embedding_size(self) -> int:
        return len(self.weights["from_embedding"])

    def probabilities(self, embedding: Vector, words: Sequence[str]) -> dict[str, float]:
        """Each label's probability."""
        weights = self.weights
        known = rows_of(words, self.rows)
        hidden = embedding @ weights["from_embedding"] + weights["from_features"][known].sum(0, np.float32)
        scores = np.maximum(hidden + weights["hidden_bias"], 0) @ weights["to_labels"] + weights["label_bias"]
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))

    @classmethod
    def load(cls, name: str) -> "Head":
        """The shipped head of that name."""
        with safe_open(_FOLDER / f"{name}.safetensors", framework="numpy") as file:
            notes: Mapping[str, str] = file.metadata()
            if notes["version"] != _VERSION:
                raise Problem(f"{_FOLDER} belongs to another version of voicegame. Install voicegame again.")
            rows = {feature: row for row, feature in enumerate(json.loads(notes["features"]))}
            weights = {part: file.get_tensor(part) for part in _WEIGHTS}
            return cls(json.loads(notes["labels"]), rows, weights, notes["examples_digest"])

    def save(self, name: str) -> None:
        """Replace the shipped head of that name."""
        notes = {
            "version": _VERSION,
            "examples_digest": self.examples_digest,
            "labels": json.dumps(self.labels),
            "features": json.dumps(list(self.rows), separators=(",", ":")),
        }
        tensors = {part: np.ascontiguousarray(self.weights[part], np.float16) for part in _WEIGHTS}
        save_file(tensors, _FOLDER / f"{name}.safetensors", notes)
