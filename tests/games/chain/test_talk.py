"""How much the host says in Word Chain, and what it then says on request."""

import pytest

from tests.support.table import Table
from voicegame.games.chain import wording
from voicegame.host.cutting_in import OFFER
from voicegame.voice.cues import Cue
from voicegame.voice.speaker import Brisk


def hinted_word(table):
    return table.game.history.moves[-1].word


def times_said(table, text):
    return sum(text in line for line in table.lines)


@pytest.fixture
def on_z(table):
    """Bob has had a hint for an animal."""
    table.deal(ann=["music", "food", "toys"], bob=["animals", "body"], cy=["places", "jobs"])
    table.say("jazz", "hint")
    return table


@pytest.fixture
def untimed_round(table):
    table.set("Cy", turn_seconds="off")
    table.deal(ann=["lightning space", "food"], bob=["tools", "body"], cy=["transportation", "jobs"])
    table.say("mars")
    return table


def test_a_prompt_has_each_category_once_and_the_whole_hand_can_be_asked_for(table):
    table.deal(ann=["toys", "lightning toys", "food", "food", "lightning jobs"], bob=["tools"])
    assert table.last_line.endswith("Toys, food or jobs.")
    table.say("my cards")
    assert table.last_line == "Toys, two foods, lightning toys, lightning jobs."


def test_the_categories_reach_the_voice_brisk(talking, monkeypatch):
    parts, say = [], talking.stage.say
    monkeypatch.setattr(talking.stage, "say", lambda said, at: parts.extend(said) or say(said, at))
    talking.deal(ann=["toys", "food"], bob=["tools"])
    assert "Toys or food." in [part for part in parts if isinstance(part, Brisk)]


def test_a_brief_host_repeats_in_full(table):
    table.set(announcements="brief")
    table.deal(ann=["space", "food", "toys"], bob=["transportation", "tools", "body"])
    table.say("mars", "ship", "repeat")
    assert table.last_line == "The word was ship. Ann, P as in Papa. Food or toys."


def test_a_brief_host_still_reads_the_hand_of_someone_who_always_wants_it(table):
    table.set(announcements="brief")
    table.set("Ann", read_hands=True)
    table.deal(ann=["space", "food", "toys"], bob=["transportation", "tools", "body"])
    table.say("mars", "ship")
    assert table.last_line == "Ann, P. Food or toys."


def test_overruling_is_explained_once(table):
    table.deal(ann=["space"], bob=["tools"])
    table.say("banana", "tomato")
    assert times_said(table, "accept it") == 1


def test_lightning_cards_are_in_the_rules_when_asked_for(table):
    table.deal(ann=["space"], bob=["tools"])
    table.say("rules")
    assert table.has_said(wording.LIGHTNING_RULE)


def cut_in_with(talking, *words):
    for word in words:
        talking.start_saying(word, after=0.3)
        talking.wait_for("played")
    talking.settle()


def test_a_table_that_keeps_cutting_in_is_offered_brief_announcements_once(talking):
    talking.deal(ann=["animals"] * 9, bob=["animals"] * 9)
    cut_in_with(talking, "cat", "tiger", "rabbit", "toad", "dog")
    assert talking.has_said(OFFER)
    cut_in_with(talking, "goat", "turkey", "yak", "koala", "ant", "trout")
    assert times_said(talking, OFFER) == 1


def test_a_patient_table_is_not(talking):
    talking.deal(ann=["animals"] * 9, bob=["animals"] * 9)
    talking.say("cat", "tiger", "rabbit", "toad", "dog", "goat")
    assert not talking.has_said(OFFER)


def test_the_hinted_word_is_told_when_its_letter_is_gone(on_z):
    word = hinted_word(on_z)
    on_z.say("pass")
    assert not on_z.has_said(word)
    on_z.say("Zambia")
    assert times_said(on_z, f"I was thinking of {word}.") == 1


@pytest.mark.parametrize("ending", [("pass", "pass", "pass", "new letter"), ("end the game", "yes")])
def test_the_hinted_word_is_told_however_the_letter_goes(on_z, ending):
    word = hinted_word(on_z)
    on_z.say(*ending)
    assert times_said(on_z, f"I was thinking of {word}.") == 1


def test_a_hinted_word_that_someone_got_is_not_told(on_z):
    on_z.say(hinted_word(on_z))
    assert not on_z.has_said("I was thinking")


def test_the_hinted_word_is_kept_while_the_letter_stays_the_same(table):
    table.deal(ann=["animals", "food"], bob=["animals", "toys"], cy=["food", "jobs"])
    table.say("cat", "hint", "pass", "toast")
    assert not table.has_said("I was thinking")


def test_the_hinted_word_is_told_after_resuming(table, home):
    table.play("chain", "Ann", "Bob")
    table.say("hint")
    table.close()
    later = Table(home)
    later.open_lobby()
    later.say("yes", "end the game", "yes")
    assert times_said(later, "I was thinking") == 1


def test_a_new_letter_is_offered_each_time_round(on_z):
    on_z.say(*["pass"] * 10)
    assert times_said(on_z, "new letter") == 3


def test_a_lightning_round_with_no_timer_is_not_left_in_silence(untimed_round):
    untimed_round.wait(seconds=100)
    assert times_said(untimed_round, "It's still S as in Sierra") == 2
    untimed_round.say("Cy, ship")
    assert untimed_round.logged("played", "player") == ["Ann", "Cy"]


def test_after_a_reminder_one_pass_ends_it_and_nobody_draws(untimed_round):
    untimed_round.wait(seconds=21)
    untimed_round.say("pass")
    assert untimed_round.last_line.startswith("Bob, S")
    assert untimed_round.logged("drew") == []


@pytest.mark.parametrize(("hand", "line"), [(["space", "food"], "Mars, space."), (["space", "space"], "Mars.")])
def test_a_brief_host_names_the_card_unless_it_can_only_be_that_one(table, hand, line):
    table.set(announcements="brief")
    table.deal(ann=hand, bob=["tools"])
    table.say("mars")
    assert line in table.lines


def test_a_brief_host_marks_a_second_last_card_by_its_sound_alone(table):
    table.set(announcements="brief")
    table.deal(ann=["space", "food"], bob=["transportation", "tools"])
    table.say("mars", "ship")
    assert times_said(table, "last card") == 1
    assert sum(caption.text == Cue.LAST_CARD.caption for caption in table.screen.captions) == 2
