"""Corrections, nicknames, and questions that stay open."""

import pytest

from tests.support.table import CODECS, Table, TalkingTable
from voicegame import games
from voicegame.hearing.heard import Candidate, Heard
from voicegame.lobby.evening import Evening
from voicegame.storage.saves import unfinished

CHOOSE = "Word Chain, or Wild Race?"
PLAY_A_GAME = ("Ann, Bob", "word chain", "pass", "end the game", "yes")


@pytest.fixture
def lobby(table):
    table.open_lobby()
    return table


@pytest.fixture
def aloud(talking):
    talking.open_lobby()
    return talking


def seated(table):
    return [[], *table.logged("seated", "players")][-1]


def come_back(table, home):
    table.close()
    later = Table(home)
    later.open_lobby()
    return later


def hear(table, text, confidence=0.9, candidates=(), **context):
    now = table.stage.now + 0.1
    table.stage.coming.append((now + 0.5, Heard(now, now + 0.4, text, confidence, candidates, **context)))
    table.settle()


def test_every_change_is_logged_with_the_whole_table(lobby):
    lobby.say("Ann and Bob", "no, Rob", "add a computer", "remove Ann", "undo", "new players")
    tables = [" ".join(players) for players in lobby.logged("seated", "players")]
    assert tables == ["Ann Bob", "Ann Rob", "Ann Rob Pixel", "Rob Pixel", "Ann Rob Pixel", ""]
    assert lobby.logged("command", "name") == ["i_said", "add_bot", "leave", "undo", "new_players"]


@pytest.mark.parametrize(
    "failure",
    [["I said hello there"], ["spell it", "hello there"], ["spell it", "cancel"], ["no"], ["no", "oh forget about it"]],
)
def test_a_failed_correction_keeps_the_player(lobby, failure):
    lobby.say("Ann", "Bob", *failure, "that's everyone")
    assert seated(lobby) == ["Ann", "Bob"]
    assert lobby.last_line == CHOOSE


@pytest.mark.parametrize("said", [["new players", "no"], ["spell it", "hello there", "undo"], ["undo", "undo", "no"]])
def test_an_emptied_table_is_asked_for_a_name(lobby, said):
    lobby.say("Ann", *said)
    assert "Who's playing?" in lobby.last_line


def test_a_name_can_be_spelled(lobby):
    lobby.say("Shivon", "spell it", "S I O B H A N")
    assert seated(lobby) == ["Siobhan"]


@pytest.mark.parametrize("names", [("Tim", "Kim"), ("Cathy", "Kathie")])
def test_a_name_like_another_stands_and_a_nickname_is_offered(lobby, names):
    lobby.say(*names)
    assert seated(lobby) == list(names)
    assert lobby.last_line.endswith("shall I call you Maverick?")


@pytest.mark.parametrize(
    ("reply", "players"),
    [("yes", "Tim Maverick"), ("no", "Tim Kim"), ("that's it", "Tim Kim"), ("Dee", "Tim Kim Dee")],
)
def test_a_nickname_is_taken_only_on_a_yes(lobby, reply, players):
    lobby.say("Tim", "Kim", reply)
    assert seated(lobby) == players.split()


def test_a_name_that_is_hard_to_hear_is_offered_a_nickname(lobby):
    lobby.say("Ann", "Shiv", "no", "Chevon", "no", "Shavon", "no", "yes")
    assert seated(lobby) == ["Ann", "Maverick"]


def test_a_name_given_twice_seats_one_player_unless_there_are_two(lobby):
    lobby.say("Ann", "Ann")
    assert seated(lobby) == ["Ann"]
    lobby.say("yes")
    assert seated(lobby) == ["Ann", "Maverick"]


def test_a_typed_name_is_not_respelled_as_an_earlier_players(lobby, home):
    lobby.say("John, Bob", "word chain", "end the game", "yes")
    later = come_back(lobby, home)
    later.say("new players", "Jon")
    assert seated(later) == ["Jon"]


def test_a_ninth_player_is_told(lobby):
    lobby.say("Ann, Bob, Cy, Dee, Eve, Flo, Gus, Hal, Ivy")
    assert len(seated(lobby)) == 8
    assert lobby.has_said("Sorry, Ivy")


def test_the_names_stay_open_however_long_the_table_is_silent(lobby):
    lobby.say("Ann", "wait 3000", "quieter", "wait 86400", "wait 100", "Bob")
    assert seated(lobby) == ["Ann", "Bob"]
    assert lobby.settings.table.speech_volume == 60


def test_a_setting_is_taken_while_the_host_waits_for_the_game(lobby):
    lobby.say("Ann, Bob", "done", "wait 100", "give Bob more time")
    assert lobby.settings.of("Bob").turn_seconds == 40
    assert lobby.last_line == CHOOSE


