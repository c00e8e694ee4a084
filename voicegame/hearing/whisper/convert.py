"""From the files of openai/whisper-* to the folder that the recogniser loads, without torch."""

import json
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from voicegame.errors import Problem
from voicegame.hearing.whisper import layout, tuning
from voicegame.hearing.whisper.graphs import Shape, write_decoder, write_encoder

SOURCE_FILES = ("config.json", "tokenizer.json", "model.safetensors")
Progress = Callable[[float], object]  # is told the share that is done


def convert(
    source: Path, target: Path, progress: Progress = lambda _: None, tunings: Sequence[Path] | None = None
) -> None:
    """Fill `target`, which is made if need be, from the SOURCE_FILES in `source` and the tuning that fits them.

    One matrix is in memory at a time. `tunings` are the shipped ones unless given.
    """
    for name in SOURCE_FILES:
        if not (source / name).is_file():
            raise Problem(f"The Whisper model in {source} has no {name}; download it again.")
    try:
        _convert(source, target, progress, tuning.shipped_files() if tunings is None else tunings)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise Problem(f"The files in {source} are damaged or are no Whisper model; download them again.") from error
    except OSError as error:
        raise Problem(f"The speech model could not be written to {target}; check that the disk has room.") from error


def _convert(source: Path, target: Path, progress: Progress, tunings: Sequence[Path]) -> None:
    with safe_open(source / "model.safetensors", framework="numpy") as file:
        tensors = len(file.keys())
    read: set[str] = set()

    def published(name: str) -> NDArray[np.float32]:
        read.add(name)
        progress(len(read) / tensors)
        # Opened anew each time, so that the pages read do not pile up in memory.
        with safe_open(source / "model.safetensors", framework="numpy") as file:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)

    if (fitting := tuning.fitting(published, tunings)) is None:
        raise Problem(f"voicegame has no tuning for the Whisper model in {source}; use one of voicegame models list.")
    weights, config = tuning.tuned(published, fitting), json.loads((source / "config.json").read_bytes())
    shape = Shape(config["encoder_layers"], config["decoder_layers"], config["decoder_attention_heads"])
    target.mkdir(parents=True, exist_ok=True)
    np.save(target / layout.EMBEDDINGS, weights("decoder.embed_tokens.weight").astype(np.float16))
    np.save(target / layout.POSITIONS, weights("decoder.embed_positions.weight"))
    shutil.copyfile(source / "tokenizer.json", target / layout.TOKENIZER)
    write_decoder(weights, shape, target / layout.DECODER)
    write_encoder(weights, shape, target / layout.ENCODER)
    banned = config.get("suppress_tokens") or _generation_config(source)["suppress_tokens"]
    manifest = {
        "layout": layout.VERSION,
        "tuning": tuning.name_of(fitting),
        "layers": shape.decoder_layers,
        "heads": shape.heads,
        "bands": config["num_mel_bins"],
        "suppressed": [token for token in banned if token < config["eos_token_id"]],  # text, not markers
    }
    (target / layout.MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def _generation_config(source: Path) -> dict[str, list[int]]:
    """Where the newer models keep their banned tokens."""
    if not (path := source / "generation_config.json").is_file():
        raise Problem(f"The Whisper model in {source} has no {path.name}; download it again.")
    return dict(json.loads(path.read_bytes()))
