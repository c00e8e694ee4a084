"""Whisper as ONNX graphs that multiply in 8 bits.

The encoder takes a clip of any length. The decoder takes any tree of tokens, described by an attention mask, so one
pass over the weights extends every hypothesis of a search.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from voicegame.hearing.whisper.layout import HEAD_SIZE, TAIL, TAIL_WEIGHT
from voicegame.hearing.whisper.tuning import Weights

_WEIGHT_LEVELS = 64  # on either side of nought; with more, the sums overflow on processors that have only AVX2
_PAGE = 1 << 16  # bytes; a constant that starts on one can be mapped into memory on every system
_MICROSOFT = "com.microsoft"


class Shape(NamedTuple):
    encoder_layers: int
    decoder_layers: int
    heads: int


class _Graph:
    """Large constants go straight to the file of weights, so that neither making nor loading it holds them twice."""

    def __init__(self, weights: Weights, heads: int, file: BinaryIO) -> None:
        self._weights, self._heads, self._file = weights, heads, file
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._rounded: dict[str, tuple[str, str]] = {}
        self._step, self._zero = self.constant(np.array(1 / 127, np.float32)), self.constant(np.array(128, np.uint8))

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        if value.nbytes < _PAGE:
            tensor = numpy_helper.from_array(value, name)
        else:
            kind = helper.np_dtype_to_tensor_dtype(value.dtype)
            tensor = TensorProto(name=name, data_type=kind, dims=value.shape, data_location=TensorProto.EXTERNAL)
            self._file.write(bytes(-self._file.tell() % _PAGE))
            place = {"location": Path(self._file.name).name, "offset": self._file.tell(), "length": value.nbytes}
            for key, each in place.items():
                tensor.external_data.add(key=key, value=str(each))
            self._file.write(value.tobytes())
        self._constants.append(tensor)
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def parameters(self, layer: str) -> list[str]:
        return [self.constant(self._weights(f"{layer}.{part}")) for part in ("weight", "bias")]

    def norm(self, x: str, layer: str) -> str:
        return self.op("LayerNormalization", x, *self.parameters(layer))

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain=_MICROSOFT)

    def product(self, x: str, weight: NDArray[np.float32], gain: float = 1.0) -> str:
        """`x @ weight.T * gain` in whole numbers: each row of either has a scale of its own."""
        if x not in self._rounded:
            peaks = self.op("ReduceMax", self.op("Abs", x), axes=[1])
            self._rounded[x] = self.op("QuantizeLinear", self.op("Div", x, peaks), self._step, self._zero), peaks
        rounded, peaks = self._rounded[x]
        scales = np.maximum(np.maximum(weight.max(axis=1), -weight.min(axis=1)), 1e-8) / _WEIGHT_LEVELS
        levels = weight / scales[:, None]
        levels = np.rint(levels, out=levels).astype(np.int8).T
        inputs = rounded, self.constant(levels), self._step, self.constant(scales * gain), self._zero
        return self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, name="", domain=_MICROSOFT), peaks)

    def linear(self, x: str, layer: str, gain: float = 1.0) -> str:
        product = self.product(x, self._weights(f"{layer}.weight"), gain)
        return self.op("Add", product, self.constant(self._weights(f"{layer}.bias") * gain))

    def by_head(self, x: str, order: Sequence[int], name: str = "") -> str:
        split = self.op("Reshape", x, self.integers(-1, self._heads, HEAD_SIZE))
        return self.op("Transpose", split, name=name, perm=order)

    def keys(self, x: str, layer: str, name: str = "") -> str:
        return self.by_head(self.product(x, self._weights(f"{layer}.k_proj.weight")), (1, 2, 0), name)

    def values(self, x: str, layer: str, name: str = "") -> str:
        return self.by_head(self.linear(x, f"{layer}.v_proj"), (1, 0, 2), name)

    def attend(self, x: str, layer: str, keys: str, values: str, mask: str = "") -> str:
        queries = self.by_head(self.linear(x, f"{layer}.q_proj", gain=HEAD_SIZE**-0.5), (1, 0, 2))
        scores = self.op("MatMul", queries, keys)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=(1, 0, 2))
        return self.linear(self.op("Reshape", mixed, self.integers(-1, self._heads * HEAD_SIZE)), f"{layer}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.linear(self.gelu(wide), f"{layer}.fc2")

    def serialised(self, inputs: Mapping[str, int], outputs: Sequence[str]) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "whisper",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())


@contextmanager
def _writing(
    path: Path, weights: Weights, heads: int, inputs: Mapping[str, int], outputs: Sequence[str]
) -> Iterator[_Graph]:
    with path.with_suffix(".weights").open("wb") as file:
        graph = _Graph(weights, heads, file)
        yield graph
    path.write_bytes(graph.serialised(inputs, outputs))


def write_encoder(weights: Weights, shape: Shape, path: Path) -> None:
    """`spectrogram` (1, bands, columns) -> `audio0`, `audio1` ...: each decoder layer's keys, then its values."""
    outputs = [f"audio{index}" for index in range(2 * shape.decoder_layers)]
    with _writing(path, weights, shape.heads, {"spectrogram": TensorProto.FLOAT}, outputs) as graph:
        x, mask = _frames(graph, weights)
        for index in range(shape.encoder_layers):
            layer = f"encoder.layers.{index}"
            own, normed = f"{layer}.self_attn", graph.norm(x, f"{layer}.self_attn_layer_norm")
            x = graph.op("Add", x, graph.attend(normed, own, graph.keys(normed, own), graph.values(normed, own), mask))
            x = graph.op("Add", x, graph.feed_forward(x, layer))
        encoded = graph.norm(x, "encoder.layer_norm")
        for index in range(shape.decoder_layers):
            graph.keys(encoded, f"decoder.layers.{index}.encoder_attn", outputs[2 * index])
            graph.values(encoded, f"decoder.layers.{index}.encoder_attn", outputs[2 * index + 1])


