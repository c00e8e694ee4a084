"""What the screens are given to show, and "show the screen"."""

import json
import re
from urllib.request import ProxyHandler, build_opener

import pytest

from voicegame.screen.view import Entry


def visit(table):
    """The stream of states that a browser gets at the address last printed."""
    address = [caption.text for caption in table.screen.captions if caption.kind == "notice"][-1].split()[-1]
    return build_opener(ProxyHandler({})).open(f"{address}events", timeout=30)


def first_state(stream):
    return json.loads(stream.readline().removeprefix(b"data: "))


@pytest.fixture
def bobs_turn(table):
    table.deal(ann=["animals", "food"], bob=["lightning animals", "tools", "food"], cy=["music"])
    table.say("cat")
    return table


def test_a_page_opened_in_a_game_shows_the_turn_and_what_was_said(bobs_turn):
    bobs_turn.say("show the screen")
    with visit(bobs_turn) as stream:
        state = first_state(stream)
    assert (state["view"]["main"], state["view"]["chain"]) == ("T", ["cat"])
    assert "> cat" in [caption["text"] for caption in state["captions"]]


def test_a_page_opened_in_the_lobby_shows_its_question(table):
    table.open_lobby()
    table.say("Ann", "Bob", "that's everyone", "show the screen")
    with visit(table) as stream:
        assert "Wild Race" in first_state(stream)["view"]["commands"]


def test_asking_twice_gives_the_same_address(bobs_turn):
    bobs_turn.say("show the screen", "show the screen")
    first, second = (caption.text for caption in bobs_turn.screen.captions if caption.kind == "notice")
    assert first == second


def test_with_no_browser_the_host_says_where_the_page_is(bobs_turn):
    bobs_turn.say("show the screen")
    page = bobs_turn.screens.serve_page()
    assert bobs_turn.has_said(f"localhost, colon, {' '.join(str(page.port))}, slash, {' '.join(page.secret)}.")


def test_if_a_browser_is_started_but_never_comes_the_host_says_where_the_page_is(bobs_turn):
    bobs_turn.screens.open_browser = lambda page: True
    bobs_turn.say("show the screen")
    assert not bobs_turn.has_said("localhost")
    bobs_turn.wait(12)
    assert bobs_turn.has_said("No browser opened.")


def test_once_a_browser_has_come_no_address_is_read_out(bobs_turn):
    bobs_turn.screens.open_browser = lambda page: True
    bobs_turn.say("show the screen")
    with visit(bobs_turn) as stream:
        first_state(stream)
        bobs_turn.wait(12)
    assert not bobs_turn.has_said("localhost")


def test_a_lightning_round_shows_every_persons_hand(bobs_turn):
    bobs_turn.say("tiger")
    hands = {seat.name: [card.label for card in seat.hand] for seat in bobs_turn.view.seats}
    assert hands == {"Ann": ["food"], "Bob": ["tools", "food"], "Cy": ["music"]}


def test_undo_takes_a_word_off_the_chain(bobs_turn):
    bobs_turn.say("tiger", "undo")
    assert bobs_turn.view.chain == ("cat",)


def test_the_winner_is_shown_with_the_whole_chain(bobs_turn):
    bobs_turn.say("tomato", "oboe")
    assert (bobs_turn.view.main, bobs_turn.view.chain) == ("Cy wins!", ("cat", "tomato", "oboe"))


def test_a_highlight_is_shown_beside_the_winner(table):
    table.deal(ann=["animals"], bob=["food"])
    table.say("hippopotamus")
    assert table.view.main == "Ann wins!"
    assert "hippopotamus" in table.view.main_label


@pytest.mark.parametrize("aside", [["score"], ["rules"], ["faster"], ["pause", "resume"], ["show the screen"]])
def test_the_winner_stays_until_the_table_moves_on(table, aside):
    table.open_lobby()
    table.say("Ann", "Bob", "that's everyone", "Word Chain", "end the game", "yes")
    won = table.view
    table.say(*aside)
    assert won.mood == "win"
    assert table.view == won


@pytest.mark.parametrize(("line", "is_obeyed"), [("trumpet", False), ("pass", False), ("undo", True)])
def test_of_lines_typed_for_a_turn_that_has_ended_only_table_commands_count(bobs_turn, line, is_obeyed):
    bobs_turn.wait(21)
    moves = list(bobs_turn.game.history.moves)
    bobs_turn.screen.typed.append(Entry(line, False, 0.0, is_late=True))
    bobs_turn.settle()
    assert (bobs_turn.game.history.moves != moves) == is_obeyed


def test_the_address_is_the_same_next_evening_and_differs_for_another_user(run, monkeypatch, tmp_path):
    def secret():
        return re.search(r"127.0.0.1:\d+/(\d{12})/", run("--typed --screen --no-browser").out)[1]

    first = secret()
    assert secret() == first
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path))
    assert secret() != first
