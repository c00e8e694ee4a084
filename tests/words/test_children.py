import pytest

from voicegame.words.children import is_known_to_children
from voicegame.words.lexicon import CATEGORIES, Lexicon
from voicegame.words.spelling import first_letter


@pytest.mark.parametrize("word", ["dog", "Ice Cream", "T-shirt", "playground"])
def test_a_child_knows_everyday_words(word):
    assert is_known_to_children(word)


@pytest.mark.parametrize("word", ["quasar", "esophagus", "Yemen", "vodka", ""])
def test_a_child_does_not_know_hard_or_adult_words(word):
    assert not is_known_to_children(word)


@pytest.mark.parametrize("category", CATEGORIES)
def test_a_childs_words_cover_most_letters_and_those_on_which_words_often_end(category):
    offered = [entry.word for entry in Lexicon.load().entries(category) if entry.offerable]
    letters = {first_letter(word) for word in offered if is_known_to_children(word)}
    assert len(letters) >= 20
    assert letters >= set("ENRST")
