"""The voice model: convolutions over time and pitch, then over time, pooled by attention. And its training."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scripts.voices.lessons import Lessons
from voicegame.hearing.voices.features import BANDS

SIZE = 128
_WIDTH, _POOLED = 192, 384
_BATCH = 96
_SHORTEST, _LONGEST = 24, 52  # frames in a word
_MARGIN, _SCALE = 0.15, 24.0
_RATE, _DECAY = 4e-3, 0.08


def _plane(inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int]) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel[0] // 2, kernel[1] // 2), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """From features (word, frame, band) to embeddings."""

    def __init__(self) -> None:
        super().__init__()
        self.front = nn.Sequential(
            _plane(1, 16, (3, 5), (2, 1)), _plane(16, 32, (3, 3), (1, 2)), _plane(32, 32, (3, 3), (1, 2))
        )
        self.narrow = _plane(32 * BANDS // 4 + BANDS, _WIDTH, (1, 1), (1, 1))
        self.blocks = nn.ModuleList(_plane(_WIDTH, _WIDTH, (3, 1), (1, 1)) for _ in range(2))
        self.widen = _plane(_WIDTH, _POOLED, (1, 1), (1, 1))
        self.attention = nn.Linear(_POOLED, 1)
        self.embed = nn.Sequential(nn.BatchNorm1d(2 * _POOLED), nn.Linear(2 * _POOLED, SIZE), nn.BatchNorm1d(SIZE))

    def forward(self, features: Tensor) -> Tensor:
        scaled = (features + 3) / 3
        planes = self.front(scaled[:, None]).permute(0, 2, 3, 1).flatten(2)
        hidden = self.narrow(torch.cat([planes, scaled[:, ::2]], 2)[:, :, None].permute(0, 3, 1, 2))
        for block in self.blocks:
            hidden = hidden + block(hidden)
        frames = self.widen(hidden)[..., 0].transpose(1, 2)
        weights = self.attention(frames).softmax(1).transpose(1, 2)
        mean = weights @ frames
        spread = (weights @ frames.square() - mean.square()).clamp(min=1e-4).sqrt()
        return self.embed(torch.cat([mean, spread], 2)[:, 0])


def train(lessons: Lessons, steps: int, chance: np.random.Generator) -> Network:
    """By an additive-margin softmax over the people."""
    torch.manual_seed(int(chance.integers(2**31)))
    network = Network().to(memory_format=torch.channels_last)
    centres = nn.Parameter(0.05 * torch.randn(int(lessons.people.max()) + 1, SIZE))
    optimiser = torch.optim.AdamW([*network.parameters(), centres], _RATE, weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.08, anneal_strategy="linear")
    losses = []
    for step in range(1, steps + 1):
        frames = 4 * int(chance.integers(_SHORTEST // 4, _LONGEST // 4 + 1))
        features, people = map(torch.from_numpy, lessons.batch(_BATCH, frames, chance))
        cosines = functional.normalize(network(features)) @ functional.normalize(centres).T
        margins = _MARGIN * min(1.0, 3 * step / steps) * functional.one_hot(people, len(centres))
        loss = functional.cross_entropy(_SCALE * (cosines - margins), people)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 200 == 0:
            print(f"Step {step} of {steps}: loss {np.mean(losses[-200:]):.2f}", flush=True)
    return network.eval()
