import errno
import os

import pytest

from tests.support.table import Table
from voicegame.hearing.heard import Candidate, Heard
from voicegame.lobby import wording
from voicegame.storage.settings import Settings
from voicegame.talk.name_sounds import sound_alike


@pytest.fixture
def lobby(table):
    table.open_lobby()
    return table


@pytest.fixture
def after_a_game(lobby):
    lobby.say("Ann", "Bob", "that's everyone", "word chain", "pass", "end the game", "yes")
    return lobby


def seated(table):
    return list(table.logged("turn", "hands")[-1])


def come_back(table, home):
    table.close()
    later = Table(home)
    later.open_lobby()
    return later


def test_names_are_read_back_and_can_be_corrected(lobby):
    lobby.say("my name is Ann", "Rob", "no", "Bob", "Sigh", "I said C Y", "Dee and Flo", "that's it", "word chain")
    assert lobby.has_said("Hello, Rob.") and seated(lobby) == ["Ann", "Bob", "Cy", "Dee", "Flo"]


@pytest.mark.parametrize(
    ("a", "b", "alike"),
    [("Ann", "Anne", True), ("Jon", "John", True), ("Tim", "Kim", True), ("Ann", "Dan", False), ("Jan", "Jane", True)],
)
def test_which_names_are_too_alike(a, b, alike):
    assert sound_alike(a, b) is alike


def test_no_drops_only_the_name_just_given_and_says_which(lobby):
    lobby.say("Ann, Bob", "Cy", "no", "no", "Dee", "remove Ann", "word chain")
    assert lobby.has_said("Scratch Cy.") and seated(lobby) == ["Bob", "Dee"]


def test_an_ordinary_word_is_seated_only_when_it_is_said_again(talking):
    talking.open_lobby()
    talking.say("Ann", "banana", "pizza", "pizza")
    assert talking.has_said("Sorry, what name?") and talking.has_said("Hello, Pizza") and not talking.has_said("Banana")


def test_the_rules_can_be_paused_and_skipped(talking):
    talking.open_lobby()
    talking.say("Ann", "Bob")
    for text in ("word chain", "hold on", "resume", "skip"):
        talking.start_saying(text, after=0.1)
        talking.wait(3)
    assert talking.has_said("Paused") and talking.last_line.startswith("Ann, start us off")


def test_a_new_table_starts_with_the_first_one_named(after_a_game):
    after_a_game.say("new players", "Cy", "Dee", "done", "rematch")
    assert after_a_game.logged("turn", "player")[-1] == "Cy"


def test_one_person_gets_a_computer_to_play_with(lobby):
    lobby.say("Ann", "just me", "word chain")
    assert seated(lobby) == ["Ann", "Pixel"]


def test_the_rules_are_taught_once_and_the_evening_is_scored(after_a_game):
    tally, suggestion, question = after_a_game.lines[-3:]
    assert (tally, question) == ("Wins tonight: Bob one.", "Rematch, Wild Race, or goodnight?")
    assert "Knockout" in suggestion
    after_a_game.say("rematch", "pass", "end the game", "yes")
    assert after_a_game.lines[-2] == "Wins tonight: Bob one, Ann one."
    assert sum("Every card is a category" in line for line in after_a_game.lines) == 1
    after_a_game.say("the other game")
    assert after_a_game.has_said("I flip your cards")


def test_an_undone_win_comes_off_the_score(after_a_game):
    after_a_game.say("undo", "pass", "pass", "pass", "pass", "end the game", "yes")
    assert after_a_game.lines[-2] == "Wins tonight: Bob one."


def test_players_join_and_leave_between_games(after_a_game):
    after_a_game.say("Cy is joining", "done", "Ann is leaving", "rematch")
    assert seated(after_a_game) == ["Bob", "Cy"]


def test_same_players_starts_a_game_within_two_answers(after_a_game, home):
    later = come_back(after_a_game, home)
    later.say("same players", "word chain")
    assert seated(later) == ["Ann", "Bob"] and not later.has_said("Every card is a category")


def test_an_unfinished_game_is_offered_until_the_table_declines_it(after_a_game, home):
    after_a_game.say("rematch", "pass")
    hands = after_a_game.logged("turn", "hands")[-1]
    later = come_back(after_a_game, home)
    later.say("yes")
    assert later.logged("turn", "hands") == [hands]
    later = come_back(later, home)
    later.say("same players")
    assert later.last_line == "Word Chain, or Wild Race?"
    assert not come_back(later, home).has_said("unfinished")


