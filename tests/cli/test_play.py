import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from voicegame.cli import sound
from voicegame.errors import Problem

CHAIN = "play chain --typed --players Ann,Bob"


def events(log, kind):
    return [record for record in map(json.loads, log.read_text().splitlines()) if record["event"] == kind]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play", "required: game"),
        ("dance", "invalid choice"),
        ("play chain --players Ann,Bob --frob", "--frob"),
        ("play chain --players Ann", "at least 2"),
        ("play chain --players Ann,ann", "twice"),
        ("play chain --players Ann,,Bob", "empty"),
        ("play chain --players Ann,42", "letters"),
        ("play chain --players Ann,B\x1b[31mob", "cannot be said"),
        ("play race --players A,B,C,D,E,F,G --bots 2", "too many"),
        ("play race --players Ann,Bob --bots -1", "negative"),
        ("play chain --players Ann,Bob --hand-size 0", "--hand-size must be"),
        ("play chain --players Ann,Bob --bots 6 --hand-size 14", "13 or less"),
        ("play chain --players Ann,Bob --turn-seconds nan", "--turn-seconds must be"),
        ("play chain --players Ann,Bob --engine siri", "whisper or vosk"),
        ("play chain --players Ann,Bob --categories food,toys,cars", "no category"),
        ("play chain --players Ann,Bob --words missing.txt", "missing.txt"),
        ("play chain --players Ann,Bob --log missing/log", "cannot be written"),
        ("play race --players Ann,Bob --keys Ann=a,Bob=a", "same key"),
        ("play race --players Ann,Bob --keys Cy=c", "not in --players"),
        ("play race --players Ann,Bob --keys Ann=ab", "one letter"),
        ("play race --players Ann,Bob --keys a,l", "Ann=a"),
        ("play race --players Ann,Bob --port 80", "add --screen"),
        ("resume", "no unfinished game"),
    ],
)
def test_bad_input_gets_one_clear_sentence_shown_and_spoken(run, command, cause):
    result = run(command)
    assert (result.status, result.out) == (2, "") and result.error.count("\n") == 1
    assert cause in result.error and "\x1b" not in result.error and result.spoken == [result.error.strip()]


def test_a_seed_gives_the_same_game(run):
    first, again, other = (run(f"play chain --typed --bots 3 --seed {seed}").out for seed in (5, 5, 6))
    assert first == again != other and "wins!" in first


def test_the_end_of_input_saves_the_game_and_resume_announces_the_turn_again(run, tmp_path):
    assert run(f"{CHAIN} --turn-seconds 5 --log", tmp_path / "a", given="pass\nwait 2\n").status == 0
    assert run("resume --typed --log", tmp_path / "b").status == 0
    assert events(tmp_path / "b", "turn") == [events(tmp_path / "a", "turn")[-1]]


def test_resume_takes_the_latest_game_with_its_flags_and_word_lists(run, tmp_path):
    (tmp_path / "elves.txt").write_text("Legolas\nElrond\n")
    run("play race --typed --players Cy,Dee")
    run(f"{CHAIN} --turn-seconds 5 --hand-size 20 --categories elves,food,toys --words", tmp_path / "elves.txt")
    (tmp_path / "elves.txt").unlink()
    run("resume --typed --log", tmp_path / "log", given="Elrond\nwait 5\n")
    assert events(tmp_path / "log", "played")[0]["category"] == "elves" and events(tmp_path / "log", "drew")


def test_a_list_of_your_own_takes_the_place_of_one_built_in_category(run, tmp_path):
    (tmp_path / "Elves.txt").write_text("Legolas\n")
    result = run("play chain --typed --players A,B,C,D --hand-size 27 --words", tmp_path, "--log", tmp_path / "log")
    cards = [card for hand in events(tmp_path / "log", "turn")[0]["hands"].values() for card in hand]
    assert len(set(cards)) == 18 and cards.count("elves") == 6 and "is thin" in result.out


def test_the_host_says_what_it_read_of_a_list_and_what_it_skipped(run, tmp_path):
    (tmp_path / "elves.txt").write_text("Week 1:\nLegolas - an archer\nElrond\n")
    result = run("play chain --typed --players Ann,Bob --words", tmp_path / "elves.txt")
    assert 'Host: I read 2 words and 1 clue from elves.txt, and skipped "Week 1".' in result.out


def test_flags_hold_for_one_run_unless_they_are_kept(run):
    run(f"{CHAIN} --hand-size 3")
    assert run("settings hand_size").out.startswith("hand_size = 7")
    run(f"{CHAIN} --hand-size 3 --turn-seconds 30,Bob=off --keep")
    assert "hand_size = 3" in run("settings").out and "turn_seconds = 30, Bob=off" in run("settings").out
    assert run("settings turn-seconds default").out.startswith("turn_seconds = 20:")


def test_with_no_sound_device_the_game_says_why_and_goes_on_typed(run, monkeypatch):
    def no_card(*names):
        raise Problem("I cannot find a working microphone or speaker; plug them in.")

    monkeypatch.setattr(sound, "SoundCard", no_card)
    result = run("play chain --players Ann,Bob", given="pass\n")
    assert result.status == 0 and "plug them in" in result.out and "Ann passes" in result.out


def test_the_transcript_is_plain_lines_whatever_is_typed(run):
    result = run(CHAIN, given="\x1b[2Jzap\x07\x00\n\u202egnihton\nwait -1\nwait 1e9\n" + "x" * 50_000 + "\n")
    assert result.status == 0 and not re.search(r"[\x00-\x09\x0b-\x1f\u202e]", result.out)


def test_the_pages_address_is_printed(run):
    assert re.search(r"http://127\.0\.0\.1:\d+", run(f"{CHAIN} --screen --no-browser").out)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_exits_cleanly_and_keeps_the_game(run):
    command = [sys.executable, "-m", "voicegame", *CHAIN.split()]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run in the background would otherwise hand down its ignoring of the signal.
    with subprocess.Popen(command, text=True, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL), **pipes) as game:
        while "start us off" not in game.stdout.readline():
            assert game.poll() is None
        os.kill(game.pid, signal.SIGINT)
        assert (game.wait(20), game.stderr.read()) == (0, "")
    assert "Ann, start us off" in run("resume --typed").out


def test_the_readmes_game_is_real(run):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    command, *lines = re.search(r"```text\n\$ voicegame (.*?)```", readme, re.DOTALL)[1].splitlines()
    typed = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
    transcript = iter(run(command, given=typed).out.splitlines())
    assert all(line in transcript for line in lines if line != "...")
