import pytest

from voicegame.games.chain import commands as chain_commands
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.talk import commands
from voicegame.talk.answers import Kind, Turn, read_answer
from voicegame.words.judgement import Reason
from voicegame.words.lexicon import Lexicon


def read(text, letter, *cards, typed=False, **more):
    return read_answer(
        text, Turn(Lexicon.load(), cards, letter, players=("Bob", "Sam"), **{"commands": IN_A_TURN} | more), typed
    )


@pytest.mark.parametrize(
    "text", ["Ship.", "um, ship", "How about ship?", "a ship", "I'll go with ship, I think", "ship, ship!", "Bob, ship"]
)
def test_an_answer_may_come_with_fillers(text):
    verdict = read(text, "S", "transportation")
    assert (verdict.kind, verdict.word, verdict.category) == (Kind.ACCEPTED, "ship", "transportation")


@pytest.mark.parametrize("text", ["I went there on a ship last year", "so", "seriously", "oh my god", "ha ha", "Sam"])
def test_other_talk_passes_in_silence(text):
    assert read(text, "S", "transportation", "names").kind is Kind.IGNORED


@pytest.mark.parametrize(
    ("text", "reason"),
    [("celery", Reason.LETTER), ("saturn", Reason.CATEGORY), ("sausages", Reason.USED), ("sarcasm", Reason.UNKNOWN)],
)
def test_a_refusal_has_its_reason(text, reason):
    verdict = read(text, "S", "food", used=("sausage",))
    assert (verdict.kind, verdict.reason) == (Kind.REFUSED, reason)


def test_a_legal_answer_outranks_a_command_of_the_same_sound():
    assert read("lightning", "L", "weather").word == "lightning"
    assert read("rest", "R", "music").kind is Kind.ACCEPTED
    assert read("hand", "H", "body").kind is Kind.ACCEPTED
    assert read("hand", "T", "body").request.command is commands.CARDS


def test_a_seated_players_name_counts_only_with_its_card_named():
    assert read("Bob", "B", "names").kind is Kind.IGNORED
    assert read("names, Bob", "B", "names").word == "Bob"


@pytest.mark.parametrize("text", ["Colors, orange", "orange, colour", "orange as a color", "orange for colors"])
def test_the_card_can_be_named(text):
    assert read(text, "O", "food", "colors").fits == ("colors",)


@pytest.mark.parametrize("text", ["lightning, Mars", "Mars, lightning", "lightning space, Mars"])
def test_a_lightning_card_can_be_asked_for(text):
    verdict = read(text, "M", "space")
    assert (verdict.word, verdict.lightning) == ("Mars", True)


def test_lightning_can_be_both_the_card_and_the_word():
    assert read("lightning, lightning", "L", "weather").lightning


def test_a_compound_is_one_word_before_it_is_a_card_and_a_word():
    assert read("space shuttle", "S", "space").word == "space shuttle"
    assert read("space shuttle", "S", "space", used=("space shuttle",)).reason is Reason.USED


def test_a_describing_word_makes_no_new_answer():
    assert read("enormous dog", "E", "animals").kind is not Kind.ACCEPTED
    assert read("English setter", "E", "animals").kind is Kind.ACCEPTED


@pytest.mark.parametrize("text", ["Sam, ship", "Ship, Sam!", "Sam says ship", "um, Sam, a ship"])
def test_in_a_free_for_all_the_word_is_judged_against_the_named_players_hand(text):
    hands = {"Sam": ("transportation",), "Bob": ("food",)}
    verdict = read(text, "S", "transportation", "food", hands=hands)
    assert (verdict.kind, verdict.player) == (Kind.ACCEPTED, "Sam")
    assert read(text.replace("Sam", "Bob"), "S", "transportation", "food", hands=hands).reason is Reason.CATEGORY


def test_typos_and_spelled_words_are_understood():
    assert read("elefant", "E", "animals", typed=True).word == "elephant"
    assert read("Y, A, K", "Y", "animals").word == "yak"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Bob, pass", chain_commands.PASS),
        ("Bob passes", chain_commands.PASS),
        ("hint, Sam", chain_commands.HINT),
        ("Bob, my cards", commands.CARDS),
        ("I'll take a card", chain_commands.PASS),
        ("give me a clue", chain_commands.HINT),
    ],
)
def test_a_command_is_not_taken_apart_for_an_answer(text, intent):
    assert read(text, "C", "toys").request.command is intent


@pytest.mark.parametrize("text", ["I'm going with ship", "sled, no wait, ship", "this is Bob, ship", "Bob here, ship"])
def test_more_ways_to_put_an_answer(text):
    verdict = read(text, "S", "transportation")
    assert (verdict.kind, verdict.word) == (Kind.ACCEPTED, "ship")


@pytest.mark.parametrize("text", ["is Mars okay?", "can Cy join", "Mars is a planet"])
def test_a_typed_sentence_is_not_offered_as_a_new_word(text):
    assert read(text, None, "toys", typed=True).reason is not Reason.UNKNOWN
