"""Games played from the page in headless Chromium, on the real clock."""

import time

import pytest

from tests.support.browser import LAPTOP_AT_400_PERCENT
from tests.support.table import TerminalTable
from voicegame.games.race import flow as race_flow
from voicegame.rules import chain

PATIENCE_SECONDS = 30
PLAIN_CARDS = ["two hearts", "three clubs", "four spades", "five hearts", "six clubs"]


class PageTable(TerminalTable):
    def __init__(self, folder, tab):
        super().__init__(folder)
        self.tab = tab
        tab.goto(self.screens.serve_page().url)

    def until(self, has_happened):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not has_happened():
            assert time.monotonic() < deadline, self.lines[-3:]
            self.step()

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def until_shown(self, text):
        self.until(self.tab.locator("#stage").get_by_text(text).first.is_visible)


@pytest.fixture
def table(home, tab, monkeypatch):
    monkeypatch.setattr(race_flow, "_READING_SECONDS", 0)
    table = PageTable(home, tab)
    yield table
    table.close()


@pytest.fixture
def bobs_turn(table):
    """After "cat", with T to play."""
    table.deal(ann=["animals"] * 3, bob=["animals"] * 3)
    table.until_shown("Ann's turn")
    table.tab.keyboard.type("cat\n")
    table.until_shown("Bob's turn")
    return table


def run_out_of_time(table):
    table.skip(table.view.seconds_total + 1)
    table.until_shown("Ann's turn")


def test_whoever_wins_a_race_on_a_plain_card_stays_on_the_page_until_it_closes(table, tab):
    table.deal_race(ann=["two hearts"], bob=PLAIN_CARDS)
    table.until(lambda: table.logged("won"))
    table.wait(0.3)
    table.until(tab.get_by_role("button", name="rematch").is_visible)
    assert tab.inner_text("#main") == "Ann wins!"
    assert tab.locator(".active .name").all_inner_texts() == ["Ann"]
    table.close()
    tab.get_by_text("The evening is over.").wait_for()
    assert tab.inner_text("#main") == "Ann wins!"


def test_after_goodnight_nothing_looks_live(bobs_turn, tab):
    tab.keyboard.type("goodnight\n")
    bobs_turn.until(tab.get_by_role("button", name="yes").is_visible)
    tab.get_by_role("button", name="yes").click()
    bobs_turn.until(lambda: bobs_turn.is_over)
    bobs_turn.close()
    tab.get_by_text("The evening is over.").wait_for()
    assert tab.inner_text("#main") == "Goodnight!"
    assert tab.locator("button:visible, #line:visible, #timer:visible, .card, .active").count() == 0


def test_a_race_holds_while_someone_is_in_the_box(table, tab):
    table.set(pace=1)
    table.deal_race(ann=PLAIN_CARDS, bob=PLAIN_CARDS)
    table.until_shown("Ann flips")
    tab.click("#line")
    table.until(table.screens.is_typing)
    table.wait(0.1)  # for a card that was already on its way
    flips = len(table.logged("flipped"))
    table.wait(1.5)
    assert len(table.logged("flipped")) == flips
    assert "The cards wait" in tab.inner_text("#heading")
    tab.keyboard.press("Escape")
    table.until(lambda: len(table.logged("flipped")) > flips)


def test_a_word_that_is_finished_after_the_time_ran_out_is_not_played(bobs_turn, tab):
    tab.clock.pause_at(time.time() + 1)  # so that a slow machine does not look like a typist who has given up
    tab.keyboard.type("tig")
    run_out_of_time(bobs_turn)
    tab.keyboard.type("er\n")
    bobs_turn.until(lambda: bobs_turn.has_said("too late"))
    tab.keyboard.type("toad\n")
    bobs_turn.until_shown("after toad")
    assert bobs_turn.logged("played", "word") == ["cat", "toad"]


def test_a_word_that_is_left_half_typed_makes_way_for_the_next_player(bobs_turn, tab):
    tab.keyboard.type("tig")
    run_out_of_time(bobs_turn)
    bobs_turn.until(lambda: tab.input_value("#line") == "")
    bobs_turn.skip(3)  # or the host would ask whose word it was
    tab.keyboard.type("toad\n")
    bobs_turn.until_shown("after toad")
    assert tab.locator("#chain li").all_text_contents() == ["cat", "toad"]


