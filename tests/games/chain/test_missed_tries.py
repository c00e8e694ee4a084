import pytest

from tests.support.table import TalkingTable
from voicegame.games.chain import referee
from voicegame.talk.answers import MISSED
from voicegame.talk.weighing import weigh

MUMBLE = "mmbl"


@pytest.fixture
def table(tmp_path, monkeypatch):
    """Which sounds are missed tries is the weighing's business. Here it is the mumble."""
    monkeypatch.setattr(referee, "weigh", lambda heard, *rest: MISSED if heard.text == MUMBLE else weigh(heard, *rest))
    table = TalkingTable(tmp_path)
    table.deal(ann=["animals", "space"], bob=["animals", "food"], cy=["tools", "weather"])
    table.say("cat")
    yield table
    table.close()


def test_the_first_miss_gets_a_cue_with_a_caption_and_no_words(table):
    lines = len(table.lines)
    table.say(MUMBLE)
    assert len(table.logged("missed")) == 1
    assert table.screen.captions[-1].text == "didn't catch that"
    assert len(table.lines) == lines


def test_the_second_miss_gets_help(table):
    table.say(MUMBLE, MUMBLE)
    assert "spell it" in table.last_line


def test_the_time_that_a_miss_cost_is_given_back(table):
    table.say(MUMBLE, takes=5)
    assert table.view.seconds_left == 20


def test_a_player_who_went_unheard_gets_one_more_chance(table):
    table.say(MUMBLE)
    table.wait(23)
    assert table.last_line == "I missed your word, Bob. One more go."
    table.say("tiger")
    assert table.logged("played", "player") == ["Ann", "Bob"]


def test_there_is_only_one_more_chance_a_turn(table):
    table.say(MUMBLE)
    table.wait(23)
    table.say(MUMBLE)
    table.wait_for("drew")
    assert table.lines.count("I missed your word, Bob. One more go.") == 1


def test_a_player_who_was_heard_after_a_miss_gets_none(table):
    table.say(MUMBLE, "banana")
    table.wait_for("drew")
    assert not table.has_said("One more go")


def test_the_offered_word_again_is_a_yes(table):
    table.say("turtle", sure=False)
    assert table.logged("asked", "word") == ["turtle"]
    table.say("turtle", sure=False)
    assert table.logged("played", "word") == ["cat", "turtle"]
