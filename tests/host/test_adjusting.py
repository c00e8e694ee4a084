"""Settings by voice."""

import re

import pytest

from voicegame.host.setting_wording import changed
from voicegame.storage.options import OPTIONS, Values
from voicegame.storage.settings import Settings


@pytest.fixture
def playing(table):
    table.deal(ann=["space", "food"], lily=["tools", "toys"])
    return table


def stored_levels(home):
    settings = Settings(home)
    settings.load()
    return [settings.of(name).level for name in ("Ann", "Lily")]


@pytest.mark.parametrize(
    ("said", "ann", "lily"),
    [
        (["make it easier for Lily"], "medium", "easy"),
        (["make it harder for me"], "hard", "medium"),
        (["make it easier"], "easy", "easy"),
        (["go easy on us"], "easy", "easy"),
        (["make it easier", "make it harder for Ann"], "medium", "easy"),
        (["make it harder for Lily", "make it easier for Lily"], "medium", "medium"),
        (["set level to hard"], "hard", "hard"),
    ],
)
def test_a_level_is_set_by_voice_and_remembered(playing, home, said, ann, lily):
    playing.say(*said)
    assert stored_levels(home) == [ann, lily]


def test_me_is_asked_about_where_it_is_nobodys_turn(table, home):
    table.deal_race(ann=["two hearts"], lily=["three clubs"])
    table.say("make it easier for me", "Lily")
    assert stored_levels(home) == ["medium", "easy"]


def test_an_easier_level_lengthens_the_running_turn(playing):
    playing.say("mars", "make it easier for Lily")
    playing.wait(seconds=30)
    assert playing.logged("drew") == []


def test_the_host_promises_no_more_time_to_someone_with_their_own_timer(playing):
    playing.set("Lily", turn_seconds=25)
    playing.say("make it easier for Lily")
    assert playing.last_line == (
        "Lily is on easy. That means more hints and a head start, and fewer cards from the next deal."
    )


def test_there_is_nothing_easier_than_easy(playing):
    playing.say("make it easier for Lily", "make it easier for Lily")
    assert playing.last_line == "That's as easy as it goes."


def test_a_computer_has_no_level(table):
    table.deal(bots=["pixel"], ann=["space"], pixel=["food"])
    table.say("make it easier for Pixel")
    assert table.last_line.startswith("Pixel is a computer.")


def test_a_remembered_level_is_told_at_the_first_deal_only(table):
    table.set("Lily", level="easy")
    table.play("chain", "Ann", "Lily")
    table.say("end the game", "yes", "rematch")
    assert sum("Lily is on easy." in line for line in table.lines) == 1


@pytest.mark.parametrize(("kind", "quick", "usual"), [("chain", 3, 7), ("race", 12, 30)])
def test_a_quick_game_deals_short_hands_once(table, kind, quick, usual):
    table.play(kind, "Ann", "Bob")
    table.say("a quick game", "end the game", "yes", "rematch")
    assert {seat.detail for seat in table.view.seats} == {f"{quick} cards"}
    table.say("end the game", "yes", "rematch")
    assert {seat.detail for seat in table.view.seats} == {f"{usual} cards"}


@pytest.mark.parametrize("name", OPTIONS)
def test_no_setting_is_told_as_a_name_and_a_value(name):
    assert not re.search(r"[:_=]|True|False", changed(name, getattr(Values(), name), "Ann"))


@pytest.mark.parametrize("given", ["give Bob the key A", "give Ann the key L"])
def test_giving_a_key_that_is_lent_swaps_the_keys(table, given):
    table.deal_race(ann=["two hearts"], bob=["three clubs"])
    table.say(given)
    assert [seat.key for seat in table.view.seats] == ["l", "a"]
    assert sorted(table.lines[-2:]) == ["Ann slaps with the L key.", "Bob slaps with the A key."]


def test_the_levels_can_be_asked_for(playing):
    playing.set("Lily", level="easy")
    playing.say("what level is Ann on")
    assert playing.last_line == "The table is on medium. Lily is on easy."


def test_a_brief_host_gives_a_races_margin_only_when_asked(table):
    table.deal_race(ann=["wild hearts", "two hearts", "six hearts"], bob=["three clubs"])
    table.say("be brief", "flip", "slap Ann 300, Bob 500")
    assert table.last_line == "Wild hearts. Bob was last. Takes one."
    table.say("why")
    assert "by two tenths" in table.last_line
