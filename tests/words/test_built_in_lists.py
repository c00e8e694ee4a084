from collections import Counter

import pytest

from voicegame.errors import Problem
from voicegame.resources import shipped
from voicegame.words.categories import SCOPES
from voicegame.words.lexicon import CATEGORIES, Lexicon
from voicegame.words.spelling import first_letter, key, plain_words
from voicegame.words.wordlist import content_lines, read_built_in, read_shipped

FOLDER = shipped("wordlists")
every_category = pytest.mark.parametrize("category", CATEGORIES)


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load()


@every_category
def test_every_written_spelling_counts_on_its_own_letter(lexicon, category):
    forms = [form for entry in read_built_in(FOLDER / f"{category}.txt").entries for form in entry.forms]
    assert len(forms) > 600
    assert [form for form in forms if not lexicon.judge(form, cards=[category], letter=first_letter(form)).ok] == []


@every_category
def test_the_scope_is_one_short_sentence_that_names_the_category(category):
    assert SCOPES[category].lower().startswith(category)
    assert SCOPES[category].count(".") == 1
    assert len(SCOPES[category].split()) <= 18


@every_category
def test_no_word_is_written_twice_in_a_list(category):
    lines = [line for line in content_lines(read_shipped(FOLDER / f"{category}.txt")) if not line.startswith("[")]
    counts = Counter(word for line in lines for word in {key(form) for form in line.split("|")[0].split("=")})
    assert [word for word, count in counts.items() if count > 1] == []


@every_category
def test_the_letters_on_which_chains_get_stuck_have_answers(lexicon, category):
    assert [letter for letter in "YENK" if not lexicon.entries(category, letter)] == []


@every_category
def test_clues_are_short_and_do_not_give_the_word_away(lexicon, category):
    clued = [entry for entry in lexicon.entries(category) if entry.clue]
    assert len(clued) >= 40
    assert [e.word for e in clued if key(e.word) in plain_words(e.clue) or len(e.clue.split()) > 12] == []


@every_category
def test_derived_words_are_never_offered_nor_table_talk_nor_blocked(lexicon, category):
    entries = read_built_in(FOLDER / "derived" / f"{category}.txt").entries
    assert entries
    assert [e.word for e in entries if e.offerable or lexicon.is_table_talk(e.word) or lexicon.is_blocked(e.word)] == []


@pytest.mark.parametrize(
    ("category", "word"), [("drinks", "vodka"), ("drinks", "beer"), ("body", "penis"), ("toys", "poker")]
)
def test_adult_words_count_but_are_never_offered(lexicon, category, word):
    assert [entry.offerable for entry in lexicon.entries(category) if entry.word == word] == [False]


@pytest.mark.parametrize(
    ("category", "word"),
    [("animals", "pen"), ("animals", "soldier"), ("food", "table"), ("plants", "flag"), ("places", "why")],
)
def test_a_rare_sense_of_a_common_word_does_not_count(lexicon, category, word):
    assert not lexicon.judge(word, cards=[category]).ok


@pytest.mark.parametrize("name", ["english", "sounds"])
def test_the_files_that_are_searched_in_place_are_sorted(name):
    lines = read_shipped(FOLDER / "derived" / f"{name}.txt").splitlines()
    assert lines == sorted(lines)


@pytest.mark.parametrize(
    ("text", "cause"), [("version 2\ndog\n", "version 1"), ("version 1\n[usual]\ndog\n", r"heading \[usual\]")]
)
def test_a_built_in_list_that_was_edited_wrongly_is_named_with_the_cause(tmp_path, text, cause):
    (tmp_path / "animals.txt").write_text(text)
    with pytest.raises(Problem, match=f"animals.txt.*{cause}"):
        read_built_in(tmp_path / "animals.txt")


@pytest.mark.parametrize(
    ("category", "word"),
    [
        *(("places", word) for word in ("library", "attic", "Tesco", "Narnia")),
        *(("music", word) for word in ("Elvis", "Vivaldi", "Jingle Bells")),
        *(("sports", word) for word in ("shin pads", "offside", "Lakers", "Messi")),
        *(("names", word) for word in ("Ngozi", "Haruto", "Saoirse", "Ximena")),
        *(("transportation", "Toyota Camry"), ("weather", "heat dome"), ("animals", "Gruffalo")),
    ],
)
def test_a_category_is_as_wide_as_its_scope(lexicon, category, word):
    assert lexicon.judge(word, cards=[category]).ok


@pytest.mark.parametrize(("category", "word"), [("toys", "bubble"), ("food", "nugget"), ("toys", "cowboy")])
def test_a_team_or_band_in_the_plural_does_not_cost_another_category_its_singular(lexicon, category, word):
    assert lexicon.judge(word, cards=[category]).ok
