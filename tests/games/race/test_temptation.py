"""Decoys, the quickening pace and the last minute."""

from itertools import pairwise
from random import Random

import pytest

from tests.support.table import Table
from voicegame.rules import race, timing

PLAIN = ["two hearts", "three clubs", "four spades", "five diamonds"]


@pytest.fixture
def all_decoys(monkeypatch):
    monkeypatch.setattr(race, "DECOY_SHARE", 1)


def deal_to_old_hands(table, cards=10):
    for name in ("Ann", "Bob", "Lily"):
        table.party.players.of(name).knows.append("race")
    table.deal_race(ann=PLAIN * cards, bob=PLAIN * cards, lily=PLAIN * cards)


def cues(table):
    return [caption.text for caption in table.screen.captions if caption.kind == "cue"]


def flip_some(table, count=6):
    """Whether there was a decoy among that many flips, with any race lost by Bob."""
    seen = len(table.logged("flipped"))
    for _ in range(count):
        table.say("flip")
        if table.logged("flipped", "wild")[-1]:
            table.say("slap Ann 300, Bob 900" + ", Cy 400" * ("Cy" in table.party.table.players))
    return any(table.logged("flipped", "decoy")[seen:])


def test_about_one_plain_card_in_eight_is_a_decoy_and_no_wild_or_winning_card_is():
    random, start = Random(0), race.deal(race.DECK[:13] * 2, 2)
    plain, _ = race.apply(start, race.Flip())
    assert sum(race.is_decoy(plain, random) for _ in range(8000)) == pytest.approx(1000, rel=0.1)
    for deck in (race.DECK[-4:], race.DECK[:2]):
        state, _ = race.apply(race.deal(deck, 2), race.Flip())
        assert not any(race.is_decoy(state, random) for _ in range(100))


def test_decoys_come_from_the_second_game_on_after_both_calls_are_played(table, all_decoys):
    table.play("race", "Ann", "Bob")
    assert not flip_some(table) and "decoy call" not in cues(table)
    table.say("end the game", "yes", "rematch")
    assert cues(table)[-2:] == ["wild call", "decoy call"] and flip_some(table)


def test_a_newcomer_makes_it_a_first_game_again(home, table, all_decoys):
    table.play("race", "Ann", "Bob")
    table.say("end the game", "yes")
    for names, has_decoys in ((("Ann", "Bob"), True), (("Ann", "Bob", "Cy"), False)):
        later = Table(home)
        later.play("race", *names)
        assert flip_some(later) == has_decoys
        later.say("end the game", "yes")
        later.close()


def test_a_resumed_first_game_has_no_decoys_and_a_later_one_has(run):
    def has_decoys(command, *lines):
        given = "\n".join(["flip", "slap Ann 300, Bob 400"] * 3 + list(lines))
        return "(decoy call)" in run(f"{command} --typed", given=given).out

    assert not has_decoys("play race --players Ann,Bob --seed 4")
    assert not has_decoys("resume", "end the game", "yes")
    assert has_decoys("play race --players Ann,Bob --seed 4") and has_decoys("resume")


def test_a_seed_plays_the_same_game_with_decoys_and_without(tmp_path):
    def second_game(decoys):
        table = Table(tmp_path / str(decoys), decoys=decoys)
        table.play("race", "Ann", "Bob", bots=1)
        table.say("end the game", "yes", "rematch")
        had_any = flip_some(table, 30)
        table.close()
        return had_any, table.logged("flipped", "card"), table.logged("took", "player")

    with_them, without = second_game(True), second_game(False)
    assert with_them[0] and not without[0] and with_them[1:] == without[1:]


def test_they_can_be_turned_off_and_on_in_words(table, all_decoys):
    deal_to_old_hands(table)
    table.say("no decoys")
    assert table.last_line == "No decoys." and not flip_some(table)
    table.say("turn the decoys back on")
    assert flip_some(table)


def test_a_decoy_is_named_like_any_card_and_slapping_it_is_a_false_slap(table, all_decoys):
    deal_to_old_hands(table)
    table.say("flip")
    assert (cues(table)[-1], table.last_line, table.view.main) == ("decoy call", "Two of hearts.", "2♥")
    table.say("slap Bob 300")
    assert table.has_said("False slap, Bob!") and table.logged("took", "player") == ["Bob"]


@pytest.mark.parametrize(("slaps", "losers"), [("Lily 200", []), ("Lily 200, Bob 300, Ann 400", ["Bob"])])
def test_a_player_on_easy_is_let_off_and_shields_nobody(table, all_decoys, slaps, losers):
    table.set("Lily", level="easy")
    deal_to_old_hands(table)
    table.say("flip", f"slap {slaps}")
    assert table.logged("took", "player") == losers and table.has_said("Just a decoy, Lily.") == (not losers)


