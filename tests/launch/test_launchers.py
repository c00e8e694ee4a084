"""This system's launcher, on a computer that has no Python. The download is a stand-in."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WINDOWS = sys.platform == "win32"
LAUNCHER = "Play on Windows.bat" if WINDOWS else "Play on Mac.command"

GAME = "import sys; print('Playing', *sys.argv[1:], sys.stdin.read()); sys.exit(3 if 'fail' in sys.argv else 0)"
SET_UP = f"""
import pathlib, venv
venv.create(".venv", symlinks={not WINDOWS})
next(pathlib.Path(".venv").glob("**/site-packages")).joinpath("voicegame.py").write_text({GAME!r})
"""
TOOLS = ("bash", "dirname", "gzip", "mkdir", "mv", "rm", "sha256sum", "shasum", "tar", "uname")
CURL = "import shutil, sys; shutil.copy({!r}, sys.argv[sys.argv.index('--output') + 1])"
CERTUTIL = """import hashlib, sys
print("SHA256 hash of", sys.argv[2], ":")
print(hashlib.sha256(open(sys.argv[2], "rb").read()).hexdigest())
print("CertUtil: -hashfile command completed successfully.")
"""
TAR = "import sys, tarfile; tarfile.open(sys.argv[2]).extractall(sys.argv[-1])"
OFFLINE = "import sys; sys.exit('Could not resolve host')"


def sha256_of(path):
    return hashlib.sha256(path.read_bytes()).hexdigest().encode()


class Computer:
    def __init__(self, folder):
        self.game, self.programs = folder / "Tom & Ann's (1)", folder / "programs"
        shutil.copytree(ROOT / "scripts", self.game / "scripts")
        shutil.copytree(ROOT / "requirements", self.game / "requirements")
        shutil.copy(ROOT / LAUNCHER, self.game)
        (self.game / "scripts/launch/__main__.py").write_text(SET_UP)
        self.programs.mkdir()
        for tool in () if WINDOWS else TOOLS:
            if found := shutil.which(tool):
                (self.programs / tool).symlink_to(found)
        self.install("python" if WINDOWS else "python3", "raise SystemExit(1)")  # one that is too old

    def install(self, name, code, folder=None):
        source = self.programs / f"{name}{'-fetched' if folder else ''}.py"
        source.write_text(code)
        program = (folder or self.programs) / (f"{name}.bat" if WINDOWS else name)
        command = f'"{sys.executable}" "{source}"'
        program.write_text(f"@{command} %*\n" if WINDOWS else f'#!/bin/sh\nexec {command} "$@"\n')
        program.chmod(0o755)
        return program

    def offer_python(self, *, is_pinned):
        """Has curl deliver an archive whose Python stands for this one."""
        folder, archive = self.programs / "packed", self.programs / "python.tar.gz"
        place = folder if WINDOWS else folder / "bin"
        place.mkdir(parents=True)
        run_this = f"import subprocess, sys; sys.exit(subprocess.call([{sys.executable!r}, *sys.argv[1:]]))"
        self.install("python" if WINDOWS else "python3", run_this, place)
        with tarfile.open(archive, "w:gz") as packed:
            packed.add(folder, "python")
        self.install("curl", CURL.format(str(archive)))
        if WINDOWS:
            self.install("certutil", CERTUTIL)
            self.install("tar", TAR)
        if is_pinned:
            pins = self.game / "requirements/standalone-python"
            pins.write_bytes(re.sub(rb"[0-9a-f]{64}", sha256_of(archive), pins.read_bytes()))

    def launch(self, *arguments, given=""):
        command = [str(self.game / LAUNCHER), *arguments]
        return subprocess.run(
            command,
            shell=WINDOWS,
            env={**os.environ, "PATH": str(self.programs), "PYTHONPATH": ""},
            input=given,
            capture_output=True,
            text=True,
            timeout=120,
        )


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_a_python_is_fetched_once_and_the_game_keeps_its_streams(computer):
    computer.offer_python(is_pinned=True)
    first = computer.launch("resume", "--typed", given="tiger")
    assert (first.returncode, first.stdout) == (0, "Playing resume --typed tiger\n")
    assert "no Python 3.11 to 3.14" in first.stderr

    computer.install("curl", OFFLINE)
    second = computer.launch("fail")
    assert (second.returncode, second.stderr) == (3, "")


def test_a_python_with_another_checksum_is_not_even_unpacked(computer):
    computer.offer_python(is_pinned=False)
    result = computer.launch()
    assert (result.returncode, result.stdout) == (2, "")
    assert "does not match its checksum" in result.stderr
    assert not list(computer.game.glob(".python/**/python"))


def test_a_failed_download_is_named_with_what_to_install_instead(computer):
    computer.install("curl", OFFLINE)
    result = computer.launch()
    assert (result.returncode, result.stdout) == (2, "")
    assert "Could not resolve host" in result.stderr
    assert "Downloading Python failed" in result.stderr
    assert "install Python 3.13" in result.stderr


@pytest.mark.skipif(not WINDOWS, reason="the other systems have no cmd")
@pytest.mark.parametrize(("arguments", "waits"), [([], True), (["resume"], False)])
def test_a_launcher_started_from_inside_the_zip_says_so_and_waits_after_a_double_click(computer, arguments, waits):
    shutil.rmtree(computer.game / "scripts")
    result = computer.launch(*arguments)
    assert result.returncode == 2
    assert "Extract All" in result.stderr
    assert ("Press any key" in result.stderr) == waits


@pytest.mark.skipif(WINDOWS, reason="pseudo-terminals are POSIX")
def test_the_window_stays_open_on_a_failure_until_return_is_pressed(computer):
    computer.install("curl", OFFLINE)
    outside, inside = os.openpty()
    settings = {"env": {"PATH": str(computer.programs)}, "stdin": inside, "stderr": subprocess.PIPE}
    with subprocess.Popen([computer.game / LAUNCHER], **settings) as launcher:
        shown = b""
        while b"Press Return" not in shown:
            shown += launcher.stderr.read1()
            assert launcher.poll() is None
        os.write(outside, b"\n")
        assert launcher.wait(30) == 2
    os.close(outside)
    os.close(inside)
