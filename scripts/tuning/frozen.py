"""Multiplication by a matrix that is not trained, in 8 bits.

It is more than twice as fast as in 32, and the tuning learns to live with the rounding that the game's own graphs do.
"""

import warnings
from typing import Any

import torch
from torch import Tensor

_LEVELS = 63  # on either side of nought; with more, the sums overflow on processors that have only AVX2


class Frozen:
    def __init__(self, weight: Tensor) -> None:
        self.forwards, self.backwards = _packed(weight), _packed(weight.T.contiguous())

    def __call__(self, rows: Tensor) -> Tensor:
        """`rows @ weight.T`, through which a gradient flows back to the rows."""
        return _Product.apply(rows, self)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, matrix: Frozen) -> Tensor:
        context.matrix = matrix
        return _multiplied(rows, matrix.forwards)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _multiplied(gradient, context.matrix.backwards), None


def _packed(weight: Tensor) -> torch.ScriptObject:
    torch.backends.quantized.engine = "onednn"
    scales = weight.abs().amax(dim=1).clamp(min=1e-8) / _LEVELS
    with warnings.catch_warnings(action="ignore"):  # PyTorch means to move these functions to another package
        levels = torch.quantize_per_channel(weight, scales, torch.zeros(len(weight), dtype=torch.long), 0, torch.qint8)
        return torch.ops.quantized.linear_prepack(levels, None)


def _multiplied(rows: Tensor, packed: torch.ScriptObject) -> Tensor:
    """Each row is rounded on a scale of its own."""
    peaks = torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True)).clamp(min=1e-20)
    return torch.ops.quantized.linear_dynamic(rows / peaks, packed, False).mul_(peaks)
