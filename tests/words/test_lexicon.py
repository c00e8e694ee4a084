import codecs

import pytest

from voicegame.errors import Problem
from voicegame.words.judgement import Judgement, Reason
from voicegame.words.lexicon import Lexicon

OBSCENITY = codecs.decode("fuvg", "rot13")


@pytest.fixture
def lexicon():
    return Lexicon.load()


def test_a_taught_word_counts_with_its_plural_until_it_is_forgotten(lexicon):
    lexicon.teach("animals", "the Snorflax")
    assert lexicon.judge("snorflaxes", cards=["animals"], letter="S").ok
    assert lexicon.judge("snorflax", cards=["food"]).reason is Reason.CATEGORY
    lexicon.forget("animals", "snorflax")
    assert lexicon.judge("snorflax", cards=["animals"]).reason is Reason.UNKNOWN


def test_a_taught_word_is_among_the_entries_but_never_offered(lexicon):
    before = set(lexicon.entries("animals", "S"))
    lexicon.teach("animals", "snorflax")
    assert [(e.word, e.offerable) for e in set(lexicon.entries("animals", "S")) - before] == [("snorflax", False)]


def test_what_one_lexicon_is_taught_another_does_not_know(lexicon):
    lexicon.teach("animals", "snorflax")
    assert not Lexicon.load().is_word("snorflax")


def test_forgetting_a_listed_word_leaves_it_listed(lexicon):
    lexicon.forget("animals", "dog")
    assert lexicon.judge("dog", cards=["animals"]).ok


@pytest.mark.parametrize("word", ["", "?!", "x" * 61, OBSCENITY])
def test_an_unfit_word_cannot_be_taught(lexicon, word):
    with pytest.raises(Problem, match="choose another"):
        lexicon.teach("animals", word)


@pytest.mark.parametrize("text", [OBSCENITY, f"{OBSCENITY.upper()}S!", f"a big {OBSCENITY}", " ".join(OBSCENITY)])
def test_a_blocked_word_is_refused_without_being_repeated(lexicon, text):
    assert lexicon.is_blocked(text)
    assert lexicon.judge(text, cards=["animals"], letter="E") == Judgement("", Reason.UNKNOWN)


@pytest.mark.parametrize("text", ["shiitake", "Scunthorpe", "Maine coon", "spices", "blue tit", "Niger", "grapes"])
def test_innocent_words_are_not_blocked(lexicon, text):
    assert not lexicon.is_blocked(text)


def test_real_words_are_english_or_listed(lexicon):
    assert all(map(lexicon.is_word, ["serendipity", "neighbour", "walked home", "Pikachu"]))
    assert not any(map(lexicon.is_word, ["elefant", "big elefant", ""]))


@pytest.mark.parametrize(
    ("word", "plural"),
    [("cat", "cats"), ("polar bear", "polar bears"), ("bus", "buses"), ("jeans", None), ("France", None), ("", None)],
)
def test_only_plurals_that_people_say_are_proposed(lexicon, word, plural):
    assert lexicon.plural(word) == plural


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("Colours", "colors"),
        ("colour", "colors"),
        ("animal", "animals"),
        ("CLOTHES", "clothing"),
        ("transport", "transportation"),
        ("foods", "food"),
        ("the weather", "weather"),
        ("cheese", None),
        ("", None),
    ],
)
def test_categories_are_known_by_the_names_that_people_use(lexicon, text, category):
    assert lexicon.category_named(text) == category


def test_entries_come_commonest_first_and_by_letter(lexicon):
    entries = lexicon.entries("animals", "e")
    assert {entry.word[0].lower() for entry in entries} == {"e"}
    assert [entry.weight for entry in entries] == sorted((entry.weight for entry in entries), reverse=True)
    assert "elephant" in [entry.word for entry in entries[:3]]


def test_an_unfit_word_among_many_does_not_keep_the_rest_from_being_taught(lexicon):
    problems = lexicon.teach_all({"animals": ["snorflax", "?!", "blibbet"], "toys": ["zoomwhirl"]})
    assert len(problems) == 1
    assert all(map(lexicon.is_word, ["snorflax", "blibbet", "zoomwhirl"]))


def test_a_remark_that_is_taught_is_a_remark_no_more(lexicon):
    assert "whatever" in lexicon.remarks("W")
    lexicon.teach("toys", "whatever")
    assert "whatever" not in lexicon.remarks("W")
