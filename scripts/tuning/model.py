"""Whisper in PyTorch, on the game's short window, with a low-rank change to each of its layers' matrices."""

import math
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from voicegame.hearing.whisper.layout import HEAD_SIZE, Window
from voicegame.hearing.whisper.network import Floats

_RANKS = {"encoder": 16, "decoder": 8}


class Tunable:
    def __init__(self, source: Path, window: Window) -> None:
        published = load_file(source / "model.safetensors")
        self._weights = {name.removeprefix("model."): tensor.float() for name, tensor in published.items()}
        self._window = window
        self._layers = sum(name.startswith("encoder") and name.endswith("fc1.bias") for name in self._weights)
        self.changes: dict[str, Tensor] = {}
        for name, tensor in self._weights.items():
            if ".embed_" in name:
                continue
            if tensor.ndim == 1:
                self.changes[name] = torch.zeros_like(tensor)
            else:
                rank, columns = _RANKS[name.partition(".")[0]], tensor[0].numel()
                self.changes[f"{name}.up"] = torch.zeros(len(tensor), rank)
                self.changes[f"{name}.down"] = torch.randn(rank, columns) / math.sqrt(3 * columns)
        for change in self.changes.values():
            change.requires_grad_()

    def published(self, name: str) -> Floats:
        return self._weights[name].numpy()

    def encode(self, features: Tensor) -> Tensor:
        x = features
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            windows = functional.pad(x, (1, 1)).unfold(2, 3, stride).transpose(1, 2).flatten(2)
            x = functional.gelu(self._linear(windows, name)).transpose(1, 2)
        x, tail = x.transpose(1, 2), self._window.tail
        x = x + self._weights["encoder.embed_positions.weight"][[0, *tail, *range(1, x.shape[1] - len(tail))]]
        weighting = torch.zeros(1, x.shape[1])
        weighting[:, 1 : 1 + len(tail)] = math.log(self._window.tail_weight)
        for layer in (f"encoder.layers.{index}" for index in range(self._layers)):
            normed = self._norm(x, f"{layer}.self_attn_layer_norm")
            x = x + self._attend(normed, normed, f"{layer}.self_attn", weighting)
            x = x + self._feed_forward(x, layer)
        return self._norm(x, "encoder.layer_norm")

    def decode(self, audio: Tensor, tokens: Tensor, wanted: Tensor) -> Tensor:
        """The logits after each token that is `wanted`."""
        table = self._weights["decoder.embed_tokens.weight"]
        x = table[tokens] + self._weights["decoder.embed_positions.weight"][: tokens.shape[1]]
        causal = torch.full((tokens.shape[1],) * 2, -math.inf).triu(1)
        for layer in (f"decoder.layers.{index}" for index in range(self._layers)):
            normed = self._norm(x, f"{layer}.self_attn_layer_norm")
            x = x + self._attend(normed, normed, f"{layer}.self_attn", causal)
            x = x + self._attend(self._norm(x, f"{layer}.encoder_attn_layer_norm"), audio, f"{layer}.encoder_attn")
            x = x + self._feed_forward(x, layer)
        return self._norm(x[wanted], "decoder.layer_norm") @ table.T

    def _vector(self, name: str) -> Tensor | None:
        return self._weights[name] + self.changes[name] if name in self.changes else self._weights.get(name)

    def _linear(self, x: Tensor, name: str) -> Tensor:
        rows = x.flatten(0, -2)
        result = functional.linear(rows, self._weights[f"{name}.weight"].flatten(1), self._vector(f"{name}.bias"))
        result.addmm_(rows @ self.changes[f"{name}.weight.down"].T, self.changes[f"{name}.weight.up"].T)
        return result.unflatten(0, x.shape[:-1])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], self._vector(f"{name}.weight"), self._vector(f"{name}.bias"))

    def _feed_forward(self, x: Tensor, layer: str) -> Tensor:
        wide = self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self._linear(functional.gelu(wide), f"{layer}.fc2")

    def _attend(self, x: Tensor, memory: Tensor, name: str, bias: Tensor | float = 0.0) -> Tensor:
        """Written out, since PyTorch's own is slow to differentiate on a CPU."""
        sources = {"q": x, "k": memory, "v": memory}
        parts = (self._linear(source, f"{name}.{part}_proj") for part, source in sources.items())
        queries, keys, values = (part.unflatten(2, (-1, HEAD_SIZE)).transpose(1, 2) for part in parts)
        shares = torch.softmax(queries / math.sqrt(HEAD_SIZE) @ keys.transpose(2, 3) + bias, dim=3)
        return self._linear((shares @ values).transpose(1, 2).flatten(2), f"{name}.out_proj")
