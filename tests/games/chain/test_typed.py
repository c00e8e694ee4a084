import pytest

from tests.support.table import Table
from voicegame.storage.taught import TaughtWords


@pytest.fixture
def on_s(table):
    table.deal(ann=["space", "food", "toys"], bob=["transportation", "animals", "animals"], cy=["food", "sports"])
    table.say("mars")
    return table


@pytest.fixture
def lightning(table):
    table.deal(ann=["lightning space", "food", "toys"], bob=["tools", "body"], cy=["transportation", "jobs"])
    table.say("mars")
    return table


def test_the_host_says_back_the_word_then_name_letter_and_hand(on_s):
    assert on_s.lines[-2].startswith("Mars, space.")
    assert on_s.last_line == "Bob, S as in Sierra. Transportation or animals."
    assert on_s.logged("turn")[-1] | {"t": 0} == {
        "t": 0,
        "event": "turn",
        "player": "Bob",
        "letter": "S",
        "hands": {"Ann": ["food", "toys"], "Bob": ["transportation", "animals", "animals"], "Cy": ["food", "sports"]},
    }


def test_the_opener_has_no_time_limit(table):
    table.deal(ann=["space"], bob=["tools"])
    table.wait(3600)
    assert not table.logged("drew")


def test_running_out_of_time_draws_a_card_and_passes_the_letter_on(on_s):
    on_s.wait(19.9)
    assert on_s.last_line == "Ten." and [c.text for c in on_s.screen.captions].count("tick") == 5
    on_s.wait(0.1)
    assert len(on_s.hand("bob")) == 4 and on_s.has_said("Time! Bob draws colors.")
    assert on_s.last_line.startswith("Cy, S as in Sierra")


def test_pass_is_the_same_as_running_out_of_time(on_s):
    on_s.say("pass")
    assert on_s.logged("drew", "player") == ["Bob"] and on_s.last_line.startswith("Cy, S")


@pytest.mark.parametrize(
    ("word", "reason", "line"),
    [("tiger", "letter", "Tiger starts with T. You need S"), ("spaghetti", "category", "Spaghetti needs a food card.")],
)
def test_a_wrong_answer_costs_only_time(on_s, word, reason, line):
    on_s.say(word)
    assert on_s.last_line.startswith(line) and on_s.logged("refused", "reason") == [reason]
    on_s.say("ship")
    assert on_s.logged("played", "word") == ["Mars", "ship"]


@pytest.mark.parametrize("repeats", [False, True])
def test_a_word_is_used_once_plural_or_not_unless_repeats_are_on(table, repeats):
    table.set(repeats=repeats)
    table.deal(ann=["animals", "toys"], bob=["animals", "toys"])
    table.say("snakes", "snake")
    assert table.logged("refused", "reason") == ([] if repeats else ["used"])


def test_a_player_may_have_a_longer_timer_or_none(table):
    table.set("Bob", turn_seconds=60)
    table.set("Cy", turn_seconds="off")
    table.deal(ann=["space", "food"], bob=["tools"], cy=["toys"])
    table.say("mars", "wait 59")
    assert not table.logged("drew")
    table.wait(5000)
    assert table.logged("drew", "player") == ["Bob"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("repeat", "The word was Mars. Bob, S as in Sierra. Transportation or animals."),
        ("my cards", "Transportation, two animals."),
        ("Cy's cards", "Cy has food, sports."),
        ("what letter", "S as in Sierra, from Mars."),
        ("whose turn", "It's Bob's turn."),
        ("score", "Cards left: Ann two, Cy two, Bob three."),
        ("time", "Seventeen seconds."),
        ("what can I say", "Say a word that fits one of your cards, starting with S."),
        ("accept it", "There's no refused word"),
        ("new letter", "A new letter comes only when everyone has failed"),
        ("well I never did see the like", "I didn't follow that."),
        ("Ann", "Ann is at the table."),
    ],
)
def test_the_host_answers_questions(on_s, question, answer):
    on_s.say("wait 3", question)
    assert on_s.last_line.startswith(answer)


def test_the_rules_can_be_asked_for_and_the_turn_is_then_announced_again(on_s):
    on_s.say("rules")
    assert on_s.lines[-2].startswith("Every card is a category.") and on_s.last_line.startswith("Bob, S")


def test_a_free_for_all_goes_to_whoever_answers_and_on_from_them(lightning):
    assert lightning.logged("turn", "player")[-1] is None
    lightning.say("Bob, ship", "ship, Cy")
    assert lightning.logged("played", "player") == ["Ann", "Cy"] and lightning.last_line.startswith("Ann, P")


def test_a_word_with_no_name_is_asked_about(lightning):
    lightning.say("ship")
    assert lightning.last_line == "Who said ship?"
    lightning.say("it was Cy")
    assert lightning.logged("played", "player") == ["Ann", "Cy"]


