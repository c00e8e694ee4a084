"""What the host tells the hearing, and what it gets back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from voicegame.hearing.voices.voice import Voice


def _nothing(text: str) -> bool:
    return False


@dataclass(frozen=True, eq=False)
class Expectation:
    """What may be said next. Compared by identity, so that work done to prepare for one can be cached."""

    phrases: Mapping[str, float] = field(default_factory=dict)  # each with a positive weight: how likely it is
    answers: Collection[str] = ()  # those of the phrases that may also come inside a sentence
    understands: Callable[[str], bool] = _nothing  # a text that is none of the phrases; called on the worker
    names: Sequence[str] = ()  # of players, when one is likely to be said: the recogniser cannot guess their spelling
    is_dictation: bool = False  # every part counts, so nothing is cut away as talk


@dataclass(frozen=True)
class Candidate:
    phrase: str
    confidence: float  # 0 to 1: that this was said, and nothing else


@dataclass(frozen=True)
class Heard:
    """One utterance."""

    start: float
    end: float
    text: str  # the free transcript; empty if it was no speech
    confidence: float = 1.0  # 0 to 1: that `text` is what was said
    candidates: tuple[Candidate, ...] = ()  # phrases of the expectation, best first
    typed: bool = False
    is_late: bool = False  # typed, and begun in a turn that has ended
    amid_talk: bool = False  # other speech as loud adjoins it, so it may be only a piece of a sentence
    after_talk: bool = False  # a remark ended just before it, so it may be the rest of that
    others: tuple[Candidate, ...] = ()  # transcripts besides `text` that were not expected, best first
    no_speech: float = 0.0  # 0 to 1: that it was only a noise, or talk from across the room
    clarity: float = 0.0  # 0 to 1: of `text` by its sound alone, whatever was expected; 0 if that is not known
    voice: Voice = field(default_factory=Voice, compare=False)  # who may have said it
