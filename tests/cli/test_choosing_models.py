"""Which speech model hears, and what becomes of one that is old or damaged."""

import sys
from types import SimpleNamespace

import pytest

from voicegame.cli import hardware, models, runtimes
from voicegame.cli.commentary import Commentary
from voicegame.cli.models import BASE, LARGE, SENTENCE_MODEL, SMALL
from voicegame.errors import Problem
from voicegame.storage.options import Values


def hears(said=None, **settings):
    values = Values(**settings)
    commentary = Commentary(lambda line: None if said is None else said.append(line))
    return models.load_speech_model(values.engine, values.model, commentary).name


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
        ([BASE, SMALL, LARGE], {}, LARGE),
        ([SMALL], {"model": "large"}, LARGE),
        ([SMALL, LARGE], {"model": "small"}, SMALL),
    ],
)
def test_the_settings_choose_one_model_and_no_other_is_fetched(laptop, installed, settings, chosen):
    laptop.install(*installed)
    assert hears(**settings) == chosen
    assert {name for name in models.WHISPERS if models.installed(name)} == {*installed, chosen}


@pytest.mark.parametrize(("installed", "chosen"), [([], LARGE), ([SMALL], SMALL)])
def test_a_capable_laptop_gets_large_only_on_a_fresh_install(laptop, installed, chosen):
    laptop.install(*installed)
    laptop.is_capable = True
    assert hears() == chosen


@pytest.mark.parametrize(
    ("cores", "allowed", "gibibytes", "suits"),
    [(4, 8, 8, True), (4, 4, 7.2, True), (8, 8, 6, False), (2, 4, 16, False), (8, 2, 16, sys.platform != "linux")],
)
def test_large_needs_four_real_cores_and_what_an_8_gb_laptop_reports(monkeypatch, cores, allowed, gibibytes, suits):
    monkeypatch.setattr(hardware.psutil, "cpu_count", lambda logical: cores * 2 if logical else cores)
    monkeypatch.setattr(hardware.psutil, "virtual_memory", lambda: SimpleNamespace(total=gibibytes * 2**30))
    monkeypatch.setattr(hardware.os, "sched_getaffinity", lambda _: range(allowed), raising=False)
    assert hardware.suits_large_model() is suits


def test_the_first_run_says_the_size(laptop):
    said = []
    hears(said)
    assert said[0] == "Downloading the speech model, 2 megabytes. This happens only once."


def test_an_outdated_model_is_set_up_again_with_one_sentence_on_why_and_how_large(laptop):
    laptop.install_as_first_released(BASE, SMALL)
    said = []
    assert hears(said) == SMALL
    assert said[0] == "The speech model is out of date, so I'm downloading it again: 2 megabytes."
    assert models.installed(SMALL) and not models.installed(BASE)


def test_an_outdated_model_put_in_place_by_hand_is_passed_over_and_not_adopted(laptop, run, tmp_path):
    laptop.install_as_first_released(BASE)
    (tmp_path / "models").mkdir()
    placed = (laptop.store.cache / BASE).rename(tmp_path / "models" / BASE)
    laptop.store._places = [placed.parent]
    assert "out of date" in run("models adopt", str(placed)).error
    assert hears(model="base") == BASE
    assert models.installed(BASE) == laptop.store.cache / BASE


def test_a_bare_download_fetches_what_a_fresh_install_uses_and_that_hears_from_then_on(laptop, run):
    laptop.install_as_first_released(BASE, SMALL)
    assert "Out of date" in run("models").out
    assert run("models download").status == 0
    assert models.installed(SENTENCE_MODEL)
    assert hears() == SMALL


@pytest.mark.parametrize("damage", [truncate, garble])
def test_a_damaged_model_is_named_as_such_and_set_up_again(laptop, run, damage):
    laptop.install(BASE)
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
        FileNotFoundError("Could not find module 'onnxruntime.dll' (or one of its dependencies)."),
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
