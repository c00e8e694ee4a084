import pytest

from voicegame.decoding import decoded
from voicegame.screen.piped import piped_lines

SHORT = ["café", "piñata", "Laís", "Curaçao\n", "Œuf", "Škoda", "M&M’s", "é", "cat – a pet", "O’Hara", "Ærø"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_even_one_word_is_read_rightly(encoding):
    assert [decoded(text.encode(encoding)).text for text in SHORT] == SHORT


@pytest.mark.parametrize("text", ["café", "Émilie", "São Tomé", "éclair\nMüsli", "O’Hara"])
def test_mac_roman_gets_a_notice_with_the_cure(text):
    assert "save it as UTF-8" in decoded(text.encode("mac-roman")).notice("The list")


def test_a_few_words_in_mac_roman_are_read_rightly():
    text = "entrée\nsauté\npâté\nflambé\n"
    assert decoded(text.encode("mac-roman")).text == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_list_in_utf_16_needs_no_byte_order_mark(encoding):
    assert decoded("café\ncat".encode(encoding), is_a_list=True).text == "café\ncat"


def test_a_piped_line_that_is_no_text_is_named_and_the_others_are_read(tmp_path, capsys):
    (tmp_path / "input").write_bytes(b"otter\n" + bytes([0x81, 1, 0xFF, 2] * 20) + b"\nvole")
    with (tmp_path / "input").open() as stream:
        assert list(piped_lines(stream)) == ["otter", "vole"]
    assert "save it as UTF-8" in capsys.readouterr().err


def test_an_empty_file_is_empty_text():
    assert decoded(b"").text == ""


def test_other_scripts_stay_whole_in_unicode():
    assert decoded("寿司".encode()).text == "寿司"


@pytest.mark.parametrize(("encoding", "notices"), [("cp1252", 1), ("utf-16", 0), ("utf-8", 0)])
def test_piped_input_that_is_not_unicode_gets_one_notice(tmp_path, capsys, encoding, notices):
    (tmp_path / "input").write_bytes("café\npiñata".encode(encoding))
    with (tmp_path / "input").open() as stream:
        assert list(piped_lines(stream)) == ["café", "piñata"]
    assert capsys.readouterr().err.count("Windows-1252") == notices
