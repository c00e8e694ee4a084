from itertools import count, pairwise
from types import SimpleNamespace

import pytest

from tests.support.table import Table, TerminalTable
from voicegame.host import typed_stages

ANN = ["two hearts", "three hearts", "four hearts", "five hearts", "six hearts"]
BOB = ["wild hearts", "two clubs", "three clubs", "four clubs", "five clubs"]
CY = ["two spades", "three spades", "four spades", "five spades", "six spades"]


@pytest.fixture
def dealt(table):
    table.deal_race(ann=ANN, bob=BOB, cy=CY)
    return table


@pytest.fixture
def racing(dealt):
    dealt.say("flip", "flip")
    return dealt


def test_the_host_flips_at_a_slightly_uneven_pace(table):
    table.deal_race(ann=ANN, cy=CY)
    table.wait(13)
    times = table.logged("flipped", "t")
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert all(1.5 < gap < 2.5 for gap in gaps) and len(set(gaps)) > 3
    assert table.logged("flipped", "card")[:2] == ["two of hearts", "two of spades"]


def test_manual_flips_wait_for_the_player(table):
    table.set(flip="manual")
    table.deal_race(ann=ANN, cy=CY)
    table.say("wait 60", "flip")
    assert table.logged("flipped", "player") == ["Ann"]


def test_the_host_is_silent_in_a_race_and_then_gives_the_result_in_one_breath(racing):
    assert racing.last_line == "Two of hearts." and racing.view.main == "WILD"
    racing.say("slap Ann 300, Bob 450, Cy 350")
    assert racing.last_line == "Wild hearts. Bob was last, by a tenth of a second. Takes two."
    racing.say("flip")
    assert racing.logged("flipped", "player") == ["Ann", "Bob", "Bob"]


@pytest.mark.parametrize("line", ["slap Ann 300, Bob 450", "slap Ann 300, Bob 450, Cy 2100"])
def test_not_slapping_in_time_is_being_last(racing, line):
    racing.say(line)
    assert racing.logged("took", "player") == ["Cy"]


def test_only_a_players_first_slap_counts(racing):
    racing.say("slap Ann 300, Bob 450, Cy 350, Ann 900")
    assert racing.logged("took", "player") == ["Bob"]


def test_if_nobody_slaps_the_host_pauses_and_then_runs_the_race_again(racing):
    racing.wait(60)
    assert "still there" in racing.last_line and len(racing.logged("flipped")) == 2
    racing.say("yes", "slap Ann 300, Bob 250, Cy 200")
    assert racing.logged("took", "player") == ["Ann"]


@pytest.mark.parametrize("race", ["slap Ann 300", "slap Ann 300, Bob 400, Cy 400"])
@pytest.mark.parametrize(
    ("lines", "loser"),
    [
        (["slap Bob 300", "slap Cy 250"], "Bob"),
        (["slap Bob 300, Cy 350"], "Cy"),
        (["slap Bob -100", "slap Cy 900"], "Bob"),
        (["slap Bob 900", "wait 2"], "Cy"),
        (["slap Bob 300", "slap Cy 300", "slap Bob 200", "slap Cy 250"], "Cy"),
        (["wait 10", "resume", "slap Bob 400", "slap Cy 250"], "Bob"),
    ],
)
def test_the_silent_or_the_tied_have_a_slap_off(racing, race, lines, loser):
    racing.say(race, *lines)
    assert racing.logged("slap_off", "player")[:2] == ["Bob", "Cy"] and racing.logged("took", "player") == [loser]


def test_the_first_false_slap_takes_the_pile_whatever_the_head_start(table):
    table.set("Cy", head_start_ms=500)
    table.deal_race(ann=ANN, cy=CY)
    table.say("flip", "flip", "slap Cy 300, Ann 200")
    assert [(took["player"], took["count"]) for took in table.logged("took")] == [("Ann", 2)]


def test_the_host_asks_rather_than_guess_whose_false_slap_it_was(dealt):
    dealt.say("flip", "slap Ann 200, Cy 200")
    assert "Who was first?" in dealt.last_line
    dealt.say("nobody")
    assert not dealt.logged("took")
    dealt.say("slap Ann 200, Cy 200", "Cy")
    assert dealt.logged("took", "player") == ["Cy"]


def test_slaps_on_an_empty_pile_or_before_the_next_flip_are_free(dealt):
    dealt.say("slap Ann 100", "flip", "flip", "slap Ann 300, Bob 450, Cy 350", "slap Cy 100")
    assert dealt.logged("took", "player") == ["Bob"]