def test_a_player_on_easy_still_pays_for_any_other_false_slap(table):
    table.set("Lily", level="easy")
    table.set(decoys=False)
    deal_to_old_hands(table)
    table.say("flip", "slap Lily 200")
    assert table.logged("took", "player") == ["Lily"]


def test_a_key_that_follows_one_that_was_let_off_counts(talking, all_decoys):
    talking.set("Lily", level="easy")
    deal_to_old_hands(talking)
    talking.wait_for("flipped")
    for key, after in (("v", 0.3), ("v", 0.35), ("l", 0.4)):
        talking.press(key, after)
    talking.wait(3)
    assert talking.logged("took", "player") == ["Bob"]


def test_the_eye_is_shown_both_first_and_a_decoy_flashes_but_never_says_wild(talking, all_decoys):
    deal_to_old_hands(talking)
    talking.wait_for("flipped")
    shown = [(view.main, view.mood) for view in talking.screen.views if view.main not in ("", "Ready")]
    assert shown == [("WILD", "alert"), ("2♣", "alert"), ("2♣", "black"), ("2♥", "alert")]
    talking.wait(0.12)
    assert (talking.view.main, talking.view.mood) == ("2♥", "red")


def test_slaps_at_the_examples_cost_nothing(talking):
    deal_to_old_hands(talking)
    talking.wait_for("flipped")
    talking.start_saying("what does the wild sound like", takes=0.5)
    while cues(talking).count("decoy call") < 2 or talking.view.main != "2♣":
        talking.step()
    talking.press("a", 0.4)
    talking.wait(5)
    assert not talking.logged("took")


def test_the_pace_quickens_until_a_wild_comes(table):
    table.deal_race(ann=[*PLAIN * 2, "wild", *PLAIN * 2], bob=PLAIN * 5)
    while not any(table.logged("flipped", "wild")):
        table.wait(0.5)
    table.say("slap Ann 300, Bob 400", "wait 8")
    gaps = [later - earlier for earlier, later in pairwise(table.logged("flipped", "t"))]
    assert max(gaps[12:16]) < 1.5 < min(*gaps[:2], *gaps[17:19])


@pytest.mark.parametrize(("pace", "quickest"), [(2, 1.2), (7, 4.2), (1.25, 1), (0.5, 0.5)])
def test_the_pace_has_a_floor_that_follows_the_setting(pace, quickest):
    assert timing.quickened(pace, 2) == pace and timing.quickened(pace, 50) == pytest.approx(quickest)


@pytest.fixture
def long_game(table):
    table.set(flip="manual")
    table.deal_race(ann=PLAIN * 3, bob=["six clubs", "wild", *PLAIN * 3])
    table.say("flip", "wait 479")
    return table


def test_after_eight_minutes_a_last_minute_is_offered_and_the_fewest_cards_win(long_game):
    assert not long_game.has_said("last minute")
    long_game.wait(1)
    assert "last minute?" in long_game.last_line and long_game.view.commands == ("yes", "no")
    long_game.say("yes", "wait 31", "flip")
    assert (long_game.last_line, long_game.view.seconds_left) == ("Ann.", 29)
    assert long_game.has_said("Twenty-nine seconds!")
    long_game.wait(28)
    assert not long_game.logged("won")
    long_game.wait(1)
    assert long_game.logged("won", "player") == ["Ann"] and long_game.has_said("Time! Cards left: Ann eleven")


def test_a_pause_stops_both_clocks(long_game):
    long_game.say("pause", "wait 600", "resume")
    assert not long_game.has_said("last minute")
    long_game.say("wait 1", "yes", "wait 20", "pause", "wait 600", "resume")
    assert long_game.view.seconds_left == 40


@pytest.mark.parametrize("reply", ["no", "wait 20"])
def test_an_offer_that_is_not_taken_comes_again_after_five_minutes(long_game, reply):
    long_game.say("wait 1", reply, "wait 280")
    assert not long_game.logged("won") and long_game.view.seconds_left is None and "flip" in long_game.view.commands
    long_game.wait(21)
    assert "last minute?" in long_game.last_line


def test_a_race_that_is_open_as_the_minute_ends_still_counts(long_game):
    long_game.say("last minute", "flip", "flip", "wait 59", "flip", "wait 1.5", "slap Ann 900, Bob 300")
    assert long_game.logged("took", "player") == ["Ann"] and long_game.logged("won", "player") == ["Bob"]


def test_undo_takes_back_the_end_of_the_minute(long_game):
    long_game.say("last minute", "wait 60", "undo", "wait 60")
    assert len(long_game.logged("won")) == 1 and not long_game.game.winners
