"""Whisper in PyTorch, on the game's short window, with a low-rank change to each of its layers' matrices.

The clips of a batch lie end to end, so that no work goes into padding. Only attention needs to tell them apart.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from scripts.tuning.frozen import Frozen
from voicegame.hearing.whisper.layout import HEAD_SIZE, TAIL, TAIL_WEIGHT
from voicegame.hearing.whisper.network import Floats

_RANKS = {"encoder": 16, "decoder": 8}


class Tunable:
    def __init__(self, source: Path) -> None:
        self._weights: dict[str, Tensor] = {}
        self._matrices: dict[str, Frozen] = {}
        self.changes: dict[str, Tensor] = {}
        for full_name, published in load_file(source / "model.safetensors").items():
            name, tensor = full_name.removeprefix("model."), published.float()
            if tensor.ndim == 2 and ".layers." in name:
                self._matrices[name] = Frozen(tensor)
            else:
                self._weights[name] = tensor
            if tensor.ndim == 1:
                self.changes[name] = torch.zeros_like(tensor)
            elif ".embed_" not in name:
                rank, columns = _RANKS[name.partition(".")[0]], tensor[0].numel()
                self.changes[f"{name}.up"] = torch.zeros(len(tensor), rank)
                self.changes[f"{name}.down"] = torch.randn(rank, columns) / math.sqrt(3 * columns)
        for change in self.changes.values():
            change.requires_grad_()

    def published(self, name: str) -> Floats:
        return self._weights[name].numpy()

    def encode(self, spectrograms: Sequence[Tensor]) -> Sequence[Tensor]:
        clips = [spectrogram.T for spectrogram in spectrograms]
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            windows = [functional.pad(clip, (0, 0, 1, 1)).unfold(0, 3, stride).flatten(1) for clip in clips]
            clips = functional.gelu(self._linear(torch.cat(windows), name)).split([len(each) for each in windows])
        sizes = [len(clip) for clip in clips]
        positions = [at for size in sizes for at in (0, *TAIL, *range(1, size - len(TAIL)))]
        x = torch.cat(clips) + self._weights["encoder.embed_positions.weight"][positions]
        weighting = torch.zeros(1, max(sizes))
        weighting[:, 1 : 1 + len(TAIL)] = math.log(TAIL_WEIGHT)
        for layer in self._layers("encoder"):
            normed = self._norm(x, f"{layer}.self_attn_layer_norm").split(sizes)
            x = x + self._attend(normed, normed, f"{layer}.self_attn", weighting)
            x = x + self._feed_forward(x, layer)
        return self._norm(x, "encoder.layer_norm").split(sizes)

    def decode(self, audio: Sequence[Tensor], tokens: Sequence[Tensor], wanted: Tensor) -> Tensor:
        """The logits after each of the clips' tokens that is `wanted`."""
        table, sizes = self._weights["decoder.embed_tokens.weight"], [len(row) for row in tokens]
        x = torch.cat([table[row] + self._weights["decoder.embed_positions.weight"][: len(row)] for row in tokens])
        causal = torch.full((max(sizes),) * 2, -math.inf).triu(1)
        for layer in self._layers("decoder"):
            normed = self._norm(x, f"{layer}.self_attn_layer_norm").split(sizes)
            x = x + self._attend(normed, normed, f"{layer}.self_attn", causal)
            normed = self._norm(x, f"{layer}.encoder_attn_layer_norm").split(sizes)
            x = x + self._attend(normed, audio, f"{layer}.encoder_attn")
            x = x + self._feed_forward(x, layer)
        return self._norm(x[wanted], "decoder.layer_norm") @ table.T

    def _layers(self, half: str) -> list[str]:
        count = sum(name.startswith(half) and name.endswith("fc1.bias") for name in self._weights)
        return [f"{half}.layers.{index}" for index in range(count)]

    def _vector(self, name: str) -> Tensor:
        return self._weights[name] + self.changes[name]

    def _linear(self, rows: Tensor, layer: str) -> Tensor:
        name = f"{layer}.weight"
        result = self._matrices[name](rows) if name in self._matrices else rows @ self._weights[name].flatten(1).T
        result.addmm_(rows @ self.changes[f"{name}.down"].T, self.changes[f"{name}.up"].T)
        return result.add_(self._vector(f"{layer}.bias")) if f"{layer}.bias" in self._weights else result

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], self._vector(f"{name}.weight"), self._vector(f"{name}.bias"))

    def _feed_forward(self, x: Tensor, layer: str) -> Tensor:
        wide = self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self._linear(functional.gelu(wide), f"{layer}.fc2")

    def _attend(self, x: Sequence[Tensor], memory: Sequence[Tensor], name: str, bias: Tensor | None = None) -> Tensor:
        """Written out, since PyTorch's own is slow to differentiate on a CPU."""

        def by_head(clips: Sequence[Tensor], part: str) -> Sequence[Tensor]:
            rows = self._linear(torch.cat(clips), f"{name}.{part}_proj")
            return rows.unflatten(1, (-1, HEAD_SIZE)).transpose(0, 1).split([len(clip) for clip in clips], dim=1)

        mixed = []
        for queries, keys, values in zip(by_head(x, "q"), by_head(memory, "k"), by_head(memory, "v"), strict=True):
            scores = queries / math.sqrt(HEAD_SIZE) @ keys.transpose(1, 2)
            if bias is not None:
                scores = scores + bias[: scores.shape[1], : scores.shape[2]]
            mixed.append((torch.softmax(scores, dim=2) @ values).transpose(0, 1))
        return self._linear(torch.cat(mixed).flatten(1), f"{name}.out_proj")
