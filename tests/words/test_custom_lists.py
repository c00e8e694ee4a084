import codecs
import random
from string import ascii_lowercase

import pytest

from voicegame.errors import Problem
from voicegame.words.custom import read_word_lists
from voicegame.words.lexicon import CATEGORIES, Lexicon

CHEESES = ["brie", "Gruyère", "Red Leicester", "feta"]
LINES = "\n".join(CHEESES)


def words_in(path):
    (words,) = read_word_lists([path])
    return [entry.word for entry in words.entries if entry.offerable]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_list_reads_the_same_however_it_was_saved(saved, encoding, newline):
    assert words_in(saved(newline.join(CHEESES).encode(encoding))) == CHEESES


@pytest.mark.parametrize(
    "text",
    [
        "\n\n  brie  \n\nGruyère\nRed\u00a0Leicester\n\nfeta\n\n",
        "• brie\n- Gruyère\n* Red Leicester\n\uf0b7\tfeta",
        "1. brie\n2) Gruyère\n(3) Red Leicester\n4.\tfeta",
        "1 brie\n2 Gruyère\n3 Red Leicester\n4 feta",
        "a. brie\nb. Gruyère\nc. Red Leicester\nd. feta",
        "brie, Gruyère, Red Leicester, and feta.",
        "Cheeses: brie, Gruyère, Red Leicester, feta",
        "1. brie 2. Gruyère 3. Red Leicester 4. feta",
        "brie; Gruyère;\nRed Leicester; feta",
        "brie,\nGruyère,\nRed Leicester,\nfeta",
        f"My favourite cheeses\n\n{LINES}",
        f"# for Saturday\nSoft ones:\n{LINES}",
        "brie (French, soft)\nGruyère\nRed Leicester\nthe feta 🧀",
        "\x1b[32mbrie\x1b[0m\n<b>Gruy&egrave;re</b>\nRed\u200b Leicester\x07\nfeta\x1a",
        f"```text\n{LINES}\n```",
    ],
)
def test_a_list_reads_the_same_however_it_was_laid_out(saved, text):
    assert words_in(saved(text)) == CHEESES


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        f"Word\n{LINES}",
        f"Usual name\n{LINES}",
        f"Cheese name\n{LINES}",
        'sep=;\n"cheeses";\n"brie";\n"Gruyère";\n;\n"Red Leicester";\n"feta";',
        "id,sort\n1,brie\n2,Gruyère\n3,Red Leicester\n4,feta",
        "country,word\nFrance,brie\nSwitzerland,Gruyère\nEngland,Red Leicester\nGreece,feta",
        "brie,Gruyère,Red Leicester,feta",
    ],
)
def test_a_spreadsheet_gives_its_column_of_words_without_the_header(saved, text):
    assert words_in(saved(text, "cheeses.csv")) == CHEESES


def test_a_first_word_set_off_by_an_empty_line_is_no_title(saved):
    assert words_in(saved("Gone with the Wind\n\nJaws", "films.txt")) == ["Gone with the Wind", "Jaws"]


def test_a_word_listed_twice_is_one_entry(saved):
    assert words_in(saved("brie\nfeta\nBrie")) == ["brie", "feta"]


def test_a_list_in_capitals_is_not_shouted(saved):
    assert words_in(saved("BRIE\nFETA")) == ["brie", "feta"]


def test_numbers_and_commas_that_belong_to_a_word_stay(saved):
    text = '10cc\n50 Cent\n"Earth, Wind & Fire"\nBlink-182'
    assert words_in(saved(text, "bands.txt")) == ["10cc", "50 Cent", "Earth, Wind & Fire", "Blink-182"]


def test_a_list_may_give_other_spellings_and_clues(saved):
    (words,) = read_word_lists([saved("halloumi = haloumi | salty, squeaky and grilled\nbrie")])
    assert (words.entries[0].forms, words.entries[0].clue) == (("halloumi", "haloumi"), "salty, squeaky and grilled")


def test_a_new_category_joins_the_judge_with_offerable_words(saved):
    lexicon = Lexicon.load(read_word_lists([saved("Snorflax\nBlibbet", "Pocket_Monsters.TXT")]))
    assert lexicon.categories == (*CATEGORIES, "pocket monsters")
    assert lexicon.category_named("pocket monster") == "pocket monsters"
    assert lexicon.judge("snorflex", cards=["pocket monsters"]).word == "Snorflax"
    assert all(entry.offerable for entry in lexicon.entries("pocket monsters"))


def test_a_file_named_like_a_built_in_category_extends_it_and_is_never_thin(saved):
    lists = read_word_lists([saved("octarine", "Colours.txt")])
    lexicon = Lexicon.load(lists)
    assert lexicon.categories == CATEGORIES
    assert lists[0].warnings == ("I read 1 word from Colours.txt.",)
    assert all(lexicon.judge(word, cards=["colors"]).ok for word in ("octarine", "red"))


