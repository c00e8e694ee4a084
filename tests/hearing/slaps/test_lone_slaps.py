import numpy as np
import pytest

from tests.support.outbursts import cough, laugh
from tests.support.slaps import PLAYERS, Tape, ear_for
from voicegame.audio.device import RATE, Block, Sound
from voicegame.audio.percussion import percussion
from voicegame.audio.recordings import resample
from voicegame.audio.simulated import SimulatedRoom
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.slaps.enrolment import enrol
from voicegame.voice.cues import Cue

FOUR = ("Ann", "Bob", "Cy", "Di")


def false_slaps(tape, players=FOUR, since=0.0):
    ear = ear_for(*players)
    return tape.play_to(ear, lambda: ear.false_slap(since))


@pytest.mark.parametrize("name", FOUR)
def test_a_false_slap_is_named_once_within_300_ms(name):
    [(reported, slap)] = false_slaps(Tape().slap(name, 0.7))
    assert (slap.first, slap.at) == (name, pytest.approx(0.7, abs=0.005))
    assert reported < 1.0


def test_of_several_false_slaps_the_first_pays():
    assert [slap.first for _, slap in false_slaps(Tape().slaps(Cy=0.7, Ann=0.74, Bob=0.9))] == ["Cy"]


def test_two_false_slaps_at_once_are_heard_but_not_guessed_at():
    assert [slap.first for _, slap in false_slaps(Tape().slaps(Bob=0.7, Cy=0.7))] == [None]


def test_a_slap_before_the_flip_is_no_false_slap():
    assert not false_slaps(Tape().slap("Ann", 0.4), since=0.5)


@pytest.mark.parametrize("voice", [laugh, cough])
@pytest.mark.parametrize("seed", range(4))
def test_laughs_and_coughs_are_no_slaps(voice, seed):
    assert not false_slaps(Tape().add(voice(np.random.default_rng(seed)), 0.4))


def test_a_false_slap_is_heard_through_a_laugh():
    tape = Tape().add(laugh(np.random.default_rng(0)), 0.4).slap("Cy", 0.7)
    assert [slap.first for _, slap in false_slaps(tape)] == ["Cy"]


@pytest.mark.parametrize("name", ["Ann", "Bob", "Cy", "Ed"])
def test_a_slap_off_times_a_sound_that_was_never_shown_and_not_the_laugh_before_it(name):
    ear = SlapEar()
    tape = Tape(3).add(laugh(np.random.default_rng(2)), 0.3).slap(name, 2.0)
    answers = tape.play_to(ear, lambda: ear.first_onset(0.1))
    assert answers[0][1] == answers[-1][1] == pytest.approx(2.0, abs=0.005)


def test_a_slap_off_takes_a_shout_from_the_player_whose_sound_it_is():
    ear = ear_for("Gus")
    answers = Tape().slap("Gus", 0.8).play_to(ear, lambda: ear.first_onset(0.1, "Gus"))
    assert answers[0][1] == pytest.approx(0.8, abs=0.02)


def test_the_ear_follows_a_clock_that_jumps_and_blocks_of_any_size():
    ear = ear_for(*FOUR)
    nothing = np.zeros(0, np.float32)
    for block in [Block(0, *[nothing] * 4), *Tape().blocks(), *Tape().slap("Bob", 1.0).blocks(333, 500 * RATE + 7)]:
        ear.feed(block)
    slap = ear.false_slap(0.0)
    assert (slap.first, slap.at) == ("Bob", pytest.approx(501.0, abs=0.005))


def test_an_ear_that_has_heard_nothing_answers_every_question():
    ear = ear_for(*FOUR)
    assert ear.take(0.0) is ear.first_onset(0.0) is ear.false_slap(0.0) is None
    assert not ear.all_slapped(0.0, FOUR)
    assert ear.judge(0.0, 2.0, FOUR).nobody


def test_a_badly_cancelled_wild_call_does_not_end_a_slap_off():
    call = resample(Cue.WILD.sound, RATE)
    echo, tape, ear = Tape(noise_db=-900).add(call, 0.5, gain_db=10).samples, Tape().slap("Ann", 0.8), SlapEar()
    speech = Tape(noise_db=-900).add(laugh(np.random.default_rng(0)), 0.2, gain_db=10).samples
    quiet = Tape().samples
    ear.feed(Block(0, quiet + speech, quiet, quiet, speech))
    assert ear.false_slap(0.0) is None
    left = tape.samples + 0.3 * echo
    ear.feed(Block(len(quiet), tape.samples + echo, left, left, 0.7 * echo))
    assert ear.first_onset(2.1) == pytest.approx(2.8, abs=0.005)


def test_with_loud_echo_the_cues_are_neither_takes_nor_slaps():
    rng, room, ear = np.random.default_rng(0), SimulatedRoom(echo_db=7), SlapEar()

    def listen(seconds, ask=lambda: None):
        until = room.now + seconds
        while room.now < until:
            ear.feed(room.read())
            if answer := ask():
                return answer
        return None

    def slap(name, at):
        return room.perform(percussion(PLAYERS[name], rng), FOUR.index(name), at)

    def take(name):
        beep = room.play(Cue.READY.sound).start
        at = slap(name, beep + 0.45)
        heard = listen(2, lambda: ear.take(beep - 0.01))
        assert heard.at == pytest.approx(at, abs=0.005)
        return heard

    room.play(Sound(np.concatenate([laugh(rng) for _ in range(4)]), RATE))
    listen(5)
    ear.sounds = {name: enrol([take(name) for _ in range(4)]).sound for name in FOUR[:3]}
    since = room.now
    at = slap("Bob", room.play(Cue.WILD.sound, at=since + 0.3).start + 0.2)
    assert listen(2, lambda: ear.first_onset(since)) == pytest.approx(at, abs=0.005)
    listen(1)
    opened = room.play(Cue.WILD.sound).start
    for name, time in {"Bob": 0.15, "Cy": 0.25, "Ann": 0.35}.items():
        slap(name, opened + time)
    listen(1)
    assert ear.judge(opened, room.now, FOUR[:3]).last == "Ann"
