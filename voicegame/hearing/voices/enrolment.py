"""The voices in a recording, whatever its words are."""

from collections.abc import Iterable

from voicegame.audio.device import RATE, Samples
from voicegame.hearing.heard import Candidate, Expectation, Heard
from voicegame.hearing.listener import hear_pieces
from voicegame.hearing.voices.model import VoiceModel

_WORD = "word"


class _AnyWord:
    """A recogniser for which everything is the expected word, so that the listener cuts as it does around an answer."""

    def recognise(self, samples: Samples, expectation: Expectation) -> Heard:
        return Heard(0, len(samples) / RATE, _WORD, candidates=(Candidate(_WORD, 1.0),))

    def prepare(self, expectation: Expectation) -> None:
        pass


def utterances_in(pieces: Iterable[Samples], model: VoiceModel) -> list[Heard]:
    """Each with its times and its voiceprint. Their text means nothing."""
    return hear_pieces(_AnyWord(), pieces, Expectation({_WORD: 1.0}), model)
