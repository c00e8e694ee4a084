from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.table import chain_card as card
from voicegame.rules import chain
from voicegame.rules.history import History, IllegalMove
from voicegame.words.lexicon import CATEGORIES


def table(*hands, pile=("toys",), **state):
    return chain.State(tuple(tuple(map(card, hand)) for hand in hands), tuple(map(card, pile)), **state)


def after(state, *moves):
    return History(state, chain.apply, moves).state


def play(seat, name, word="mars"):
    return chain.Play(seat, card(name), word, word[-1].upper())


def test_the_deck_has_six_cards_of_each_category_two_of_them_lightning():
    deck = Counter(chain.shuffled_deck(CATEGORIES, Random(0)))
    assert len(CATEGORIES) == 18 and {"space", "transportation"} <= set(CATEGORIES)
    assert deck == {chain.Card(name, lightning): 2 if lightning else 4 for name in CATEGORIES for lightning in (0, 1)}


@pytest.mark.parametrize("count", range(3, 25))
def test_any_number_of_categories_share_108_cards_a_third_of_them_lightning(count):
    deck = chain.shuffled_deck([str(index) for index in range(count)], Random(0))
    shares = Counter(card.category for card in deck).values()
    assert (len(deck), sum(card.lightning for card in deck)) == (108, 36)
    assert len(shares) == count and max(shares) - min(shares) <= 1


def test_the_deal_gives_each_a_hand_and_starts_left_of_the_dealer():
    state = chain.deal(chain.shuffled_deck(CATEGORIES, Random(0)), hand_sizes=[7, 7, 7], first=1)
    assert [len(hand) for hand in state.hands] == [7, 7, 7]
    assert (len(state.draw_pile), state.turn, state.letter) == (87, 1, None)


@pytest.mark.parametrize(("players", "hand_size"), [(1, 7), (9, 7), (8, 14), (2, 0)])
def test_a_deal_that_cannot_be_made_is_refused(players, hand_size):
    with pytest.raises(IllegalMove):
        chain.deal(chain.shuffled_deck(CATEGORIES, Random(0)), [hand_size] * players)


def test_a_word_passes_its_last_letter_clockwise():
    state = after(table(["space", "food"], ["tools"], ["toys"]), play(0, "space"))
    assert (state.turn, state.letter, state.words, state.hands[0]) == (1, "S", ("mars",), (card("food"),))


@pytest.mark.parametrize("move", [play(1, "tools"), play(0, "tools"), play(0, "lightning space"), chain.NewLetter()])
def test_nobody_plays_out_of_turn_or_a_card_that_they_lack(move):
    with pytest.raises(IllegalMove):
        after(table(["space", "food"], ["tools"]), move)


def test_running_out_of_time_draws_one_card_and_keeps_the_letter():
    state, events = chain.apply(table(["space"], ["tools"], letter="S"), chain.TimeOut())
    assert events == [chain.Drew(0, card("toys"))]
    assert (len(state.hands[0]), state.turn, state.letter) == (2, 1, "S")


def test_after_a_lightning_card_anyone_may_answer_and_play_goes_on_from_them():
    opened = after(table(["lightning space", "food", "toys"], ["tools"], ["toys", "food"]), play(0, "lightning space"))
    assert opened.free_for_all
    assert after(opened, play(2, "toys")).turn == 0
    assert after(opened, play(0, "food")).turn == 1


def test_a_lapsed_free_for_all_draws_nothing_and_gives_the_next_player_the_letter():
    state = after(table(["lightning space", "food"], ["tools"], ["toys"]), play(0, "lightning space"), chain.TimeOut())
    assert [len(hand) for hand in state.hands] == [1, 1, 1]
    assert (state.free_for_all, state.turn, state.letter, state.failed) == (False, 1, "S", frozenset())


def test_a_lightning_card_in_a_free_for_all_opens_a_new_one():
    state = after(table(["toys"], ["lightning tools", "food"], free_for_all=True), play(1, "lightning tools"))
    assert state.free_for_all and after(state, chain.TimeOut()).turn == 0


@pytest.mark.parametrize("last", ["space", "lightning space"])
def test_the_last_card_wins_and_ends_the_game(last):
    state = after(table([last], ["tools"]), play(0, last))
    assert state.winners == (0,) and not state.free_for_all
    with pytest.raises(IllegalMove):
        after(state, chain.TimeOut())


def test_an_empty_draw_pile_is_refilled_with_the_played_cards_but_the_top_one():
    state = table(["space"], ["tools"], pile=(), played=(card("food"), card("jobs"), card("body")))
    state = after(state, chain.time_out(state, Random(0)))
    assert state.played == (card("body"),)
    assert {state.hands[0][-1], *state.draw_pile} == {card("food"), card("jobs")}


def test_with_nothing_to_refill_from_nobody_draws():
    state = table(["space"], ["tools"], pile=(), played=(card("food"),))
    state, events = chain.apply(state, chain.time_out(state, Random(0)))
    assert events == [chain.Drew(0, None)] and len(state.hands[0]) == 1 and state.turn == 1


def test_a_new_letter_is_allowed_once_everyone_has_failed_and_only_then():
    state = after(table(["space"], ["tools"], ["food"], pile=["toys"] * 3, letter="X"), *[chain.TimeOut()] * 2)
    assert not state.is_stuck
    state = after(state, chain.TimeOut(), chain.NewLetter())
    assert (state.letter, state.turn, state.is_stuck) == (None, 0, False)


@pytest.mark.parametrize(
    ("fits", "lightning", "chosen"),
    [
        (["food", "colors"], False, "food"),
        (["food", "colors"], True, "lightning food"),
        (["colors", "food"], True, "lightning food"),
        (["colors"], True, "colors"),
        (["space", "colors"], False, "lightning space"),
    ],
)
def test_the_most_typical_category_goes_and_its_ordinary_card_unless_lightning_is_asked(fits, lightning, chosen):
    state = table(["lightning food", "food", "colors", "lightning space"], ["toys"])
    assert state.card_for(0, fits, lightning) == card(chosen)


def test_a_leaving_players_cards_go_under_the_draw_pile_and_their_seat_is_skipped():
    state = after(table(["space"], ["tools", "food"], ["body"]), chain.Leave(1))
    assert state.draw_pile == (card("toys"), card("tools"), card("food"))
    assert after(state, chain.TimeOut()).turn == 2
    assert after(state, chain.Leave(0)).winners == (2,)


def test_in_a_game_ended_early_the_fewest_cards_win():
    assert after(table(["space"], ["tools", "food"], ["body"]), chain.EndEarly()).winners == (0, 2)


@settings(max_examples=40)
@given(st.integers(), st.integers(2, 8), st.integers(1, 13))
def test_the_108_cards_are_conserved_and_undo_is_exact(seed, players, hand_size):
    random = Random(seed)
    deck = chain.shuffled_deck(CATEGORIES, random)
    history, seen = History(chain.deal(deck, [hand_size] * players), chain.apply), []
    while not history.state.winners and len(seen) < 300:
        state = history.state
        seen.append(replace(state))
        seat = random.choice(state.seats) if state.free_for_all else state.turn
        moves = [chain.Play(seat, random.choice(state.hands[seat]), "word", "D"), chain.time_out(state, random)]
        moves += [chain.Leave(seat), chain.NewLetter() if state.is_stuck else chain.Hint(seat)]
        history.push(random.choices(moves, [40, 55, 1, 4])[0])
        state = history.state
        assert Counter(sum(state.hands, state.draw_pile + state.played)) == Counter(deck)
    for state in reversed(seen):
        history.pop()
        assert history.state == state
