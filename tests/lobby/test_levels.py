"""A level, from the flag or the file to the hand, the clock, the hints and the head start."""

import json
from dataclasses import replace

import pytest

from voicegame.storage.settings import Settings


@pytest.fixture
def turns(run, tmp_path):
    """Plays typed, and gives each turn as the log has it."""

    def turns(command, *lines):
        log = tmp_path / "log"
        result = run(command, "--typed", "--log", log, given="".join(f"{line}\n" for line in lines))
        assert (result.status, result.error) == (0, "")
        return [event for event in map(json.loads, log.read_text().splitlines()) if event["event"] == "turn"]

    return turns


def sizes(turn):
    return {name: len(hand) for name, hand in turn["hands"].items()}


def test_each_level_has_its_hand_and_a_computer_has_the_usual_one(turns):
    (first,) = turns("play chain --players Lily,Ann,Max --bots 1 --level easy,Ann=medium,Max=hard")
    assert sizes(first) == {"Lily": 4, "Ann": 7, "Max": 8, "Pixel": 7}


def test_a_resumed_game_keeps_its_hands_though_the_level_has_changed(turns):
    (dealt,) = turns("play chain --players Lily,Ann --level Lily=easy")
    (resumed,) = turns("resume --level Lily=hard")
    assert resumed["hands"] == dealt["hands"]


def test_a_level_in_the_file_holds(turns, home):
    (home / "settings.toml").write_text('[players.Lily]\nlevel = "easy"\n')
    (first,) = turns("play chain --players lily,Ann")
    assert sizes(first) == {"lily": 4, "Ann": 7}


def test_medium_changes_nothing(home):
    settings = Settings(home, {"": {"turn_seconds": 12.5, "level": "easy"}, "ann": {"level": "medium"}})
    assert settings.of("Ann") == replace(settings.table, level="medium")


def test_a_timer_and_a_head_start_of_ones_own_outrank_the_level(home):
    settings = Settings(home, {"lily": {"level": "easy", "turn_seconds": 25, "head_start_ms": 0}})
    assert (settings.of("Lily").turn_seconds, settings.of("Lily").head_start_ms) == (25, 0)


def test_easy_gives_more_time(table):
    table.set("Lily", level="easy")
    table.deal(ann=["space", "food"], lily=["tools"])
    table.say("mars")
    table.wait(seconds=34)
    assert table.logged("drew") == []
    table.wait(seconds=2)
    assert table.logged("drew", "player") == ["Lily"]


def test_easy_gives_more_hints(table):
    table.set("Lily", level="easy")
    table.deal(lily=["animals"], ann=["food"])
    table.say(*["hint"] * 5)
    assert sum(line.startswith("Try animals") for line in table.lines) == 4


def test_easy_gives_a_head_start(table):
    table.set("Lily", level="easy")
    table.deal_race(ann=["wild", "two hearts"], lily=["three clubs"])
    table.say("flip", "slap Ann 400, Lily 500")
    assert table.logged("took", "player") == ["Ann"]


def test_a_rematch_after_resuming_keeps_the_categories(turns):
    turns("play chain --players Ann,Bob --categories toys,jobs,food")
    *_, rematch = turns("resume", "end the game", "yes", "rematch")
    assert set(rematch["hands"]["Ann"] + rematch["hands"]["Bob"]) <= {"toys", "jobs", "food"}
