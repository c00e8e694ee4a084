"""No listed word is refused: every reading of a line counts, and only a sure one is offered."""

import pytest

from voicegame.words.aloud import aloud
from voicegame.words.custom import read_word_lists
from voicegame.words.lexicon import Lexicon


class Topic:
    def __init__(self, path):
        (words,) = read_word_lists([path])
        self._lexicon = Lexicon.load([words])
        self.said = " ".join(words.warnings)
        self.offered = {entry.word: entry.clue for entry in self._lexicon.entries("topic") if entry.offerable}

    def refused(self, *answers):
        return [answer for answer in answers if not self._lexicon.judge(answer, cards=["topic"]).ok]


@pytest.fixture
def topic(saved):
    return lambda text, ending="txt": Topic(saved(text, f"topic.{ending}"))


@pytest.mark.parametrize(
    "name",
    [
        *("Maroon 5", "Level 17", "Unit 4", "Chapter 27", "Dear Prudence", "Thank You", "Best Wishes", "M", "Total"),
        *("Dune - Part Two", "Alien: Covenant", "North by Northwest", "Hello, Goodbye", "Blood, Sweat & Tears"),
        *("Please Please Me", "Love, Simon", "Read My Lips", "3 Doors Down", "(500) Days of Summer", "Week 1"),
    ],
)
@pytest.mark.parametrize("layout", ["{}\nOasis\nMuse\nBlur", "Oasis\nMuse\n{}\nBlur", "Oasis\nMuse\nBlur\n\n{}"])
def test_a_name_counts_wherever_it_stands_and_whatever_it_looks_like(topic, name, layout):
    assert not topic(layout.format(name)).refused(name, "Oasis", "Muse", "Blur")


@pytest.mark.parametrize(
    ("ending", "text", "answers"),
    [
        ("txt", "gaol OR jail\nmould\nOR mold\nkerb or curb", ["gaol", "jail", "mould", "mold", "kerb", "curb"]),
        ("txt", "ship shop shed\nchin chop chip", ["ship", "shop", "shed", "chin", "chop", "chip"]),
        ("txt", "people water again half\nmoney\nbusy\npretty", ["people", "half", "busy"]),
        ("txt", "he she we me be was you they all are my her a to", ["she", "was", "they", "to"]),
        ("txt", "ewe\tram\nsow\tboar\ncow\tbull", ["ewe", "ram", "sow", "boar", "cow", "bull"]),
        ("txt", "ewe  ram\nsow  boar\ncow  bull", ["ewe", "ram", "sow", "boar", "cow", "bull"]),
        ("txt", "Peru - Lima\nMali - Bamako", ["Peru", "Lima", "Mali", "Bamako"]),
        ("txt", "Kim by Kipling\nHoles by Louis Sachar", ["Kim", "Holes", "Kim by Kipling"]),
        ("txt", "Hawks: kite, buzzard\nGame: grouse", ["kite", "buzzard", "grouse"]),
        ("txt", "1 Samuel\n2 Kings\n3 John", ["Samuel", "2 Kings"]),
        ("txt", "answer\nappear\narrive", ["answer", "appear", "arrive"]),
        ("txt", "brie, France\nfeta, Greece\nEdam, Holland\nStilton, England", ["brie", "Stilton", "Greece"]),
        ("csv", "brie,France\nfeta,Greece", ["brie", "feta", "France"]),
        ("csv", "answer,appear,arrive\nbelieve,bicycle,breath", ["answer", "appear", "believe", "breath"]),
        ("csv", "Mammals,Birds,Fish\notter,heron,pike\nvole,coot,perch", ["otter", "coot", "perch"]),
    ],
)
def test_both_readings_count(topic, ending, text, answers):
    assert not topic(text, ending).refused(*answers)


@pytest.mark.parametrize("sign", [": ", " - ", "\t", " | "])
def test_a_saying_keeps_its_comma_and_its_clue(topic, sign):
    read = topic(f"No pain, no gain{sign}you must work for it\nHit the hay{sign}to go to bed")
    assert read.offered == {"No pain, no gain": "you must work for it", "Hit the hay": "to go to bed"}
    assert not read.refused("no pain no gain")


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("json", '[{"newt": "it has a crest"}, {"toad": "it has warts"}]'),
        ("json", '[{"fr": "triton", "en": "newt"}, {"fr": "crapaud", "en": "toad"}]'),
        ("json", '{"title": "Pond", "words": ["newt", "toad"], "tags": ["science"]}'),
        ("json", '{"1": "newt", "2": "toad"}'),
        ("csv", "German,English\nMolch,newt\nKröte,toad"),
    ],
)
def test_the_english_words_are_offered_and_not_their_clues_or_translations(topic, ending, text):
    assert list(topic(text, ending).offered) == ["newt", "toad"]


@pytest.mark.parametrize(
    ("ending", "text", "doubtful"),
    [
        ("txt", "Pond life\n\nnewt\ntoad\nfrog", "Pond life"),
        ("txt", "newt\ntoad\nfrog\n\nMany thanks", "Many thanks"),
        ("txt", "Week 4\nnewt\ntoad\nfrog", "Week 4"),
        ("txt", "newt\ntoad\nBring your book in on Monday.\nfrog", "Bring your book in on Monday"),
        ("txt", "newt - it swims\ntoad - it crawls\n\nGreen jumpers\n\nfrog - it hops", "Green jumpers"),
        ("md", "- newt\n- toad\n- frog\n\n## Tips\n\n- Say it twice", "Say it twice"),
    ],
)
def test_a_doubtful_entry_counts_and_is_named_but_is_never_offered(topic, ending, text, doubtful):
    read = topic(text, ending)
    assert list(read.offered) == ["newt", "toad", "frog"]
    assert not read.refused(doubtful)
    assert f'doubtful about "{doubtful}"' in read.said


@pytest.mark.parametrize("heading", ["# Pond life", "Pond life:", "Word"])
def test_what_the_format_marks_as_no_word_does_not_count(topic, heading):
    assert topic(f"{heading}\nnewt\ntoad").refused("pond life", "word", "newt") == ["pond life", "word"]


@pytest.mark.parametrize(
    ("line", "clue"),
    [
        ("dhow - The Dhow left at dawn", "The blank left at dawn"),
        ("ferry - two ferries met", "two blank met"),
        ("tug boat = tug | a tug-boat or tug pulls", "a blank or blank pulls"),
        ("ark - it is dark in the park", "it is dark in the park"),
    ],
)
def test_a_clue_never_says_its_own_word(topic, line, clue):
    assert list(topic(line).offered.values()) == [clue]


@pytest.mark.parametrize(
    ("listed", "answers"),
    [
        ("Route 505", ["route five oh five", "route five hundred and five", "route five zero five"]),
        ("Expo 2010", ["expo twenty ten", "expo two thousand and ten"]),
        ("Agent 007", ["agent double oh seven", "agent zero zero seven"]),
        ("Flight Twenty Three", ["flight 23"]),
    ],
)
def test_a_number_counts_however_it_is_said(topic, listed, answers):
    assert not topic(listed).refused(*answers)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Computer plays Louis XIV.", "Computer plays Louis the fourteenth."),
        ("Rocky II, films.", "Rocky two, films."),
        ("St. Ives in 1815", "saint Ives in eighteen fifteen"),
        ("Bob, V as in Victor. I think it ends in X.", "Bob, V as in Victor. I think it ends in X."),
    ],
)
def test_a_word_is_spoken_as_the_judge_reads_it(written, said):
    assert aloud(written) == said
