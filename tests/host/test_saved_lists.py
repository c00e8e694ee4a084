import pytest

from voicegame.host.lexicon import as_text, saved_list
from voicegame.storage.files import Damaged
from voicegame.words.custom import read_word_lists


def test_a_saved_list_reads_back_the_same(tmp_path):
    (tmp_path / "own.txt").write_text(
        '"Earth, Wind & Fire" - funk; soul\nBjörk = Bjork G\n[rare]\nYes', encoding="utf-8"
    )
    (words,) = read_word_lists([tmp_path / "own.txt"])
    (tmp_path / "bands.txt").write_text(as_text(words), encoding="utf-8")
    assert saved_list(tmp_path / "bands.txt").entries == words.entries


def test_a_list_saved_before_notes_were_clues_keeps_its_words(tmp_path):
    (tmp_path / "films.txt").write_text("version 1\n[common]\nWeek 1\nAlien - the sequel\nUp: a tale | balloons\n")
    assert [entry.word for entry in saved_list(tmp_path / "films.txt").entries] == [
        "Week 1",
        "Alien - the sequel",
        "Up: a tale",
    ]


def test_a_damaged_saved_list_is_named(tmp_path):
    (tmp_path / "films.txt").write_bytes(b"\xff")
    with pytest.raises(Damaged, match=r"films\.txt"):
        saved_list(tmp_path / "films.txt")
