"""A team is one seat in either game, and any member speaks or slaps for it."""

import json

import pytest

from voicegame.host.wording import agreeing


def teams():
    return {"Robins": ["Ann", "Bob"], "Owls": ["Cy", "Di"]}


@pytest.fixture
def lightning(table):
    table.deal(teams=teams(), robins=["lightning space", "food", "toys"], owls=["transportation", "tools"])
    table.say("mars")
    return table


@pytest.mark.parametrize("lines", [["Di, ship"], ["ship, Owls"], ["ship", "it was Cy"], ["Cy", "ship"]])
def test_a_lightning_word_goes_to_the_team_of_whoever_said_it(lightning, lines):
    lightning.say(*lines)
    assert lightning.logged("played", "player") == ["Robins", "Owls"]


def test_a_setting_for_a_member_is_the_teams(lightning):
    lightning.say("give Di 45 seconds")
    assert [lightning.settings.of(name).turn_seconds for name in ("Robins", "Owls")] == [20, 45]


def test_a_team_plays_on_until_its_last_member_leaves(lightning):
    lightning.say("Cy is leaving")
    assert [seat.members for seat in lightning.view.seats] == [("Ann", "Bob"), ("Di",)]
    lightning.say("Di is leaving")
    assert lightning.logged("won", "player") == ["Robins"] and lightning.has_said("Robins win!")


def test_any_member_slaps_for_a_team_that_has_one_key(table):
    plain = ["two clubs", "three clubs", "four clubs"]
    table.deal_race(teams=teams(), robins=["wild hearts", *plain], owls=["two spades", "three spades", "four spades"])
    assert [(seat.name, bool(seat.key), seat.members) for seat in table.view.seats] == [
        ("Robins", True, ("Ann", "Bob")),
        ("Owls", True, ("Cy", "Di")),
    ]
    table.say("flip", "slap Bob 300, Di 450")
    assert table.logged("took", "player") == ["Owls"] and table.has_said("Owls were last")


@pytest.mark.parametrize(
    ("line", "agreed"),
    [
        ("Robins passes, and draws food.", "Robins pass, and draw food."),
        ("It's Robins's turn. James has one card left!", "It's Robins' turn. James has one card left!"),
        ("Red Team wins!", "Red Team wins!"),
    ],
)
def test_a_team_with_a_plural_name_gets_plural_verbs(line, agreed):
    assert agreeing(line, ["Robins", "Red Team"]) == agreed


def test_teams_are_seated_from_the_command_line(run, tmp_path):
    log = tmp_path / "log.jsonl"
    result = run("play chain --typed --players Eve --teams Robins=Ann+Bob,Owls --log", log, given="who's playing\n")
    turns = [each for each in map(json.loads, log.read_text("utf-8").splitlines()) if each["event"] == "turn"]
    assert list(turns[0]["hands"]) == ["Eve", "Robins", "Owls"] and "Robins: Ann and Bob." in result.out


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ("Robins=Ann+,Owls", "empty name"),
        ("=Ann,Owls", "empty name"),
        ("Robins=Ann,Owls=ann", "given twice"),
        ("Robins=Eve", "given twice"),
        ("A,B,C,D,E,F,G,H", "at most 8 seats"),
        ("Robins=" + "+".join(f"Pupil{number}" for number in range(40)), "40 people"),
    ],
    ids=range(6),
)
def test_bad_teams_are_explained(run, given, complaint):
    result = run("play race --typed --players Eve --teams", given)
    assert result.status == 2 and complaint in result.error
