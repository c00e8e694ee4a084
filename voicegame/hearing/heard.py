"""What the host tells the hearing, and what it gets back."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Expectation:
    """What may be said next. Compared by identity, so that work done to prepare for one can be cached."""

    phrases: Mapping[str, float] = field(default_factory=dict)  # each with a positive weight: how likely it is
    topic: str = ""  # a few words of context for the recogniser


@dataclass(frozen=True)
class Candidate:
    phrase: str  # a key of the expectation's phrases
    confidence: float  # 0 to 1: that this was said, and not another phrase or something unexpected


@dataclass(frozen=True)
class Heard:
    """One utterance."""

    start: float
    end: float
    text: str  # the free transcript; empty if it was no speech
    confidence: float = 1.0  # 0 to 1: that `text` is what was said
    candidates: tuple[Candidate, ...] = ()  # best first
    typed: bool = False
    is_late: bool = False  # typed, and begun in a turn that has ended
    amid_talk: bool = False  # other speech as loud adjoins it, so it may be only a piece of a sentence
    after_talk: bool = False  # a remark ended just before it, so it may be the rest of that
