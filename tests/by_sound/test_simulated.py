"""Whole games by sound alone, in the simulated room."""

import json
import re
from dataclasses import replace

import pytest
import soundfile

from tests.support.fake_vosk import FakeVosk
from tests.support.room import RoomTable
from voicegame import games
from voicegame.audio.percussion import percussion
from voicegame.cli.main import main
from voicegame.rules import race
from voicegame.screen.view import Entry
from voicegame.voice.players import synthetic_voice

ANN = ["two hearts", "three hearts", "four hearts"]


def test_an_evening_by_voice_alone_with_the_lobby_both_games_a_rematch_and_goodnight(home, engine, monkeypatch):
    """The recogniser is scripted: this tests the evening, and the benchmark tests the hearing."""
    monkeypatch.setattr(games, "GAMES", tuple(replace(spec, deal=spec.demo.deal) for spec in games.GAMES))
    vosk = FakeVosk()
    table = RoomTable(home, engine, vosk.recogniser(), hand_size=2, pace=1.2)
    table.seat("Ann", "Bob", "Carol")
    table.actors.narrate = lambda name, words: vosk.say("" if words.startswith("*") else words)
    table.open_lobby()

    def answer(question, reply, then):
        table.run_until(lambda: question in table.last_line and table.session.is_quiet, 400)
        said = len(table.lines)
        table.actors.say("Ann", reply)
        table.run_until(lambda: any(then in line for line in table.lines[said:]), 10)

    for name in ("Ann", "Bob", "Carol"):
        answer("Who's", name, f"Hello, {name}")
    answer("Who's", "that's everyone", "Word Chain, or Wild Race?")
    answer("Word Chain, or", "word chain", "Every card is a category")
    answer("Rematch", "play again", "Word Chain.")
    answer("Rematch", "wild race", "Wild Race.")
    answer("Rematch", "goodnight", "Goodnight!")
    table.run_until(lambda: False)
    assert len(table.logged("won")) == 3
    assert table.logged("took")
    assert table.has_said("Wins tonight")
    assert not any(caption.kind == "player" for caption in table.screen.captions)


def test_a_whole_game_runs_through_the_vosk_adapter(home, engine):
    vosk = FakeVosk()
    table = RoomTable(home, engine, vosk.recogniser(), hand_size=3)
    table.seat("Ann", "Bob")
    table.actors.narrate = lambda name, words: vosk.say(words)
    table.play("chain", "Ann", "Bob")
    table.run_until(lambda: table.logged("won"), 200)
    assert table.logged("played", "player").count(table.logged("won", "player")[0]) >= 3 and vosk.grammars


@pytest.mark.parametrize("seed", [0, 1])
def test_the_host_never_hears_itself_even_with_loud_echo(home, engine, whisper, seed):
    table = RoomTable(home, engine, whisper, echo_db=7, seed=seed, turn_seconds=6)
    table.deal(ann=["space", "food", "animals"], bob=["transportation", "space", "names"])
    table.say("mars", "tiger", "help", "hint")
    table.run_until(lambda: len(table.logged("drew")) == 2)
    assert [caption.text for caption in table.screen.captions if caption.kind == "heard"] == []


def test_answer_after_answer_over_a_loud_host_is_heard(home, engine):
    vosk = FakeVosk()
    table = RoomTable(home, engine, vosk.recogniser(), echo_db=7, turn_seconds="off")
    table.deal(ann=["animals", "toys"], bob=["food"])
    for _ in range(8):
        table.screen.typed.append(Entry("rules", False, 0.0))
        table.wait(2)
        vosk.say("pizza")
        table.room.perform(synthetic_voice(engine, 0)("pizza"), 0)
        table.wait(2)
    assert table.logged("refused", "word") == ["pizza"] * 8


@pytest.mark.parametrize("game", ["chain", "race"])
def test_the_demo_plays_to_a_winner_and_leaves_nothing_behind(game, home, tmp_path, capsys, engine, whisper):
    assert main(["demo", game, "--out", str(tmp_path / "demo.wav"), "--log", str(tmp_path / "log")]) == 0
    events = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert {"won", "played" if game == "chain" else "took"} <= {event["event"] for event in events}
    assert soundfile.info(tmp_path / "demo.wav").duration >= events[-1]["t"]
    shown = capsys.readouterr().out
    assert "wins!" in shown and not list(home.iterdir())
    if game == "chain":
        assert any(event["event"] == "turn" and event["player"] is None for event in events)
        assert not re.search(r'"(Ann|Bob|Sam), ', shown)


