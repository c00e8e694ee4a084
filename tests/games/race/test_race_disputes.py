import pytest


@pytest.fixture
def penalised(table):
    table.deal_race(ann=["two hearts"] * 4, bob=["three clubs"] * 4, cy=["four spades"] * 4)
    table.say("flip", "slap Bob 300")
    return table


@pytest.mark.parametrize(("reply", "cards"), [("no", 4), ("yes", 5)])
def test_a_challenged_penalty_is_put_to_the_table(penalised, reply, cards):
    penalised.say("not fair")
    assert penalised.last_line == "A challenge! Does Bob's penalty count?"
    penalised.say(reply)
    assert len(penalised.hand("bob")) == cards


def test_a_penalty_moves_to_whoever_really_slapped(penalised):
    penalised.say("no, that was Cy")
    assert len(penalised.hand("bob")) == 4
    assert len(penalised.hand("cy")) == 5


def test_why_gives_the_reason_for_the_penalty(penalised):
    penalised.say("why?")
    assert penalised.last_line.startswith("False slap, Bob!")


@pytest.mark.parametrize(("phrase", "pace"), [("too fast", 2.5), ("slow down", 2.5), ("flip faster", 1.5)])
def test_speed_in_a_race_is_the_pace_of_the_flips(penalised, phrase, pace):
    penalised.say(phrase)
    assert penalised.settings.table.pace == pace
    assert penalised.settings.table.speech_rate == 1


def test_the_wild_call_can_be_asked_for_and_starts_no_race(penalised):
    penalised.say("what does the wild sound like")
    assert "wild call" in [caption.text for caption in penalised.screen.captions[-3:]]
    assert not penalised.game.history.state.racing


def test_repeat_after_a_flip_gives_the_card_again(penalised):
    penalised.say("flip")
    card = penalised.logged("flipped", "card")[-1]
    penalised.say("what was that card")
    assert card in penalised.last_line.lower()


def test_the_host_asks_who_it_was_when_only_the_innocent_is_named(penalised, sentences):
    penalised.session.sentences = sentences
    penalised.say("that wasn't Bob that was me")
    assert penalised.last_line == "Who was it?"
    penalised.say("Cy")
    assert (len(penalised.hand("bob")), len(penalised.hand("cy"))) == (4, 5)
