from itertools import pairwise

import pytest

from tests.support.table import Table


@pytest.fixture
def table(tmp_path, sentences):
    table = Table(tmp_path, sentences=sentences)
    table.deal(ann=["animals", "space", "food"], bob=["animals", "food", "toys"], cy=["tools", "weather"])
    table.say("cat")
    yield table
    table.close()


def test_naming_a_card_for_a_refused_word_asks_and_then_counts_it(table):
    table.say("toaster", "it's a toy")
    assert table.last_line == "Shall I count toaster for toys?"
    table.say("yes")
    assert table.logged("played")[-1]["word"] == "toaster"
    assert table.logged("played")[-1]["category"] == "toys"


def test_why_not_explains_the_refusal(table):
    table.say("banana", "why not?")
    assert table.last_line == "Cat ends in T, and banana starts with B."


def test_why_explains_a_draw(table):
    table.say("pass", "why?")
    assert table.last_line.startswith("Bob had no right word")


@pytest.mark.parametrize(("reply", "cards"), [("no", 3), ("yes", 2), ("wait 30", 2)])
def test_a_challenged_word_is_taken_back_only_if_the_table_says_it_does_not_count(table, reply, cards):
    table.say("tomato", "that's not a food!")
    assert table.last_line == "A challenge! Does tomato count?"
    table.say(reply)
    assert len(table.hand("bob")) == cards


def test_the_clock_stands_still_during_a_challenge(table):
    table.say("tomato", "wait 15", "challenge", "wait 10", "yes", "wait 4")
    assert not table.logged("drew")


@pytest.mark.parametrize(
    ("phrase", "name"),
    [("challenge", "challenge"), ("be quiet", "hush"), ("never mind", "no"), ("cancel", "no"), ("dunno", "stuck")],
)
def test_a_command_is_not_refused_for_its_first_letter(table, phrase, name):
    table.say(phrase)
    assert table.logged("command", "name") == [name]
    assert not table.logged("refused")


@pytest.mark.parametrize(("reply", "words"), [("yes", ("tiger",)), ("no", ("cat", "tiger"))])
def test_i_said_asks_which_turn_it_is_for_if_it_suits_both(table, reply, words):
    table.say("I said tiger")
    assert table.last_line == "Is that tiger in place of cat?"
    table.say(reply)
    assert table.game.history.state.words == words


def test_a_stuck_player_is_offered_a_hint_and_then_a_pass(table):
    table.say("I don't know", "yes")
    assert table.last_line.startswith("Try ")
    table.say("I don't know", "yes")
    assert table.logged("drew", "player") == ["Bob"]


def test_a_guess_at_a_move_is_asked_about_first(table):
    table.say("I think I'd rather just pick up a card this time")
    assert table.logged("command", "name") == ["pass"]
    assert not table.logged("drew")
    table.say("yes")
    assert table.logged("drew", "player") == ["Bob"]


@pytest.mark.parametrize("between", ["wait 9", "the oven is still on I think"])
def test_that_question_lapses_with_time_or_other_talk(table, between):
    table.say("I think I'd rather just pick up a card this time", between, "yes")
    assert not table.logged("drew")


def test_a_word_can_be_played_while_that_question_is_open(table):
    table.say("no idea", "tiger")
    assert table.logged("played", "word") == ["cat", "tiger"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what counts as places?", "Places takes"),
        ("what's a lightning card", "A lightning card"),
        ("what have we had?", "We've had cat."),
    ],
)
def test_the_host_explains(table, question, answer):
    table.say(question)
    assert table.last_line.startswith(answer)


def test_the_host_never_says_twice_running_that_it_is_lost(table):
    table.say(*["the oven is still on I think"] * 4)
    said = table.lines[-4:]
    assert all(line != following for line, following in pairwise(said))


def test_the_game_can_be_ended_at_any_question(table):
    table.say("toaster", "accept it", "end the game")
    assert table.last_line.startswith("End the game now?")
    table.say("yes")
    assert table.logged("won", "player") == ["Ann", "Cy"]


def test_a_winning_word_can_be_challenged(table):
    table.say("pass", "trowel", "lemon", "nut", "thunder")
    assert table.logged("won", "player") == ["Cy"]
    table.say("challenge", "no")
    assert len(table.hand("cy")) == 1


@pytest.mark.parametrize("question", ["how do you spell that", "how is her word spelt"])
def test_the_last_word_is_spelled_on_request(table, question):
    table.say(question)
    assert table.last_line == "Cat: C, A, T."


def test_a_lightning_round_is_not_credited_to_the_player_who_is_ruled_out(tmp_path, sentences):
    table = Table(tmp_path, sentences=sentences)
    table.deal(ann=["lightning space", "food"], theo=["animals", "food"], cy=["animals", "tools"])
    table.say("Mars", "Theo, snake", "that wasn't Theo that was me")
    assert table.last_line == "Who was it?"
    table.say("Cy")
    assert (len(table.hand("theo")), len(table.hand("cy"))) == (2, 1)
    table.close()
