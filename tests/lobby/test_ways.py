"""Choosing a way to play or a topic in people's own words, and what the host notices."""

import pytest

from tests.support.table import Table, a_right_word
from voicegame.words.wordlist import Tier, WordList


@pytest.fixture
def one_lexicon():
    """These tables have a list of their own, so they cannot share one."""


@pytest.fixture
def lobby(home, sentences):
    table = Table(home, sentences=sentences)
    table.party.own_lists.append(WordList("seaside", [(Tier.COMMON, ["crab", "pier", "bucket"])], is_on_request=True))
    table.party.open()
    table.open_lobby()
    yield table
    table.close()


@pytest.fixture
def seated(lobby):
    lobby.say("Ann and Bob", "that's everyone")
    return lobby


def say_and_agree(table, text):
    """As a table that meant it."""
    table.say(text)
    if table.view.commands == ("yes", "no"):
        table.say("yes")


def dealt(table):
    return {category for turn in table.logged("turn") for hand in turn["hands"].values() for category in hand}


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("knockout", "Knockout"),
        ("could we have a go at knock out", "Knockout"),
        ("the one where everybody has three lives", "Knockout"),
        ("let's play together", "Together"),
        ("we'd rather all be on one side", "Together"),
        ("today's chain", "Today's chain"),
        ("classic", "Word Chain"),
    ],
)
def test_each_way_starts_from_the_tables_own_words_and_is_not_stored(seated, text, title):
    say_and_agree(seated, text)
    assert seated.view.title == title and seated.logged("turn") and not seated.settings.path.exists()


def test_together_starts_before_any_name_and_another_game_then_asks_for_them(lobby):
    lobby.say("together", "end the game", "yes", "wild race")
    assert lobby.logged("scored") and lobby.last_line == "Who's playing? Say your names."
    lobby.say("Ann and Bob", "that's everyone")
    assert lobby.view.title == "Wild Race" and lobby.party.table.players == ["Ann", "Bob"]


def test_the_mode_setting_says_what_word_chain_is_and_by_voice_holds_for_the_evening(seated):
    seated.say("set mode to knockout", "word chain")
    assert seated.view.title == "Knockout" and not seated.settings.path.exists()
    seated.say("set mode to classic", "end the game", "yes", "rematch")
    assert seated.view.title == "Word Chain"


def test_what_can_we_play_names_every_way_in_a_few_words(seated):
    seated.say("what can we play?")
    told = seated.lines[-2]
    assert all(way in told for way in ("Word Chain", "Wild Race", "Knockout", "Together", "Today's chain", "topic"))
    assert len(told.split()) < 40


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("just animals tonight", {"animals"}),
        ("let's do the seaside", {"seaside"}),
        ("only food and drinks", {"food", "drinks"}),
        ("could we maybe stick with colours this evening", {"colors"}),
    ],
)
def test_a_topic_is_chosen_by_voice(seated, text, categories):
    say_and_agree(seated, text)
    seated.say("word chain")
    assert dealt(seated) == categories


def test_a_topic_can_come_with_the_game(seated):
    say_and_agree(seated, "let's play knockout with just animals")
    assert seated.view.title == "Knockout" and dealt(seated) == {"animals"}


def test_a_category_can_be_left_out_and_brought_back(seated):
    seated.say("no sports", "no names")
    assert len(seated.party.categories) == 16 and not {"sports", "names", "seaside"} & set(seated.party.categories)
    seated.say("all the categories")
    assert seated.party.categories == []


def test_a_topic_with_no_list_gets_the_topics_that_there_are(seated):
    seated.say("can we do a game about vikings")
    assert seated.has_said("I have no list for that.") and seated.has_said("Your own lists are seaside.")


def test_in_a_game_a_topic_is_asked_about_and_waits_for_the_next_deal(table):
    table.deal(ann=["space", "food"], bob=["toys"])
    table.say("no animals")
    assert table.last_line == "No animals?" and not table.party.categories
    table.say("yes")
    assert table.has_said("No animals, from the next game.")


def test_the_host_says_where_lists_go_and_opens_the_folder(seated, home, monkeypatch):
    opened = []
    monkeypatch.setattr("voicegame.host.topics.open_lists_folder", opened.append)
    seated.say("where do I put my lists")
    assert any(str(home / "lists") in caption.text for caption in seated.screen.captions) and not opened
    seated.say("yes", "open the lists folder")
    assert opened == [home, home]


@pytest.mark.parametrize(
    ("lines", "setting", "value"),
    [
        (["I'm Lily and I'm six"], "level", "easy"),
        (["Ann (mum) and Lily (7)"], "level", "easy"),
        (["Lily", "she's six"], "level", "easy"),
        (["Lily", "I'm blind"], "read_hands", True),
        (["Lily and Tom", "Lily has a stammer"], "turn_seconds", "off"),
        (["Lily", "she's a bit deaf"], "speech_volume", 100),
    ],
)
def test_a_stated_need_gets_an_offer_of_what_helps(lobby, lines, setting, value):
    lobby.say(*lines)
    assert getattr(lobby.settings.of("Lily"), setting) != value and lobby.last_line.endswith("?")
    lobby.say("yes")
    assert getattr(lobby.settings.of("Lily"), setting) == value and "Lily" in lobby.party.table.players


def test_help_is_offered_once_and_not_to_a_grown_up(lobby):
    lobby.say("I'm Tom and I'm forty", "Lily", "she's six", "no", "Lily is six")
    assert sum("easier" in line for line in lobby.lines) == 1 and not lobby.settings.path.exists()


def win(table):
    """With hands of one card, whoever opens wins."""
    table.say(a_right_word(table))


def test_a_harder_computer_is_offered_after_two_wins_running(table):
    table.set("Ann", hand_size=1)
    table.set(lightning=False, letters=False)
    table.open_lobby()
    table.say("Ann", "that's everyone", "word chain")
    win(table)
    assert not table.has_said("Two wins running")
    table.say("rematch")
    win(table)
    assert table.last_line == "Two wins running! Shall I put the computer on hard?"
    table.say("yes")
    assert table.settings.table.bot_level == "hard" and table.settings.of("Ann").level == "medium"


def test_one_way_that_suits_the_table_is_named_after_a_game_and_only_once(table):
    table.set(hand_size=1)
    table.open_lobby()
    table.say("Ann and Bob", "that's everyone", "word chain")
    assert not table.has_said("Knockout")
    win(table)
    table.say("rematch")
    win(table)
    assert sum("Knockout" in line for line in table.lines) == 1 and not table.has_said("Together")
