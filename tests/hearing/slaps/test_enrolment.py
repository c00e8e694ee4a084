import json

import numpy as np
import pytest

from tests.support.outbursts import cough
from tests.support.slaps import PLAYERS, Tape, ear_for, five_takes, sounds_of
from voicegame.audio.percussion import KINDS, percussion
from voicegame.errors import Problem
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.slaps.enrolment import enrol
from voicegame.hearing.slaps.recordings import enrol_recording, judge_recording
from voicegame.hearing.slaps.sounds import SlapSound, alike_groups, difference


@pytest.mark.parametrize("name", PLAYERS)
def test_five_takes_of_any_sound_enrol(name):
    result = enrol_recording(five_takes(name).samples)
    assert (result.kept, result.clipped, result.faint) == (5, False, False)


def test_a_take_is_given_once_it_has_died_away_and_stays_given():
    ear = SlapEar()
    answers = Tape().slap("Bob", 0.2).slap("Ann", 0.9).play_to(ear, lambda: ear.take(0.7))
    assert 1.2 < answers[0][0] < 1.35
    assert answers[0][1].at == pytest.approx(0.9, abs=0.004)
    assert answers[-1] == (2.0, answers[0][1])


def test_a_quiet_room_gives_no_take():
    ear = SlapEar()
    assert not Tape(5).play_to(ear, lambda: ear.take(0.1))


@pytest.mark.parametrize(
    "odd", [cough(np.random.default_rng(0))[:6000], percussion("glass", np.random.default_rng(0)).samples]
)
def test_an_odd_take_is_discarded(odd):
    tape = Tape(5).add(odd, 1.1)
    for at in (0.3, 2.4, 3.2, 4.0):
        tape.slap("Bob", at)
    assert enrol_recording(tape.samples).kept == 4


def test_too_few_takes_give_no_sound():
    assert enrol([]).sound is None
    result = enrol_recording(Tape().slap("Ann", 0.3).slap("Ann", 1.2).samples)
    assert (result.sound, result.kept) == (None, 2)


def test_clipping_is_noticed():
    assert enrol_recording(np.clip(five_takes("Ann").samples * 12, -1, 1)).clipped


def test_slaps_that_barely_reach_the_microphone_are_faint():
    assert enrol_recording(five_takes("Ann").samples / 200).faint
    assert enrol_recording(five_takes("Ann", noise_db=-2).samples).faint


def test_only_the_two_who_clap_are_alike():
    assert alike_groups(sounds_of(*PLAYERS)) == [("Ann", "Hal")]


def test_a_saved_sound_still_wins_races():
    saved = json.dumps({name: sound.to_json() for name, sound in sounds_of("Ann", "Bob", "Cy").items()})
    sounds = {name: SlapSound.from_json(data) for name, data in json.loads(saved).items()}
    assert judge_recording(Tape().slaps(Ann=0.3, Bob=0.5, Cy=0.4).samples, sounds).last == "Bob"


@pytest.mark.parametrize(
    "damage",
    [
        {"version": None},
        {"decibels": [[1, 2], [3]]},
        {"decibels": "loud"},
        {"decibels": np.full((180, 24), np.nan).tolist()},
        {"scatter": (-np.eye(24)).tolist()},
        {"attack": None},
        {"takes": 0},
    ],
)
def test_a_damaged_sound_is_a_problem(damage):
    with pytest.raises(Problem, match="damaged"):
        SlapSound.from_json(sounds_of("Ann")["Ann"].to_json() | damage)


def test_a_newer_sound_is_a_problem():
    with pytest.raises(Problem, match="newer"):
        SlapSound.from_json(sounds_of("Ann")["Ann"].to_json() | {"version": 99})


def test_returning_players_at_other_seats_are_judged_rightly_and_learnt_afresh():
    players = ("Ann", "Bob", "Cy")
    ear = ear_for(*players)
    ear.sounds = {name: SlapSound.from_json(sound.to_json()) for name, sound in ear.sounds.items()}
    before = ear.sounds["Ann"]
    tape, shown_again = Tape(16), Tape(8, seed=5)
    for race in range(8):
        shown_again.slap("Ann", race + 0.3, gain_db=5, seat=5)
        for place in range(3):
            player = (race + place) % 3
            tape.slap(players[player], 2 * race + 0.3 + 0.15 * place, gain_db=5, seat=5 + player)
    tape.play_to(ear)
    losers = [ear.judge(2 * race, 2 * race + 1.5, players).last for race in range(8)]
    assert losers == [players[(race + 2) % 3] for race in range(8)]
    today = enrol_recording(shown_again.samples).sound
    assert difference(ear.sounds["Ann"], today) < 0.8 * difference(before, today)


@pytest.mark.parametrize("kind", KINDS)
def test_synthetic_takes_start_at_once_and_are_never_the_same(kind):
    rng = np.random.default_rng(0)
    one, other = (percussion(kind, rng).samples for _ in range(2))
    assert np.abs(one[:80]).max() > 0.3 * np.abs(one).max()
    assert not np.allclose(one, other, atol=0.01)
