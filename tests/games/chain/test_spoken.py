"""The rules about time, which only show where talking and recognising take some."""

import pytest


@pytest.fixture
def on_s(talking):
    talking.deal(ann=["space", "food", "toys"], bob=["transportation", "animals"], cy=["food", "sports"])
    talking.say("Mars")
    return talking


@pytest.fixture
def lightning(talking):
    talking.deal(ann=["lightning space", "food", "toys"], bob=["animals", "body"], cy=["transportation", "jobs"])
    talking.say("Mars")
    return talking


def test_the_timer_starts_when_the_prompt_ends(on_s):
    on_s.wait_for("drew")
    assert on_s.logged("drew", "t")[0] - on_s.logged("turn", "t")[1] == pytest.approx(20, abs=0.1)


def test_an_answer_begun_in_time_counts_however_long_recognition_takes(on_s):
    on_s.wait(19.7)
    on_s.say("ship", takes=4)
    assert on_s.logged("played", "player") == ["Ann", "Bob"] and not on_s.logged("drew")


def test_a_late_answer_is_not_taken_for_the_next_players(on_s):
    on_s.wait(19.5)
    on_s.start_saying("well I never did see the like of it", takes=2)
    on_s.start_saying("soup", after=1, takes=1.5)
    on_s.settle()
    assert on_s.logged("drew", "player") == ["Bob"] and len(on_s.logged("played")) == 1


def test_an_answer_over_the_prompt_counts_and_cuts_it_short(on_s):
    on_s.start_saying("ship")
    on_s.wait_for("played")
    prompt = on_s.stage.lines[-1]
    on_s.start_saying("pizza", after=prompt.start - on_s.stage.now + 0.1, takes=0.6)
    on_s.settle()
    assert prompt.cut and on_s.logged("played", "word") == ["Mars", "ship", "pizza"]
    assert on_s.logged("turn", "player")[:3] == ["Ann", "Bob", "Cy"]


def test_the_timer_stands_still_while_the_host_refuses(on_s):
    on_s.wait(15)
    on_s.say("tiger", "spaghetti")
    on_s.wait(4.5)
    assert len(on_s.logged("refused")) == 2 and not on_s.logged("drew")
    assert on_s.has_said("spell it")


def test_talk_passes_in_silence(on_s):
    before = list(on_s.lines)
    on_s.say("could somebody open a window in here", "wow", "Cy")
    assert on_s.lines == before


@pytest.mark.parametrize("reply", ["yes", "ship"])
def test_a_doubtful_word_is_asked_about(on_s, reply):
    on_s.say("ship", sure=False)
    assert on_s.last_line == "Did you say ship?"
    on_s.say(reply)
    assert on_s.logged("played", "word") == ["Mars", "ship"]


def test_being_misheard_costs_no_time(on_s):
    on_s.wait(17)
    on_s.say("sheep", sure=False)
    on_s.wait(3)
    on_s.say("no")
    on_s.wait(2)
    on_s.say("ship")
    assert on_s.logged("played", "word") == ["Mars", "ship"] and not on_s.logged("drew")


def test_an_unanswered_doubt_is_asked_twice_and_taken_for_no(on_s):
    on_s.say("ship", sure=False)
    on_s.wait_for("drew")
    assert on_s.lines.count("Did you say ship?") == 2 and len(on_s.logged("played")) == 1


def test_the_earliest_answer_wins_a_free_for_all_and_a_nameless_one_keeps_its_place(lightning):
    lightning.start_saying("ship", after=0.1)
    lightning.start_saying("Bob, snake", after=0.7)
    lightning.settle()
    lightning.say("Cy")
    assert lightning.logged("played", "player") == ["Ann", "Cy"]


def test_the_next_answer_wins_if_nobody_owns_the_nameless_one(lightning):
    lightning.start_saying("ship", after=0.1)
    lightning.start_saying("Bob, snake", after=0.7)
    lightning.settle()
    lightning.say("nobody")
    assert lightning.logged("played", "player") == ["Ann", "Bob"]


def test_a_free_for_all_opens_only_at_the_cue(talking):
    talking.deal(ann=["lightning space", "food", "toys"], bob=["animals", "body"])
    talking.start_saying("Mars", after=0.1)
    talking.wait_for("played")
    talking.wait(1)
    talking.say("Bob, snake")
    assert len(talking.logged("played")) == 1 and talking.last_line.startswith("Too early")


def test_a_computer_takes_human_time(talking):
    talking.deal(ann=["space", "food"], pixel=["animals", "food", "names"], bots=["pixel"])
    talking.say("Mars")
    began = talking.stage.now
    talking.wait_for("turn")
    assert 2.5 < talking.stage.now - began < 20 and talking.logged("turn", "player")[-1] == "Ann"


def test_the_hosts_own_words_leaking_back_are_not_obeyed(on_s):
    on_s.say("ship", sure=False)
    on_s.start_saying("no")
    on_s.wait_for("said")
    on_s.start_saying("say it again", after=0.4)
    on_s.settle()
    assert on_s.last_line == "Sorry. Say it again."
    on_s.say("say it again")
    assert "Bob, S as in Sierra" in on_s.last_line


@pytest.mark.parametrize("late", ["soup", "pass"])
def test_what_is_said_over_the_last_players_draw_is_not_the_next_players(on_s, late):
    on_s.wait_for("drew")
    on_s.say(late)
    assert len(on_s.logged("played")) == len(on_s.logged("drew")) == 1


def test_two_people_objecting_at_once_undo_one_move(on_s):
    on_s.say("ship")
    on_s.start_saying("undo", after=0.1)
    on_s.start_saying("that wasn't me", after=0.7)
    on_s.settle()
    assert on_s.game.history.state.words == ("Mars",)


def test_a_rivals_answer_over_who_said_it_does_not_steal_the_word(lightning):
    lightning.start_saying("ship", after=0.1)
    lightning.start_saying("Bob, snake", after=1.3)
    lightning.settle()
    lightning.say("Cy, ship")
    assert lightning.logged("played", "player") == ["Ann", "Cy"]


@pytest.mark.parametrize(("reply", "winner"), [("yes", "Cy"), ("no", "Bob")])
def test_a_doubted_answer_keeps_its_place_in_a_free_for_all(lightning, reply, winner):
    lightning.start_saying("Cy, ship", after=0.1, sure=False)
    lightning.start_saying("Bob, snake", after=0.7)
    lightning.settle()
    lightning.say(reply)
    assert lightning.logged("played", "player") == ["Ann", winner]
