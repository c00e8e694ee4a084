"""Words and phrases cut out of read sentences, which is the only way to come by children's lone words."""

import re
from dataclasses import dataclass

import numpy as np

from voicegame.audio.device import RATE, Samples

_FRAME = RATE // 100  # the aligner's


@dataclass(frozen=True)
class Word:
    text: str
    start: int  # in samples
    end: int

    @property
    def stands_alone(self) -> bool:
        """Whether it is said fully enough to be known without its sentence."""
        return len(self.text) > 2 and "'" not in self.text and 0.36 < (self.end - self.start) / RATE < 1.1


class Aligner:
    def __init__(self) -> None:
        from pocketsphinx import Decoder

        self._decoder = Decoder(lm=None, bestpath=False, loglevel="FATAL")

    def words(self, samples: Samples, text: str) -> list[Word]:
        """Where each word of the text is, or nothing if the recording does not fit it."""
        decoder = self._decoder
        if not all(decoder.lookup_word(word) for word in text.split()):
            return []
        decoder.set_align_text(text)
        decoder.start_utt()
        decoder.process_raw((np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes(), full_utt=True)
        decoder.end_utt()
        found = [
            Word(re.sub(r"\(\d+\)", "", each.word), each.start_frame * _FRAME, (each.end_frame + 1) * _FRAME)
            for each in decoder.seg() or ()
            if each.word[0].isalpha()
        ]
        return found if [word.text for word in found] == text.split() else []


def cut(samples: Samples, first: Word, last: Word) -> Samples:
    """From one word to another, faded in and out."""
    piece = samples[max(0, first.start - 2 * _FRAME) : last.end + 3 * _FRAME]
    ramp = np.minimum(1, np.arange(len(piece)) / (2 * _FRAME))
    return np.asarray(piece * ramp * ramp[::-1], np.float32)
