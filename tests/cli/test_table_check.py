"""`voicegame doctor --table` in the simulated room. The recogniser is scripted, and everything else is real."""

import json
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.fake_vosk import FakeVosk
from tests.support.voices import system_voice
from voicegame.audio.device import Fault
from voicegame.audio.percussion import percussion
from voicegame.audio.simulated import SimulatedRoom
from voicegame.cli import table_check
from voicegame.cli import table_findings as advice
from voicegame.cli.sound import simulated_stage
from voicegame.host.log import Log
from voicegame.voice.players import synthetic_voice


@pytest.fixture(scope="module")
def engine():
    with system_voice() as engine:
        engine.render = cache(engine.render)
        yield engine


def person(*, decibels=0, slap="clap", says=str):
    return SimpleNamespace(decibels=decibels, slap=slap, says=says)


class People:
    """They do as the host says, one seat after another."""

    def __init__(self, seats, room, engine):
        self.vosk, self._room, self._engine = FakeVosk(), room, engine
        self._seats, self._seat, self._reply, self._quiet_since = seats, 0, "", 0.0
        self._noise = np.random.default_rng(0)

    def follow(self, event):
        text, seat = event.get("text", ""), self._seats[self._seat]
        if event["event"] == "enrol" and seat.slap:
            self._room.perform(percussion(seat.slap, self._noise), self._seat, event["t"] + 0.4, seat.decibels)
        elif text.startswith("Seat") and "after me" in text:
            self._seat = int(text[5]) - 1
        elif "another seat" in text:
            self._reply = "yes" if self._seat + 1 < len(self._seats) else "no"
        elif len(text.split()) == 1:
            self._reply = seat.says(text.strip(".").lower())

    def hear(self, block):
        if block.host_seconds:
            self._quiet_since = block.end_time
        elif self._reply and block.end_time > self._quiet_since + 0.6:
            self.vosk.say(self._reply)
            sound = synthetic_voice(self._engine, self._seat)(self._reply)
            self._room.perform(sound, self._seat, None, self._seats[self._seat].decibels)
            self._reply = ""


@pytest.fixture
def check(run, engine, monkeypatch, home):
    (home / "settings.toml").write_text("speech_rate = 2")

    def check(*seats, room=None, flags=""):
        room = room or SimulatedRoom()
        people = People(seats, room, engine)

        async def at_once(session): ...

        def stage_in_the_room(values, screens, stack, problems):
            stage = simulated_stage(room, engine, people.vosk.recogniser(), screens)
            stage.taps.append(people.hear)
            return stage, SimpleNamespace(
                start=lambda session: None, wait_until_ready=at_once, model_name="whisper-large"
            )

        def followed_log(path):
            log = Log(path)
            log.readers.append(people.follow)
            return log

        monkeypatch.setattr(table_check, "live_stage", stage_in_the_room)
        monkeypatch.setattr(table_check, "Log", followed_log)
        result = run(f"doctor --table {flags}")
        spoken, _, report = result.out.partition("\nTable check\n")
        return SimpleNamespace(status=result.status, error=result.error, spoken=spoken, report=report)

    return check


def test_a_good_table_is_told_so_and_gets_a_short_report_with_nothing_that_was_said(check, tmp_path):
    result = check(person(), person(slap="glass"), flags=f"--log {(tmp_path / 'log').as_posix()}")
    assert result.status == 0
    assert result.spoken.count("I got 3 of 3 words at once and 4 of 4 slaps.") == 2
    assert "I hear this table well" in result.spoken
    assert "Seat 2: words 3 of 3" in result.report
    assert len(result.report.splitlines()) == 6
    assert "tiger" not in result.report.lower()
    assert json.loads((tmp_path / "log").read_text().splitlines()[-1])["t"] < 60


def test_each_seat_is_told_what_it_should_change(check):
    result = check(person(decibels=30), person(says=lambda word: "hmm", slap=None))
    first, second = result.report.split("Seat 2")
    assert advice.OVERLOADED in first
    assert "words 0 of 3" in second
    assert advice.UNCLEAR in second
    assert advice.NO_SLAPS in second
    assert advice.NO_SLAPS in result.spoken


def test_seats_that_slap_alike_are_named(check):
    assert "Seats 1 and 2 slap alike" in check(person(), person()).report


def noisy(samples, noise=np.random.default_rng(0)):  # noqa: B008 (one stream of noise for all blocks)
    return samples + 0.015 * noise.standard_normal(len(samples), np.float32)


@pytest.mark.parametrize(
    ("room", "cure"),
    [
        ({"microphone": lambda samples: samples / 50}, advice.TOO_QUIET),
        ({"microphone": noisy}, advice.TOO_NOISY),
        ({"microphone": lambda samples: samples * (np.abs(samples).max() > 0.01)}, advice.GATED),
        ({"echo_db": 26}, advice.ECHO_OVERLOADS),
        ({"echo_db": 7, "microphone": lambda samples: np.tanh(30 * samples) / 8}, advice.ECHO_LEFT),
    ],
    ids=["turned down", "noisy", "gated", "loud speaker", "distorting"],
)
def test_a_bad_room_gets_its_own_cure(check, room, cure):
    assert cure in check(person(), room=SimulatedRoom(**room)).report


@pytest.mark.parametrize("fault", [Fault.MICROPHONE_GONE, Fault.MICROPHONE_SILENT])
def test_without_a_microphone_the_check_ends_with_the_cure(check, fault):
    room = SimulatedRoom()
    room.set_fault(fault)
    result = check(person(), room=room)
    assert result.status == 2
    assert "microphone" in result.error
    assert "microphone" in result.spoken
