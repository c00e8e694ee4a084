import numpy as np
import pytest

from tests.support.echoes import DELAY, TROUBLES, cancel, late
from voicegame.audio.device import RATE
from voicegame.audio.dsp import add_overlap, at_level, rms
from voicegame.audio.echo import EchoCanceller
from voicegame.audio.recordings import resample
from voicegame.audio.room import LightRoom
from voicegame.voice.cues import Cue

PLAYER = 0.04


def microphone(played, trouble="none"):
    room = LightRoom()
    return 0.75 * TROUBLES[trouble](played, room) + room.noise(len(played), 5e-4)


def seconds_leaked(speech):
    frames = speech[: len(speech) // 320 * 320].reshape(-1, 320)
    return np.count_nonzero(np.sqrt((frames**2).mean(axis=1)) > PLAYER / 5) * 320 / RATE


def with_sound(heard, sound, seconds):
    """The microphone with a player's sound added, that sound, and where it is."""
    near = at_level(LightRoom().at_seat(sound, 1), PLAYER)
    both, first = heard.copy(), round(seconds * RATE)
    add_overlap(both, 0, near, first)
    return both, near[: len(sound)], slice(first, first + len(sound))


@pytest.mark.parametrize("trouble", ["none", "Bluetooth delay", "distortion", "drift", "people moving"])
def test_loud_echo_never_reaches_speech_from_the_first_word_on(spoken, trouble):
    played = spoken[0].samples[: 8 * RATE]
    assert seconds_leaked(cancel(microphone(played, trouble), played).speech) == 0


@pytest.mark.parametrize("cue", [Cue.HELLO, Cue.WIN, Cue.LIGHTNING, Cue.UNDO, Cue.WILD])
def test_an_opening_cue_does_not_mislead_the_search_for_the_delay(spoken, cue):
    played = np.concatenate([resample(cue.sound, RATE), spoken[0].samples[: 3 * RATE]])
    assert seconds_leaked(cancel(microphone(played), played).speech) == 0


@pytest.mark.parametrize("trouble", ["dropouts", "volume changes"])
def test_a_sudden_change_lets_through_less_than_a_syllable_and_is_learnt_within_a_second(spoken, trouble):
    played = spoken[0].samples
    block = cancel(microphone(played, trouble), played)
    after = slice(round(8.3 * RATE), None)
    assert seconds_leaked(block.speech) < 0.15
    assert rms(block.sharp[after]) < rms(block.raw[after]) / 15


@pytest.mark.parametrize("trouble", ["none", "drift", "headphones"])
def test_a_word_over_the_prompt_comes_through(spoken, trouble):
    played = spoken[0].samples[: 8 * RATE]
    heard, word, span = with_sound(microphone(played, trouble), spoken[1].samples, 6)
    assert rms(cancel(heard, played).speech[span] - word) < rms(word) / 3


def test_a_clap_over_the_host_stays_whole_and_in_place(spoken):
    played = spoken[0].samples[: 8 * RATE]
    burst = (np.random.default_rng(0).standard_normal(800) * np.exp(-np.arange(800) / 150)).astype(np.float32)
    heard, clap, span = with_sound(microphone(played), burst, 6)
    assert rms(cancel(heard, played).sharp[span] - clap) < rms(clap) / 10


@pytest.mark.parametrize("trouble", ["slow gain", "fast gain"])
def test_the_echo_is_subtracted_through_automatic_gain(spoken, trouble):
    played = spoken[0].samples
    block, later = cancel(microphone(played, trouble), played), slice(8 * RATE, None)
    assert rms(block.sharp[later]) < rms(block.raw[later]) / 15


def test_a_loudspeaker_that_is_turned_on_late_is_soon_cancelled(spoken):
    played = spoken[0].samples[: 9 * RATE]
    heard = np.where(np.arange(len(played)) < 4 * RATE, microphone(played, "headphones"), microphone(played))
    assert seconds_leaked(cancel(heard, played).speech[5 * RATE :]) == 0


@pytest.mark.parametrize(
    ("trouble", "delay"), [("none", DELAY), ("Bluetooth delay", DELAY + 0.25), ("headphones", None)]
)
def test_the_delay_is_measured_to_the_millisecond(spoken, trouble, delay):
    played, canceller = spoken[0].samples[: 3 * RATE], EchoCanceller()
    canceller.process(microphone(played, trouble), played)
    assert canceller.delay == pytest.approx(delay, abs=0.001)


def test_an_announced_dropout_lets_nothing_through(spoken):
    played, canceller = spoken[0].samples[: 8 * RATE], EchoCanceller()
    heard = microphone(played)
    canceller.process(late(heard, 0.2)[: 5 * RATE], played[: 5 * RATE])
    canceller.expect_new_delay()
    assert seconds_leaked(canceller.process(heard[5 * RATE :], played[5 * RATE :]).speech) == 0
    assert canceller.delay == pytest.approx(DELAY, abs=0.001)


def test_a_muted_microphone_does_not_make_it_forget_the_echo(spoken):
    played = spoken[0].samples[: 10 * RATE]
    heard = microphone(played)
    heard[4 * RATE : 8 * RATE] = 0
    assert seconds_leaked(cancel(heard, played).speech) == 0


def test_while_the_host_is_silent_the_microphone_passes_untouched_however_it_is_cut_up():
    heard, canceller = LightRoom().noise(RATE, 0.1), EchoCanceller()
    blocks = [canceller.process(piece, 0 * piece) for piece in np.split(heard, [1, 160, 160, 999, 9_000])]
    assert [block.start for block in blocks[1:]] == [block.start + len(block.raw) for block in blocks[:-1]]
    for signal in ("raw", "speech", "sharp"):
        passed = np.concatenate([getattr(block, signal) for block in blocks])
        assert passed == pytest.approx(heard[: canceller.delivered], abs=1e-6)
    assert not any(block.echo.any() for block in blocks)
