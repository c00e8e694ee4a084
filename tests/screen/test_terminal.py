import io
import os
import subprocess
import sys

import pytest

from voicegame.screen.terminal import Terminal
from voicegame.screen.text import printable
from voicegame.screen.view import Caption, View


def lines_read_from(data, tmp_path):
    (tmp_path / "input").write_bytes(data)
    with (tmp_path / "input").open() as stdin:
        terminal = Terminal(stdin, io.StringIO())
        lines = list(iter(terminal.next_line, None))
        assert terminal.ended and not terminal.interactive
        return lines


def test_each_kind_of_caption_is_one_plain_line_and_a_view_prints_nothing():
    out = io.StringIO()
    terminal = Terminal(io.StringIO(), out)
    terminal.show(View(main="P", keys="al"))
    for kind, text in [("host", "Bob, P."), ("cue", "ding"), ("heard", "pig"), ("player", "Cy: x"), ("notice", "{0}")]:
        terminal.caption(Caption(kind, text))
    assert out.getvalue() == 'Host: Bob, P.\n(ding)\nHeard: "pig"\nCy: x\n{0}\n'


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[2JAnn\x1b[0m", "Ann"),
        ("\x1b]0;title\x07Ann", "Ann"),
        ("A\x9b31mn\x90n\x7f\x00\x1b", "Ann"),
        ("\u202eAnn\u2066\u200f\ufeff", "Ann"),
        ("Ann\nBob\rCy\u2028Di\x85Ed", "Ann Bob Cy Di Ed"),
        ("Ann\udcff", "Ann"),
        ("Zoë 李 4♣", "Zoë 李 4♣"),
    ],
)
def test_control_characters_are_never_printable(text, shown):
    assert printable(text) == shown


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", "Zoe's ?"), ("cp1252", "Zoë’s ?"), ("utf-8", "Zoë’s ♣")])
def test_a_console_gets_the_nearest_text_that_it_can_print(encoding, shown):
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    Terminal(io.StringIO(), out).caption(Caption("notice", "Zoë’s\x1b[1m ♣"))
    assert out.buffer.getvalue().decode(encoding).strip() == shown


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_are_read_in_any_usual_encoding(encoding, tmp_path):
    assert lines_read_from("café\r\n\r\n/pause\nship".encode(encoding), tmp_path) == ["café", "pause", "ship"]


def test_bad_bytes_and_an_endless_line_do_not_stop_the_reading(tmp_path, capsys):
    lines = lines_read_from(b"\x81\x00\xfe\n" + b"x" * 300_000 + b"\nship\n", tmp_path)
    assert len(lines) == 2 and len(lines[0]) == 501 and lines[1] == "ship"
    assert "A line of the input is binary" in capsys.readouterr().err


def test_a_long_script_loses_no_line(tmp_path):
    assert len(lines_read_from(b"pass\n" * 12_000, tmp_path)) == 12_000


def test_a_silent_pipe_blocks_neither_entries_nor_the_exit():
    code = "from voicegame.screen.terminal import Terminal; t = Terminal(); print(t.entries(), t.ended)"
    reading, writing = os.pipe()
    try:
        done = subprocess.run([sys.executable, "-c", code], stdin=reading, capture_output=True, text=True, timeout=60)
    finally:
        os.close(reading)
        os.close(writing)
    assert (done.returncode, done.stdout, done.stderr) == (0, "[] False\n", "")


def test_a_closed_output_does_not_end_the_game():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as out:
        terminal = Terminal(io.StringIO("ship\n"), out)
        terminal.caption(Caption("host", "Hello."))
        assert terminal.next_line() == "ship"