def _frames(graph: _Graph, weights: Weights) -> tuple[str, str]:
    """The first layer's input, and the mask that gives each frame of the tail the weight of many."""
    x = "spectrogram"
    for layer, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        x = graph.gelu(graph.op("Conv", x, *graph.parameters(layer), pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, graph.integers(0)), perm=(1, 0))
    table = weights("encoder.embed_positions.weight")
    positions = table[[0, *TAIL, *range(1, len(table))]]
    mask = np.zeros(len(positions), np.float32)
    mask[1 : 1 + len(TAIL)] = math.log(TAIL_WEIGHT)
    used = graph.integers(0), graph.op("Shape", x, end=1)
    placed = graph.op("Add", x, graph.op("Slice", graph.constant(positions), *used))
    return placed, graph.op("Slice", graph.constant(mask), *used)


def write_decoder(weights: Weights, shape: Shape, path: Path) -> None:
    """`embedded` tokens -> `logits` after the `wanted` ones, and `present0` ..., the next step's `past0` ..."""
    caches = [f"{kind}{index}" for kind in ("past", "audio") for index in range(2 * shape.decoder_layers)]
    inputs: dict[str, int] = dict.fromkeys(["embedded", "mask", *caches], TensorProto.FLOAT)
    outputs = ["logits", *(f"present{index}" for index in range(2 * shape.decoder_layers))]
    with _writing(path, weights, shape.heads, {**inputs, "wanted": TensorProto.INT64}, outputs) as graph:
        x = "embedded"
        for index in range(shape.decoder_layers):
            layer, key, value = f"decoder.layers.{index}", 2 * index, 2 * index + 1
            own, cross = f"{layer}.self_attn", f"{layer}.encoder_attn"
            normed = graph.norm(x, f"{own}_layer_norm")
            keys = graph.op("Concat", f"past{key}", graph.keys(normed, own), name=f"present{key}", axis=2)
            values = graph.op("Concat", f"past{value}", graph.values(normed, own), name=f"present{value}", axis=1)
            x = graph.op("Add", x, graph.attend(normed, own, keys, values, "mask"))
            normed = graph.norm(x, f"{cross}_layer_norm")
            x = graph.op("Add", x, graph.attend(normed, cross, f"audio{key}", f"audio{value}"))
            x = graph.op("Add", x, graph.feed_forward(x, layer))
        last = graph.norm(graph.op("Gather", x, "wanted"), "decoder.layer_norm")
        table = weights("decoder.embed_tokens.weight")
        table = table - table.mean(axis=0)  # what all tokens share changes no probability, and wastes levels
        graph.op("Identity", graph.product(last, table), name="logits")