@pytest.mark.parametrize("line", ["slap Zed 300", "slap Ann soon", "slap"])
def test_a_bad_slap_line_is_explained_and_changes_nothing(racing, line):
    racing.say(line)
    assert "as in: slap Ann 300" in racing.last_line and not racing.logged("took")


def test_a_head_start_is_taken_off_the_time(table):
    table.set("Bob", head_start_ms=200)
    table.deal_race(ann=ANN, bob=BOB, cy=CY)
    table.say("flip", "flip", "slap Ann 300, Bob 500, Cy 350")
    assert table.logged("took", "player") == ["Cy"]


def test_an_automatic_head_start_follows_recent_races_from_game_to_game(racing, home):
    racing.say("slap Ann 300, Bob 600, Cy 340")
    later = Table(home)
    later.set("Bob", head_start_ms="auto")
    later.deal_race(ann=ANN, bob=BOB, cy=CY)
    later.say("flip", "flip", "slap Ann 300, Bob 530, Cy 340")
    assert later.logged("took", "player") == ["Cy"]


def test_undo_takes_back_a_penalty_reshuffles_and_runs_the_race_again(racing):
    before = racing.game.history.state
    racing.say("slap Ann 300, Bob 450, Cy 350", "undo")
    state = racing.game.history.state
    assert state.racing and state.pile == before.pile and state.decks != before.decks
    assert list(map(set, state.decks)) == list(map(set, before.decks))
    racing.say("undo", "undo", "undo")
    assert racing.game.history.state.pile == () and racing.has_said("nothing to undo")


def test_the_host_warns_of_a_last_card_and_ends_with_the_fastest_slap(table):
    table.deal_race(ann=["wild hearts", "wild red"], cy=CY + ANN)
    table.say("flip", "slap Ann 287, Cy 400", "flip", "flip")
    assert table.has_said("Ann's last card!") and table.has_said("No race")
    assert table.has_said("Fastest slap: Ann, 287 milliseconds.") and table.logged("won", "player") == ["Ann"]


def test_a_computers_slap_is_heard_only_after_the_race(table):
    table.deal_race(bob=BOB, pixel=CY, bots=["pixel"])
    table.say("flip")
    assert table.screen.captions[-1].text == "WILD! Slap!"
    table.say("slap Bob 50")
    assert "robot blip" in [caption.text for caption in table.screen.captions]
    assert table.logged("took", "player") == ["Pixel"]


@pytest.mark.parametrize("bots", [2, 4, 8])
def test_computer_players_finish_the_game(table, bots):
    table.play("race", bots=bots)
    assert table.is_over and len(table.logged("won")) == 1


def test_keys_race_on_the_clock_and_the_race_closes_when_all_have_slapped(talking):
    talking.set("Bob", keys="b")
    talking.deal_race(bob=BOB, cy=CY)
    talking.wait_for("flipped")
    assert talking.has_said("Slap keys: Bob B, Cy A.")
    for key, after in (("b", 0.3), ("a", 0.35), ("b", 0.4)):
        talking.press(key, after)
    talking.wait(0.9)
    assert talking.logged("took", "player") == ["Cy"]


def test_a_key_on_a_plain_card_is_a_false_slap(talking):
    talking.deal_race(ann=ANN, cy=CY)
    talking.wait_for("flipped")
    talking.press("l", 0.3)
    talking.wait(1)
    assert talking.logged("took", "player") == ["Cy"]


def test_the_screen_shows_a_wild_no_sooner_than_it_sounds(talking):
    talking.deal_race(ann=ANN, bob=BOB)
    talking.wait_for("flipped")
    while len(talking.logged("flipped")) == 1:
        assert talking.view.main == "2♥" and talking.view.seats[1].detail == "5 cards"
        talking.step()
    assert talking.view.main == "WILD"


def test_undo_goes_back_past_a_computers_manual_flip(table):
    table.set(flip="manual")
    table.deal_race(ann=ANN, pixel=CY, bots=["pixel"])
    table.say("flip", "undo")
    assert table.game.history.state.pile == ()


def test_an_objection_to_a_penalty_counts_though_the_host_has_flipped_on(talking):
    talking.deal_race(ann=ANN, cy=CY)
    talking.wait_for("flipped")
    talking.press("l", 0.3)
    talking.wait_for("flipped")
    talking.say("I didn't slap")
    assert talking.has_said("Taking back Cy's penalty") and len(talking.hand("cy")) == 5


