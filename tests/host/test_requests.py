"""The host does exactly what was said: to whom, and by how much."""

import pytest

from tests.support.table import Table

PEOPLE = ("Ann", "Bob", "Carol")


@pytest.fixture
def on_t(home, sentences):
    """It is Bob's turn."""
    table = Table(home, sentences=sentences)
    table.deal(ann=["animals", "space", "toys"], bob=["animals", "food", "drinks"], carol=["food", "toys", "tools"])
    table.say("cat")
    yield table
    table.close()


def agree_to(table, text):
    table.say(text)
    while table.view.commands == ("yes", "no"):
        table.say("yes")


def values(table, setting):
    return tuple(getattr(table.settings.of(name), setting) for name in PEOPLE)


@pytest.mark.parametrize(
    ("text", "setting", "expected"),
    [
        ("give Bob two minutes", "turn_seconds", (20, 120, 20)),
        ("set the timer to 2 minutes", "turn_seconds", (120, 120, 120)),
        ("set Bob's timer to 60", "turn_seconds", (20, 60, 20)),
        ("give Bob 10 seconds less", "turn_seconds", (20, 10, 20)),
        ("Bob needs 60 seconds", "turn_seconds", (20, 60, 20)),
        ("give Carol half a minute", "turn_seconds", (20, 20, 30)),
        ("Ann could really do with a minute and a half", "turn_seconds", (90, 20, 20)),
        ("ten more seconds for Ann", "turn_seconds", (30, 20, 20)),
        ("no timer for everyone", "turn_seconds", ("off", "off", "off")),
        ("give Bob and Carol 45 seconds", "turn_seconds", (20, 45, 45)),
        ("no timer for everyone except Bob", "turn_seconds", ("off", 20, "off")),
        ("give Ann a minute and Carol forty seconds", "turn_seconds", (60, 20, 40)),
        ("give Ann thirty seconds and Carol a minute", "turn_seconds", (30, 20, 60)),
        ("easy for Carol and hard for Bob", "level", ("medium", "hard", "easy")),
        ("Ann has fifty seconds, give me fifty seconds too", "turn_seconds", (20, 50, 20)),
        ("give Ann another two hundred milliseconds", "turn_seconds", (20, 20, 20)),
        ("turn the volume down to fifty", "speech_volume", (50, 50, 50)),
        ("make the computer harder", "bot_level", ("hard", "hard", "hard")),
        ("make the computer harder", "level", ("medium", "medium", "medium")),
        ("make it easier for Ann and harder for Carol", "level", ("easy", "medium", "hard")),
        ("give Carol five hints", "hints", (2, 2, 5)),
        ("give me ten more seconds for the rest of the game", "turn_seconds", (20, 30, 20)),
        ("switch off the timer for Ann oops I meant Carol", "turn_seconds", (20, 20, "off")),
        ("give Carol twice as long", "turn_seconds", (20, 20, 40)),
        ("Carol and Ann, fifty seconds each", "turn_seconds", (50, 20, 50)),
        ("Ann can have forty seconds from now on", "turn_seconds", (40, 20, 20)),
        ("a minute for Ann and half a minute for everyone else", "turn_seconds", (60, 30, 30)),
        ("give Ann a minute and give Carol the same time as Ann", "turn_seconds", (60, 20, 60)),
        ("no timer for Carol, oh, forget it", "turn_seconds", (20, 20, 20)),
        ("Carol's going home, and give Ann forty seconds", "turn_seconds", (40, 20, 20)),
        ("give Ann four hints and fifty seconds a turn", "turn_seconds", (50, 20, 20)),
        ("give Ann 350 milliseconds", "head_start_ms", (350, 0, 0)),
        ("no hints for Carol but three for Ann", "hints", (3, 2, 0)),
        ("half a dozen hints for Carol", "hints", (2, 2, 6)),
        ("we'd like five cards and three hints each", "hand_size", (5, 5, 5)),
        ("can Carol have fewer cards", "hand_size", (7, 7, 5)),
        ("talk fifty percent faster", "speech_rate", (1.5, 1.5, 1.5)),
        ("those dings are very loud, can you make them quieter", "speech_volume", (80, 80, 80)),
        ("could the robots go easier on us", "level", ("medium", "medium", "medium")),
    ],
)
def test_a_request_keeps_its_targets_and_its_amount(on_t, text, setting, expected):
    agree_to(on_t, text)
    assert values(on_t, setting) == expected and on_t.view.main != "Paused"


