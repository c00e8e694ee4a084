"""The lock files and the wheel keep up with the project."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = {"play": [], **PYPROJECT["project"]["optional-dependencies"]}


def lines_of(path):
    lines = (line.strip(" \\") for line in (ROOT / path).read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line and not line.startswith(("#", "--hash"))]


def meant_for(system, python, requirements):
    computer = {"sys_platform": system, "python_version": python, "python_full_version": f"{python}.0"}
    parsed = map(Requirement, requirements)
    return {
        canonicalize_name(each.name): each.specifier
        for each in parsed
        if each.marker is None or each.marker.evaluate(computer)
    }


@pytest.mark.parametrize("lock", EXTRAS)
@pytest.mark.parametrize(("system", "python"), [("linux", "3.11"), ("win32", "3.14"), ("darwin", "3.13")])
def test_each_lock_pins_all_that_the_project_asks_for(lock, system, python):
    asked = meant_for(system, python, PYPROJECT["project"]["dependencies"] + EXTRAS[lock])
    pins = meant_for(system, python, lines_of(f"requirements/{lock}.txt"))
    versions = {name: str(pin).removeprefix("==") for name, pin in pins.items()}
    unmet = [name for name, allowed in asked.items() if name not in versions or versions[name] not in allowed]
    assert unmet == [], "run scripts/lock"


@pytest.mark.parametrize("lock", EXTRAS)
def test_every_lock_has_the_versions_that_the_game_is_played_with(lock):
    played, locked = ({line.split()[0] for line in lines_of(f"requirements/{name}.txt")} for name in ("play", lock))
    assert played - locked == set()


@pytest.mark.parametrize("lock", [*EXTRAS, "build"])
def test_every_pin_has_a_hash_and_no_lock_names_a_server(lock):
    text = (ROOT / f"requirements/{lock}.txt").read_text(encoding="utf-8")
    pins = [line for line in text.replace("\\\n", "").splitlines() if line[:1].isalnum()]
    assert pins and [pin for pin in pins if "--hash=sha256:" not in pin] == []
    assert "://" not in text


def test_the_wheel_holds_the_word_lists_and_every_file_that_is_kept_in_models():
    kept = [line.removeprefix("!/") for line in lines_of(".gitignore") if line.startswith("!/models/")]
    included = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included == {path: f"voicegame/{path}" for path in ["wordlists", *kept]}


def test_the_set_up_starts_in_a_python_that_has_no_libraries_yet():
    command = [sys.executable, "-E", "-S", "-c", "import scripts.launch.__main__"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