def test_the_page_shows_a_penalty_until_the_next_flip(racing):
    racing.say("slap Ann 300, Bob 450, Cy 350")
    assert racing.view.main == "Bob +2"


def test_the_host_does_not_flip_while_a_command_is_being_typed(dealt):
    dealt.screens.is_typing = lambda: True
    dealt.wait(10)
    assert not dealt.logged("flipped")


@pytest.mark.parametrize("aside", [["pause", "resume"], ["score"], ["quit", "no"]])
def test_a_slap_off_goes_on_where_a_command_broke_it_off(racing, aside):
    racing.say("slap Ann 100, Bob 450, Cy 450", "slap Bob 900", *aside, "slap Cy 200")
    assert racing.logged("slap_off", "player") == ["Bob", "Cy", "Cy"] and racing.logged("took", "player") == ["Bob"]


def test_undo_drops_a_slap_off(racing):
    racing.say("slap Ann 100, Bob 450, Cy 450", "slap Bob 900", "undo")
    assert not racing.has_said("Back to the slap-off") and len(racing.game.history.state.pile) == 1


def test_a_pause_holds_back_the_call_of_a_race_that_is_run_again(talking):
    talking.deal_race(bob=BOB, cy=CY)
    talking.wait_for("flipped")
    talking.wait(8)
    talking.say("resume")
    talking.start_saying("pause", takes=0.5)
    calls = len([caption for caption in talking.screen.captions if caption.text == "WILD! Slap!"])
    talking.wait(6)
    assert talking.view.main == "Paused"
    assert len([caption for caption in talking.screen.captions if caption.text == "WILD! Slap!"]) == calls


def test_computers_do_not_play_on_for_ever_in_an_empty_room(talking):
    talking.deal_race(ann=["wild"] * 9, pixel=["wild"] * 9, bots=["pixel"])
    talking.wait(90)
    assert talking.logged("took", "player") == ["Ann"] * 3 and "still there" in talking.last_line


def test_undo_names_who_must_flip(table):
    table.set(flip="manual")
    table.deal_race(ann=ANN, cy=CY)
    table.say("flip", "flip", "undo")
    assert table.last_line == "Cy flips next."


def test_at_a_terminal_the_keys_can_be_read_first_and_the_last_card_comes_before_the_win(home, monkeypatch):
    clock = count(step=0.01)
    monkeypatch.setattr(typed_stages, "time", SimpleNamespace(perf_counter=lambda: next(clock), sleep=lambda _: None))
    table = TerminalTable(home)
    table.deal_race(ann=["two hearts"], cy=CY)
    while not table.is_over:
        table.step()
    assert [event["event"] for event in table.events if event["event"] != "said"] == ["flipped", "won"]
    assert table.logged("flipped", "t")[0] >= 5


@pytest.mark.parametrize("flip", ["auto", "manual"])
@pytest.mark.parametrize("bots", [[], ["ann"]])
def test_undo_of_a_win_leaves_the_table_waiting(talking, flip, bots):
    talking.set(flip=flip)
    talking.deal_race(ann=["two hearts"], cy=CY, bots=bots)
    talking.press(" ", 0.1)
    talking.wait(10)
    talking.say("undo")
    talking.wait(30)
    assert len(talking.logged("won")) == 1 and talking.view.main == "Ready" and "flip" in talking.view.commands
    talking.say("flip")
    assert len(talking.logged("won")) == 2


def test_the_page_follows_a_command_given_just_after_a_penalty(racing):
    racing.say("slap Ann 300, Bob 450, Cy 350", "set Bob's key to b", "set flip to manual")
    assert racing.view.main == "Bob +2" and "b" in racing.view.keys and "flip" in racing.view.commands
    racing.say("Cy is leaving")
    assert [seat.name for seat in racing.view.seats] == ["Ann", "Bob"]


def test_neither_a_race_that_is_run_again_nor_a_manual_flip_comes_while_someone_types(talking):
    typist = SimpleNamespace(is_typing=False)
    talking.screens.is_typing = lambda: typist.is_typing
    talking.set(flip="manual")
    talking.deal_race(bob=BOB, cy=CY)
    typist.is_typing = True
    talking.say("flip")
    talking.wait(5)
    assert not talking.logged("flipped")
    typist.is_typing = False
    talking.wait(10)
    typist.is_typing = True
    talking.say("resume")
    talking.wait(10)
    assert [caption.text for caption in talking.screen.captions].count("WILD! Slap!") == 1
    typist.is_typing = False
    talking.wait(3)
    assert [caption.text for caption in talking.screen.captions].count("WILD! Slap!") == 2