def test_a_question_that_nobody_answers_is_asked_once_more_and_then_dropped(lightning):
    lightning.say("ship", "wait 15")
    assert lightning.lines.count("Who said ship?") == 2 and lightning.last_line == "Anyone, S as in Sierra."


def test_a_free_for_all_lasts_as_long_as_the_longest_timer_and_then_nobody_draws(table):
    table.set("Cy", turn_seconds=40, read_hands=True)
    table.deal(ann=["lightning space", "food"], bob=["tools"], cy=["toys"])
    table.say("mars", "wait 39")
    assert table.has_said("Cy has toys.") and not table.has_said("Bob has") and not table.has_said("Nobody got it")
    table.wait(1)
    assert not table.logged("drew") and table.last_line.startswith("Bob, S")


def test_one_players_pass_does_not_close_a_free_for_all_on_the_others(lightning):
    lightning.say("pass", "pass")
    assert not lightning.has_said("Nobody got it")
    lightning.say("pass")
    assert lightning.has_said("Nobody got it") and not lightning.logged("drew")


def test_a_new_letter_is_offered_when_everyone_has_failed(on_s):
    on_s.say("pass", "pass")
    assert not on_s.has_said("new letter")
    on_s.say("pass")
    assert on_s.has_said("new letter")
    on_s.say("new letter", "tiger")
    assert on_s.logged("played")[-1]["player"] == "Bob"


def test_accept_it_asks_for_the_card_and_remembers_the_word_until_undone(on_s, home):
    on_s.say("snorkelbeast", "accept it")
    assert on_s.last_line == "Which card is snorkelbeast? Transportation or animals?"
    on_s.say("animal")
    assert on_s.logged("played")[-1]["category"] == "animals"
    assert Table(home).party.lexicon.judge("snorkelbeast", cards=["animals"]).ok
    on_s.say("undo", "snorkelbeast")
    assert TaughtWords(home).read() == {} and len(on_s.logged("refused")) == 2


def test_a_wrong_letter_word_can_be_accepted_but_is_never_remembered(on_s, home):
    on_s.say("animals, blorp", "accept it")
    assert on_s.logged("played")[-1]["word"] == "blorp" and TaughtWords(home).read() == {}


def test_a_refusal_can_be_overruled_just_after_the_time_ran_out(on_s):
    on_s.say("wait 19", "animals, snorkelbeast", "wait 2", "accept it")
    assert on_s.logged("played")[-1]["player"] == "Bob" and len(on_s.hand("bob")) == 2


@pytest.mark.parametrize(
    "lines", [["I said ship"], ["I said S H I P"], ["spell it", "sierra", "hotel", "i", "p", "done"]]
)
def test_i_said_corrects_a_refused_word(on_s, lines):
    on_s.say("chip", *lines)
    assert on_s.logged("played", "word") == ["Mars", "ship"]


def test_i_said_corrects_a_word_that_was_accepted_as_another(on_s):
    on_s.say("sheep", "I said ship")
    assert on_s.game.history.state.words == ("Mars", "ship")
    assert [card.category for card in on_s.hand("bob")] == ["animals", "animals"]


def test_a_hint_is_a_clue_and_each_player_has_two(on_s):
    on_s.say("hint", "hint", "hint")
    assert [line.split()[0] for line in on_s.lines[-3:]] == ["Try", "Try", "You've"]
    on_s.say("pass", "undo", "hint")
    assert on_s.last_line == "You've used all your hints."


def test_undo_can_be_repeated_and_starts_the_timer_afresh(on_s):
    on_s.say("ship", "pass", "wait 15", "undo", "that wasn't me", "wait 19")
    assert on_s.game.history.state.words == ("Mars",) and len(on_s.logged("drew")) == 1
    on_s.say("undo", "undo")
    assert len(on_s.logged("undone")) == 3 and on_s.last_line == "There's nothing to undo."


def test_the_last_card_is_announced_and_a_win_can_be_undone(table):
    table.deal(ann=["space", "food"], bob=["transportation", "toys", "toys"])
    table.say("mars", "ship", "pizza")
    assert table.has_said("Ann has one card left!") and table.logged("won", "player") == ["Ann"]
    table.say("undo", "pass")
    assert table.logged("drew", "player") == ["Ann"]


def test_a_pause_stops_everything_until_resume(on_s):
    on_s.say("wait 15", "hold on", "wait 100", "ship", "resume", "wait 4")
    assert not on_s.logged("drew") and len(on_s.logged("played")) == 1
    on_s.wait(1)
    assert on_s.logged("drew")


def test_ending_the_game_is_confirmed_and_the_fewest_cards_win(on_s):
    on_s.say("end the game", "no")
    assert not on_s.logged("won")
    on_s.say("end the game", "yes")
    assert on_s.logged("won", "player") == ["Ann", "Cy"]


