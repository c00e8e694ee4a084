"""What the host says and asks about models as a live evening begins."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.hearing import scene
from tests.support.table import TalkingTable
from voicegame.audio.device import RATE, Sound
from voicegame.audio.simulated import SimulatedRoom
from voicegame.cli import models, sound
from voicegame.cli.models import BASE, SENTENCE_MODEL, SMALL
from voicegame.cli.recogniser_loader import RecogniserLoader
from voicegame.workers import InlineExecutor


def start(home, **flags):
    """One start of the game, up to where the lobby would open."""
    with closing(TalkingTable(home, **flags)) as table:
        loader = RecogniserLoader(table.settings.table, SimpleNamespace(fetch=lambda _: None), InlineExecutor())

        async def begin():
            loader.new_listener()
            loader.start(table.session)
            assert await loader.wait_until_ready(table.session) is None
            await table.session.finish_speaking()

        table.begin(begin())
        while not table.is_over:
            table.step()
    return loader.model_name, table


@pytest.fixture(autouse=True)
def has_sentence_model(laptop):
    laptop.install(SENTENCE_MODEL)


def test_an_outdated_model_is_set_up_again_without_a_question(laptop, home):
    laptop.install_as_first_released(SMALL)
    name, table = start(home)
    assert name == SMALL
    assert table.has_said("out of date, so I'm downloading it again: 2 megabytes") and not table.has_said("?")


def test_a_chosen_model_that_cannot_be_had_gives_way_to_the_installed_one(laptop, home):
    laptop.install(BASE)
    laptop.go_offline()
    name, table = start(home, model="large")
    assert name == BASE
    assert table.has_said("cannot be reached") and table.has_said("I'll use the base model")


def test_with_no_network_the_host_says_so_and_the_game_is_typed(laptop, run, monkeypatch, home):
    laptop.install_as_first_released(SMALL)
    laptop.go_offline()
    (home / "settings.toml").write_text("speech_rate = 3")
    monkeypatch.setattr(models, "PIPER_VOICE", "voice")
    room = SimulatedRoom()
    room.clock_time, room.headset_advice = lambda _: room.now, lambda: None
    room.perform(Sound(scene(4.0, "elephant", 0.5), RATE), 0)
    monkeypatch.setattr(sound, "SoundCard", lambda *_: room)
    game = "play chain --players Ann,Bob --categories space,music,food --seed 1"
    result = run(game, "--log", home / "log", given="mars\nsaxophone\nquit\nyes\n")
    assert result.status == 0, result.error
    assert "out of date" in result.out and "cannot be reached" in result.out and "play by typing" in result.out
    events = map(json.loads, (home / "log").read_text().splitlines())
    assert [event["word"] for event in events if event["event"] == "played"] == ["Mars", "saxophone"]


def test_a_sentence_model_that_cannot_be_had_is_no_fault(laptop, run, capsys):
    run("models remove", SENTENCE_MODEL)
    laptop.go_offline()
    models.fetch_sentence_model()
    assert models.installed(SENTENCE_MODEL) is None
    assert capsys.readouterr().err == ""


def test_the_sentence_model_is_fetched_with_one_line_about_it(laptop, run, capsys):
    run("models remove", SENTENCE_MODEL)
    models.fetch_sentence_model()
    assert models.installed(SENTENCE_MODEL)
    assert capsys.readouterr().err.count("Downloading the sentence model") == 1


def test_a_typed_game_downloads_nothing(laptop, run):
    run("models remove", SENTENCE_MODEL)
    assert run("play chain --players Ann,Bob --typed", given="pass\n").status == 0
    assert laptop.hub.requests == []
