"""Who may have said an utterance."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Voiceprint:
    """How one utterance sounded. Compared by identity, and never stored."""

    vector: NDArray[np.float64] = field(repr=False)
    seconds: float


@dataclass(frozen=True)
class Voice:
    """The listener gives the voiceprint, and a `VoiceBook` the rest. The default says nothing about anyone."""

    print: Voiceprint | None = None
    speaker: str | None = None  # only if that is sure enough to act on without asking
    not_from: frozenset[str] = frozenset()  # the players whose voice it plainly is not
    is_stranger: bool = False  # plainly nobody's at the table
    is_a_member: bool = False  # of the team that is the `speaker`
    likelihoods: Mapping[str, float] = field(default_factory=dict)  # for each player, against 1 for a stranger

    @property
    def is_one_person(self) -> bool:
        """Whether `speaker` is certain, and no team."""
        return self.is_certain and not self.is_a_member

    @property
    def is_certain(self) -> bool:
        """Whether it was typed under a player's name."""
        return self.print is None and self.speaker is not None


UNKNOWN = Voice()