def test_a_win_on_a_wild_shows_the_winner_and_the_score_and_late_slaps_never_reach_the_box(table, tab):
    tab.clock.pause_at(time.time() + 1)  # so that on a slow machine the slaps are still just late
    table.deal_race(ann=["wild hearts"], bob=PLAIN_CARDS)
    table.set(flip="manual")
    table.until_shown("Ann flips")
    tab.keyboard.press("Space")
    table.until_shown("Ann wins!")
    tab.keyboard.type("al")
    assert tab.input_value("#line") == ""
    table.wait(0.3)
    assert (tab.inner_text("#main"), tab.locator(".active .name").all_inner_texts()) == ("Ann wins!", ["Ann"])
    assert tab.locator(".detail").all_inner_texts() == ["0 cards, 1 win", "5 cards, 0 wins"]


def test_a_slap_off_shows_who_is_called_and_waits_while_someone_types(table, tab):
    tab.set_viewport_size(LAPTOP_AT_400_PERCENT)
    table.set(race_seconds=20)
    table.deal_race(ann=["wild", *PLAIN_CARDS], bob=PLAIN_CARDS, cy=PLAIN_CARDS)
    table.until_shown("WILD")
    tab.keyboard.type("a/sc")
    table.until(table.screens.is_typing)
    table.wait(0.3)
    table.skip(21)
    table.until(lambda: table.view.main == "Bob")
    table.skip(5)
    table.wait(0.3)
    assert not table.logged("slap_off") and tab.locator(".active .name").all_text_contents() == ["Bob"]
    assert "Slap!" not in tab.inner_text("#stage") + tab.inner_text(".verdict")
    tab.keyboard.press("Escape")
    table.until_shown("Bob, slap!")


def test_two_quick_enters_on_pass_are_one_pass(bobs_turn, tab):
    tab.clock.pause_at(time.time() + 1)
    tab.get_by_role("button", name="pass").press("Enter")
    bobs_turn.until_shown("Ann's turn")
    tab.keyboard.press("Enter")
    tab.keyboard.type("toad\n")
    bobs_turn.until_shown("after toad")
    assert (bobs_turn.logged("drew", "player"), bobs_turn.logged("played", "player")) == (["Bob"], ["Ann", "Ann"])


def test_the_game_knows_of_a_draft_until_it_is_sent(bobs_turn, tab):
    tab.keyboard.type("tig")
    bobs_turn.until(bobs_turn.screens.has_draft)
    tab.keyboard.type("er\n")
    bobs_turn.until(lambda: not bobs_turn.screens.has_draft())
    bobs_turn.until_shown("after tiger")


def test_a_word_that_is_half_typed_at_an_undo_is_not_played_for_the_player_before(bobs_turn, tab):
    tab.clock.pause_at(time.time() + 1)
    tab.keyboard.type("tig")
    tab.get_by_role("button", name="undo").click()
    bobs_turn.until_shown("Ann's turn")
    tab.keyboard.type("er\n")
    bobs_turn.until(lambda: bobs_turn.has_said("too late"))
    assert bobs_turn.logged("played", "word") == ["cat"]


def test_a_question_in_a_turn_has_buttons_that_answer_it(bobs_turn, tab):
    tab.keyboard.type("I don't know\n")
    bobs_turn.until(tab.get_by_role("button", name="yes").is_visible)
    tab.get_by_role("button", name="yes").click()
    bobs_turn.until(lambda: isinstance(bobs_turn.game.history.moves[-1], chain.Hint))
    bobs_turn.until_shown("Bob's turn")


def test_a_spelling_waits_for_its_typist_and_ends_at_its_button(bobs_turn, tab):
    tab.keyboard.type("spell it\n")
    bobs_turn.until_shown("Spell it")
    tab.keyboard.type("t o")
    bobs_turn.until(bobs_turn.screens.has_draft)
    bobs_turn.skip(30)
    bobs_turn.wait(0.3)
    tab.keyboard.type(" a d\n")
    tab.get_by_role("button", name="done").click()
    bobs_turn.until_shown("after toad")


def test_undo_of_a_races_win_shows_the_table_waiting_and_the_page_follows_each_command(table, tab):
    table.deal_race(ann=["two hearts"], bob=PLAIN_CARDS, cy=PLAIN_CARDS)
    table.until(tab.get_by_role("button", name="rematch").is_visible)
    tab.get_by_role("button", name="undo").click()
    table.until_shown("Ready")
    table.skip(30)
    tab.keyboard.type("/Cy is leaving\n")
    table.until(lambda: tab.locator(".name").all_inner_texts() == ["Ann", "Bob"])
    assert len(table.logged("won")) == 1 and tab.get_by_role("button", name="flip").is_visible()