@pytest.mark.parametrize(
    ("changing", "restoring", "setting"),
    [
        ("volume 30", "go back to the normal volume", "speech_volume"),
        ("faster", "reset your speaking speed", "speech_rate"),
        ("give Ann nine hints", "give Ann the usual number of hints", "hints"),
    ],
)
def test_any_setting_can_be_put_back(on_t, changing, restoring, setting):
    usual = values(on_t, setting)
    agree_to(on_t, changing)
    assert values(on_t, setting) != usual
    agree_to(on_t, restoring)
    assert values(on_t, setting) == usual


@pytest.mark.parametrize(
    "text",
    [
        "Bob and Carol won't need a time limit",
        "Carol's only four, so she should be on easy",
        "set the computers to medium",
        "nobody needs a timer apart from Ann",
    ],
)
def test_a_setting_in_the_lobby_changes_no_seat(home, sentences, text):
    table = Table(home, sentences=sentences)
    table.open_lobby()
    table.say("Ann, Bob, Carol", "add a computer", "that's everyone")
    seated = table.logged("seated")
    agree_to(table, text)
    assert table.logged("seated") == seated and table.logged("command", "name")[-1] != "thats_all"


def test_a_way_to_play_is_explained_by_its_own_name(home, sentences):
    table = Table(home, sentences=sentences)
    table.open_lobby()
    table.say("what's today's chain")
    assert table.lines[-2].startswith("Today's chain. ")


def test_a_word_that_is_to_be_forgotten_is_not_played(on_t):
    agree_to(on_t, "forget tiger, I'll say toast")
    assert on_t.logged("played", "word") == ["cat", "toast"]


def test_a_question_states_what_a_yes_will_do(on_t):
    on_t.say("I reckon Bob and Carol ought to be allowed sixty seconds")
    assert on_t.last_line == "Sixty seconds for Bob and Carol?" and values(on_t, "turn_seconds") == (20, 20, 20)


@pytest.mark.parametrize("reply", ["no, make it easier for Carol", "no, Carol", "yes, for Carol"])
def test_a_reply_that_names_another_player_is_no_yes(on_t, reply):
    on_t.say("poor Bob is finding this too hard")
    assert on_t.last_line == "Make it easier for Bob?"
    agree_to(on_t, reply)
    assert values(on_t, "level") == ("medium", "medium", "easy")


def test_a_reply_that_names_another_leaver_deals_out_that_one(on_t):
    on_t.say("I'm afraid Bob must be off home")
    assert on_t.last_line == "Is Bob leaving?"
    on_t.say("Carol is leaving")
    assert on_t.game.seated == ["Ann", "Bob"]


def test_a_player_at_the_tables_level_moves_with_it(on_t):
    on_t.say("put Ann on medium", "make it easier")
    assert values(on_t, "level") == ("easy", "easy", "easy")


def test_a_long_game_has_long_hands(table):
    table.open_lobby()
    table.say("Ann and Bob", "that's everyone", "make it a long one", "word chain")
    assert len(table.logged("turn", "hands")[0]["Ann"]) == 10


@pytest.mark.parametrize(
    "text",
    [
        "tiger, scratch that",
        "tiger, no, forget it",
        "turtle, actually no",
        "we've got ten minutes till tea",
        "why do you keep saying Tango",
        "Carol's popping to the toilet for a minute",
    ],
)
def test_talk_spends_no_card_and_undoes_none(on_t, text):
    on_t.say(text)
    assert on_t.logged("played", "word") == ["cat"] and not on_t.logged("undone")


def test_thinking_aloud_is_no_pause(on_t):
    on_t.say("hang on, I'm thinking", "tomato")
    assert on_t.logged("played", "word") == ["cat", "tomato"]


def test_a_challenge_that_names_the_last_word_is_not_about_the_refused_one(on_t):
    on_t.say("tiger", "banana", "tiger is not an animal")
    assert on_t.last_line == "A challenge! Does tiger count?"


def test_a_draw_stands_if_no_card_is_named_for_the_accepted_word(on_t):
    on_t.say("tizzlewump", "wait 21", "accept it", "no")
    assert len(on_t.hand("bob")) == 4 and not on_t.logged("undone")


def test_someone_elses_leaving_gives_no_time_back(on_t):
    on_t.say("wait 17", "Carol is leaving")
    assert on_t.view.seconds_left == 3


def test_each_hint_of_a_turn_is_new(on_t):
    on_t.set(hints=4)
    on_t.say(*["hint"] * 4)
    assert len({line for line in on_t.lines if line.startswith("Try ")}) == 4


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("can we start over", "Start this game again?"),
        ("who's after me", "then Carol, then Ann"),
        ("whose card was that", "Ann played cat"),
        ("how long does it take", "takes about"),
    ],
)
def test_ordinary_questions_are_answered(on_t, text, reply):
    on_t.say(text)
    assert on_t.has_said(reply)
