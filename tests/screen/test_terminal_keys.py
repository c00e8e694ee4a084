"""The terminal on a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from voicegame.screen import line_editor
from voicegame.screen.terminal import Terminal
from voicegame.screen.view import Caption, Seat, View

termios = pytest.importorskip("termios", reason="pseudo-terminals are POSIX")
PATIENCE = 30


class Desk:
    def __init__(self):
        self.outside, self.inside = os.openpty()
        self.stdin = os.fdopen(self.inside, encoding="utf-8", closefd=False)
        self.stdout = os.fdopen(self.inside, "w", encoding="utf-8", closefd=False)
        self.first_mode = self.mode()
        self.shown = b""

    def mode(self):
        return termios.tcgetattr(self.inside)

    def type(self, text):
        os.write(self.outside, text.encode())

    def wait_to_see(self, text):
        while text.encode() not in self.shown:
            assert select.select([self.outside], [], [], PATIENCE)[0], self.shown
            self.shown += os.read(self.outside, 4096)


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    os.close(desk.outside)
    os.close(desk.inside)


@pytest.fixture
def terminal(desk, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    terminal = Terminal(desk.stdin, desk.stdout)
    yield terminal
    terminal.close()


def take(terminal, count):
    entries, deadline = [], time.monotonic() + PATIENCE
    while len(entries) < count and time.monotonic() < deadline:
        entries += terminal.entries()
        time.sleep(0.005)
    return [(entry.text, entry.is_key) for entry in entries]


def test_without_keys_whole_lines_are_typed_and_the_mode_is_left_alone(desk, terminal):
    desk.type("café\n")
    assert terminal.interactive
    assert take(terminal, 1) == [("café", False)]
    assert desk.mode() == desk.first_mode


def test_keys_count_at_once_in_any_case_and_other_keys_do_not(desk, terminal):
    terminal.show(View(keys="al "))
    desk.type("x\x1b[A\x1bOA\nL a")
    assert take(terminal, 3) == [("l", True), (" ", True), ("a", True)]


def test_a_key_is_stamped_when_pressed_and_not_when_collected(coarse_clock, desk, terminal):
    terminal.show(View(keys="a"))
    before = time.perf_counter()
    desk.type("a/")
    desk.wait_to_see("/")
    seen = time.perf_counter()
    assert before <= terminal.entries()[0].at <= seen


def test_a_slash_begins_a_line_with_echo_and_backspace(desk, terminal):
    terminal.show(View(keys="al"))
    desk.type("/pal\x7fuse\na/\x7fl")
    assert take(terminal, 3) == [("pause", False), ("a", True), ("l", True)]
    desk.wait_to_see("/pal\b \buse\r\n")


def test_a_half_typed_line_survives_captions_and_keys_coming_and_going(desk, terminal, monkeypatch):
    monkeypatch.setattr(line_editor, "_LATE_SLAP_SECONDS", 0)
    desk.type("pa")
    desk.wait_to_see("pa")
    terminal.show(View(keys="ap"))
    terminal.caption(Caption("host", "Two of clubs."))
    terminal.show(View())
    desk.type("use\n")
    assert take(terminal, 1) == [("pause", False)]
    desk.wait_to_see("pa\r\nHost: Two of clubs.\r\npause\r\n")
    assert desk.mode() == desk.first_mode


def test_a_slap_that_comes_just_after_the_keys_have_gone_begins_no_line(desk, terminal, monkeypatch):
    monkeypatch.setattr(line_editor, "_LATE_SLAP_SECONDS", PATIENCE)
    terminal.show(View(keys="alv"))
    terminal.show(View())
    desk.type("lVresume all\n")
    assert take(terminal, 1) == [("resume all", False)]


def test_a_draft_counts_only_while_it_is_fresh(desk, terminal, monkeypatch):
    desk.type("tig")
    desk.wait_to_see("tig")
    assert terminal.has_draft()
    monkeypatch.setattr("voicegame.screen.terminal.DRAFT_FRESH_SECONDS", 0)
    assert not terminal.has_draft() and not terminal.is_typing()
    desk.type("er\n")
    assert take(terminal, 1) == [("tiger", False)]


def test_lives_teams_the_category_and_the_count_are_printed_as_they_change(desk, terminal):
    seats = (Seat("Owls", members=("Ann", "Bob"), lives=2), Seat("Cy", lives=0, is_out=True))
    for view in (View(seats=seats, category="food"), View(), View(seats=seats, category="food", count=3, record=9)):
        terminal.show(view)
    desk.wait_to_see("Teams: Owls (Ann, Bob). Category: food. Lives: Owls 2, Cy out.\r\nWords: 3, record 9.\r\n")


def take_lateness(terminal):
    deadline = time.monotonic() + PATIENCE
    while not (entries := terminal.entries()) and time.monotonic() < deadline:
        time.sleep(0.005)
    return [(entry.text, entry.is_late) for entry in entries]


def test_a_line_that_was_half_typed_as_its_turn_ended_is_late_and_the_next_is_not(desk, terminal, monkeypatch):
    monkeypatch.setattr(line_editor, "_ABANDONED_SECONDS", PATIENCE)
    desk.type("tig")
    desk.wait_to_see("tig")
    terminal.outdate_draft()
    desk.type("er\n")
    assert take_lateness(terminal) == [("tiger", True)]
    desk.type("toad\n")
    assert take_lateness(terminal) == [("toad", False)]
    assert desk.mode() == desk.first_mode


def test_a_late_line_that_is_left_alone_is_cleared(desk, terminal, monkeypatch):
    monkeypatch.setattr(line_editor, "_ABANDONED_SECONDS", 0)
    terminal.entries()
    desk.type("tig")
    desk.wait_to_see("tig")
    terminal.outdate_draft()
    desk.wait_to_see("tig\r\n")
    desk.type("toad\n")
    assert take_lateness(terminal) == [("toad", False)]


def test_a_turn_that_ends_with_nothing_typed_makes_no_line_late(desk, terminal):
    terminal.outdate_draft()
    desk.type("toad\n")
    assert take_lateness(terminal) == [("toad", False)]


@pytest.mark.parametrize("keys", ["", "a"])
def test_ctrl_d_ends_the_input(desk, terminal, keys):
    terminal.show(View(keys=keys))
    desk.type("\x04")
    assert terminal.next_line() is None
    assert terminal.ended and desk.mode() == desk.first_mode


@pytest.mark.parametrize(("no_color", "line"), [("1", "Host: Hi.\r\n"), ("", "\x1b[1mHost: Hi.\x1b[0m\r\n")])
def test_no_color_is_honoured(desk, monkeypatch, no_color, line):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    terminal = Terminal(desk.stdin, desk.stdout)
    terminal.caption(Caption("host", "Hi."))
    terminal.close()
    desk.wait_to_see("\n")
    assert desk.shown.decode() == line


GAME = """
import fcntl, signal, termios
from voicegame.screen.terminal import Terminal, View
signal.signal(signal.SIGINT, signal.default_int_handler)
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
terminal = Terminal()
terminal.show(View(keys="a"))
try:
    print("ready", flush=True)
    terminal.next_line()
except KeyboardInterrupt:
    raise SystemExit(130)
raise RuntimeError
"""


@pytest.mark.parametrize(("ending", "status"), [("ctrl-c", 130), ("crash", 1), ("terminated", -signal.SIGTERM)])
def test_the_mode_is_restored_however_the_game_ends(desk, ending, status):
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), desk.inside)
    game = subprocess.Popen([sys.executable, "-c", GAME], start_new_session=True, **streams)
    try:
        desk.wait_to_see("ready")
        assert desk.mode() != desk.first_mode
        if ending == "terminated":
            game.terminate()
        else:
            desk.type("\x03" if ending == "ctrl-c" else "a")
        assert game.wait(PATIENCE) == status
    finally:
        game.kill()
    assert desk.mode() == desk.first_mode
