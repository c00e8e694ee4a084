"""Names typed in another script, at a table that speaks."""

import pytest

from tests.support.table import TalkingStage, TalkingTable
from voicegame.hearing.heard import Heard


class RecordingStage(TalkingStage):
    slaps = "a microphone"

    def __init__(self):
        super().__init__()
        self.voiced = []

    def say(self, parts, at):
        self.voiced += [part for part in parts if isinstance(part, str)]
        return super().say(parts, at)

    def expect(self, expectation):
        self.expected = expectation


class SpeakingTable(TalkingTable):
    def make_stage(self):
        return RecordingStage()

    def type(self, *lines):
        for line in lines:
            self.stage.coming.append((self.stage.now, Heard(self.stage.now, self.stage.now, line, typed=True)))
            self.settle()


@pytest.fixture
def lobby(home):
    table = SpeakingTable(home)
    table.open_lobby()
    yield table
    table.close()


def test_the_name_is_shown_as_typed_and_said_as_taught(lobby):
    lobby.type("李明", "Lee Ming")
    assert lobby.logged("seated", "players") == [["李明"]]
    assert "Hello, Lee Ming." in lobby.stage.voiced


def test_the_name_is_heard_as_taught(lobby):
    lobby.type("Ann, Bob, Иван", "Ivan", "done")
    assert "remove Ivan" in lobby.stage.expected.phrases
    lobby.say("remove Ivan")
    assert lobby.logged("seated", "players")[-1] == ["Ann", "Bob"]


def test_without_a_way_to_say_it_the_seat_is_named(lobby):
    lobby.type("Ann", "李明", "that's everyone")
    assert "Hello, player two." in lobby.stage.voiced
    assert lobby.last_line == "Word Chain, or Wild Race?"


def test_the_way_to_say_it_is_remembered(lobby, home):
    lobby.type("Иван", "Ivan", "Ann", "word chain")
    lobby.close()
    later = SpeakingTable(home)
    later.open_lobby()
    later.close()
    assert any("Ivan and Ann" in sentence for sentence in later.stage.voiced)