def test_quitting_is_confirmed_and_silence_means_no(on_s):
    on_s.say("quit", "wait 15")
    assert not on_s.is_over and not on_s.logged("drew")
    on_s.say("quit", "yes")
    assert on_s.is_over and on_s.last_line == "The game is saved. Goodnight!"


def test_a_player_may_leave(on_s):
    on_s.say("Bob has to go")
    assert on_s.last_line.startswith("Cy, S") and "Bob" not in on_s.logged("turn", "hands")[-1]


def test_a_rematch_moves_the_deal_one_seat_on(table):
    table.play("chain", "Ann", "Bob", "Cy")
    table.say("end the game", "yes", "rematch")
    assert table.logged("turn", "player") == ["Ann", "Bob"]


def test_undo_goes_back_past_a_computers_move(table):
    table.deal(ann=["space", "food"], pixel=["animals", "food", "names"], bots=["pixel"])
    table.say("mars", "undo")
    assert table.game.history.moves == [] and table.last_line.startswith("Ann, start")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("bots", [2, 5, 8])
def test_computer_players_finish_every_game_with_words_fit_for_children(home, level, bots):
    table = Table(home, bot_level=level)
    table.play("chain", bots=bots)
    assert table.is_over and len(table.logged("won")) == 1
    for played in table.logged("played"):
        entries = table.party.lexicon.entries(played["category"])
        assert any(entry.offerable and entry.word == played["word"] for entry in entries)


def test_a_brief_host_drops_the_hands_after_the_first_round(on_s):
    on_s.say("be brief", "ship", "pizza")
    assert on_s.last_line == "Ann, A."


def test_the_page_shows_the_turn_letter_timer_and_hand(on_s):
    on_s.wait(6)
    view = on_s.view
    assert (view.heading, view.main, view.seconds_left) == ("Bob's turn, after Mars", "S", 14)
    assert [card.label for card in view.hand] == ["transportation", "animals", "animals"]


def test_repeat_gives_the_hint_again_for_free(on_s):
    on_s.say("hint")
    hint = on_s.last_line
    on_s.say("repeat")
    assert on_s.last_line.endswith(hint) and on_s.game.history.state.hinted == (1,)


def test_a_plea_for_a_few_seconds_shortens_no_timer(on_s):
    on_s.say("wait 15", "give me five seconds", "set the timer to ten", "wait 4")
    assert not on_s.logged("drew") and on_s.settings.of("Bob").turn_seconds == 10


def test_a_misheard_winning_word_can_be_corrected(table):
    table.deal(ann=["animals"], bob=["toys"])
    table.say("sheep", "I said ship")
    assert table.last_line.startswith("Ship needs a transportation card") and not table.game.winners


def test_when_the_last_person_leaves_the_computers_do_not_play_on(table):
    table.play("chain", "Ann", bots=2)
    table.say("I'm leaving")
    assert table.is_over and not table.logged("played")


def test_accept_may_name_the_refused_word_and_undo_calls_its_question_off(on_s):
    on_s.say("sblork", "accept sblork", "undo")
    assert on_s.has_said("Which card is sblork?") and on_s.logged("played", "word") == ["Mars"]
    on_s.say("accept sblork", "animals")
    assert on_s.logged("played", "word") == ["Mars", "sblork"]


def test_a_word_can_be_corrected_after_a_computer_has_answered_it(table):
    table.deal(ann=["space", "food"], pixel=["animals", "food", "toys"], bots=["pixel"])
    table.say("mars", "I said Venus")
    assert table.game.history.state.words[0] == "Venus" and len(table.hand("ann")) == 1


@pytest.fixture
def contested(table):
    table.deal(ann=["lightning space", "food"], bob=["animals", "body"], cy=["animals", "jobs"])
    table.say("mars")
    return table


@pytest.mark.parametrize("lines", [["Cy", "snake"], ["snake", "me", "Cy"], ["snake", "it was me, Cy"]])
def test_a_name_may_come_apart_from_its_word(contested, lines):
    contested.say(*lines)
    assert contested.logged("played", "player") == ["Ann", "Cy"]
    assert contested.has_said("Say your name.") == ("me" in lines)


def test_a_name_said_long_before_claims_nothing(contested):
    contested.say("Cy", "wait 8", "snake")
    assert contested.last_line == "Who said snake?"


@pytest.mark.parametrize("line", ["I said Cy, snake", "Cy was first", "no, that was Cy"])
def test_the_credit_for_a_lightning_round_can_be_corrected(contested, line):
    contested.say("Bob, snake", line)
    assert (len(contested.hand("bob")), len(contested.hand("cy"))) == (2, 1)
