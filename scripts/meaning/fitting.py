"""Fitting a head to its lessons, by Adam with dropout."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from scripts.meaning.lessons import Lesson
from voicegame.talk.head import UNKNOWN_WORDS, Head, rows_of
from voicegame.talk.sentences import Embed, Vector, word_features

_EPOCHS, _BATCH, _RATE, _DECAY = 24, 128, 0.006, 0.3
_EMBEDDING_GAIN = 5.0  # an embedding's numbers are small, and the word features would learn everything first
_DROP_EMBEDDING, _DROP_FEATURES, _DROP_HIDDEN = 0.2, 0.4, 0.2
_FEWEST_USES = 2


def fit(lessons: Sequence[Lesson], embed: Embed, width: int, seed: int) -> Head:
    """A head with `width` hidden units that gives the lessons their labels."""
    random = np.random.default_rng(seed)
    labels = sorted({lesson.label for lesson in lessons})
    rows = _feature_rows(lessons)
    embeddings = np.array([embed(lesson.words) for lesson in lessons]) * _EMBEDDING_GAIN
    features = [rows_of(lesson.words, rows) for lesson in lessons]
    targets = np.array([labels.index(lesson.label) for lesson in lessons])

    def noise(*shape: int) -> Vector:
        return random.normal(0, 0.03, shape).astype(np.float32)

    weights = {
        "from_embedding": noise(embeddings.shape[1], width),
        "from_features": np.zeros((len(rows), width), np.float32),
        "hidden_bias": noise(width),
        "to_labels": noise(width, len(labels)),
        "label_bias": noise(len(labels)),
    }
    optimisers = {name: _Adam(values) for name, values in weights.items()}
    batches = [
        batch
        for _ in range(_EPOCHS)
        for batch in np.array_split(random.permutation(targets.size), targets.size // _BATCH)
    ]
    for step, batch in enumerate(batches):
        used, present = _presence([features[index] for index in batch])
        slopes = _slopes(
            weights | {"from_features": weights["from_features"][used]},
            embeddings[batch],
            present,
            targets[batch],
            random,
        )
        rate = _RATE * min((step + 1) / 50, 1 - step / len(batches))
        for name, slope in slopes.items():
            optimisers[name].step(slope, rate, used if name == "from_features" else slice(None))
    weights["from_embedding"] *= _EMBEDDING_GAIN
    return Head(labels, rows, weights)


def _feature_rows(lessons: Sequence[Lesson]) -> dict[str, int]:
    """A row for each feature that several examples have. The variants of one example count once."""
    uses = Counter(feature for feature, _ in {(f, each.example) for each in lessons for f in word_features(each.words)})
    common = sorted(feature for feature in uses if uses[feature] >= _FEWEST_USES)
    return {feature: row for row, feature in enumerate([*UNKNOWN_WORDS, *common])}


def _presence(features: Sequence[list[int]]) -> tuple[np.ndarray, Vector]:
    """The rows that a batch uses, and a table of which lesson has which of them."""
    used, columns = np.unique([row for rows in features for row in rows], return_inverse=True)
    present = np.zeros((len(features), len(used)), np.float32)
    present[np.repeat(np.arange(len(features)), [len(rows) for rows in features]), columns] = 1
    return used, present


def _slopes(
    weights: dict[str, Vector], embeddings: Vector, present: Vector, targets: np.ndarray, random: np.random.Generator
) -> dict[str, Vector]:
    """The gradient of a batch's cross-entropy."""

    def dropped(values: Vector, share: float) -> Vector:
        return values * (random.random(values.shape, np.float32) >= share) / np.float32(1 - share)

    embeddings, present = dropped(embeddings, _DROP_EMBEDDING), dropped(present, _DROP_FEATURES)
    before = embeddings @ weights["from_embedding"] + present @ weights["from_features"] + weights["hidden_bias"]
    gates = dropped((before > 0).astype(np.float32), _DROP_HIDDEN)
    hidden = before * gates
    scores = hidden @ weights["to_labels"] + weights["label_bias"]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    errors = odds / odds.sum(axis=1, keepdims=True)
    errors[np.arange(len(targets)), targets] -= 1
    hidden_errors = errors @ weights["to_labels"].T * gates
    return {
        "from_embedding": embeddings.T @ hidden_errors,
        "from_features": present.T @ hidden_errors,
        "hidden_bias": hidden_errors.sum(axis=0),
        "to_labels": hidden.T @ errors,
        "label_bias": errors.sum(axis=0),
    }


class _Adam:
    """Changes `values` in place, and only the rows that a step names."""

    def __init__(self, values: Vector) -> None:
        self._values, self._mean, self._square = values, np.zeros_like(values), np.zeros_like(values)

    def step(self, slope: Vector, rate: float, rows: np.ndarray | slice) -> None:
        mean = self._mean[rows] = 0.9 * self._mean[rows] + 0.1 * slope
        square = self._square[rows] = 0.99 * self._square[rows] + 0.01 * slope**2
        self._values[rows] -= rate * (mean / (np.sqrt(square) + 1e-3) + _DECAY * self._values[rows])
