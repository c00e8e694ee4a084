"""Conversion, on a tiny Whisper with random weights."""

import json
import math

import numpy as np
import pytest
from safetensors.numpy import save_file

from voicegame.hearing.whisper import tuning
from voicegame.hearing.whisper.convert import convert
from voicegame.hearing.whisper.layout import PLAIN_WINDOW, TUNED_WINDOW
from voicegame.hearing.whisper.network import Network, Tree
from voicegame.hearing.whisper.short_window import with_weighted_tail

HEADS, WIDTH, WORDS = 2, 128, 16


@pytest.fixture
def tensors():
    shapes = {"encoder.conv1": (WIDTH, 80, 3), "encoder.conv2": (WIDTH, WIDTH, 3)}
    norms = ["encoder.layer_norm", "decoder.layer_norm"]
    for attention in ("encoder.layers.0.self_attn", "decoder.layers.0.self_attn", "decoder.layers.0.encoder_attn"):
        shapes |= {f"{attention}.{part}_proj": (WIDTH, WIDTH) for part in ("q", "k", "v", "out")}
        norms.append(f"{attention}_layer_norm")
    for layer in ("encoder.layers.0", "decoder.layers.0"):
        shapes |= {f"{layer}.fc1": (2 * WIDTH, WIDTH), f"{layer}.fc2": (WIDTH, 2 * WIDTH)}
        norms.append(f"{layer}.final_layer_norm")
    random = np.random.default_rng(0)
    made = {f"{name}.weight": random.normal(0, 0.05, shape) for name, shape in shapes.items()}
    made |= {f"{name}.bias": random.normal(0, 0.05, shape[0]) for name, shape in shapes.items()}
    made |= {f"{name}.weight": np.ones(WIDTH) for name in norms} | {f"{name}.bias": np.zeros(WIDTH) for name in norms}
    tables = {"encoder.embed_positions": 1500, "decoder.embed_positions": 448, "decoder.embed_tokens": WORDS}
    made |= {f"{name}.weight": random.normal(0, 1, (rows, WIDTH)) for name, rows in tables.items()}
    return {name: value.astype(np.float32) for name, value in made.items()}


@pytest.mark.parametrize("window", [PLAIN_WINDOW, TUNED_WINDOW])
def test_attention_gives_a_tail_frame_the_weight_of_many_and_leaves_other_scores_alone(tensors, window):
    def scores(weights, x):
        name = "encoder.layers.0.self_attn"
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True) * weights(f"{name}_layer_norm.weight")
        query = (x @ weights(f"{name}.q_proj.weight").T + weights(f"{name}.q_proj.bias")).reshape(len(x), HEADS, -1)
        key = (x @ weights(f"{name}.k_proj.weight").T).reshape(len(x), HEADS, -1)
        return np.einsum("ihd,jhd->hij", query, key) / math.sqrt(key.shape[2])

    changed = with_weighted_tail(tensors.__getitem__, 1, HEADS, window)
    frames = changed("encoder.embed_positions.weight")[:60]
    gained = scores(changed, frames) - scores(tensors.__getitem__, frames[:, :WIDTH])
    tail = np.isin(np.arange(60), np.arange(len(window.tail)) + 1)
    assert np.abs(gained[:, :, ~tail]).max() < 0.05
    assert gained[:, :, tail].mean() == pytest.approx(math.log(window.tail_weight), rel=0.2)


def test_a_converted_model_loads_and_its_odds_depend_on_the_sound(tensors, tmp_path):
    config = {"d_model": WIDTH, "suppress_tokens": [3, 15], "eos_token_id": 14}
    for half in ("encoder", "decoder"):
        config |= {f"{half}_layers": 1, f"{half}_attention_heads": HEADS}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "preprocessor_config.json").write_text(json.dumps({"mel_filters": np.eye(80, 201).tolist()}))
    (tmp_path / "tokenizer.json").write_text("{}")
    save_file({f"model.{name}": value for name, value in tensors.items()}, tmp_path / "model.safetensors")
    convert(tmp_path, tmp_path / "converted")

    network = Network(tmp_path / "converted", 1)
    tones = (np.sin(np.arange(16_000) * step).astype(np.float32) for step in (0.1, 1.0))
    low, high = (Tree(network, network.listen(tone)).grow([1, 2], [-1, 0]) for tone in tones)
    assert low.shape == (2, WORDS)
    assert np.exp(low).sum(axis=1) == pytest.approx(1)
    assert low[0, 3] < -1e6 < low[0, 15]
    assert not np.allclose(low, high, atol=0.01)


def test_a_tuning_changes_the_model_that_it_fits_and_no_other(tensors, tmp_path):
    name, weights = "encoder.conv2", tensors.__getitem__
    changes = {"weight.up": np.ones((WIDTH, 2)), "weight.down": np.full((2, 3 * WIDTH), 0.25), "bias": np.ones(WIDTH)}
    save_file({f"{name}.{part}": value for part, value in changes.items()}, tmp_path / "own", tuning.label(weights))

    tuned = tuning.tuned(weights, [*tuning.shipped_files(), tmp_path / "own"])
    assert np.allclose(tuned(f"{name}.weight"), tensors[f"{name}.weight"] + 0.5)
    assert np.allclose(tuned(f"{name}.bias"), tensors[f"{name}.bias"] + 1)
    assert tuned("encoder.conv1.weight") is tensors["encoder.conv1.weight"]
    assert tuning.tuned(weights, tuning.shipped_files()) is None
