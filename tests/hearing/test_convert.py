"""Conversion, on a tiny Whisper with random weights and the shape of large: 128 bands, and a shallower decoder."""

import json
import math

import numpy as np
import pytest
from safetensors.numpy import save_file

from voicegame.errors import Problem
from voicegame.hearing.whisper import layout, odds, tuning
from voicegame.hearing.whisper.convert import convert
from voicegame.hearing.whisper.network import Network, Tree
from voicegame.hearing.whisper.spectrogram import mel_filters, spectrogram
from voicegame.storage.catalog import read_catalog

HEADS, WIDTH, WORDS, BANDS = 2, 128, 16, 128
ENCODER_LAYERS = ("encoder.layers.0", "encoder.layers.1")
TONES = [np.sin(np.arange(16_000) * step).astype(np.float32) for step in (0.1, 1.0)]


@pytest.fixture
def tensors():
    shapes = {"encoder.conv1": (WIDTH, BANDS, 3), "encoder.conv2": (WIDTH, WIDTH, 3)}
    norms, layers = ["encoder.layer_norm", "decoder.layer_norm"], (*ENCODER_LAYERS, "decoder.layers.0")
    for attention in (*(f"{layer}.self_attn" for layer in layers), "decoder.layers.0.encoder_attn"):
        shapes |= {f"{attention}.{part}_proj": (WIDTH, WIDTH) for part in ("q", "k", "v", "out")}
        norms.append(f"{attention}_layer_norm")
    for layer in layers:
        shapes |= {f"{layer}.fc1": (4 * WIDTH, WIDTH), f"{layer}.fc2": (WIDTH, 4 * WIDTH)}
        norms.append(f"{layer}.final_layer_norm")
    random = np.random.default_rng(0)
    made = {f"{name}.weight": random.normal(0, 0.05, shape) for name, shape in shapes.items()}
    made |= {f"{name}.bias": random.normal(0, 0.05, size[0]) for name, size in shapes.items() if "k_proj" not in name}
    made |= {f"{name}.weight": np.ones(WIDTH) for name in norms} | {f"{name}.bias": np.zeros(WIDTH) for name in norms}
    tables = {"encoder.embed_positions": 1500, "decoder.embed_positions": 448, "decoder.embed_tokens": WORDS}
    made |= {f"{name}.weight": random.normal(0, 1, (rows, WIDTH)) for name, rows in tables.items()}
    return {name: value.astype(np.float16).astype(np.float32) for name, value in made.items()}


@pytest.fixture
def source(tensors, tmp_path):
    config = {"eos_token_id": 14, "num_mel_bins": BANDS, "decoder_attention_heads": HEADS}
    (tmp_path / "config.json").write_text(json.dumps(config | {"encoder_layers": 2, "decoder_layers": 1}))
    (tmp_path / "generation_config.json").write_text(json.dumps({"suppress_tokens": [3, 15]}))
    (tmp_path / "tokenizer.json").write_text("{}")
    published = {f"model.{name}": value.astype(np.float16) for name, value in tensors.items()}
    save_file(published, tmp_path / "model.safetensors")
    save_file({}, tmp_path / "tiny-tuning.safetensors", tuning.label(tensors.__getitem__))
    return tmp_path


def converted(source, progress=lambda _: None):
    convert(source, source / "converted", progress, [source / "tiny-tuning.safetensors"])
    return Network(source / "converted", 1)


