import numpy as np
import pytest

from tests.support.outbursts import laugh
from tests.support.slaps import Tape, five_takes, sounds_of
from voicegame.audio.device import RATE
from voicegame.audio.recordings import resample
from voicegame.hearing.slaps.recordings import enrol_recording, false_slap_in, false_slap_in_pieces, judge_recording
from voicegame.voice.cues import Cue

THREE = ("Ann", "Bob", "Cy")

pytestmark = pytest.mark.filterwarnings("error")


def race(**options):
    return Tape(**options).slaps(Ann=0.3, Bob=0.47, Cy=0.4)


@pytest.mark.parametrize("name", ["Ann", "Bob", "Di"])
@pytest.mark.parametrize("apart", [0.4, 3.0])
@pytest.mark.parametrize("noise_db", [-25, -300])
def test_takes_may_be_close_or_far_apart_in_noise_or_digital_silence(name, apart, noise_db):
    assert enrol_recording(five_takes(name, apart, noise_db=noise_db).samples).kept == 5


def test_takes_may_begin_on_the_first_sample_and_end_on_the_last():
    assert enrol_recording(five_takes("Ann").samples[round(0.3 * RATE) : round(3.65 * RATE)]).kept == 5


@pytest.mark.parametrize("factor", [0.02, 5])
def test_a_race_may_be_at_any_gain(factor):
    assert judge_recording(race().samples * np.float32(factor), sounds_of(*THREE)).last == "Bob"


@pytest.mark.parametrize("factor", [0.02, 5])
def test_one_enrolment_may_be_at_another_gain_than_the_rest(factor):
    bob = enrol_recording(five_takes("Bob").samples * np.float32(factor)).sound
    assert judge_recording(race().samples, sounds_of(*THREE) | {"Bob": bob}).last == "Bob"


@pytest.mark.parametrize("seconds", [0.6, 2.0, 40.0])
@pytest.mark.parametrize("noise_db", [-25, -300])
def test_a_race_may_be_of_any_length(seconds, noise_db):
    assert judge_recording(race(seconds=seconds, noise_db=noise_db).samples, sounds_of(*THREE)).last == "Bob"


def test_the_wild_call_at_the_start_of_a_race_is_nobodys_slap():
    call = resample(Cue.WILD.sound, RATE)
    assert judge_recording(race().add(call, 0.0, gain_db=7).samples, sounds_of(*THREE)).last == "Bob"
    assert judge_recording(Tape().slaps(Ann=0.4, Cy=0.5).add(call, 0.0).samples, sounds_of(*THREE)).last == "Bob"


def test_a_verdict_does_not_depend_on_the_recordings_before_it():
    sounds = sounds_of(*THREE)
    first = judge_recording(race().samples, sounds)
    judge_recording(Tape().slaps(Ann=0.9, Bob=0.2, Cy=0.5).samples, sounds)
    assert judge_recording(race().samples, sounds) == first
    assert sounds == sounds_of(*THREE)


@pytest.mark.parametrize("length", [0, 1, 100, 300, RATE])
@pytest.mark.parametrize("value", [0.0, 0.5])
def test_a_recording_of_nothing_holds_nothing(length, value):
    samples = np.full(length, value, np.float32)
    assert enrol_recording(samples).sound is None
    assert judge_recording(samples, sounds_of(*THREE)).nobody
    assert false_slap_in(samples, sounds_of(*THREE)) is None


@pytest.mark.parametrize(("seconds", "at"), [(0.3, 0.0), (1.0, 0.88), (45.0, 19.99), (45.0, 40.5)])
@pytest.mark.parametrize("factor", [0.05, 1])
def test_a_false_slap_is_found_anywhere_in_a_recording(seconds, at, factor):
    slap = false_slap_in(Tape(seconds).slap("Cy", at).samples * np.float32(factor), sounds_of(*THREE))
    assert (slap.first, slap.at) == ("Cy", pytest.approx(at, abs=0.005))


def test_a_false_slap_is_found_in_digital_silence():
    assert false_slap_in(Tape(noise_db=-900).slap("Ann", 0.8).samples, sounds_of(*THREE)).first == "Ann"


def test_a_recorded_laugh_is_no_false_slap():
    assert false_slap_in(Tape().add(laugh(np.random.default_rng(3)), 0.2).samples, sounds_of(*THREE)) is None


@pytest.mark.parametrize(("name", "seed"), [("Ann", 2), ("Ann", 9), ("Ann", 10), ("Cy", 9)])
def test_a_false_slap_is_named_while_a_louder_voice_goes_on_under_it(name, seed):
    tape = Tape(1.4).add(laugh(np.random.default_rng(seed)), 0.2, gain_db=6).slap(name, 0.25 + 0.04 * seed)
    assert false_slap_in(tape.samples, sounds_of(*THREE)).first == name


def test_a_false_slap_late_in_a_recording_that_comes_in_pieces_keeps_its_time():
    pieces = np.array_split(Tape(24).slap("Bob", 22.5).samples, 7)
    assert false_slap_in_pieces(pieces, sounds_of("Ann", "Bob")).at == pytest.approx(22.5, abs=0.02)
