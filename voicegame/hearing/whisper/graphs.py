"""Whisper's decoder as ONNX graphs that multiply in 8 bits.

CTranslate2 can only decode freely. This decoder takes any tree of tokens, described by an attention mask, so one
pass over the weights extends every hypothesis of a search.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from voicegame.hearing.whisper.layout import HEAD_SIZE

Weights = Callable[[str], NDArray[np.float32]]
_WEIGHT_LEVELS = 64  # on either side of nought; with more, the sums overflow on processors that have only AVX2
_VOCABULARY = "decoder.embed_tokens"


class _Graph:
    def __init__(self, weights: Weights, heads: int) -> None:
        self._weights = weights
        self._heads = heads
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def norm(self, x: str, layer: str) -> str:
        gain, bias = (self.constant(self._weights(f"{layer}.{part}")) for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, gain, bias)

    def linear(self, x: str, layer: str, *, bias: bool = True, gain: float = 1.0) -> str:
        """In whole numbers: each row of the weights, and each token, has a scale of its own."""
        weight = self._weights(f"{layer}.weight")
        if layer == _VOCABULARY:
            weight = weight - weight.mean(axis=0)  # what all tokens share changes no probability, and wastes levels
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-8) / _WEIGHT_LEVELS
        levels = np.ascontiguousarray(np.rint(weight / scales[:, None]).astype(np.int8).T)
        step, zero = self.constant(np.array(1 / 127, np.float32)), self.constant(np.array(128, np.uint8))
        peaks = self.op("ReduceMax", self.op("Abs", x), axes=[1])
        rounded = self.op("QuantizeLinear", self.op("Div", x, peaks), step, zero)
        inputs = rounded, self.constant(levels), step, self.constant(scales * gain), zero
        product = self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, name="", domain="com.microsoft"), peaks)
        return self.op("Add", product, self.constant(self._weights(f"{layer}.bias") * gain)) if bias else product

    def by_head(self, x: str, order: Sequence[int], name: str = "") -> str:
        split = self.op("Reshape", x, self.constant(np.array([-1, self._heads, HEAD_SIZE], np.int64)))
        return self.op("Transpose", split, name=name, perm=order)

    def keys(self, x: str, layer: str, name: str = "") -> str:
        return self.by_head(self.linear(x, f"{layer}.k_proj", bias=False), (1, 2, 0), name)

    def values(self, x: str, layer: str, name: str = "") -> str:
        return self.by_head(self.linear(x, f"{layer}.v_proj"), (1, 0, 2), name)

    def attend(self, x: str, layer: str, keys: str, values: str, mask: str = "") -> str:
        queries = self.by_head(self.linear(x, f"{layer}.q_proj", gain=HEAD_SIZE**-0.5), (1, 0, 2))
        scores = self.op("MatMul", queries, keys)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=(1, 0, 2))
        joined = self.op("Reshape", mixed, self.constant(np.array([-1, self._heads * HEAD_SIZE], np.int64)))
        return self.linear(joined, f"{layer}.out_proj")

    def serialised(self, inputs: Mapping[str, int], outputs: Sequence[str]) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "whisper",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        del graph
        while self._constants:
            model.graph.initializer.append(self._constants.pop())
        return bytes(model.SerializeToString())


def memory_graph(weights: Weights, layers: int, heads: int) -> bytes:
    """`encoded` (frames, width) -> `audio0`, `audio1` ...: each layer's keys, then its values."""
    graph = _Graph(weights, heads)
    for index in range(layers):
        layer = f"decoder.layers.{index}.encoder_attn"
        graph.keys("encoded", layer, f"audio{2 * index}")
        graph.values("encoded", layer, f"audio{2 * index + 1}")
    return graph.serialised({"encoded": TensorProto.FLOAT}, [f"audio{index}" for index in range(2 * layers)])


def decoder_graph(weights: Weights, layers: int, heads: int) -> bytes:
    """`embedded` tokens -> `logits` after the `wanted` ones, and `present0` ..., the next step's `past0` ..."""
    graph = _Graph(weights, heads)
    x = "embedded"
    for index in range(layers):
        layer, key, value = f"decoder.layers.{index}", 2 * index, 2 * index + 1
        own = f"{layer}.self_attn"
        normed = graph.norm(x, f"{own}_layer_norm")
        keys = graph.op("Concat", f"past{key}", graph.keys(normed, own), name=f"present{key}", axis=2)
        values = graph.op("Concat", f"past{value}", graph.values(normed, own), name=f"present{value}", axis=1)
        x = graph.op("Add", x, graph.attend(normed, own, keys, values, "mask"))
        cross = f"{layer}.encoder_attn"
        normed = graph.norm(x, f"{cross}_layer_norm")
        x = graph.op("Add", x, graph.attend(normed, cross, f"audio{key}", f"audio{value}"))
        wide = graph.linear(graph.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        x = graph.op("Add", x, graph.linear(graph.op("Gelu", wide, domain="com.microsoft"), f"{layer}.fc2"))
    last = graph.norm(graph.op("Gather", x, "wanted"), "decoder.layer_norm")
    graph.op("Identity", graph.linear(last, _VOCABULARY, bias=False), name="logits")
    caches = [f"{kind}{index}" for kind in ("past", "audio") for index in range(2 * layers)]
    inputs: dict[str, int] = dict.fromkeys(["embedded", "mask", *caches], TensorProto.FLOAT)
    outputs = ["logits", *(f"present{index}" for index in range(2 * layers))]
    return graph.serialised({**inputs, "wanted": TensorProto.INT64}, outputs)
