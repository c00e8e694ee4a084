"""Small changes to a model's weights that teach it what a party sounds like. scripts/tuning makes them."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from voicegame.hearing.whisper.network import Floats
from voicegame.resources import shipped

if TYPE_CHECKING:
    from voicegame.hearing.whisper.graphs import Weights

VERSION = "2"


def shipped_files() -> list[Path]:
    return sorted(shipped("models").glob("whisper-*-tuning.safetensors"))


def label(weights: "Weights") -> dict[str, str]:
    """What a tuning file says of itself: its format, and the model that it fits."""
    return {"version": VERSION, "fits": hashlib.sha256(weights("encoder.conv1.weight").tobytes()).hexdigest()}


def tuned(weights: "Weights", tunings: Iterable[Path]) -> "Weights | None":
    """The weights with the tuning that fits them, or None if none does."""
    from safetensors import safe_open

    wanted = label(weights)
    for tuning in tunings:
        with safe_open(tuning, framework="numpy") as file:
            if file.metadata() == wanted:
                return _changed(weights, {name: file.get_tensor(name).astype(np.float32) for name in list(file.keys())})
    return None


def _changed(weights: "Weights", changes: Mapping[str, Floats]) -> "Weights":
    """A vector's change is stored whole, a matrix's as two factors."""

    def changed(name: str) -> Floats:
        array = weights(name)
        if f"{name}.up" in changes:
            return np.asarray(array + (changes[f"{name}.up"] @ changes[f"{name}.down"]).reshape(array.shape))
        return array + changes[name] if name in changes else array

    return changed
