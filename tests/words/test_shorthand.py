import pytest

from voicegame.words.judgement import Reason
from voicegame.words.lexicon import Lexicon
from voicegame.words.spelling import key, last_letter
from voicegame.words.wordlist import Tier, WordList

ONE_WORD = [
    ("St. Asaph", "St Asaph", "Saint Asaph", "saint-asaph"),
    ("Mt. Kenya", "mt kenya", "Mount Kenya"),
    ("Mr. Tickle", "Mr Tickle", "Mister Tickle"),
    ("Dr. Seuss", "Doctor Seuss"),
    ("Sesame St.", "Sesame Street"),
    ("salt & vinegar", "salt and vinegar", "salt n vinegar", "salt'n'vinegar", "salt 'n' vinegar", "salt-n-vinegar"),
    ("Frozen II", "Frozen 2", "frozen two", "frozen ii"),
    ("Richard III", "Richard the Third", "Richard the 3rd", "Richard 3"),
    ("Henry V", "Henry the Fifth"),
    ("Richard III", "Richard 3rd"),
    ("Olaf II", "Olaf the Second"),
    ("World War I", "World War 1", "World War One"),
    ("102 Dalmatians", "one hundred and two Dalmatians", "one hundred two Dalmatians"),
]


def judged(listed, said, **turn):
    lexicon = Lexicon.load([WordList("titles", [(Tier.COMMON, [listed])])])
    return lexicon.judge(said, cards=["titles"], **turn)


@pytest.mark.parametrize("spellings", ONE_WORD, ids=lambda spellings: spellings[0])
def test_a_word_counts_however_it_is_listed_and_said(spellings):
    assert [(listed, said) for listed in spellings for said in spellings if not judged(listed, said).ok] == []


def test_another_way_to_write_a_used_word_is_used():
    assert judged("Frozen II", "Frozen 2", used=["frozen two"]).reason is Reason.USED


@pytest.mark.parametrize(
    ("word", "letter"),
    [
        ("Frozen II", "O"),
        ("Richard III", "D"),
        ("Elizabeth I", "T"),
        ("King Olaf V", "H"),
        ("Saturn V", "E"),
        ("Abbey Rd", "D"),
        ("Mulholland Dr.", "E"),
        ("Malcolm X", "X"),
        ("Mother May I", "I"),
    ],
)
def test_the_last_letter_goes_by_how_the_word_is_said(word, letter):
    assert last_letter(word) == letter


def test_a_numeral_that_is_said_two_ways_ends_as_it_was_said():
    assert last_letter(judged("Olaf II", "Olaf the Second").word) == "D"


def test_a_hundred_starts_as_it_was_said():
    assert judged("102 Dalmatians", "a hundred and two Dalmatians", letter="H").ok


@pytest.mark.parametrize("spaced", ["S U V", "C N N", "Space X", "Apple T V", "DR Congo", "X box"])
def test_letters_that_are_spelled_out_are_no_shorthand(spaced):
    assert key(spaced) == spaced.replace(" ", "").lower()


@pytest.mark.parametrize(
    ("category", "word"),
    [("places", "Saint Moritz"), ("places", "Mt Kilimanjaro"), ("food", "fish n chips"), ("toys", "Mister Frosty")],
)
def test_the_built_in_lists_need_no_entry_for_shorthand(category, word):
    judgement = Lexicon.load().judge(word, cards=[category])
    assert (judgement.ok, judgement.mended) == (True, False)
