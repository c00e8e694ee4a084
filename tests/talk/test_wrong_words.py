"""The host never plays a word only because it would be legal."""

import pytest

from voicegame.games.chain.commands import IN_A_TURN
from voicegame.hearing.heard import Candidate, Heard
from voicegame.talk.answers import Kind, Turn
from voicegame.talk.weighing import in_reply_to, weigh
from voicegame.words.judgement import Reason
from voicegame.words.lexicon import CATEGORIES, Lexicon
from voicegame.words.wordlist import Tier, WordList


def turn(letter, *cards, lists=()):
    return Turn(Lexicon.load(lists), cards, letter, commands=IN_A_TURN)


def heard(text, share, candidates=None, **rest):
    return Heard(0, 0.6, text, share, tuple(Candidate(*each) for each in (candidates or {}).items()), **rest)


@pytest.mark.parametrize(
    ("word", "card"),
    [("tiger", "toys"), ("butter", "clothing"), ("eel", "names"), ("chat", "food"), ("pen", "food"), ("suit", "food")],
)
def test_a_clear_word_that_fits_no_card_is_refused_although_one_that_fits_looks_alike(word, card):
    verdict = weigh(heard(word, 0.95, clarity=0.9), turn(word[0].upper(), card))
    assert (verdict.kind, verdict.word) == (Kind.REFUSED, word)


def test_of_all_typical_words_only_true_homophones_are_spelled_like_another():
    lexicon = Lexicon.load()
    typical = {e.word for name in CATEGORIES for e in lexicon.entries(name) if e.weight == Tier.TYPICAL.value}
    alike = {(word.lower(), other.lower()) for word in typical for other in lexicon.spelled_alike(word, CATEGORIES)}
    assert len(typical) > 500
    homophones = {("poppy", "poppi"), ("stormy", "stormi"), ("mist", "myst")}
    assert {pair for pair in alike if not lexicon.same_word(*pair)} <= homophones


@pytest.mark.parametrize(("written", "listed"), [("Evie", "Eevee"), ("lift", "Lyft"), ("pedal cart", "pedal kart")])
def test_a_word_that_only_its_spelling_sets_apart_is_played(written, listed):
    own = turn(listed[0].upper(), "odds", lists=[WordList("odds", [(Tier.COMMON, [listed])])])
    verdict = weigh(heard(written, 0.95, clarity=0.9), own)
    assert (verdict.kind, verdict.word) == (Kind.ACCEPTED, listed)


@pytest.mark.parametrize(
    ("text", "clarity", "kind"), [("shop", 0.9, Kind.ASK), ("shop", 0.3, Kind.ACCEPTED), ("shup", 0.9, Kind.ACCEPTED)]
)
def test_a_legal_word_is_only_asked_about_if_another_real_word_was_clear(text, clarity, kind):
    verdict = weigh(heard(text, 0.1, {"ship": 0.88}, clarity=clarity), turn("S", "transportation"))
    assert (verdict.kind, verdict.word) == (kind, "ship")


def test_saying_the_clear_word_again_is_no_yes_to_the_legal_one():
    shirt, now = heard("shirt", 0.5, {"shirt": 0.5, "shark": 0.48}, clarity=0.9), turn("S", "animals")
    assert weigh(shirt, now).word == "shark"
    again = in_reply_to("shark", weigh(shirt, now, shirt), now)
    assert again.kind is not Kind.ACCEPTED and again.word != "shark"


@pytest.mark.parametrize(
    ("tier", "text", "share", "kind"),
    [
        (Tier.COMMON, "had", 0.9, Kind.ACCEPTED),
        (Tier.RARE, "had", 0.9, Kind.ASK),
        (Tier.COMMON, "hod", 0.7, Kind.ACCEPTED),
        (Tier.RARE, "hod", 0.7, Kind.ASK),
        (Tier.RARE, "hod", 0.95, Kind.ACCEPTED),
    ],
)
def test_a_rare_word_needs_more_evidence_than_a_common_one(tier, text, share, kind):
    own = turn("H", "odds", lists=[WordList("odds", [(tier, ["hod"])])])
    verdict = weigh(heard(text, share if text == "hod" else 0.05, {"hod": share}, clarity=0.3), own)
    assert (verdict.kind, verdict.word) == (kind, "hod")


def test_a_clear_sentence_is_not_taken_for_a_lone_word():
    sentence = heard("so we all went home early", 0.4, {"swallow": 0.55}, clarity=0.5)
    assert weigh(sentence, turn("S", "animals")).kind is Kind.IGNORED


def test_just_after_a_remark_a_word_is_refused_only_if_it_has_the_right_letter():
    now = turn("S", "animals")
    assert weigh(heard("clock", 0.9), now).reason is Reason.LETTER
    assert weigh(heard("clock", 0.9, after_talk=True), now).kind is not Kind.REFUSED
    assert weigh(heard("shirt", 0.9, after_talk=True), now).reason is Reason.CATEGORY


def test_just_after_a_remark_a_faint_guess_is_not_offered():
    now = turn("S", "animals")
    assert weigh(heard("shup", 0.05, {"sheep": 0.15}), now).kind is Kind.ASK
    assert weigh(heard("shup", 0.05, {"sheep": 0.15}, after_talk=True), now).kind is not Kind.ASK
    assert weigh(heard("shup", 0.05, {"sheep": 0.5}, after_talk=True), now).kind is Kind.ASK


@pytest.mark.parametrize("word", ["kumquat", "zeppelin"])
def test_any_listed_word_opens_a_chain(word):
    verdict = weigh(heard(word, 0.95, {word: 0.95}, clarity=0.9), turn(None, "food", "transportation"))
    assert (verdict.kind, verdict.word) == (Kind.ACCEPTED, word)
