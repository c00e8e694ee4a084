import numpy as np
import pytest

from tests.support.outbursts import laugh
from tests.support.slaps import Tape, ear_for

THREE = ("Ann", "Bob", "Cy")
SIX = (*THREE, "Di", "Ed", "Flo")


def verdict_on(tape, players=THREE, closed=2.0, **options):
    ear = ear_for(*players)
    tape.play_to(ear)
    return ear.judge(0.0, closed, players, **options)


def test_the_last_to_slap_is_named_and_every_time_is_good_to_a_few_milliseconds():
    times = {"Ann": 0.52, "Bob": 0.31, "Cy": 0.44}
    verdict = verdict_on(Tape().slaps(**times))
    assert (verdict.last, verdict.between, verdict.nobody) == ("Ann", (), False)
    assert verdict.times == pytest.approx(times, abs=0.005)


@pytest.mark.parametrize("seed", range(6))
def test_six_slaps_that_overlap_are_told_apart(seed):
    order = np.random.default_rng(seed).permutation(SIX).tolist()
    tape = Tape(seed=5 * seed).slaps(**{name: 0.35 + 0.03 * place for place, name in enumerate(order)})
    assert verdict_on(tape, SIX).last == order[-1]


def test_a_soft_slap_is_found_in_the_reverberation_of_a_hard_one():
    tape = Tape().slap("Cy", 0.3).slap("Ann", 0.45, gain_db=6).slap("Bob", 0.49, gain_db=-6)
    assert verdict_on(tape).last == "Bob"


def test_a_dead_heat_for_last_goes_to_a_slap_off():
    verdict = verdict_on(Tape().slaps(Ann=0.3, Bob=0.5, Cy=0.5))
    assert (verdict.last, verdict.between) == (None, ("Bob", "Cy"))


def test_a_dead_heat_for_first_changes_nothing():
    assert verdict_on(Tape().slaps(Ann=0.6, Bob=0.3, Cy=0.3)).last == "Ann"


@pytest.mark.parametrize("silent", THREE)
def test_a_silent_player_is_last(silent):
    times = {name: at for name, at in zip(THREE, (0.3, 0.4, 0.5), strict=True) if name != silent}
    verdicts = [verdict_on(Tape(seed=5 * seed).slaps(**times)) for seed in range(5)]
    assert all(verdict.times[silent] is None for verdict in verdicts)
    # A snap could be hiding in a clap, so a slap-off is fair now and then.
    assert all(silent in (verdict.last, *verdict.between) for verdict in verdicts)
    assert sum(verdict.last == silent for verdict in verdicts) >= 3


def test_several_silent_players_go_to_a_slap_off():
    assert verdict_on(Tape().slaps(Bob=0.4)).between == ("Ann", "Cy")


@pytest.mark.parametrize("tape", [Tape(), *(Tape().add(laugh(np.random.default_rng(seed)), 0.4) for seed in range(4))])
def test_with_no_slaps_nobody_is_there(tape):
    verdict = verdict_on(tape)
    assert (verdict.nobody, verdict.last, verdict.between) == (True, None, ())


def test_only_a_first_slap_counts():
    assert verdict_on(Tape().slaps(Ann=0.3, Bob=0.42, Cy=0.55).slap("Ann", 0.75)).last == "Cy"


def test_a_slap_after_the_race_has_closed_is_none():
    verdict = verdict_on(Tape().slaps(Ann=0.3, Bob=1.05, Cy=0.5), closed=1.0)
    assert (verdict.last, verdict.times["Bob"]) == ("Bob", None)


@pytest.mark.parametrize("seed", range(4))
def test_a_laugh_after_the_slaps_costs_nobody_a_card(seed):
    tape = Tape().slaps(Ann=0.3, Bob=0.4, Cy=0.5).add(laugh(np.random.default_rng(seed)), 0.62)
    verdict = verdict_on(tape)
    assert "Cy" in (verdict.last, *verdict.between)


def test_a_shout_may_be_a_slap():
    players = ("Ann", "Bob", "Gus")
    assert verdict_on(Tape().slaps(Ann=0.3, Bob=0.4, Gus=0.55), players).last == "Gus"
    assert verdict_on(Tape().slaps(Ann=0.55, Bob=0.4, Gus=0.3), players).last == "Ann"


def test_players_with_alike_sounds_all_go_when_one_of_them_is_last():
    players = ("Ann", "Bob", "Hal")
    assert verdict_on(Tape().slaps(Ann=0.3, Bob=0.45, Hal=0.6), players).between == ("Ann", "Hal")
    assert verdict_on(Tape().slaps(Ann=0.3, Bob=0.6, Hal=0.45), players).last == "Bob"


def test_a_head_start_is_taken_off_a_time_but_the_raw_time_is_reported():
    verdict = verdict_on(Tape().slaps(Ann=0.3, Bob=0.45, Cy=0.6), head_starts={"Cy": 0.2})
    assert verdict.last == "Bob"
    assert verdict.times["Cy"] == pytest.approx(0.6, abs=0.005)


@pytest.mark.parametrize(("key_time", "last"), [(0.45, "Cy"), (0.55, "Kit"), (None, "Kit")])
def test_a_key_player_races_on_the_same_clock(key_time, last):
    verdict = verdict_on(Tape().slaps(Ann=0.3, Bob=0.4, Cy=0.5), known={"Kit": key_time})
    assert (verdict.last, verdict.times["Kit"]) == (last, key_time)


def test_two_keys_at_the_same_moment_tie():
    verdict = verdict_on(Tape().slaps(Ann=0.3, Bob=0.4, Cy=0.5), known={"Kit": 0.7, "Lou": 0.7})
    assert verdict.between == ("Kit", "Lou")


def test_a_player_whose_sound_is_unknown_goes_to_the_slap_off():
    ear = ear_for("Ann", "Bob")
    Tape().slaps(Ann=0.3, Bob=0.5).play_to(ear)
    assert ear.judge(0.0, 2.0, ["Ann", "Bob", "Zed"]).between == ("Bob", "Zed")


def test_a_race_may_close_soon_after_the_last_slap_and_not_before():
    ear = ear_for(*THREE)
    answers = Tape().slaps(Ann=0.3, Bob=0.35, Cy=1.1).play_to(ear, lambda: ear.all_slapped(0.0, THREE))
    assert 1.1 < answers[0][0] < 1.45
    assert answers[-1][0] == 2.0


def test_slapping_twice_does_not_close_a_race_on_someone_else():
    ear = ear_for(*THREE)
    assert not Tape().slaps(Ann=0.3, Bob=0.4).slap("Ann", 0.6).play_to(ear, lambda: ear.all_slapped(0.0, THREE))
