"""Fitting a head to its lessons, with torch."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from scripts.meaning.lessons import Lesson
from voicegame.talk.head import UNKNOWN_WORDS, Head, rows_of
from voicegame.talk.sentences import Vector, word_features

_EPOCHS, _BATCH, _RATE, _DECAY, _WARM_UP_STEPS = 24, 128, 0.006, 0.3, 50
_EMBEDDING_GAIN = 5.0  # an embedding's numbers are small, and the word features would learn everything first
_DROP_EMBEDDING, _DROP_FEATURES, _DROP_HIDDEN = 0.2, 0.4, 0.2
_FEWEST_USES = 2
_PADDING = -1


def fit(lessons: Sequence[Lesson], embeddings: Vector, width: int, blank_share: float = 0.0) -> Head:
    """A head with `width` hidden units that gives the lessons their labels.

    `embeddings` has a row for each lesson. A lesson is shown with zeros in its place `blank_share` of the time.
    """
    torch.set_num_threads(1)
    torch.manual_seed(1)
    labels = sorted({lesson.label for lesson in lessons})
    rows = _feature_rows(lessons)
    inputs = torch.from_numpy(embeddings) * _EMBEDDING_GAIN
    present = [torch.tensor(rows_of(lesson.words, rows)) for lesson in lessons]
    features = pad_sequence(present, batch_first=True, padding_value=_PADDING)
    targets = torch.tensor([labels.index(lesson.label) for lesson in lessons])

    network = _Network(inputs.shape[1], len(rows), width, len(labels))
    dense = [*network.from_embedding.parameters(), *network.to_labels.parameters()]
    optimisers = [
        torch.optim.AdamW(dense, _RATE, betas=(0.9, 0.99), weight_decay=_DECAY, fused=True),
        torch.optim.SparseAdam(network.from_features.parameters(), _RATE, betas=(0.9, 0.99), eps=1e-5),
    ]
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(lessons)).split(_BATCH)]
    for step, batch in enumerate(batches):
        rate = _RATE * min((step + 1) / _WARM_UP_STEPS, 1 - step / len(batches))
        network.zero_grad()
        shown = inputs[batch] * (torch.rand(len(batch), 1) >= blank_share)
        cross_entropy(network(shown, features[batch]), targets[batch]).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        network.decay_used_features(rate * _DECAY)
    return Head(labels, rows, network.weights())


class _Network(nn.Module):
    """What `Head.probabilities` computes, with dropout."""

    def __init__(self, embedding_size: int, feature_count: int, width: int, label_count: int) -> None:
        super().__init__()
        self.from_embedding = nn.Linear(embedding_size, width)
        self.from_features = nn.Embedding(feature_count, width, sparse=True)
        self.to_labels = nn.Linear(width, label_count)
        nn.init.zeros_(self.from_features.weight)

    def forward(self, embeddings: Tensor, features: Tensor) -> Tensor:
        kept = (features != _PADDING) & (torch.rand(features.shape) >= _DROP_FEATURES)
        self._used, places = features[kept].unique(return_inverse=True)
        counts = kept.sum(1)
        bags = nn.functional.embedding_bag(
            places, self.from_features(self._used), counts.cumsum(0) - counts, mode="sum"
        )
        hidden = self.from_embedding(_dropped(embeddings, _DROP_EMBEDDING)) + bags / (1 - _DROP_FEATURES)
        return self.to_labels(_dropped(hidden.relu(), _DROP_HIDDEN))

    def decay_used_features(self, share: float) -> None:
        """Weight decay for the last batch's rows alone, so that a rare feature keeps what it has learnt."""
        self.from_features.weight.data[self._used] *= 1 - share

    def weights(self) -> dict[str, Vector]:
        tensors = {
            "from_embedding": self.from_embedding.weight.T * _EMBEDDING_GAIN,
            "from_features": self.from_features.weight,
            "hidden_bias": self.from_embedding.bias,
            "to_labels": self.to_labels.weight.T,
            "label_bias": self.to_labels.bias,
        }
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def _dropped(values: Tensor, share: float) -> Tensor:
    """Dropout. On a CPU, torch's own is several times slower."""
    return values * (torch.rand(values.shape) >= share) / (1 - share)


def _feature_rows(lessons: Sequence[Lesson]) -> dict[str, int]:
    """A row for each feature that several examples have. The variants of one example count once."""
    uses = Counter(feature for feature, _ in {(f, each.example) for each in lessons for f in word_features(each.words)})
    common = sorted(feature for feature in uses if uses[feature] >= _FEWEST_USES)
    return {feature: row for row, feature in enumerate([*UNKNOWN_WORDS, *common])}