def plainly_encoded(tensors, samples):
    """In 32 bits, and with each frame of the tail really there as often as it counts."""

    def linear(x, name):
        weight = tensors[f"{name}.weight"]
        return x @ weight.reshape(len(weight), -1).T + tensors.get(f"{name}.bias", 0)

    def norm(x):
        return (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)

    def gelu(x):
        return x * (1 + np.tanh(0.79788 * (x + 0.044715 * x**3))) / 2

    x = spectrogram(samples, mel_filters(BANDS)).T
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        x = gelu(linear(windows.reshape(len(windows), -1), name))
    x = x + tensors["encoder.embed_positions.weight"][[0, *layout.TAIL, *range(1, len(x) - len(layout.TAIL))]]
    counts = np.where(np.isin(np.arange(len(x)) - 1, range(len(layout.TAIL))), layout.TAIL_WEIGHT, 1)
    for layer in ENCODER_LAYERS:
        query, key, value = (linear(norm(x), f"{layer}.self_attn.{part}_proj") for part in "qkv")
        mixed = []
        for head in np.split(np.arange(WIDTH), HEADS):
            shares = np.exp(query[:, head] @ key[:, head].repeat(counts, 0).T / math.sqrt(layout.HEAD_SIZE))
            mixed.append(shares @ value[:, head].repeat(counts, 0) / shares.sum(1, keepdims=True))
        x = x + linear(np.hstack(mixed), f"{layer}.self_attn.out_proj")
        x = x + linear(gelu(linear(norm(x), f"{layer}.fc1")), f"{layer}.fc2")
    return linear(norm(x), "decoder.layers.0.encoder_attn.v_proj")


def test_the_encoder_gives_a_tail_frame_the_weight_of_many(tensors, source):
    values = converted(source).listen(TONES[0])["audio1"]
    expected = plainly_encoded(tensors, TONES[0])
    assert np.linalg.norm(np.hstack(list(values)) - expected) < 0.03 * np.linalg.norm(expected)


def test_a_converted_model_loads_and_its_odds_depend_on_the_sound(source):
    network = converted(source)
    low, high = (Tree(network, network.listen(tone)).grow([1, 2], [-1, 0]) for tone in TONES)
    assert network.tuning == "tiny"
    assert low.shape == (2, WORDS)
    assert np.exp(low).sum(axis=1) == pytest.approx(1)
    assert low[0, 3] < -1e6 < low[0, 15]
    assert not np.allclose(low, high, atol=0.01)


def test_converting_tells_its_progress_and_can_be_stopped_and_begun_again(source):
    def stop_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        converted(source, stop_halfway)
    assert not layout.is_current(source / "converted")
    shares = []
    converted(source, shares.append)
    assert layout.is_current(source / "converted")
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < shares[-1] == 1


def test_a_model_that_no_tuning_fits_is_refused(source):
    with pytest.raises(Problem, match="no tuning"):
        convert(source, source / "converted")


def test_a_tuning_changes_the_model_that_it_fits_and_no_other(tensors, tmp_path):
    name, weights = "encoder.conv2", tensors.__getitem__
    changes = {"weight.up": np.ones((WIDTH, 2)), "weight.down": np.full((2, 3 * WIDTH), 0.25), "bias": np.ones(WIDTH)}
    save_file({f"{name}.{part}": value for part, value in changes.items()}, tmp_path / "own", tuning.label(weights))

    tuned = tuning.tuned(weights, tuning.fitting(weights, [*tuning.shipped_files(), tmp_path / "own"]))
    assert np.allclose(tuned(f"{name}.weight"), tensors[f"{name}.weight"] + 0.5)
    assert np.allclose(tuned(f"{name}.bias"), tensors[f"{name}.bias"] + 1)
    assert tuned("encoder.conv1.weight") is tensors["encoder.conv1.weight"]
    assert tuning.fitting(weights, tuning.shipped_files()) is None


@pytest.mark.parametrize("path", tuning.shipped_files(), ids=tuning.name_of)
def test_every_shipped_tuning_has_a_confidence_of_its_own(path):
    assert odds.weights_for(tuning.name_of(path)).score > 0


def test_every_whisper_in_the_catalog_has_a_tuning():
    whispers = {name for name, model in read_catalog().items() if model.kind == "whisper"}
    assert set(map(tuning.name_of, tuning.shipped_files())) == whispers


@pytest.mark.parametrize("bands", [80, 128])
def test_mel_filters_rise_in_pitch_and_the_wide_ones_have_an_area_of_one(bands):
    filters, hertz_a_column = mel_filters(bands), 40
    assert np.all(np.diff(filters.argmax(axis=1)) >= 0)
    assert filters[-20:].sum(axis=1) * hertz_a_column == pytest.approx(1, abs=0.02)
