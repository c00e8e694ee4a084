"""What a converted model's folder holds."""

import json
from dataclasses import dataclass
from pathlib import Path

VERSION = 5  # raised with each new tuning
OLDEST_VERSION = 4  # that still loads
HEAD_SIZE = 64

MANIFEST = "voicegame.json"  # written last: the version, the window, the decoder's shape and its banned tokens
ENCODER = "encoder"  # a CTranslate2 model whose decoder is a stub
MEMORY = "memory.onnx"  # encoder output -> every decoder layer's keys and values
DECODER = "decoder.onnx"
EMBEDDINGS = "embeddings.npy"
POSITIONS = "positions.npy"
MEL_FILTERS = "mel_filters.npy"
TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class Window:
    """What the encoder gets besides the clip, in its frames of 20 ms."""

    tail: range  # the positions, put after the first, that stand for the silent rest of 30 seconds
    tail_weight: int  # for how many frames each stands
    silence_after: int

    @property
    def silence_before(self) -> int:
        """The tail's frames are silent like the clip's first, so the convolutions do not notice them in between."""
        return len(self.tail) + 3


PLAIN_WINDOW = Window(range(300, 1500, 37), 42, 70)
TUNED_WINDOW = Window(range(300, 1500, 200), 230, 5)  # too short for a model that has not learnt it


def is_current(folder: Path) -> bool:
    """Whether a converted folder has today's tuning. An older one works too, but hears less well."""
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes())["version"] == VERSION)
    except (OSError, ValueError, KeyError, TypeError):
        return False
TAIL, TAIL_WEIGHT, SILENCE = range(300, 1500, 200), 230, (9, 5)
