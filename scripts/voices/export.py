"""The voice model's file: the network and its projection as one ONNX graph, with the calibration in its notes."""

import io
import json
from dataclasses import asdict
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from scripts.voices.fitting import Projection
from scripts.voices.network import Network
from voicegame.hearing.voices.features import BANDS
from voicegame.hearing.voices.model import VERSION
from voicegame.hearing.voices.scoring import Calibration


class _Projected(nn.Module):
    def __init__(self, network: Network, projection: Projection) -> None:
        super().__init__()
        self.network = network
        self.mean, self.matrix = (torch.tensor(each.copy()).float() for each in (projection.mean, projection.matrix))

    def forward(self, features: Tensor) -> Tensor:
        return (functional.normalize(self.network(features)) - self.mean) @ self.matrix


def write_model(path: Path, network: Network, projection: Projection, calibration: Calibration) -> None:
    graph = io.BytesIO()
    torch.onnx.export(
        _Projected(network, projection).eval(),
        (torch.zeros(1, 40, BANDS),),
        graph,
        input_names=["features"],
        output_names=["voiceprints"],
        dynamic_axes={"features": {1: "frames"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(graph.getvalue())
    onnx.helper.set_model_props(model, {"version": VERSION, "calibration": json.dumps(asdict(calibration))})
    onnx.save(model, path)
