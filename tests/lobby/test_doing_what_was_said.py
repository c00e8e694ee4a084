"""Sentences that say more than one thing, and what follows a corrected name."""

import pytest

from tests.support.table import Table


@pytest.fixture(params=["words alone", "sentence model"])
def lobby(request, table):
    table.session.sentences = request.getfixturevalue("sentences") if request.param == "sentence model" else None
    table.open_lobby()
    return table


def levels(table, *names):
    return [table.settings.of(name).level for name in names]


def test_names_and_a_game_come_in_one_sentence(lobby):
    lobby.say("I'm Ann and I'd like to play Word Chain with Bob and Carol")
    assert list(lobby.logged("turn", "hands")[-1]) == ["Ann", "Bob", "Carol"]


@pytest.mark.parametrize("line", ["Ann (mum), Bob (dad) and Lily (7)", "Ann (me), Bob (Grandpa Joe), Lily (age six)"])
def test_a_note_in_brackets_is_nobody(lobby, line):
    lobby.say(line)
    assert lobby.party.table.players == ["Ann", "Bob", "Lily"]


def test_word_chain_is_known_by_its_printed_name(lobby):
    lobby.say("Ann, Bob", "that's everyone", "let's play Respond")
    assert lobby.logged("turn")


@pytest.mark.parametrize("before", [[], ["word chain", "end the game", "yes"]])
def test_asking_for_other_games_starts_none(lobby, before):
    lobby.say("Ann, Bob", "that's everyone", *before, "any other games?")
    assert "Wild Race" in lobby.lines[-2] and "Knockout" in lobby.lines[-2] and not lobby.logged("flipped")


def test_me_is_not_whoever_was_named_last(lobby):
    lobby.say("I'm Lily and this is my dad Peter", "make it easier for me")
    assert lobby.last_line == "For whom?"
    lobby.say("Lily")
    assert levels(lobby, "Lily", "Peter") == ["easy", "medium"]


def test_a_level_follows_a_corrected_name_and_goes_back_with_an_undo(lobby):
    lobby.say("Ann, Lucy", "make it easier for Lucy", "it's Lily, not Lucy")
    assert levels(lobby, "Lily", "Lucy") == ["easy", "medium"]
    lobby.say("undo")
    assert levels(lobby, "Lily", "Lucy") == ["medium", "easy"]


def test_a_level_does_not_go_to_whoever_takes_the_seat(lobby):
    lobby.say("Ann, Bob", "make it easier for Bob", "Dave is playing instead of Bob")
    assert lobby.party.table.players == ["Ann", "Dave"] and levels(lobby, "Dave", "Bob") == ["medium", "easy"]


def test_a_regular_keeps_their_level_when_a_newcomer_is_misheard_as_them(lobby, home):
    lobby.say("Ann, Bob", "make it easier for Bob", "word chain", "end the game", "yes")
    lobby.close()
    later = Table(home)
    later.open_lobby()
    later.say("new players", "Bob", "no, Rob")
    assert later.party.table.players == ["Rob"] and levels(later, "Rob", "Bob") == ["medium", "easy"]
    later.close()
