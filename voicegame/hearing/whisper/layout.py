"""What a converted model's folder holds, and the window that its encoder has been tuned to."""

import json
from pathlib import Path

VERSION = 7  # raised with each new tuning
HEAD_SIZE = 64

MANIFEST = "voicegame.json"  # written last: the version, the tuning's name, the network's shape and its banned tokens
ENCODER = "encoder.onnx"  # each graph's weights lie beside it, in a .weights file
DECODER = "decoder.onnx"
EMBEDDINGS = "embeddings.npy"
POSITIONS = "positions.npy"
TOKENIZER = "tokenizer.json"

# Whisper expects 30 seconds, but the silent frames after a clip are all much alike. So a few, the tail, stand for them.
# They come right after the first frame, on which much attention rests. A frame is 20 ms.
TAIL = range(300, 1500, 200)  # their positions
TAIL_WEIGHT = 230  # for how many frames each counts in attention
SILENCE = len(TAIL) + 3, 5  # frames before and after a clip; with the tail among them, the convolutions see no seam


def is_current(folder: Path) -> bool:
    """Whether a converted folder was made as this voicegame makes them. No other loads."""
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes())["layout"] == VERSION)
    except (OSError, ValueError, KeyError, TypeError):
        return False
