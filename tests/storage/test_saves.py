import errno
import json
import os

import pytest

from tests.support.table import CODECS, Table
from voicegame.errors import Problem
from voicegame.storage.files import Damaged, Newer
from voicegame.storage.players import Players
from voicegame.storage.save_format import decode, encode
from voicegame.storage.saves import InUse, UnknownGame, unfinished

# What version 1 wrote must open in every later release.
CHAIN_1 = """{"version": 1, "game": "chain", "players": ["Ann", "Pixel", "Cy"], "bots": ["Pixel"], "first": 0,
"hand_size": 2, "flags": {"": {"turn_seconds": 30}, "ann": {"turn_seconds": "off"}}, "declined": false,
"deck": [["space", false], ["food", true], ["toys", false], ["jobs", false], ["body", false], ["tools", false],
["music", false]], "moves": [["play", 0, ["space", false], "no such word", "D", true], ["time out", []],
["hint", 2], ["time out", []], ["time out", []], ["new letter"], ["leave", 2]]}"""
RACE_1 = """{"version": 1, "game": "race", "players": ["Ann", "Bob"], "bots": [], "first": 1, "hand_size": 0,
"flags": {"ann": {"keys": "a"}}, "declined": true, "deck": [["wild", "red"], ["two", "clubs"], ["wild", null],
["wild", "spades"]], "moves": [["flip"], ["take", 0, [["wild", "red"], ["wild", "spades"], ["two", "clubs"]]],
["reshuffle", [[["two", "clubs"], ["wild", "red"], ["wild", "spades"]], [["wild", null]]]], ["flip"]]}"""
PLAYERS_1 = """{"version": 1, "players": [{"name": "Ann", "knows": ["chain"], "sound": null, "lags": [0.2]}],
"last_table": ["Ann"], "last_bots": 1}"""

NEW_IN_VERSION_3 = {"version": 3, "teams": {}, "mode": "", "seconds": 0.0, "day": ""}


def put(home, text):
    (home / "saves").mkdir(exist_ok=True)
    (home / "saves" / "game.json").write_text(text)


@pytest.mark.parametrize(("text", "seated", "turn"), [(CHAIN_1, ["Ann", "Pixel"], 1), (RACE_1, ["Ann", "Bob"], 1)])
def test_games_saved_in_version_1_open_whole(text, seated, turn):
    game = decode(json.loads(text), CODECS)
    assert (game.seated, game.history.state.turn) == (seated, turn)
    added = {"own_hand_sizes": {}, "categories": game.categories}
    assert encode(game) == json.loads(text) | added | NEW_IN_VERSION_3


def test_a_game_saved_in_version_2_opens_whole_and_without_teams():
    stored = json.loads(CHAIN_1) | {"version": 2, "own_hand_sizes": {"Cy": 2}, "categories": ["space", "food"]}
    assert encode(decode(stored, CODECS)) == stored | NEW_IN_VERSION_3


def test_teams_are_saved_with_their_members():
    game = decode(json.loads(RACE_1), CODECS)
    game.teams = {"Ann": ["Cy", "Di"], "Bob": []}
    assert decode(json.loads(json.dumps(encode(game))), CODECS).teams == {"Ann": ["Cy", "Di"], "Bob": []}


def test_a_game_saved_with_the_second_opinion_flag_opens_with_the_model_that_it_meant():
    stored = json.loads(CHAIN_1) | {"flags": {"": {"second_opinion": True, "hints": 1}}}
    assert decode(stored, CODECS).flags == {"": {"model": "small", "hints": 1}}


def test_the_categories_of_a_version_1_save_are_read_off_its_deck():
    assert decode(json.loads(CHAIN_1), CODECS).categories == ["space", "food", "toys", "jobs", "body", "tools", "music"]


def test_players_saved_in_version_1_open_whole(home):
    (home / "players.json").write_text(PLAYERS_1)
    players = Players(home)
    players.load()
    assert (players.last_table, players.last_bots, players.of("ANN").lags) == (["Ann"], 1, [0.2])
    assert players.of("Ann").members is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("", Damaged),
        ("[]", Damaged),
        (CHAIN_1[:200], Damaged),
        (CHAIN_1.replace('"play", 0', '"play", 1'), Damaged),
        (CHAIN_1.replace('"D"', '"?"'), Damaged),
        (CHAIN_1.replace(": 30", ": -30"), Damaged),
        (RACE_1.replace("clubs", "cups"), Damaged),
        (CHAIN_1.replace('"chain"', '"snap"'), UnknownGame),
        (CHAIN_1.replace('"version": 1', '"version": 4'), Newer),
    ],
)
def test_a_damaged_or_newer_save_is_kept_and_explained(home, table, text, kind):
    put(home, text)
    assert [type(found) for found in unfinished(home, CODECS)] == [kind]
    table.open_lobby()
    assert table.has_said("kept as it is") and (home / "saves" / "game.json").read_text() == text


@pytest.mark.parametrize("name", ["players.json", "words.json", "settings.toml"])
@pytest.mark.parametrize("text", ["{ oops", '{"version": 99}', "version = 99"])
def test_other_damaged_or_newer_files_are_never_overwritten_and_the_game_goes_on(home, name, text):
    (home / name).write_text(text)
    table = Table(home)
    table.deal(ann=["space"], bob=["toys"])
    table.say("faster", "zorblax", "accept it", "rematch")
    assert table.logged("won") and table.has_said(name) and (home / name).read_text() == text


def test_a_finished_game_leaves_no_save(table, home):
    table.deal(ann=["space"], bob=["toys"])
    table.say("mars", "wait 10")
    assert table.is_over and not list((home / "saves").iterdir())


def test_a_second_copy_cannot_take_over_a_running_game_and_plays_its_own(table, home):
    table.play("chain", "Ann", "Bob")
    assert [type(found) for found in unfinished(home, CODECS)] == [InUse]
    second = Table(home)
    second.play("chain", "Cy", "Dee")
    table.say("pass")
    second.say("pass", "pass")
    table.close()
    second.close()
    assert sorted(len(save.game.history.moves) for save in unfinished(home, CODECS)) == [1, 2]
    assert sorted(Table(home).party.players.names) == ["Ann", "Bob", "Cy", "Dee"]


def test_a_full_disk_is_said_once_spoils_no_save_and_is_caught_up_later(table, home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def saved_moves():
        (path,) = (home / "saves").glob("*.json")
        return len(decode(json.loads(path.read_text()), CODECS).history.moves)

    table.play("chain", "Ann", "Bob")
    table.say("pass")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        table.say("pass", "pass")
    assert sum("no space left" in line for line in table.lines) == 1 and saved_moves() == 1
    table.say("pass")
    assert saved_moves() == 4


def test_a_home_that_is_no_folder_stops_no_game(tmp_path):
    (tmp_path / "file").touch()
    table = Table(tmp_path / "file")
    table.play("chain", "Ann", "Bob")
    table.say("pass", "quit", "yes")
    assert table.logged("drew") and table.has_said("I can't save the game") and table.last_line == "Goodnight!"
    with pytest.raises(Problem):
        table.party.taught.add("toys", "yo-yo")
