"""The commands that judge words and recordings."""

import numpy as np
import pytest
import soundfile

from tests.support.room import real_whisper
from tests.support.voices import system_voice
from voicegame.audio.device import RATE
from voicegame.audio.percussion import percussion
from voicegame.audio.recordings import resample
from voicegame.voice.players import synthetic_voice

KINDS = {"Ann": "clap", "Bob": "knock", "Cy": "glass"}


@pytest.mark.parametrize(
    ("command", "status"),
    [("animals polar bear", 0), ("Colours red", 0), ("animals pen", 1), ("cars ford", 2), ("animals", 2)],
)
def test_check_answers_with_its_status(run, command, status):
    result = run(f"check {command}")
    assert result.status == status and bool(result.error) == (status == 2) and not result.spoken


def test_check_goes_on_after_a_bad_line(run):
    result = run("check -", given="animals\telefant\nnonsense\nfood\tbrick\ncars\tford\n")
    assert [record.get("ok", "error" in record and "error") for record in result.records] == [
        True,
        "error",
        False,
        "error",
    ]
    assert result.records[0]["word"] == "elephant" and result.status == 2 and result.error.count("\n") == 1


def test_words_are_added_listed_and_removed(run):
    assert run("words add animals snorkel beast").status == run("check animals snorkel beasts").status == 0
    assert run("words").out == "animals: snorkel beast\n"
    assert run("words remove animals Snorkel Beast").status == 0 and run("check animals snorkel beast").status == 1
    assert run("words remove animals dog").status == run("words add cars ford").status == 2


def test_hear_judges_recordings_of_any_rate_and_goes_on_after_a_bad_one(run, tmp_path):
    real_whisper()
    with system_voice() as engine:
        for text in ("elephant", "what are my cards"):
            samples = resample(synthetic_voice(engine, 0)(text), 44_100)
            soundfile.write(tmp_path / f"{text}.flac", np.column_stack([samples, samples]), 44_100)
    soundfile.write(tmp_path / "silence.wav", np.zeros(RATE), RATE)
    (tmp_path / "text.wav").write_text("not a recording")
    files = [tmp_path / name for name in ("elephant.flac", "text.wav", "what are my cards.flac", "silence.wav")]
    result = run("hear --letter e --cards animals,food", *files)
    assert [record.get("verdict") for record in result.records] == ["accepted", None, "command", "ignored"]
    assert (result.records[0]["word"], result.records[0]["category"], result.status) == ("elephant", "animals", 2)
    result = run("hear -", given=f"{files[0]}\tE\tfood\n{files[0]}\t\tanimals\n{files[0]}\tTT\tanimals\n")
    assert [record.get("verdict") for record in result.records] == ["refused", "accepted", None]


@pytest.mark.parametrize("flags", ["", "--cards cars", "--cards food --letter 7"])
def test_hear_explains_bad_flags(run, flags):
    result = run(f"hear {flags} a.wav")
    assert (result.status, result.out, result.error.count("\n")) == (2, "", 1)


def record(path, slaps, seconds):
    noise = np.random.default_rng(len(path.name))
    samples = noise.normal(0, 1e-4, round(seconds * RATE)).astype(np.float32)
    for name, at in slaps:
        sound = percussion(KINDS[name], noise)
        clip = resample(sound, RATE)[: len(samples) - round(at * RATE)]
        samples[round(at * RATE) :][: len(clip)] += 0.3 * clip
    soundfile.write(path, samples, RATE)
    return path


@pytest.fixture
def enrolled(tmp_path):
    takes = {name: record(tmp_path / f"{name}.wav", [(name, at + 0.3) for at in range(5)], 5.5) for name in KINDS}
    return [flag for name, path in takes.items() for flag in ("--enrol", f"{name}={path}")]


def test_slaps_names_the_last_player(run, tmp_path, enrolled):
    race = record(tmp_path / "race.wav", [("Cy", 0.3), ("Ann", 0.42), ("Bob", 0.6)], 2)
    lone = record(tmp_path / "lone.wav", [("Ann", 0.4)], 2)
    result = run("slaps", *enrolled, race, tmp_path / "missing.wav", lone)
    assert [(r.get("last"), r.get("between")) for r in result.records] == [
        ("Bob", []),
        (None, None),
        (None, ["Bob", "Cy"]),
    ]
    assert result.status == 2


def test_slaps_hears_a_false_slap(run, tmp_path, enrolled):
    files = record(tmp_path / "lone.wav", [("Bob", 0.6)], 2), record(tmp_path / "none.wav", [], 2)
    result = run("slaps --no-wild", *enrolled, *files)
    assert [(record["slap"], record["first"]) for record in result.records] == [(True, "Bob"), (False, None)]


def test_slaps_explains_a_bad_enrolment(run, tmp_path, enrolled):
    silent = record(tmp_path / "silent.wav", [], 2)
    assert "too few takes" in run("slaps", *enrolled, "--enrol", f"Dee={silent}", silent).error
    assert "NAME=FILE" in run("slaps --enrol Ann", silent).error
