"""Lists in the folder beside the settings are there every evening."""

import subprocess
import sys

import pytest

from voicegame.errors import Problem
from voicegame.words.custom import evenings_lists
from voicegame.words.folders import lists_folder, open_lists_folder
from voicegame.words.lexicon import CATEGORIES, Lexicon

PLAY = "play chain --typed --players Ann,Bob --seed 1"


@pytest.fixture
def folder(home):
    lists_folder(home).mkdir(parents=True)
    (lists_folder(home) / "elves.txt").write_text("Legolas\nElrond\nArwen\n")
    return lists_folder(home)


def test_a_list_is_a_topic_on_offer_or_adds_to_the_category_of_its_name(home, folder):
    (folder / "Animals.csv").write_text("snorflax\n")
    lists, problems = evenings_lists([], home)
    lexicon = Lexicon.load(lists)
    assert (problems, lexicon.categories, lexicon.brought) == ([], (*CATEGORIES, "elves"), ())
    assert lexicon.judge("snorflax", cards=["animals"]).ok


def test_the_printed_game_is_played_without_a_word_about_the_lists(run, folder):
    result = run(PLAY)
    assert result.status == 0
    assert "elves" not in result.out


def test_a_list_that_is_chosen_is_dealt_and_reported_on(run, folder):
    assert "Host: I read 3 words from elves.txt." in run(f"{PLAY} --categories elves,food,toys").out


def test_check_knows_the_lists(run, folder):
    assert "Elrond counts for elves" in run("check elves Elrond").out


@pytest.mark.parametrize(
    ("name", "contents", "cure"),
    [
        ("orcs.docx", b"PK\x03\x04 cut short", "save it again"),
        ("orcs.pages", b"PK\x03\x04", "save it as a .txt"),
        ("orcs.txt", b"", "put one word on each line"),
    ],
)
def test_the_host_names_a_broken_file_and_the_evening_goes_on(run, folder, name, contents, cure):
    (folder / name).write_bytes(contents)
    result = run(f"{PLAY} --categories elves,food,toys")
    (said,) = [line for line in result.out.splitlines() if name in line]
    assert (result.status, said.startswith("Host: "), cure in said) == (0, True, True)
    assert str(folder) not in said


def test_many_broken_files_get_a_few_sentences(home, folder):
    for number in range(20):
        (folder / f"empty {number}.txt").touch()
    lists, problems = evenings_lists([], home)
    assert ([words.category for words in lists], len(problems)) == (["elves"], 4)
    assert "17 more files" in str(problems[-1])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows opens a folder without a program")
def test_the_folder_is_made_and_shown_in_the_file_manager(home, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command[1]))
    assert open_lists_folder(home).is_dir()
    assert started == [lists_folder(home)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows opens a folder without a program")
def test_without_a_file_manager_the_folder_is_named(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(Problem, match=r"lists .*go there in your file manager"):
        open_lists_folder(home)
