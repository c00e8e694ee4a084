"""Which speech model hears, and what becomes of one that is old or damaged."""

import json
import shutil
import sys

import pytest

from tests.support.hearing import scene
from tests.support.model_server import Hub
from voicegame.cli import models, runtimes
from voicegame.cli.commentary import Commentary
from voicegame.cli.models import BASE, SENTENCE_MODEL, SMALL
from voicegame.errors import Problem
from voicegame.hearing.heard import Expectation
from voicegame.hearing.listener import hear_recording
from voicegame.hearing.whisper import layout
from voicegame.storage.models import ModelStore
from voicegame.storage.options import Values


def hears(said=None, **settings):
    values = Values(**settings)
    commentary = Commentary(lambda line: None if said is None else said.append(line))
    return models.load_speech_model(values.engine, values.whisper_size, commentary).name


def truncate(path):
    path.write_bytes(path.read_bytes()[:1000])


def garble(path):
    path.write_bytes(path.read_bytes()[::-1])


@pytest.mark.parametrize(
    ("installed", "settings", "chosen"),
    [
        ([], {}, SMALL),
        ([], {"model": "base"}, BASE),
        ([BASE], {}, BASE),
        ([BASE, SMALL], {}, SMALL),
        ([BASE, SMALL], {"model": "base"}, BASE),
        ([BASE], {"model": "small"}, SMALL),
        ([BASE], {"second_opinion": True}, SMALL),
        ([BASE], {"second_opinion": True, "model": "base"}, BASE),
        ([SMALL], {"second_opinion": False}, SMALL),
    ],
)
def test_the_settings_choose_one_model_and_no_other_is_fetched(laptop, installed, settings, chosen):
    laptop.install(*installed)
    assert hears(**settings) == chosen
    assert {name for name in (BASE, SMALL) if models.installed(name)} == {*installed, chosen}


def test_the_first_run_says_the_size_and_how_to_take_the_smaller_model(laptop):
    said = []
    hears(said)
    assert "2 megabytes" in said[0]
    assert "smaller one, of 1 megabytes" in said[1]
    assert "model base" in said[1]


@pytest.mark.parametrize(
    ("old", "settings", "chosen"),
    [([BASE], {}, BASE), ([BASE, SMALL], {}, BASE), ([BASE, SMALL], {"second_opinion": True}, SMALL)],
)
def test_old_models_work_offline_and_an_untuned_small_does_not_displace_base(laptop, old, settings, chosen):
    laptop.install_as_first_released(*old)
    assert hears(**settings) == chosen
    assert laptop.hub.requests == []


def test_the_real_recogniser_hears_offline_with_a_folder_as_first_released(tmp_path, monkeypatch):
    real = models.installed(BASE) or pytest.skip("needs the model: voicegame models download whisper-base")
    old = shutil.copytree(real, tmp_path / BASE, ignore=shutil.ignore_patterns("contents.json"))
    manifest = json.loads((old / layout.MANIFEST).read_bytes())
    first_keys = {key: manifest[key] for key in ("layers", "heads", "suppressed", "silence")}
    (old / layout.MANIFEST).write_text(json.dumps(first_keys | {"version": 4}))
    with Hub() as hub:
        monkeypatch.setattr(models, "_store", lambda: ModelStore(None, catalog=hub.catalog, cache=tmp_path, places=[]))
        recogniser = models.load_recogniser("whisper")
    [heard] = hear_recording(recogniser, scene(0.5, "elephant", 0.8), Expectation({"elephant": 1.0, "tiger": 1.0}))
    assert heard.candidates[0].phrase == "elephant"
    assert hub.requests == []


def test_a_bare_download_fetches_what_a_fresh_install_uses_and_that_hears_from_then_on(laptop, run):
    laptop.install_as_first_released(BASE, SMALL)
    assert "would hear better" in run("models").out
    assert run("models download").status == 0
    assert models.installed(SENTENCE_MODEL)
    assert hears() == SMALL


@pytest.mark.parametrize(("is_old", "damage"), [(False, truncate), (False, garble), (True, truncate)])
def test_a_damaged_model_is_named_as_such_and_set_up_again(laptop, run, is_old, damage):
    (laptop.install_as_first_released if is_old else laptop.install)(BASE)
    damage(laptop.store.cache / BASE / "weights")
    assert "Damaged" in run("models").out
    said = []
    assert hears(said) == BASE
    assert "damaged" in said[0]
    assert "Damaged" not in run("models").out


@pytest.mark.parametrize(("name", "file"), [(BASE, "weights"), (SENTENCE_MODEL, "onnx/model_quantized.onnx")])
def test_downloading_a_damaged_model_mends_it(laptop, run, name, file):
    laptop.install(name)
    truncate(laptop.store.cache / name / file)
    assert models.installed(name) is None
    assert "damaged" in run("models download", name).out
    assert models.installed(name)


def test_offline_a_damaged_model_is_named_with_the_cure(laptop):
    laptop.install(BASE)
    truncate(laptop.store.cache / BASE / "weights")
    laptop.go_offline()
    with pytest.raises(Problem, match=r"whisper-base is damaged.*connect to the internet"):
        hears()


def test_offline_base_stands_in_for_a_damaged_small(laptop):
    laptop.install(BASE, SMALL)
    truncate(laptop.store.cache / SMALL / "weights")
    laptop.go_offline()
    assert hears() == BASE


def test_a_whole_model_that_does_not_load_is_not_downloaded_again(laptop, monkeypatch):
    def out_of_memory(model, folder):
        raise Problem("It does not load.")

    laptop.install(BASE)
    monkeypatch.setattr(models, "_open", out_of_memory)
    with pytest.raises(Problem, match="free memory"):
        hears()
    assert laptop.hub.requests == []


@pytest.mark.parametrize(
    "error",
    [
        FileNotFoundError("Could not find module 'ctranslate2.dll' (or one of its dependencies)."),
        ImportError("DLL load failed while importing onnxruntime_pybind11_state"),
    ],
)
@pytest.mark.parametrize("installed", [[], [BASE]])
def test_a_missing_visual_cpp_runtime_is_named_before_anything_is_downloaded(laptop, monkeypatch, error, installed):
    def import_without_runtime(name):
        raise error

    laptop.install_as_first_released(*installed)
    monkeypatch.setattr(runtimes, "import_module", import_without_runtime)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(Problem, match=r"Visual C\+\+ runtime"):
        hears()
    assert laptop.hub.requests == []
