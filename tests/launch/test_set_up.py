"""The shared set-up, with a real environment and a stand-in for pip."""

import platform
import re
import shutil
import sys
import sysconfig
import tomllib
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts.launch import __main__ as launch
from scripts.launch import environment, supported, turns
from scripts.launch.causes import cause_and_cure

# Installs a package named after the lock file, and then fails as `NAME.fails` says, if there is such a file.
PIP = """
import pathlib, sys, sysconfig
if "--requirement" in sys.argv and "build.txt" not in sys.argv[-1]:
    lock = pathlib.Path(sys.argv[-1]).stem
    with open("installs", "a") as installs:
        print(lock + "-afresh" * ("--force-reinstall" in sys.argv), file=installs)
    failure = pathlib.Path(f"{lock}.fails")
    if not failure.exists() or "space" in failure.read_text():
        package = pathlib.Path(sysconfig.get_path("purelib"), lock)
        package.mkdir(exist_ok=True)
        (package / "__init__.py").touch()
    if failure.exists():
        sys.exit(failure.read_text())
"""
OFFLINE = """WARNING: Retrying (Retry(total=0, connect=None, read=None)) after connection broken by 'NewConnectionError'
ERROR: No matching distribution found for anyio==4.16.0"""
DISK_FULL = "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"
only_espeak = pytest.mark.skipif(sys.platform != "linux", reason="Piper is set up only where the voice is eSpeak")


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "requirements").mkdir()
    for name in ("pyproject.toml", "requirements/play.txt", "requirements/piper.txt"):
        (tmp_path / name).touch()
    (tmp_path / "pip.py").write_text(PIP)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("VOICEGAME_NO_PIPER", raising=False)
    run = environment._run
    monkeypatch.setattr(environment, "_run", lambda *words: run(*words, *["--without-pip"] * ("venv" in words)))
    return tmp_path


def start(*arguments):
    """The exit status, and what pip was asked to install."""
    Path("installs").write_text("")
    return launch.main("play", *arguments), Path("installs").read_text().split()


def test_it_sets_up_once_and_again_when_the_lock_changes(project, capfd):
    assert start("--typed") == (0, ["play"])
    assert start("--typed") == (0, [])
    (project / "requirements/play.txt").write_text("numpy==3")
    assert start("--typed") == (0, ["play"])
    assert capfd.readouterr().out == ""


def test_a_half_made_environment_is_installed_afresh(project, capsys):
    (project / "play.fails").write_text(DISK_FULL)
    assert start("--typed") == (2, ["play"])
    assert "Set-up failed. The disk is full" in capsys.readouterr().err
    (project / "play.fails").unlink()
    assert start("--typed") == (0, ["play-afresh"])


def test_a_package_that_has_vanished_is_put_back(project):
    start("--typed")
    shutil.rmtree(next(project.glob(".venv/**/site-packages/play")))
    assert start("--typed") == (0, ["play-afresh"])


def test_an_environment_whose_python_has_gone_is_made_again(project):
    start("--typed")
    (project / ".venv" / environment._PYTHON).unlink()
    assert start("--typed") == (0, ["play"])


def test_a_folder_that_has_been_moved_needs_no_network(project, tmp_path_factory, monkeypatch):
    start("--typed")
    monkeypatch.chdir(tmp_path_factory.mktemp("desktop"))
    monkeypatch.chdir(project.rename("game").resolve())
    assert start("--typed") == (0, [])


def test_a_folder_that_has_been_moved_with_its_own_python_needs_no_network(project):
    start("--typed")
    gone = project / "old place/.python/python/bin"
    settings, python = project / ".venv/pyvenv.cfg", project / ".venv" / environment._PYTHON
    settings.write_text(re.sub("home = .*", f"home = {gone.as_posix()}", settings.read_text()))
    if python.is_symlink():
        python.unlink()
        python.symlink_to(gone / "python3")
    assert not environment.Environment(project).is_ready("play")
    assert start("--typed") == (0, [])
    assert environment.Environment(project).is_ready("play")


def test_a_second_window_waits_for_the_first_to_finish(project, monkeypatch, capsys):
    with ExitStack() as first_window:
        first_window.enter_context(turns.own_turn(project))
        monkeypatch.setattr(turns, "time", SimpleNamespace(sleep=lambda seconds: first_window.close()))
        assert start("--typed") == (0, ["play"])
    assert capsys.readouterr().err.startswith("Another window is setting up the game.")