class TestSlaps:
    @pytest.fixture
    def table(self, home, engine):
        table = RoomTable(home, engine, FakeVosk().recogniser())
        table.seat("Ann", "Bob", "Cy")
        yield table
        table.close()

    def deal(self, table):
        table.deal_race(ann=ANN, bob=["two clubs", "wild", "six clubs"], cy=["two spades", "six spades", "ace spades"])

    def slap_alike(self, table, *names):
        slap = table.actors.slap
        table.actors.slap = lambda name, at: (
            table.room.perform(percussion("clap", table.actors._noise), 0, at) if name in names else slap(name, at)
        )

    def test_a_false_slap_is_heard_and_named(self, table):
        self.deal(table)
        table.run_until(lambda: table.logged("flipped"), 90)
        table.actors.slap("Bob", table.room.now + 0.45)
        table.wait(1.5)
        assert table.logged("enrol", "player") == ["Ann"] * 5 + ["Bob"] * 5 + ["Cy"] * 5
        assert table.logged("took", "player") == ["Bob"]

    def test_returning_players_sounds_are_remembered(self, table, home, engine):
        self.deal(table)
        table.run_until(lambda: table.logged("flipped"), 90)
        later = RoomTable(home, engine, FakeVosk().recogniser())
        self.deal(later)
        later.run_until(lambda: later.logged("flipped"))
        assert not later.logged("enrol") and set(later.stage.slaps.sounds) == {"Ann", "Bob", "Cy"}

    def test_keys_and_sounds_race_at_one_table(self, table):
        table.set("Cy", keys="c")
        table.actors.names.remove("Cy")
        self.deal(table)
        table.run_until(lambda: table.logged("flipped", "wild")[-1:] == [True], 90)
        table.wait(1.2)
        table.press("c")
        table.run_until(lambda: table.logged("took"))
        assert "Cy" not in table.logged("enrol", "player") and table.has_said("Cy was last")

    def test_players_who_sound_alike_are_warned_and_may_play_on(self, table):
        self.slap_alike(table, "Ann", "Cy")
        self.deal(table)
        table.run_until(lambda: table.logged("flipped"), 120)
        assert table.has_said("Ann and Cy sound alike")

    def test_a_bare_handed_table_runs_every_race_as_a_slap_off(self, table):
        table.set(slaps="bare")
        self.slap_alike(table, "Ann", "Bob", "Cy")
        self.deal(table)
        table.run_until(lambda: table.logged("took"), 90)
        assert not table.logged("enrol") and table.logged("slap_off", "player")[:3] == ["Ann", "Bob", "Cy"]

    def test_a_player_whose_sound_is_not_heard_gets_a_key(self, table):
        table.actors.slap = lambda name, at, slap=table.actors.slap: None if name == "Bob" else slap(name, at)
        self.deal(table)
        table.run_until(lambda: table.logged("flipped"), 120)
        assert table.has_said("Bob slaps with the A key.")

    def test_someone_far_behind_in_practice_is_offered_a_head_start(self, table):
        table.actors.slap = lambda name, at, slap=table.actors.slap: slap(name, at + 0.7 * (name == "Cy"))
        self.deal(table)
        table.run_until(lambda: table.has_said("Cy, would you like a head start"), 120)
        table.say("yes")
        assert table.settings.of("Cy").head_start_ms == "auto"

    def test_a_decoy_is_no_slap_but_a_slap_at_one_is_heard(self, table, monkeypatch):
        monkeypatch.setattr(race, "DECOY_SHARE", 1)
        for name in table.actors.names:
            table.party.players.of(name).knows.append("race")
        self.deal(table)
        table.run_until(lambda: len(table.logged("flipped")) == 3, 120)
        table.actors.slap("Bob", table.room.now + 0.35)
        table.wait(1.5)
        assert table.logged("flipped", "decoy") == [True] * 3 and table.logged("took", "player") == ["Bob"]

    def test_help_pause_and_a_key_can_be_asked_for_while_showing_a_sound(self, table):
        table.actors.slap = lambda name, at: None
        self.deal(table)
        table.run_until(lambda: table.logged("enrol"))
        assert table.view.commands == ("use a key", "bare hands", "pause", "quit")
        table.say("help", "pause")
        assert table.has_said("use a key, bare hands") and table.view.main == "Paused"
        table.say("resume", "use a key")
        assert table.has_said("Ann slaps with the A key.") and table.view.main.startswith("Bob, slap after the beep")
