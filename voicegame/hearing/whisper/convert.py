"""From the files of openai/whisper-* to the folder that the recogniser loads, without torch."""

import json
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from voicegame.errors import Problem
from voicegame.hearing.whisper import layout, tuning

if TYPE_CHECKING:
    from voicegame.hearing.whisper.graphs import Weights

SOURCE_FILES = ("config.json", "preprocessor_config.json", "tokenizer.json", "model.safetensors")


def convert(source: Path, target: Path) -> None:
    """Fill `target`, which is made if need be, from the SOURCE_FILES in `source`."""
    from safetensors import SafetensorError

    for name in SOURCE_FILES:
        if not (source / name).is_file():
            raise Problem(f"The Whisper model in {source} has no {name}; download it again.")
    try:
        _convert(source, target)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise Problem(f"The files in {source} are damaged or are no Whisper model; download them again.") from error
    except OSError as error:
        raise Problem(f"The speech model could not be written to {target}; check that the disk has room.") from error


def _convert(source: Path, target: Path) -> None:
    from safetensors import safe_open

    from voicegame.hearing.whisper.graphs import decoder_graph, memory_graph

    def published(name: str) -> NDArray[np.float32]:
        # Opened anew each time, so that the pages read do not pile up in memory.
        with safe_open(source / "model.safetensors", framework="numpy") as file:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)

    tuned = tuning.tuned(published, tuning.shipped_files())
    weights, window = (tuned, layout.TUNED_WINDOW) if tuned else (published, layout.PLAIN_WINDOW)
    config = json.loads((source / "config.json").read_bytes())
    filters = json.loads((source / "preprocessor_config.json").read_bytes())["mel_filters"]
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    (target / layout.ENCODER).mkdir(parents=True, exist_ok=True)
    np.save(target / layout.EMBEDDINGS, weights("decoder.embed_tokens.weight").astype(np.float16))
    np.save(target / layout.POSITIONS, weights("decoder.embed_positions.weight"))
    np.save(target / layout.MEL_FILTERS, np.array(filters, np.float32))
    shutil.copyfile(source / "tokenizer.json", target / layout.TOKENIZER)
    (target / layout.DECODER).write_bytes(decoder_graph(weights, layers, heads))
    (target / layout.MEMORY).write_bytes(memory_graph(weights, layers, heads))
    _save_encoder(weights, config, window, target / layout.ENCODER)
    suppressed = [token for token in config["suppress_tokens"] if token < config["eos_token_id"]]  # text, not markers
    manifest = {"version": layout.VERSION, "layers": layers, "heads": heads, "suppressed": suppressed}
    manifest["prompted"] = tuned is None
    manifest["silence"] = window.silence_before, window.silence_after
    (target / layout.MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def fill_part(part: Any, weights: "Weights", name: str) -> None:
    """Give a norm, linear or convolution of a CTranslate2 spec its weights."""
    gain, offset = ("gamma", "beta") if hasattr(part, "gamma") else ("weight", "bias")
    setattr(part, gain, weights(f"{name}.weight"))
    setattr(part, offset, weights(f"{name}.bias"))


def fill_layer(layer: Any, weights: "Weights", name: str) -> None:
    """Its self-attention, with queries, keys and values fused, and its feed-forward part."""
    fused, output = layer.self_attention.linear
    fused.weight = np.concatenate([weights(f"{name}.self_attn.{part}_proj.weight") for part in "qkv"])
    query, value = weights(f"{name}.self_attn.q_proj.bias"), weights(f"{name}.self_attn.v_proj.bias")
    fused.bias = np.concatenate([query, np.zeros_like(query), value])
    fill_part(output, weights, f"{name}.self_attn.out_proj")
    fill_part(layer.self_attention.layer_norm, weights, f"{name}.self_attn_layer_norm")
    fill_part(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
    fill_part(layer.ffn.linear_0, weights, f"{name}.fc1")
    fill_part(layer.ffn.linear_1, weights, f"{name}.fc2")


def fill_encoder(encoder: Any, weights: "Weights") -> None:
    for name in ("conv1", "conv2", "layer_norm"):
        fill_part(getattr(encoder, name), weights, f"encoder.{name}")
    encoder.position_encodings.encodings = weights("encoder.embed_positions.weight")
    for index, layer in enumerate(encoder.layer):
        fill_layer(layer, weights, f"encoder.layers.{index}")


def _save_encoder(weights: "Weights", config: dict[str, Any], window: layout.Window, folder: Path) -> None:
    from ctranslate2.specs import WhisperSpec

    from voicegame.hearing.whisper.short_window import with_weighted_tail

    heads = config["encoder_attention_heads"]
    spec = WhisperSpec(config["encoder_layers"], heads, 1, heads)
    fill_encoder(spec.encoder, with_weighted_tail(weights, config["encoder_layers"], heads, window))
    _stub_decoder(spec, config["d_model"] + heads)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _stub_decoder(spec: Any, width: int) -> None:
    """CTranslate2 loads no encoder without a decoder, so it gets a tiny one that is never run."""
    words = ["<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>", "<|nospeech|>"]
    spec.register_vocabulary(words)
    table = np.ones((len(words), width), np.float32)
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = table
    spec.decoder.position_encodings.encodings = table
    spec.decoder.layer_norm.gamma = spec.decoder.layer_norm.beta = table[0]
    layer = spec.decoder.layer[0]
    for linear in (*layer.self_attention.linear, *layer.attention.linear, layer.ffn.linear_0, layer.ffn.linear_1):
        linear.weight = table
    for part in (layer.self_attention, layer.attention, layer.ffn):
        part.layer_norm.gamma = part.layer_norm.beta = table[0]