@only_espeak
def test_piper_is_set_up_once_with_its_licence_named(project, capsys):
    assert start() == (0, ["play", "piper"])
    assert "GNU GPL" in capsys.readouterr().err
    assert start() == (0, [])


@only_espeak
def test_the_game_goes_on_without_piper_and_tries_again_next_time(project, capsys):
    (project / "piper.fails").write_text(OFFLINE)
    assert start() == (0, ["play", "piper"])
    assert "goes on with eSpeak" in capsys.readouterr().err
    assert start() == (0, ["piper"])


@pytest.mark.parametrize(("system", "refusal"), [("win32", ""), ("darwin", ""), ("linux", "1")])
def test_piper_is_left_out_where_the_system_has_a_good_voice_or_it_is_refused(monkeypatch, system, refusal):
    monkeypatch.setenv("VOICEGAME_NO_PIPER", refusal)
    monkeypatch.setattr(sys, "platform", system)
    assert not launch._wants_piper([])


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        (OFFLINE, "check the internet connection"),
        ("ERROR: No matching distribution found for soxr==1.2.0", "There is no soxr==1.2.0 for this computer"),
        ("(from versions: none)\nERROR: No matching distribution found for anyio==4.16.0", "sign in to the Wi-Fi"),
        (f"[SSL: CERTIFICATE_VERIFY_FAILED] certificate has expired\n{OFFLINE}", "check the computer's date"),
        ("OSError: [WinError 5] Access is denied: 'C:\\\\Program Files'", "cannot be written to"),
        ("HINT: this system does not have Windows Long Path support enabled.", "somewhere short"),
        ("was not created successfully because ensurepip is not\navailable.", "python3-venv"),
        ("Something new.", "The lines above say why"),
    ],
)
def test_a_failure_is_put_down_to_its_own_cause(output, advice):
    assert advice in cause_and_cure(output)


@pytest.mark.parametrize(
    ("system", "build", "version", "is_supported"),
    [
        ("linux", "linux-x86_64", (3, 10, 9), False),
        ("linux", "linux-x86_64", (3, 14, 1), True),
        ("linux", "linux-x86_64", (3, 15, 0), False),
        ("darwin", "macosx-11.0-arm64", (3, 13, 2), True),
        ("darwin", "macosx-11.0-arm64", (3, 14, 0), False),
        ("win32", "win-amd64", (3, 11, 0), True),
        ("win32", "win-arm64", (3, 13, 0), False),
        ("win32", "win32", (3, 13, 0), False),
    ],
)
def test_only_a_python_with_wheels_is_used(monkeypatch, system, build, version, is_supported):
    sysconfig.get_config_vars()  # read before the system changes under it
    with monkeypatch.context() as other:
        other.setattr(sysconfig, "get_platform", lambda: build)
        other.setattr(sys, "platform", system)
        other.setattr(sys, "version_info", version)
        found = supported.is_supported_python()
    assert found == is_supported


@pytest.mark.parametrize(
    ("system", "release", "library", "machine", "advice"),
    [
        ("darwin", "21.6.0", ("", ""), "x86_64", "macOS 13"),
        ("linux", "6.6.1", ("musl", "1.2"), "x86_64", "glibc 2.28"),
        ("linux", "3.10.0", ("glibc", "2.17"), "x86_64", "glibc 2.28"),
        ("linux", "6.1.0", ("glibc", "2.36"), "armv7l", "64-bit Linux"),
    ],
)
def test_a_system_with_no_wheels_is_told_so_before_anything_is_made(
    project, monkeypatch, capsys, system, release, library, machine, advice
):
    monkeypatch.setattr(platform, "release", lambda: release)
    monkeypatch.setattr(platform, "libc_ver", lambda: library)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(sys, "platform", system)
    assert start() == (2, [])
    assert advice in capsys.readouterr().err
    assert not (project / ".venv").exists()


def test_the_package_states_the_range_that_the_launchers_look_for():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == f">=3.{supported.OLDEST[1]},<3.{supported.NEWEST[1] + 1}"
