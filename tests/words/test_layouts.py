"""Lists as teachers and parents lay them out. Each expected word is followed by its clue, if it has one."""

import pytest

from voicegame.words.custom import read_word_lists


@pytest.fixture
def read(saved):
    def entries(text, name="birds.txt"):
        (words,) = read_word_lists([saved(text, name)])
        return [
            f"{entry.word} | {entry.clue}" if entry.clue else entry.word for entry in words.entries if entry.offerable
        ]

    return entries


@pytest.mark.parametrize(
    "line",
    [
        *(f"owl{sign}it hoots, softly" for sign in (" - ", "- ", " – ", "—", ": ", " | ", " -> ", " = ", ", ", ". ")),
        *("owl\tit hoots, softly", "owl     it hoots, softly", "owl (it hoots, softly)", "**owl** it hoots, softly"),
        *("owl[2] (n.) - it hoots, softly", "owl\n  - it hoots, softly"),
        *("owl (n.) it hoots, softly", "owl n. it hoots, softly", "owl /aʊl/ - it hoots, softly"),
    ],
)
def test_a_note_after_a_word_is_its_clue(read, line):
    assert read(f"wren\n{line}\nrook") == ["wren", "owl | it hoots, softly", "rook"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("birds.txt", "owl   hoots\nwren  is tiny"),
        ("birds.txt", "Word     Clue\n-----    ----\nowl      hoots\nwren     is tiny"),
        ("birds.txt", "word | clue\nowl | hoots\nwren | is tiny"),
        ("birds.csv", "Details,,Values\nword,clue,votes\nowl,hoots,4\nwren,**is tiny**,5"),
        ("birds.json", '```json\n// ours\n{"owl": "<b>hoots</b>", "wren": "is tiny"}\n```'),
        ("birds.csv", "Hint;No.;Bird\nhoots;1;owl\nis tiny;2;wren\n;;"),
        ("birds.csv", "Class 2,,\n\nBird name,Votes,Notes\nowl,4,hoots\nwren,5,is tiny\nTotal,9,"),
        (
            "birds.md",
            "# Ours\n\nSeen in the park this week.\n\n|Size|Name|Clue|\n|-|-|-|\n|big|*owl*|hoots|\n|wee|wren|is tiny|",
        ),
        ("birds.md", "---\ntitle: Ours\n---\n- **owl**: hoots\n- [wren](wren.md) – _is tiny_"),
        ("birds.json", '{"owl": "hoots", "wren": "is tiny"}'),
        ("birds.json", '{"owl": {"clue": "hoots", "eggs": 4}, "wren": {"clue": "is tiny"}}'),
        (
            "birds.json",
            '{"by": "Jo", "words": [{"name": "owl", "hint": "hoots"}, {"name": "wren", "hint": "is tiny"}]}',
        ),
    ],
)
def test_a_table_gives_words_and_clues(read, name, text):
    assert read(text, name) == ["owl | hoots", "wren | is tiny"]


@pytest.mark.parametrize("layout", ["{}\n{}\n\n", "## {}\n{}\n", "{}:\n    {}\n"])
def test_a_glossary_gives_each_note_below_its_word(read, layout):
    text = layout.format("Owl", "It hoots.") + layout.format("Wren", "A tiny, loud bird.")
    assert read(text) == ["Owl | It hoots.", "Wren | A tiny, loud bird."]


