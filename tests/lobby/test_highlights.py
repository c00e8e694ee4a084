"""What is told after a game, and what is remembered of it."""

import json
import time

import pytest

from tests.support.table import Table
from voicegame.storage.records import Feat, Records


@pytest.fixture
def start_again(home):
    """Gives a new run of the program in the same folder."""
    tables = []

    def start_again():
        tables.append(Table(home))
        return tables[-1]

    yield start_again
    for table in tables:
        table.close()


def win_with(table, word, winner="ann", loser="bob"):
    table.deal(**{winner: ["animals"], loser: ["food"]})
    table.say(word)


def win_a_race(table, times):
    table.deal_race(ann=["wild", "two hearts"], bob=["three clubs", "four clubs"])
    table.say("flip", f"slap {times}", "end the game", "yes")


def test_the_longest_word_is_told(table):
    table.deal(ann=["animals", "animals"], bob=["animals", "food"])
    table.say("cat", "tarantula", "ant")
    assert table.has_said("Longest word: tarantula, nine letters, by Bob.")


def test_an_undone_word_is_no_highlight(table):
    table.deal(ann=["animals", "animals"], bob=["animals", "food"])
    table.say("cat", "tarantula", "undo", "tiger", "rat")
    assert table.has_said("Longest word: tiger, five letters, by Bob.")


def test_an_undone_slap_is_no_highlight(table):
    table.deal_race(ann=["wild", "two hearts"], bob=["three clubs", "four clubs"])
    table.say("flip", "slap Ann 200, Bob 500", "undo", "slap Ann 350, Bob 500", "end the game", "yes")
    assert table.has_said("Fastest slap: Ann, 350 milliseconds.")


def test_a_slap_quicker_than_any_reaction_is_no_highlight(table):
    win_a_race(table, "Ann 20, Bob 400")
    assert table.has_said("Fastest slap: Bob, 400 milliseconds.")


def test_a_comeback_is_told(table):
    table.deal(ann=["animals"] * 3, bob=["colors"] * 3)
    table.say("cat", "pass", "tiger", "pass", "pass", "red", "pass", "denim", "pass", "maroon", "pass", "navy")
    table.say("pass", "yellow")
    assert table.has_said("What a comeback! Bob was four cards behind.")


def test_a_longer_hand_at_the_deal_is_no_comeback(table):
    table.deal(bob=["colors"] * 4, ann=["animals"])
    table.say("red", "pass", "denim", "pass", "maroon", "pass", "navy")
    assert table.logged("won", "player") == ["Bob"]
    assert not table.has_said("comeback")


def test_a_game_without_moves_has_no_highlights(table):
    table.deal(ann=["animals"], bob=["food"])
    table.say("end the game", "yes", "rematch", "records")
    assert table.has_said("No records yet.")


def test_a_record_lasts_and_is_announced_when_it_falls(start_again):
    first = start_again()
    win_with(first, "tiger")
    assert not first.has_said("record")
    second = start_again()
    win_with(second, "elephant", winner="bob", loser="ann")
    assert second.has_said("Longest word: elephant, eight letters, by Bob. That's a new record, taken from Ann!")


def test_a_record_that_is_only_equalled_stands(start_again):
    win_with(start_again(), "tiger")
    second = start_again()
    win_with(second, "zebra", winner="bob", loser="ann")
    second.say("rematch", "records")
    assert second.has_said("Longest word: Ann, tiger, five letters.")


def test_the_records_of_both_games_are_told_in_either(start_again):
    win_with(start_again(), "tiger")
    win_a_race(start_again(), "Ann 400, Bob 500")
    table = start_again()
    win_a_race(table, "Ann 310, Bob 500")
    table.say("rematch", "who's the fastest ever")
    assert table.has_said("Longest word: Ann, tiger, five letters. Fastest slap: Ann, 310 milliseconds.")


def test_undoing_the_win_gives_the_record_back(start_again):
    win_with(start_again(), "tiger")
    second = start_again()
    win_with(second, "elephant", winner="bob", loser="ann")
    second.say("undo")
    assert [feat.player for feat in start_again().party.records.all] == ["Ann"]


@pytest.mark.parametrize(("reply", "left"), [("yes", 0), ("no", 1), ("wait 30", 1)])
def test_clearing_the_records_is_confirmed_first(start_again, reply, left):
    table = start_again()
    win_with(table, "tiger")
    table.say("rematch", "clear the records", reply)
    assert len(start_again().party.records.all) == left


def test_two_running_copies_keep_each_others_records(home):
    one, other = Records(home), Records(home)
    one.enter("first", [Feat("words", "Ann", 9, "", ""), Feat("slaps", "Ann", 1, "", "")])
    other.enter("second", [Feat("words", "Bob", 5, "", ""), Feat("slaps", "Bob", 2, "", "")])
    assert [(feat.kind, feat.player) for feat in one.all] == [("words", "Ann"), ("slaps", "Bob")]


@pytest.mark.parametrize("name", ["records.json", "evening.json"])
@pytest.mark.parametrize(
    "text", ["{", '{"version": 99}', '{"version": 1, "records": [{"kind": 1}], "winners": "Ann"}', "[]"]
)
def test_a_damaged_or_newer_file_is_explained_and_kept(start_again, home, name, text):
    (home / name).write_text(text)
    table = start_again()
    win_with(table, "tiger")
    assert sum(name in line for line in table.lines) == 1
    assert (home / name).read_text() == text


def test_the_score_survives_a_crash(start_again):
    win_with(start_again(), "tiger")
    table = start_again()
    win_with(table, "zebra")
    assert table.has_said("Wins tonight: Ann two.")


def test_an_undone_win_does_not_come_back_after_a_crash(start_again):
    table = start_again()
    win_with(table, "tiger")
    table.say("undo")
    assert start_again().party.score.wins == {}


def test_goodnight_ends_the_evenings_score(start_again):
    table = start_again()
    win_with(table, "tiger")
    table.say("goodnight")
    assert start_again().party.score.wins == {}


def test_yesterdays_score_is_not_tonights(start_again, home):
    stored = {"version": 1, "at": round(time.time()) - 20 * 3600, "winners": ["Ann"], "people": ["Ann"]}
    (home / "evening.json").write_text(json.dumps(stored))
    assert start_again().party.score.wins == {}


def test_another_tables_score_is_not_ours(start_again):
    win_with(start_again(), "tiger")
    table = start_again()
    win_with(table, "zebra", winner="cy", loser="dee")
    assert table.party.score.wins == {"Cy": 1}


def test_a_computer_takes_its_win_in_character_and_sets_no_record(table):
    table.deal(bots=["gizmo"], gizmo=["animals"], ann=["food"])
    assert table.has_said("Gizmo wins! Gizmo ")
    assert table.party.records.all == []


@pytest.mark.parametrize("question", ["repeat", "who won"])
def test_the_result_can_be_asked_for_again_between_games(table, question):
    table.set(hand_size=1)
    table.party.categories = ["animals"]
    table.open_lobby()
    table.say("Ann", "Bob", "word chain", "tiger", question)
    assert table.has_said("Ann wins! Longest word: tiger, five letters, by Ann.")
