"""Following a microphone's automatic gain, which changes the echo's strength from one millisecond to the next."""

import numpy as np

from voicegame.audio.device import Samples

_STEP = 32  # samples between the knots of a gain curve
_CREEP = 0.003**2  # variance of the gain's change from knot to knot, but for an attack
_FIRST_ATTACK = 0.05**2  # the same, until it is known where the gain attacks
_ROUNDS = 3
_INDEPENDENT = 0.25  # of the samples
_UNSEEN = 0.02  # by which the gain may move in a hop
_MOST_DOUBT = 4.0
_RANGE = (0.05, 20.0)
_GOOD_FIT = 0.1  # of the heard power, left over
_CLEARLY_BETTER = 0.4  # of the power that is left without a curve
_MEMORY_HOPS = 100
_CONVINCING = 0.15  # of the hops
_IMPLAUSIBLE_FALL = 0.3


class GainFollower:
    """Leaves a steady microphone alone. Once a curve has often explained the echo far better, one is always used."""

    def __init__(self, hop: int) -> None:
        knots = hop // _STEP + 1
        self._tents = np.maximum(0, 1 - np.abs(np.arange(hop)[:, None] / _STEP - np.arange(knots)))
        self._changes = np.diff(np.eye(knots), axis=0)
        self._steady = np.ones(hop, np.float32)
        self._doubt = _MOST_DOUBT  # variance of the gain at the next hop's start
        self._evidence = 0.0
        self._unconfirmed = 1.0  # the gain's change since the echo last fitted well

    @property
    def has_collapsed(self) -> bool:
        """An estimate at the wrong delay fits nothing, and so its gain sinks further than a microphone's would."""
        return self._unconfirmed < _IMPLAUSIBLE_FALL

    def start_afresh(self) -> None:
        """For another echo path."""
        self._doubt, self._unconfirmed = _MOST_DOUBT, 1.0

    def skip(self) -> None:
        """For a hop without echo."""
        self._doubt = min((self._doubt**0.5 + _UNSEEN) ** 2, _MOST_DOUBT)

    def curve(self, heard: Samples, echo: Samples) -> Samples:
        """For each sample of a hop, the factor by which the estimate `echo` falls short of the echo in `heard`."""
        self.skip()
        curve, doubt = self._fit(heard, echo)
        left = _energy(heard - curve * echo)
        fits_well = left < _GOOD_FIT * _energy(heard)
        if self._evidence < _CONVINCING:
            is_better = fits_well and left < _CLEARLY_BETTER * _energy(heard - echo)
            self._evidence += ((1.0 if is_better else 0.0) - self._evidence) / _MEMORY_HOPS
            return self._steady
        self._doubt = doubt
        self._unconfirmed = 1.0 if fits_well else self._unconfirmed * float(curve[-1])
        return curve

    def _fit(self, heard: Samples, echo: Samples) -> tuple[Samples, float]:
        """The likeliest curve that may fall at once and otherwise only creeps, and the variance of its end."""
        parts = self._tents * echo[:, None]
        freedom = np.full(len(self._changes), _FIRST_ATTACK)
        left = heard - echo * (float(heard @ echo) / (_energy(echo) + 1e-12))
        for _ in range(_ROUNDS):
            unexplained = np.square(left).reshape(-1, _STEP).mean(axis=1)
            weighted = parts.T * np.repeat(_INDEPENDENT / (unexplained + unexplained.mean() / 2 + 1e-10), _STEP)
            precision = weighted @ parts + (self._changes.T / freedom) @ self._changes
            precision[0, 0] += 1 / self._doubt
            covariance = np.linalg.inv(precision)
            knots = (1 + covariance @ (weighted @ (heard - echo))).clip(*_RANGE)
            left = heard - parts @ knots
            freedom = _CREEP * knots[1:] ** 2 + 2 * np.minimum(np.diff(knots), 0) ** 2
        return np.asarray(self._tents @ knots, np.float32), float(covariance[-1, -1] / knots[-1] ** 2)


def _energy(samples: Samples) -> float:
    return float(samples @ samples)
