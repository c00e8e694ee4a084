from random import Random

from voicegame.games.chain import computer
from voicegame.rules import chain
from voicegame.words.children import is_known_to_children
from voicegame.words.lexicon import Lexicon
from voicegame.words.wordlist import Tier, WordList


def words_played(level, categories, lexicon):
    hand = tuple(chain.Card(category, False) for category in categories)
    states = [chain.State((hand, hand), (), letter=letter) for letter in "ENRST" * 12]
    random = Random(1)
    plans = [computer.plan(state, 0, lexicon, [], computer.SKILLS[level], random) for state in states]
    return {plan.play.word for plan in plans if plan.play}


def test_an_easy_computer_plays_only_words_that_a_child_knows():
    words = words_played("easy", ["space", "places", "body"], Lexicon.load())
    assert len(words) > 10
    assert [word for word in words if not is_known_to_children(word)] == []


def test_a_medium_computer_plays_harder_words_too():
    assert not all(map(is_known_to_children, words_played("medium", ["space", "places", "body"], Lexicon.load())))


def test_an_easy_computer_plays_from_the_tables_own_list():
    lexicon = Lexicon.load([WordList("elves", [(Tier.COMMON, ["Elrond", "Thranduil"])])])
    assert words_played("easy", ["elves"], lexicon) == {"Elrond", "Thranduil"}