def test_the_saved_game_stays_on_offer(lobby, home):
    lobby.say("Ann, Bob", "word chain", "pass")
    later = come_back(lobby, home)
    later.say("wait 500", "louder", "what a day", "yes")
    assert later.has_said("Back to Word Chain")


@pytest.mark.parametrize(
    ("reply", "players"),
    [
        ("yes", "Ann Bob"),
        ("yes, and Dave too", "Ann Bob Dave"),
        ("Bob isn't playing", "Ann"),
        ("add a computer", "Ann Bob Pixel"),
        ("wild race", "Ann Bob"),
        ("no, it's Cy and Dee", "Cy Dee"),
    ],
)
def test_the_last_table_can_be_changed_in_the_answer(lobby, home, reply, players):
    lobby.say(*PLAY_A_GAME)
    later = come_back(lobby, home)
    later.say(reply)
    assert seated(later) == players.split()


def test_a_game_asked_for_before_the_names_is_remembered(lobby):
    lobby.say("let's play word chain", "Ann and Bob", "that's all")
    assert lobby.logged("turn", "player") == ["Ann"]


def test_a_bare_name_between_games_is_asked_about(lobby):
    lobby.say(*PLAY_A_GAME, "Dave")
    assert lobby.last_line == "Is Dave playing?"
    lobby.say("yes")
    assert seated(lobby) == ["Ann", "Bob", "Dave"]


def test_undo_takes_back_a_seat_before_the_win(lobby):
    lobby.say(*PLAY_A_GAME, "add Dave", "undo")
    assert seated(lobby) == ["Ann", "Bob"]
    assert not lobby.logged("undone")


def test_a_category_is_explained_before_any_game(lobby):
    lobby.say("Ann, Bob", "done", "what counts as places?")
    assert lobby.has_said("Places takes")


def test_a_game_is_explained_without_being_started(lobby):
    lobby.say("Ann, Bob", "done", "what's wild race?")
    assert lobby.lines[-2].startswith("Wild Race.")
    assert lobby.last_line == CHOOSE


def test_the_host_picks_a_game(lobby):
    lobby.say("Ann, Bob", "done", "surprise us")
    assert any(lobby.has_said(spec.rules) for spec in games.GAMES)


def test_the_host_is_brief_at_first_and_then_gives_an_example(lobby):
    lobby.say("what a day", "what a day")
    assert "Try:" not in lobby.lines[-2]
    assert "Try: I'm Ann" in lobby.last_line


def test_spoken_talk_passes_in_silence(aloud):
    said = len(aloud.lines)
    for remark in ("Dave, pass the crisps.", "I saw Sarah at the shops.", "Where did I put my glass?"):
        hear(aloud, remark)
    assert aloud.lines[said:] == []


def test_a_name_at_the_end_of_a_remark_is_asked_about(aloud):
    hear(aloud, "Dave.", candidates=(Candidate("Dave", 0.9),), after_talk=True)
    assert aloud.last_line == "Is Dave playing?"
    assert seated(aloud) == []


@pytest.mark.parametrize(
    ("transcripts", "players"),
    [
        (["i'm lily and i'm seven"], "Lily"),
        (["it's me sam and my brother tom"], "Sam Tom"),
        (["ann here", "bob", "no rob"], "Ann Rob"),
        (["priya omar and carol and that's everyone"], "Priya Omar Carol"),
    ],
)
def test_names_are_found_without_capitals_or_commas_as_vosk_writes(aloud, transcripts, players):
    for transcript in transcripts:
        hear(aloud, transcript)
    assert seated(aloud) == players.split()


def resume_and_win(table):
    table.begin(Evening(table.party, games.GAMES).resume(next(unfinished(table.party.folder, CODECS))))
    table.say("end the game", "yes")
    table.wait(60)


@pytest.mark.parametrize(("kind", "is_over"), [(TalkingTable, False), (Table, True)])
def test_after_a_resumed_game_the_evening_goes_on_unless_it_is_piped(lobby, home, kind, is_over):
    lobby.say("Ann, Bob", "word chain", "pass")
    lobby.close()
    later = kind(home)
    resume_and_win(later)
    assert later.is_over is is_over


def test_one_introduction_after_another_is_not_taken_for_talk(aloud):
    hear(aloud, "I'm Lily and I'm seven.")
    hear(aloud, "And Tom.", after_talk=True)
    assert seated(aloud) == ["Lily", "Tom"]


def test_a_name_outranks_a_half_heard_command(aloud):
    hear(aloud, "Maria here", confidence=0.1, candidates=(Candidate("we're here", 0.25),))
    assert seated(aloud) == ["Maria"]


def test_a_half_heard_game_is_asked_about(aloud):
    aloud.say("Ann", "Bob", "that's everyone")
    hear(aloud, "Whoops wild race.", confidence=0.03)
    assert aloud.last_line == "Wild Race?"
