"""A laptop that stutters, or whose microphone has a noise gate."""

import numpy as np
import pytest

from tests.support.echoes import DELAY, TROUBLES, AutomaticGain, late
from voicegame.audio.blind_spots import BlindSpots
from voicegame.audio.device import RATE
from voicegame.audio.dsp import add_overlap, at_level
from voicegame.audio.echo import EchoCanceller
from voicegame.audio.room import LightRoom
from voicegame.audio.silence import SilenceWatch

STEP = 512
STALL_AT = 3.2


def stalled(played, seconds, at=STALL_AT):
    """The echo, of which all that was played after the stall comes that much later."""
    before = np.where(np.arange(len(played)) < at * RATE, played, 0)
    room = LightRoom()
    return 0.75 * TROUBLES["none"](before + late(played - before, seconds), room) + room.noise(len(played), 5e-4)


def voices_heard(heard, played, reported_seconds=None, at=STALL_AT):
    """The start and end of each stretch of sound that gets past the canceller and the blind spots."""
    canceller, blind_spots, loud_at = EchoCanceller(), BlindSpots(), []
    for first in range(0, len(heard) - STEP, STEP):
        if reported_seconds is not None and first == at * RATE:
            canceller.note_dropout(reported_seconds)
        block = canceller.process(heard[first : first + STEP], played[first : first + STEP])
        blind_spots.feed(block)
        loud_at += [block.end_time] if block.speech.std() > 0.008 else []
    runs = [run for run in np.split(loud_at, np.flatnonzero(np.diff(loud_at) > 0.2) + 1) if len(run)]
    return [(run[0], run[-1]) for run in runs if not blind_spots.may_be_host(run[0], run[-1])]


def line(spoken, seconds):
    return np.pad(spoken[0].samples[: round(seconds * RATE)], (0, round((6 - seconds) * RATE)))


@pytest.mark.parametrize("seconds", [0.03, 0.25])
@pytest.mark.parametrize("is_reported", [True, False])
@pytest.mark.parametrize("line_seconds", [STALL_AT + 0.3, 5])
def test_no_scrap_of_the_host_is_heard_after_a_stall(spoken, seconds, is_reported, line_seconds):
    played = line(spoken, line_seconds)
    assert voices_heard(stalled(played, seconds), played, seconds if is_reported else None) == []


@pytest.mark.parametrize("is_reported", [True, False])
def test_nor_is_one_heard_through_automatic_gain(spoken, is_reported):
    played = np.pad(spoken[0].samples[: 10 * RATE], (0, RATE // 2))
    heard = AutomaticGain(12)(stalled(played, 0.1, at=8))
    scraps = voices_heard(heard, played, 0.1 if is_reported else None, at=8)
    assert [start for start, _ in scraps if start > 7.5] == []


def test_an_answer_just_after_a_line_with_a_stall_in_it_is_heard(spoken):
    played, said_at = line(spoken, 4.2), 4.2 + DELAY + 0.25 + 0.3
    heard = stalled(played, 0.25)
    add_overlap(heard, 0, at_level(LightRoom().at_seat(spoken[1].samples, 1), 0.04), round(said_at * RATE))
    [(start, _)] = voices_heard(heard, played, 0.25)
    assert start == pytest.approx(said_at, abs=0.25)


def test_a_gated_microphone_is_not_called_silent_after_the_host_has_held_it_open(spoken):
    pause, host = np.zeros(RATE, np.float32), spoken[0].samples
    hum = np.sin(np.arange(len(host), dtype=np.float32)) / 100  # so that there is no gap between words
    played = np.concatenate([host[:RATE], pause, host + hum, *[pause] * 5])
    heard, canceller, watch = late(played), EchoCanceller(), SilenceWatch()
    for first in range(0, len(played), 4 * STEP):
        watch.feed(canceller.process(heard[first : first + 4 * STEP], played[first : first + 4 * STEP]))
    assert not watch.is_muted