def test_a_folder_gives_a_list_for_each_category_and_passes_over_clutter(saved, tmp_path):
    for name in ("cheeses.txt", "cheeses.xlsx", "rivers.csv", "README.md", ".DS_Store", "~$cheeses.docx", "photo.jpg"):
        saved("Nile" if name == "rivers.csv" else "brie", name)
    saved("feta", "Cheeses (2).txt")
    lists = {words.category: {entry.word for entry in words.entries} for words in read_word_lists([tmp_path])}
    assert lists == {"cheeses": {"brie", "feta"}, "rivers": {"Nile"}}


def test_a_thin_list_gets_a_warning_with_its_missing_letters(saved):
    (words,) = read_word_lists([saved("\n".join(f"{letter}ork" for letter in ascii_lowercase if letter not in "eky"))])
    _, warning = words.warnings
    assert warning.startswith("cheeses.txt is thin: it has 23 words, and none starts with E, K, Y;")


def test_a_full_list_is_only_counted(saved):
    text = "\n".join(letter + ending for letter in ascii_lowercase[:23] for ending in ("ork", "ell"))
    assert read_word_lists([saved(text)])[0].warnings == ("I read 46 words from cheeses.txt.",)


def test_words_that_cannot_be_played_are_left_out_with_a_warning(saved):
    obscenity = codecs.decode("fuvg", "rot13")
    (words,) = read_word_lists([saved(f"brie\nсыр\n{obscenity}", "food.txt")])
    assert [entry.word for entry in words.entries] == ["brie"]
    assert "no letters from A to Z on line 2" in words.warnings[1]
    assert "not fit for the game on line 3" in words.warnings[2]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cheeses.txt", "", "holds no words"),
        ("cheeses.csv", "word\n\n", "holds no words"),
        ("cheeses.csv", "word,clue,votes", "holds no words"),
        ("cheeses.txt", random.Random(1).randbytes(2000), "is binary"),
        ("cheeses.xlsx", b"PK\x03\x04rest", "Word, Excel or zip"),
        ("cheeses.rtf", r"{\rtf1 brie}", "rich text"),
        ("cheeses.json", '["brie",\n"feta"', "not valid JSON .line 2"),
        ("cheeses.json", "[" * 100_000, "nested too deeply"),
        ("cheeses.doc", b"\xd0\xcf\x11\xe0", "an old Word or Excel file"),
        ("cheeses.txt", "brie\n" * 1_100_000, "larger than 5 MB"),
        ("cheeses.txt", "very" * 20, "too long for one word"),
        ("cheeses.txt", "brie\n" * 100_001, "over 100,000 rows"),
        ("cheeses.txt", "brie, " * 100_001, "over 100,000 words"),
        ("cheeses.csv", ("brie," * 16_385 + "\n") * 2, "over 16,384 columns"),
        ("___.txt", "brie", "cannot be said as a category"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_file_that_cannot_be_read_for_certain_is_named_with_the_cause(saved, name, content, cause):
    with pytest.raises(Problem, match=cause) as problem:
        read_word_lists([saved(content, name)])
    assert name in str(problem.value)


def test_a_missing_file_an_empty_folder_and_a_folder_of_unread_files_are_explained(saved, tmp_path):
    with pytest.raises(Problem, match=r"nothing\.txt does not exist"):
        read_word_lists([tmp_path / "nothing.txt"])
    with pytest.raises(Problem, match="holds no word lists"):
        read_word_lists([tmp_path])
    saved(b"PK\x03\x04", "rivers.pages")
    with pytest.raises(Problem, match=r"cannot read .*rivers\.pages"):
        read_word_lists([tmp_path])


def test_a_name_that_holds_a_blocked_word_counts_but_that_word_alone_does_not(saved):
    slur = codecs.decode("Qlxr", "rot13")
    lexicon = Lexicon.load(read_word_lists([saved(f"Offa's {slur}\n{slur}\nAvebury", "sights.txt")]))
    assert lexicon.judge(f"offa's {slur.lower()}", cards=["sights"]).ok
    assert lexicon.is_blocked(slur)


def test_an_obscenity_in_a_heading_or_a_clue_is_never_repeated(saved):
    obscenity = codecs.decode("fuvg", "rot13")
    (words,) = read_word_lists([saved(f"# {obscenity}\nbrie - smells like {obscenity}\nfeta")])
    assert [(entry.word, entry.clue) for entry in words.entries] == [("brie", None), ("feta", None)]
    assert obscenity not in " ".join(words.warnings)


def test_files_of_a_folder_that_are_not_read_are_named(saved, tmp_path):
    saved("brie")
    saved("%PDF", "rivers.pdf")
    assert "I passed over rivers.pdf in the folder of word lists." in read_word_lists([tmp_path])[0].warnings


def test_a_list_that_is_not_unicode_gets_a_notice_naming_its_encoding(saved):
    assert "so I read it as Windows-1252" in read_word_lists([saved("Gruyère".encode("cp1252"))])[0].warnings[1]