@pytest.mark.parametrize(
    ("command", "player", "name", "value"),
    [
        ("talk faster", "", "speech_rate", 1.2),
        ("quieter", "", "speech_volume", 60),
        ("sounds louder", "", "cue_volume", 80),
        ("be brief", "", "announcements", "brief"),
        ("set hand size to five", "", "hand_size", 5),
        ("set the timer to 45 seconds", "", "turn_seconds", 45),
        ("give Bob more time", "Bob", "turn_seconds", 40),
        ("give Bob ninety seconds", "Bob", "turn_seconds", 90),
        ("no timer for Ann", "Ann", "turn_seconds", "off"),
        ("give Ann a head start", "Ann", "head_start_ms", "auto"),
        ("always read Ann's cards", "Ann", "read_hands", True),
        ("give Bob the key kay", "Bob", "keys", "k"),
    ],
)
def test_settings_by_voice_are_kept(after_a_game, home, command, player, name, value):
    after_a_game.say(command)
    settings = Settings(home)
    assert settings.load() == [] and getattr(settings.of(player), name) == value


def test_more_time_stops_at_ten_times_as_long(after_a_game):
    after_a_game.say(*["more time for Bob"] * 6)
    assert after_a_game.settings.of("Bob").turn_seconds == 200


def test_a_bad_value_is_explained(after_a_game):
    after_a_game.say("set hand size to ninety")
    assert after_a_game.has_said("Hand size must be a whole number from 1 to 50")


def test_what_can_i_say_answers_for_the_moment(lobby):
    lobby.say("what can I say")
    assert "going clockwise" in lobby.lines[-2]
    lobby.say("Ann, Bob", "done", "what can I say")
    assert "Word Chain for the word game" in lobby.lines[-2]


def test_a_silent_table_is_not_nagged(after_a_game):
    said = len(after_a_game.lines)
    after_a_game.wait(600)
    assert after_a_game.lines[said:] == ["No hurry. Rematch, Wild Race, or goodnight?", wording.WAITING]
    after_a_game.say("hello", "wait 600", "goodnight")
    assert after_a_game.is_over


def test_the_voice_changes_at_once(talking):
    talking.open_lobby()
    talking.say("next voice")
    assert talking.stage.values.voice == "Bea"


def test_a_name_that_was_scratched_is_not_offered_again(talking):
    talking.open_lobby()
    for reply in ("no", "Bob"):
        now = talking.stage.now + 0.1
        guesses = (Candidate("Martin", 0.8), Candidate("Marvin", 0.1))
        talking.stage.coming.append((now + 0.5, Heard(now, now + 0.4, "Martin", 0.8, guesses)))
        talking.settle()
        talking.say(reply)
    talking.say("word chain")
    assert seated(talking) == ["Marvin", "Bob"]


@pytest.mark.parametrize("talk", ["hello", "hi", "hey there", "what", "thanks", "I don't know", "good evening"])
def test_typed_small_talk_is_nobodys_name(lobby, talk):
    lobby.say(talk, "Will", "Xiomara", "Big Dog", "Sam B", "word chain")
    assert seated(lobby) == ["Will", "Xiomara", "Big Dog", "Sam B"]


@pytest.mark.parametrize(("request_", "seats"), [("add two computers", 3), ("3 bots", 4), ("add twenty robots", 8)])
def test_several_computers_join_at_once(lobby, request_, seats):
    lobby.say("Ann", request_, "word chain", "pass")
    assert lobby.has_said("computer players, join you") and len(seated(lobby)) == seats


def test_asking_for_the_rules_while_giving_names_is_answered(lobby):
    lobby.say("how do I play")
    assert lobby.has_said("Wild Race is the slapping game.")


def test_quitting_promises_to_keep_a_game_only_when_there_is_one(lobby):
    lobby.say("pause", "quit")
    assert lobby.last_line.startswith("Finish for tonight?")
    lobby.say("no", "resume", "Ann", "Bob", "word chain", "pause", "quit")
    assert "I'll keep the game" in lobby.last_line


def test_quitting_warns_of_a_game_that_could_not_be_saved(lobby, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "fsync", refuse)
    lobby.say("Ann", "Bob", "word chain", "quit")
    assert "would be lost" in lobby.last_line and not lobby.has_said("disk space")
    assert sum("check that I may write" in line for line in lobby.lines) == 1


def test_a_paused_game_can_be_ended(lobby):
    lobby.say("Ann", "Bob", "word chain", "pause", "end the game", "no")
    assert lobby.view.main == "Paused"
    lobby.say("end the game", "yes")
    assert lobby.logged("won", "player") == ["Ann", "Bob"]


@pytest.mark.parametrize("line", ["add a player", "Dan is joining", "can I play"])
def test_someone_who_wants_to_join_a_game_is_told_when(lobby, line):
    lobby.say("Ann", "Bob", "word chain", line)
    assert lobby.has_said("can join after this game") and not lobby.logged("refused")


@pytest.mark.parametrize("lines", [["Bob left"], ["I am leaving", "Bob"], ["I have to go", "Bob"]])
def test_ways_to_leave(lobby, lines):
    lobby.say("Ann", "Bob", "Cy", "word chain", *lines)
    assert lobby.has_said("Bye, Bob.")
