"""From the network's embeddings to voiceprints, and from scores to decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.optimize import minimize
from scipy.special import log_expit

from scripts.voices.tables import Table, Voices, tables
from voicegame.hearing.voices.book import likeliest, odds_against, odds_of_a_stranger
from voicegame.hearing.voices.scoring import Array, Calibration, sameness, scores

_KEPT = 64  # dimensions
_EVENING = 1.0  # of the mean variance, added to every direction: new people vary in ways that the training's do not
_TABLES = 300  # of each group of speakers
# The shares of mistakes that the limits allow. They are strict, since other speakers will be harder.
_NAMED_WRONGLY, _DOUBTED, _TAKEN_FOR_A_STRANGER, _TAKEN_FOR_TWO = 0.02, 0.025, 0.02, 0.02


@dataclass(frozen=True)
class Projection:
    """`(embedding - mean) @ matrix` has a variance of 1 between one person's words, and `spread` between people."""

    mean: Array
    matrix: Array
    spread: Array


def projection(embeddings: Array, people: NDArray[np.int64]) -> Projection:
    _, person = np.unique(people, return_inverse=True)
    centres = np.stack([embeddings[person == each].mean(axis=0) for each in range(person.max() + 1)])
    within = np.cov((embeddings - centres[person]).T)
    within += _EVENING * np.trace(within) / len(within) * np.eye(len(within))
    spread, matrix = eigh(np.cov(centres.T), within / (1 + _EVENING))
    return Projection(embeddings.mean(axis=0), matrix[:, -_KEPT:], spread[-_KEPT:])


def calibration(spread: Array, groups: Sequence[Voices], chance: Random) -> Calibration:
    """Fitted on tables of four, each drawn from one group."""
    raw = Calibration(tuple(map(float, spread)))
    mixed = [table for group in groups for words in (1, 3, 6) for table in tables(group, 4, words, 60, chance)]
    fitted = _made_honest(raw, mixed)
    usual = [table for group in groups for table in tables(group, 4, 3, _TABLES, chance)]
    own = [(name, voice.likelihoods) for table in usual for name, voice in table.identified(fitted) if name]
    guesses = [(likeliest(likelihoods, dict.fromkeys(likelihoods, 1.0)), name) for name, likelihoods in own]
    guesses.sort(key=lambda pair: -pair[0].odds)
    wrong_so_far = np.cumsum([guess.name != name for guess, name in guesses]) / np.arange(1, len(guesses) + 1)
    pairs = [voices[:2] for table in usual for voices in table.asked.values()]
    return replace(
        fitted,
        sure=guesses[np.flatnonzero(wrong_so_far <= _NAMED_WRONGLY)[-1]][0].odds,
        doubt=_passed_by([odds_against(name, likelihoods) for name, likelihoods in own], _DOUBTED),
        stranger=_passed_by([odds_of_a_stranger(likelihoods) for _, likelihoods in own], _TAKEN_FOR_A_STRANGER),
        different=_passed_by([-sameness(one.print, other.print, fitted) for one, other in pairs], _TAKEN_FOR_TWO),
    )


def _passed_by(values: Sequence[float], share: float) -> float:
    return float(np.quantile(values, 1 - share))


def _made_honest(raw: Calibration, drawn: Sequence[Table]) -> Calibration:
    """By logistic regression, with a player's own words and everybody else's weighing the same."""
    own, others = [], []
    for table in drawn:
        known = [voice.print for voices in table.learnt.values() for voice in voices]
        shares = np.repeat(np.eye(len(table.learnt)), len(known) // len(table.learnt), axis=0)
        for seat, voices in enumerate(table.asked.values()):
            rows = scores([voice.print for voice in voices], known, shares, raw)
            own += list(rows[:, seat])
            others += list(np.delete(rows, seat, axis=1).ravel())

    def loss(line: Array) -> float:
        return -float(log_expit(np.polyval(line, own)).mean() + log_expit(-np.polyval(line, others)).mean())

    scale, offset = minimize(loss, [0.3, 0.0]).x
    return replace(raw, scale=float(scale), offset=float(offset))
