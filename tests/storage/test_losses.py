"""Nothing that the table was told is lost: not to a full disk, a second copy of the game, or a resumed game's flags."""

import errno
import json
import os
from contextlib import contextmanager

import pytest

from tests.support.table import CODECS, Table
from voicegame.storage.saves import unfinished


@pytest.fixture
def start(home):
    """Gives another run of the program in the same folder."""
    tables = []

    def start():
        tables.append(Table(home))
        return tables[-1]

    yield start
    for table in tables:
        table.close()


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextmanager
    def full_disk():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    return full_disk


def win(table, word, winner="ann", loser="bob"):
    table.deal(**{winner: ["animals"], loser: ["food"]})
    table.say(word)
    return table


def holders(table):
    return [feat.player for feat in table.party.records.all]


def test_a_move_made_on_a_full_disk_is_written_on_quitting(start, full_disk, home):
    table = start()
    table.play("chain", "Ann", "Bob")
    with full_disk():
        table.say("pass", "pass")
    table.say("quit", "yes")
    assert "The game is saved" in table.last_line
    assert [len(save.game.history.moves) for save in unfinished(home, CODECS)] == [2]


@pytest.mark.parametrize("then", [["rematch"], ["louder"], []])
def test_all_that_a_full_disk_kept_out_is_written_once_it_is_freed(start, full_disk, home, then):
    table = start()
    table.deal(ann=["animals"], bob=["food"])
    with full_disk():
        table.say("faster", "zorblax", "accept it")
    table.say(*then) if then else table.close()
    later = start()
    assert (later.party.score.wins, holders(later)) == ({"Ann": 1}, ["Ann"])
    assert (later.settings.table.speech_rate, later.party.taught.read()) == (1.2, {"animals": ["zorblax"]})
    assert len(list(home.glob("saves/*.json"))) == ("rematch" in then)


def test_a_win_undone_on_a_full_disk_is_never_written(start, full_disk):
    table = start()
    with full_disk():
        win(table, "tiger").say("undo")
    table.close()
    later = start()
    assert (later.party.score.wins, holders(later)) == ({}, [])


def test_the_wins_of_two_copies_both_count(start):
    one, other = start(), start()
    win(one, "tiger")
    assert win(other, "zebra").party.score.wins == start().party.score.wins == {"Ann": 2}


@pytest.mark.parametrize("then", [[], ["goodnight"]])
def test_another_table_leaves_our_score_alone(start, then):
    ours = win(start(), "tiger")
    theirs = win(start(), "zebra", "cy", "dee")
    assert theirs.party.score.wins == {"Cy": 1}
    theirs.say(*then)
    assert ours.party.score.wins == win(start(), "wait 1").party.score.wins == {"Ann": 1}


def test_records_cleared_in_one_copy_do_not_return_from_another(start):
    one = win(start(), "hippopotamus")
    other = start()
    one.say("clear the records", "yes")
    assert holders(win(other, "cat", "cy", "dee")) == holders(start()) == ["Cy"]


def test_an_undone_record_goes_to_the_next_best_of_any_copy(start):
    one = win(start(), "hippopotamus")
    win(start(), "zebra", "cy", "dee")
    one.say("undo")
    assert holders(start()) == ["Cy"]


def test_two_copies_keep_what_each_has_learnt_of_one_player(start):
    one, other = start(), start()
    one.play("chain", "Ann", "Bob")
    other.play("race", "Ann", "Cy")
    assert start().party.players.of("Ann").knows == ["chain", "race"]


@pytest.mark.parametrize(("names", "wins"), [("Cy and Dee", 1), ("Cy and Ann", 1), ("Ann, Bob and Cy", 2)])
def test_new_players_get_a_fresh_score_unless_everyone_has_stayed(table, names, wins):
    table.set(hand_size=1)
    table.party.categories = ["animals"]
    table.open_lobby()
    table.say("Ann and Bob", "that's all", "Word Chain", "tiger")
    table.say("new players", names, "that's all", "Word Chain", "zebra")
    assert len(table.logged("won")) == 2 and table.party.score.wins.total() == wins


def test_a_corrected_name_takes_along_all_that_is_stored(start):
    table = start()
    table.play("chain", "Lilly", "Bob")
    table.say("make it easier for Lilly", "no timer for Lilly")
    table.close()
    table = win(start(), "tiger", "lilly")
    table.party.stores.rename("Lilly", "Lily")
    for party in (table.party, start().party):
        assert (party.settings.own("Lily"), party.settings.own("Lilly")) == (
            {"level": "easy", "turn_seconds": "off"},
            {},
        )
        assert (party.players.of("Lily").knows, party.players.last_table) == (["chain"], ["Lily", "Bob"])
        assert (party.score.wins, party.records.all[0].player) == ({"Lily": 1}, "Lily")


@pytest.mark.parametrize(
    ("in_the_game", "on_resuming"),
    [("set timer to 300\nquit\nyes\n", ""), ("", "--turn-seconds 300 --keep"), ("", "--turn-seconds 300")],
)
def test_a_resumed_game_has_the_timer_that_was_chosen_last(run, tmp_path, in_the_game, on_resuming):
    game = "play chain --typed --players Ann,Bob --categories animals,food,toys --seed 1"
    run(f"{game} --turn-seconds 120", given=f"tiger\n{in_the_game}")  # the first word has no timer
    if on_resuming:
        run(f"resume --typed {on_resuming}")
    run("resume --typed --log", tmp_path / "log", given="wait 400\n")
    events = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert [event["t"] for event in events if event["event"] == "drew"] == [300]


@pytest.mark.parametrize("filler", [" " * 600 + "x", " la" * 30_000, "\u200b" * 600])
def test_an_overlong_line_is_refused_with_the_limit_and_none_of_it_is_played(run, filler):
    out = run("play chain --typed --players Ann,Bob", given=f"pass{filler}\n{'pass':500}\n").out
    assert out.count("at most 500 characters") == 1 and "Ann passes" in out and "Bob passes" not in out
