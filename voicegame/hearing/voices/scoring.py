"""How well a voiceprint fits each player's words so far, by probabilistic linear discriminant analysis.

A voiceprint is the sum of three independent Gaussians: the room and microphone, which the table shares; the person;
and the word. Every score is a log likelihood ratio against a stranger in the same room.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.voices.voice import Voiceprint

Array = NDArray[np.float64]

_SHARED = 0.25  # of the variance between recordings of different people, the part that one room and microphone fix
_USUAL_SECONDS = 0.6
_STEADIEST, _LOOSEST = 0.6, 2.5  # a long and a short utterance's variance, against a usual word's


@dataclass(frozen=True)
class Calibration:
    """The figures that were fitted with a voice model. The limits are log odds."""

    spread: Sequence[float]  # each dimension's variance between people, that between one person's words being 1
    scale: float = 1.0  # with `offset`, makes a score an honest log likelihood ratio
    offset: float = 0.0
    sure: float = 0.0  # over this, a player is named
    doubt: float = 0.0  # over this, it is plainly not a player's voice
    stranger: float = 0.0  # over this, it is plainly nobody's at the table
    different: float = 0.0  # over this, two utterances are plainly two people's


def scores(prints: Sequence[Voiceprint], known: Sequence[Voiceprint], shares: Array, calibration: Calibration) -> Array:
    """A row for each of `prints`, and a column for each person. One of whom nothing is known scores 0.

    `shares` has a row for each of `known`, which says how much it counts for each person. A print that is among the
    known ones is scored without itself.
    """
    spread = np.asarray(calibration.spread)
    room, person = _SHARED * spread, (1 - _SHARED) * spread
    vectors, noise = _stacked(prints, len(spread))
    known_vectors, known_noise = _stacked(known, len(spread))
    others = np.not_equal.outer([*map(id, prints)], [*map(id, known)])[:, None]
    weights = others * (shares / known_noise).T  # print, person, known print
    counts, sums = weights.sum(axis=2, keepdims=True), weights @ known_vectors

    shrink = 1 / (1 + counts * person)
    room_variance = 1 / (1 / room + (counts * shrink).sum(axis=1, keepdims=True))
    room_mean = room_variance * (sums * shrink).sum(axis=1, keepdims=True)
    vectors, noise = vectors[:, None], noise[:, None]
    theirs = _log_density(
        vectors - shrink * (room_mean + person * sums), shrink * person + shrink**2 * room_variance + noise
    )
    strangers = _log_density(vectors - room_mean, person + room_variance + noise)
    return np.asarray(calibration.scale * (theirs - strangers) + calibration.offset * np.minimum(counts[..., 0], 1))


def sameness(first: Voiceprint, second: Voiceprint, calibration: Calibration) -> float:
    """The log likelihood ratio of one person having said both, against two."""
    return float(scores([first], [second], np.ones((1, 1)), calibration)[0, 0])


def _stacked(prints: Sequence[Voiceprint], size: int) -> tuple[Array, Array]:
    """The vectors, and a column of their variances."""
    seconds = np.array([each.seconds for each in prints]).reshape(-1, 1)
    variances = np.clip(np.sqrt(_USUAL_SECONDS / np.maximum(seconds, 0.01)), _STEADIEST, _LOOSEST)
    return np.array([each.vector for each in prints]).reshape(-1, size), variances


def _log_density(deviations: Array, variances: Array) -> Array:
    return np.asarray(-0.5 * (deviations**2 / variances + np.log(variances)).sum(axis=-1))
