"""What release 5a40aa0 stored. `home-5a40aa0/` was written by it, and is never regenerated."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

from voicegame.storage.players import Players
from voicegame.storage.settings import Settings

LAST_WIN = 1798617194  # when the evening's score was written


@pytest.fixture(autouse=True)
def stored(home, monkeypatch):
    shutil.copytree(Path(__file__).parent / "home-5a40aa0", home, dirs_exist_ok=True)
    monkeypatch.setattr(time, "time", lambda: LAST_WIN + 600)


@pytest.fixture
def resume(run, home, tmp_path):
    def resume(game, *lines):
        for path in (home / "saves").glob("*.json"):
            os.utime(path, (LAST_WIN + path.name.startswith(game) * 60,) * 2)
        result = run("resume --typed --log", tmp_path / "log", given="".join(f"{line}\n" for line in lines))
        assert (result.status, result.error) == (0, "")
        return result.out, [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]

    return resume


def logged(events, name):
    return [event for event in events if event["event"] == name]


def test_the_levels_and_own_settings_hold(home):
    settings = Settings(home)
    assert settings.load() == []
    assert [settings.of(name).level for name in ("Ann", "Bob", "Lily")] == ["medium", "hard", "easy"]
    assert (settings.table.hints, settings.of("小明").turn_seconds) == (3, 50)


def test_a_second_opinion_still_means_the_small_model(home):
    settings = Settings(home)
    settings.load()
    assert settings.table.model == "small"


def test_the_players_open_whole_and_stay_so_after_a_game(home, run):
    run("play chain --typed --players Cy,Dee")
    players = Players(home)
    players.load()
    assert players.names == ["小明", "Ann", "Bob", "Carol", "Lily", "Cy", "Dee"]
    assert players.of("小明").said_as == "Shao Ming"
    assert (players.of("Bob").knows, players.of("Bob").lags) == (["chain", "race"], [0.15, 0.0])


def test_the_taught_word_counts(run):
    assert run("check animals wobblefish").status == 0


def test_the_records_are_told(resume):
    out, _ = resume("chain", "what are the records")
    assert "Ann, nightstand, ten letters" in out and "Ann, 300 milliseconds" in out


def test_the_evenings_score_goes_on(resume):
    out, _ = resume("chain", "end the game", "yes")
    assert "Bob two, Carol one, Ann one." in out and "Bob two, Carol one, Ann one, Lily one." in out


def test_the_saved_word_chain_goes_on_with_its_hands_list_and_timer(resume):
    _, events = resume("chain", "lark's head", "wait 39", "wait 2")
    turn = logged(events, "turn")[0]
    assert (turn["player"], turn["letter"]) == ("小明", "L")
    assert {name: len(hand) for name, hand in turn["hands"].items()} == {"Ann": 6, "Lily": 3, "Bob": 9, "小明": 7}
    assert [(move["player"], move["category"]) for move in logged(events, "played")] == [("小明", "knots")]
    assert [(move["player"], move["t"]) for move in logged(events, "drew")] == [("Ann", 40)]


def test_the_saved_wild_race_goes_on(resume):
    _, events = resume("race", "flip")
    assert [(move["player"], move["card"]) for move in logged(events, "flipped")] == [("Ann", "wild clubs")]