@pytest.mark.parametrize(
    "text",
    [
        "Name: _____    Date: _____\nYear 2 spellings\n\n1. owl\t2. wren\n3. rook\t4. emu\n\nTest on Friday!",
        "Please learn these, and bring your book.\nowl\nwren\nBonus words\nrook\nemu\n4 words",
        "Week 1\nQuiet ones and small ones\n1. owl\n2. wren\nWeek 2\nBig and noisy\n1. rook\n2. emu",
        "Flyers\n  owl\n  wren\n  rook\nRunners\n  emu",
        "Flyers: owl, wren and rook\nRunners: emu, owl",
        "O\nowl\nW\nwren\nR\nrook\nE\nemu\nTotal: 4",
        "O is for owl\nW is for wren\nR - rook\nE: emu",
        "Birds we like\n=====\nowl[1]\nwren[citation needed]\nrook*\nemu†",
        "i. owl\nii. wren\niii. rook\niv. emu",
        "owl     wren    rook\nemu     owl     wren\nrook    emu     owl",
        "owl wren rook emu",
        "owl | wren | rook | emu",
        "owl, wren, rook,\nand emu.",
        "Hi everyone,\n\nThis week's focus: wings\n\nowl\nwren\nrook\nemu\n\nKind regards,\nMr Okafor",
        "here is the list for tonight: owl, wren, rook and emu\n\nSent from my phone",
        "Ms. Dale, Class 3\n\n#004 owl\n#017 wren\n#020 rook\n#131 emu",
        "*Small*\n⭐ owl\n2 x wren\n\n*Big*\nrook x3\nemu, The",
        "Ow - owl\nW - wren\nRo - rook\nEm - emu",
        "O[edit]\nowl\nW[edit]\nwren\nR\nrook\nE\nemu",
        "Look,Cover,Write\nowl,,\nwren,,\nrook,,\nemu,,",
        "Last name,First name\nBarn,owl\nJenny,wren\nOld,rook\nRod,emu",
        "Your name,Which is your favourite bird?\nJo,owl\nAl,wren\nDi,rook\nEd,emu",
        '[{"name": {"en": "owl"}}, {"name": {"en": "wren"}}, {"name": "rook"}, {"name": "emu"}]',
        "Week 1,Week 2\nowl,wren\nrook,emu",
        '{"small": ["owl", "wren"], "big": ["rook", "emu"]}',
    ],
)
def test_what_is_around_the_words_is_never_offered(read, text):
    assert read(text) == ["owl", "wren", "rook", "emu"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("veg.csv", "Leek\nkale\nokra\nyam"),
        ("groups.csv", "ABBA\nQueen\nMuse\nOasis"),
        ("Peppa Pig.txt", "Peppa Pig\nSuzy Sheep\nGeorge"),
        ("Shrek.txt", "Shrek 2\nDonkey"),
        ("cat breeds.txt", "Norwegian forest cat\n\nManx\nRagdoll"),
        ("poets.txt", "A. E. Housman\nB. H. Fairchild\nC. P. Cavafy"),
        ("towns.txt", "Ørsta\nOslo"),
        ("films.txt", "2 Guns\n3 Ninjas\n8 Mile\n20,000 Leagues Under the Sea"),
        ("films.txt", "Thor: The Dark World\nJaws\nBell, Book & Candle\nTotal Recall"),
        ("books.txt", "Ruth\n1 Kings\n2 Kings\n1 Peter\n2 Peter"),
        ("films.txt", "Stand by Me\nMonsters, Inc\nFace/Off\nApollo 13"),
        ("manners.txt", "Sorry\nThank you\nExcuse me"),
        ("verbs.txt", "unite\nstaged\ngraded"),
        ("songs.txt", "Kumbaya\nShe'll be coming round the mountain\nClementine\nDaisy"),
        ("maths.txt", "total\nsum\naverage\ncount"),
        ("sayings.txt", "break a leg\nlet the cat out of the bag\nonce in a blue moon"),
    ],
)
def test_words_that_look_like_headings_numbering_or_notes_are_kept_whole(read, name, text):
    assert read(text, name) == [line for line in text.splitlines() if line]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Emma by Jane Austen\nKim by Kipling\nUlysses by Joyce", "Emma | by Jane Austen"),
        ("Victoria, 1837–1901\nAnne 1702-14", "Victoria"),
        ("1. owl The owl sat still.\n2. wren A wren sang.", "owl | The blank sat still."),
        ("St. Andrew. Patron of Scotland.\nSt. Denis", "St. Andrew | Patron of Scotland."),
        ("Hello, Dolly - Louis Armstrong\nRespect - Aretha Franklin", "Hello, Dolly | Louis Armstrong"),
        ("note: a sound in a tune\nscore: a page of music\nrest: a pause in it", "note | a sound in a tune"),
    ],
)
def test_authors_dates_examples_and_definitions_are_no_part_of_the_word(read, text, expected):
    assert read(text)[0] == expected


def test_numbers_of_five_digits_part_the_words_of_one_line(read):
    assert read("9999. owl 10000. wren 10001. rook") == ["owl", "wren", "rook"]


def test_described_words_are_not_taken_for_the_notes_of_the_line_above(read):
    text = "By the pond\n1. heron a tall grey bird\n2. coot a small black bird\n3. teal a very small duck"
    assert len(read(text)) == 3


def test_a_quotation_in_markdown_is_a_remark(read):
    assert read("- owl\n- wren\n\n> Add more next week", "birds.md") == ["owl", "wren"]


def test_each_name_in_a_cell_counts(saved):
    (words,) = read_word_lists([saved('land,capital\nBolivia,"Sucre, La Paz"\nMali,Bamako', "capitals.csv")])
    assert {"sucre", "lapaz", "sucrelapaz", "bamako"} <= set(words.keys)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            "a.txt",
            "# Mine\nowl - hoots\nwren\nOwl",
            'I read 2 words and 1 clue from a.txt, and skipped "Mine" and 1 repeat.',
        ),
        ("a.csv", "Name\nowl\nwren", 'I read 2 words from a.csv, and skipped "Name".'),
        ("a.csv", "Animal,Habitat\nowl,barn", 'I read 2 words from a.csv, and skipped "Animal", "Habitat".'),
        ("a.csv", "Visitors\nowl\nwren", "In a.csv, I'm doubtful about \"Visitors\"; it counts, but I won't offer it."),
        (
            "a.txt",
            "owl\tbarn\nwren\thedge",
            'In a.txt, I\'m doubtful about "barn", "hedge"; they count, but I won\'t offer them.',
        ),
    ],
)
def test_what_was_read_skipped_and_chosen_is_said(saved, name, text, said):
    assert said in read_word_lists([saved(text, name)])[0].warnings
