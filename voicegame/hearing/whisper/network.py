"""The neural network: samples in, and the odds of the next token after any branch of a tree of tokens out."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.device import RATE, Samples
from voicegame.hearing.whisper import layout
from voicegame.hearing.whisper.spectrogram import mel_filters, spectrogram
from voicegame.onnx_runtime import load_onnxruntime

Floats = NDArray[np.float32]
Memory = dict[str, Floats]  # a clip as the decoder attends to it
_UNSEEN = -1e9


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        manifest = json.loads((folder / layout.MANIFEST).read_bytes())
        if manifest["layout"] != layout.VERSION:
            raise ValueError(f"version {manifest['layout']}")
        self.tuning: str = manifest["tuning"]
        self.layers: int = manifest["layers"]
        self.heads: int = manifest["heads"]
        self.suppressed: list[int] = manifest["suppressed"]
        self._filters = mel_filters(manifest["bands"])
        self._decoder = _session(folder / layout.DECODER, threads)
        self._encoder = _session(folder / layout.ENCODER, threads)
        self._embeddings = np.load(folder / layout.EMBEDDINGS, mmap_mode="r")
        self._positions = np.load(folder / layout.POSITIONS)

    def warm_up(self, tokens: Sequence[int]) -> None:
        """The first run is slow."""
        Tree(self, self.listen(np.ones(RATE // 100, np.float32))).grow(tokens, range(-1, len(tokens) - 1), last=1)

    def listen(self, samples: Samples) -> Memory:
        parts = self._encoder.run(None, {"spectrogram": spectrogram(samples, self._filters)[None]})
        return {f"audio{index}": part for index, part in enumerate(parts)}

    def step(self, tokens: Sequence[int], positions: Sequence[int], inputs: dict[str, Any]) -> list[Floats]:
        embedded = self._embeddings[list(tokens)].astype(np.float32) + self._positions[list(positions)]
        outputs: list[Floats] = self._decoder.run(None, {"embedded": embedded, **inputs})
        return outputs


class Tree:
    """The tokens decoded so far for one clip. Each is a node, numbered in the order of adding; -1 is the root."""

    def __init__(self, network: Network, memory: Memory) -> None:
        self._network = network
        self._memory = memory
        self._paths: list[list[int]] = []
        shapes = (network.heads, layout.HEAD_SIZE, 0), (network.heads, 0, layout.HEAD_SIZE)
        self._past = [np.zeros(shape, np.float32) for shape in shapes * network.layers]

    def __len__(self) -> int:
        return len(self._paths)

    def grow(self, tokens: Sequence[int], parents: Sequence[int], *, last: int | None = None) -> Floats:
        """Add nodes, and give the log probability of every token after each (or after the `last` few)."""
        first = len(self._paths)
        mask = np.full((len(tokens), first + len(tokens)), _UNSEEN, np.float32)
        for row, parent in enumerate(parents):
            self._paths.append([*(self._paths[parent] if parent >= 0 else []), first + row])
            mask[row, self._paths[-1]] = 0
        inputs = {f"past{index}": part for index, part in enumerate(self._past)}
        wanted = np.arange(len(tokens) - (last or len(tokens)), len(tokens), dtype=np.int64)
        positions = [len(path) - 1 for path in self._paths[first:]]
        logits, *self._past = self._network.step(
            tokens, positions, {**inputs, **self._memory, "mask": mask, "wanted": wanted}
        )
        logits[:, self._network.suppressed] = _UNSEEN
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logits


def _session(path: Path, threads: int) -> Any:
    onnxruntime = load_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False  # an arena never gives back what its largest clip took
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
