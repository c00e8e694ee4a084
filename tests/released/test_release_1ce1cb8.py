"""What release 1ce1cb8 stored and promised. `home/` and `games/` were written by it, and are never regenerated."""

import http.client
import json
import os
import shutil
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest

from scripts.meaning.examples import EVERY_COMMAND
from voicegame.hearing.slaps.sounds import SlapSound
from voicegame.screen.page import Page
from voicegame.storage.players import Players
from voicegame.storage.settings import Settings

HERE = Path(__file__).parent
MOVES = ("played", "drew", "took", "flipped", "undone", "won")
COMMAND_NAMES = """repeat cards letter whose_turn score time hint pass pause resume undo accept i_said credit spell
new_letter help rules quit end_game leave flip yes no nobody settings faster slower louder quieter cues_louder
cues_quieter brief full next_voice more_time own_timer no_timer usual_timer head_start no_head_start read_hand own_key
set same_players new_players thats_all add_bot join rematch other_game use_key bare_hands new_sounds"""


@pytest.fixture
def play(run, tmp_path):
    def play(arguments, lines):
        log = tmp_path / "log"
        result = run("", *arguments, "--typed", "--log", log, given="".join(f"{line}\n" for line in lines))
        assert (result.status, result.error) == (0, "")
        return [json.loads(line) for line in log.read_text().splitlines()]

    return play


@pytest.fixture
def stored(home):
    shutil.copytree(HERE / "home", home, dirs_exist_ok=True)
    return home


def moves(events):
    assert not any(event.get("decoy") for event in events)  # a field that came later
    made = [event for event in events if event["event"] in MOVES]
    return [{name: event[name] for name in event if name not in ("t", "decoy")} for event in made]


def make_latest(home, game):
    for path in (home / "saves").glob("*.json"):
        os.utime(path, (2_000_000_000,) * 2 if path.name.startswith(game) else (1_000_000_000,) * 2)


@pytest.mark.parametrize("path", sorted((HERE / "games").glob("*.json")), ids=lambda path: path.stem)
def test_a_seeded_piped_game_gives_the_same_moves(play, path):
    game = json.loads(path.read_bytes())
    assert moves(play(game["arguments"], game["lines"])) == game["moves"]


def test_the_settings_open_whole(stored):
    settings = Settings(stored)
    assert settings.load() == []
    assert (settings.table.speech_rate, settings.table.model) == (1.2, "small")
    assert (settings.of("Ann").turn_seconds, settings.of("Bob").head_start_ms) == (45, "auto")


def test_the_players_open_with_their_slap_sounds(stored):
    players = Players(stored)
    players.load()
    assert (players.names, players.last_table) == (["Ann", "Bob", "Zoë"], ["Ann", "Zoë"])
    assert players.of("Ann").knows == ["race", "chain"]
    for written in json.loads((stored / "players.json").read_bytes())["players"][:2]:
        sound = SlapSound.from_json(players.of(written["name"]).sound).to_json()
        assert np.allclose(sound["decibels"], written["sound"]["decibels"], atol=1)  # stored to the whole decibel


@pytest.mark.parametrize("taught", ["animals snorkelbeast", "food crème zorblée"])
def test_the_taught_words_still_count(stored, run, taught):
    assert run(f"check {taught}").status == 0


def test_the_saved_word_chain_goes_on_with_its_own_list(stored, play):
    make_latest(stored, "chain")
    events = play(["resume"], ["Stegosaurus", "undo", "undo", "undo", "undo"])
    first, *_, last = (event for event in events if event["event"] == "turn")
    assert (first["player"], first["letter"]) == ("Zoë", "S")
    assert first["hands"] == {
        "Ann": ["animals", "food", "food", "dinosaurs"],
        "Zoë": ["food", "dinosaurs", "food", "dinosaurs", "animals"],
    }
    assert [(move["word"], move["category"]) for move in moves(events)[:1]] == [("Stegosaurus", "dinosaurs")]
    assert (last["player"], last["letter"]) == ("Ann", None)


def test_the_saved_wild_race_goes_on(stored, play):
    make_latest(stored, "race")
    flipped = moves(play(["resume"], ["flip"]))
    assert flipped == [{"event": "flipped", "player": "Bob", "card": "four of hearts", "wild": False}]


def test_the_commands_keep_their_names():
    assert set(COMMAND_NAMES.split()) <= {command.name for command in EVERY_COMMAND}


@pytest.mark.parametrize(
    "route", ["/", "/page.css", "/stage.css", "/page.js", "/draw.js", "/icon.svg", "/events", "/entry"]
)
def test_the_page_keeps_its_routes_behind_the_secret(route):
    with closing(Page()) as page, closing(http.client.HTTPConnection(urlsplit(page.url).netloc, timeout=30)) as client:
        if route == "/entry":
            body = json.dumps({"text": "ship", "is_key": False, "age": 0})
            client.request("POST", f"/{page.secret}{route}", body, {"Content-Type": "application/json"})
        else:
            client.request("GET", f"/{page.secret}{route}")
        assert client.getresponse().status == (204 if route == "/entry" else 200)
