"""The baseline: faster-whisper in int8, told that it is English and otherwise as it comes, with exact matching."""

import json
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from benchmarks.hearing_engines import Outcome
from voicegame.audio.device import Samples
from voicegame.hearing.whisper.tuning import Weights
from voicegame.talk.answers import IGNORED, Kind, Turn, Verdict


class Stock:
    def __init__(self, source: Path) -> None:
        """`source` holds the published files of the model that the game was set up from."""
        with tempfile.TemporaryDirectory() as folder:
            _convert_whole(source, Path(folder))
            self._model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=1)
        self._last: tuple[Samples, str, float] | None = None

    def hear(self, samples: Samples, turn: Turn) -> Outcome:
        if self._last is None or self._last[0] is not samples:
            began = time.process_time()
            text = "".join(segment.text for segment in self._model.transcribe(samples, language="en")[0])
            self._last = samples, text.strip(" .!?"), time.process_time() - began
        judgement = turn.lexicon.judge(self._last[1], cards=turn.cards, letter=turn.letter)
        verdict = Verdict(Kind.ACCEPTED, judgement.word) if judgement.ok and not judgement.mended else IGNORED
        return Outcome((verdict,), self._last[2])


def _fill_part(part: Any, weights: Weights, name: str) -> None:
    """Give a norm, linear or convolution of a CTranslate2 spec its weights."""
    gain, offset = ("gamma", "beta") if hasattr(part, "gamma") else ("weight", "bias")
    setattr(part, gain, weights(f"{name}.weight"))
    setattr(part, offset, weights(f"{name}.bias"))


def _fill_layer(layer: Any, weights: Weights, name: str) -> None:
    """Its self-attention, with queries, keys and values fused, and its feed-forward part."""
    fused, output = layer.self_attention.linear
    fused.weight = np.concatenate([weights(f"{name}.self_attn.{part}_proj.weight") for part in "qkv"])
    query, value = weights(f"{name}.self_attn.q_proj.bias"), weights(f"{name}.self_attn.v_proj.bias")
    fused.bias = np.concatenate([query, np.zeros_like(query), value])
    _fill_part(output, weights, f"{name}.self_attn.out_proj")
    _fill_part(layer.self_attention.layer_norm, weights, f"{name}.self_attn_layer_norm")
    _fill_part(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
    _fill_part(layer.ffn.linear_0, weights, f"{name}.fc1")
    _fill_part(layer.ffn.linear_1, weights, f"{name}.fc2")


def _fill_encoder(encoder: Any, weights: Weights) -> None:
    for name in ("conv1", "conv2", "layer_norm"):
        _fill_part(getattr(encoder, name), weights, f"encoder.{name}")
    encoder.position_encodings.encodings = weights("encoder.embed_positions.weight")
    for index, layer in enumerate(encoder.layer):
        _fill_layer(layer, weights, f"encoder.layers.{index}")


def _convert_whole(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    tensors = {
        name.removeprefix("model."): value.astype(np.float32)
        for name, value in load_file(source / "model.safetensors").items()
    }
    weights, heads = tensors.__getitem__, config["encoder_attention_heads"]
    spec = WhisperSpec(config["encoder_layers"], heads, config["decoder_layers"], heads)
    _fill_encoder(spec.encoder, weights)
    decoder = spec.decoder
    decoder.embeddings.weight = decoder.projection.weight = weights("decoder.embed_tokens.weight")
    decoder.position_encodings.encodings = weights("decoder.embed_positions.weight")
    _fill_part(decoder.layer_norm, weights, "decoder.layer_norm")
    for index, layer in enumerate(decoder.layer):
        _fill_layer(layer, weights, f"decoder.layers.{index}")
        name = f"decoder.layers.{index}.encoder_attn"
        query, fused, output = layer.attention.linear
        _fill_part(query, weights, f"{name}.q_proj")
        _fill_part(output, weights, f"{name}.out_proj")
        _fill_part(layer.attention.layer_norm, weights, f"{name}_layer_norm")
        fused.weight = np.concatenate([weights(f"{name}.{part}_proj.weight") for part in "kv"])
        fused.bias = np.pad(weights(f"{name}.v_proj.bias"), (config["d_model"], 0))
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    words = [tokenizer.id_to_token(token) for token in range(config["vocab_size"])]
    spec.register_vocabulary([f"<|{token}|>" if word is None else word for token, word in enumerate(words)])
    spec.config.lang_ids = list(range(words.index("<|en|>"), words.index("<|translate|>")))
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, target / name)
