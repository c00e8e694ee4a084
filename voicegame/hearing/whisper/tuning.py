"""Small changes to a model's weights that teach it what a party sounds like. scripts/tuning makes them."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from voicegame.resources import shipped

VERSION = "2"
Weights = Callable[[str], NDArray[np.float32]]  # a tensor by its name
_ENDING = "-tuning.safetensors"


def shipped_files() -> list[Path]:
    return sorted(shipped("models").glob(f"whisper-*{_ENDING}"))


def name_of(tuning: Path) -> str:
    return tuning.name.removesuffix(_ENDING)


def label(weights: Weights) -> dict[str, str]:
    """What a tuning file says of itself: its format, and the model that it fits."""
    return {"version": VERSION, "fits": hashlib.sha256(weights("encoder.conv1.weight").tobytes()).hexdigest()}


def fitting(weights: Weights, tunings: Iterable[Path]) -> Path | None:
    """The first of the tunings that was made for these weights."""
    wanted = label(weights)
    for tuning in tunings:
        with safe_open(tuning, framework="numpy") as file:
            if file.metadata() == wanted:
                return tuning
    return None


def tuned(weights: Weights, tuning: Path) -> Weights:
    """The weights with the tuning added. A vector's change is stored whole, a matrix's as two factors."""
    changes = {name: change.astype(np.float32) for name, change in load_file(tuning).items()}

    def changed(name: str) -> NDArray[np.float32]:
        array = weights(name)
        if f"{name}.up" in changes:
            return np.asarray(array + (changes[f"{name}.up"] @ changes[f"{name}.down"]).reshape(array.shape))
        return array + changes[name] if name in changes else array

    return changed
