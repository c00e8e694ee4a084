"""Makes .venv ready. Run in the project's folder, in a supported Python:

python -m scripts.launch play [THE GAME'S ARGUMENTS]
python -m scripts.launch dev
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from scripts.launch import SetUpFailed, tell
from scripts.launch.causes import cause_and_cure
from scripts.launch.environment import Environment
from scripts.launch.supported import objection_to_system
from scripts.launch.turns import own_turn
from voicegame.screen.console import ignoring_clicks

_FAILED, _INTERRUPTED = 2, 130
# Without a wheel, pip would try to compile, and fail obscurely. srt has none and is plain Python.
_WHEELS_ONLY = ("--only-binary=:all:", "--no-binary=srt", "--no-build-isolation")
_PIP_OPTIONS = {
    "play": (*_WHEELS_ONLY, "--retries=3"),
    "piper": (*_WHEELS_ONLY, "--retries=1", "--timeout=10"),  # tried at every start until it works, so briefly
    "dev": ("--retries=3",),
}


def prepare(root: Path, lock: str, game_arguments: Sequence[str]) -> None:
    environment = Environment(root)
    if not environment.is_ready(lock):
        if objection := objection_to_system():
            raise SetUpFailed(objection)
        with own_turn(root):
            _set_up(environment, lock)
    if _wants_piper(game_arguments) and not environment.holds("piper"):
        try:
            with own_turn(root):
                _add_piper(environment)
        except (SetUpFailed, OSError):
            tell("Piper could not be set up, so the game goes on with eSpeak.")


def _set_up(environment: Environment, lock: str) -> None:
    environment.follow_moved_python()
    if environment.is_ready(lock):  # by that, or because another window did it meanwhile
        return
    tell("Setting up voicegame. This needs the internet, takes a few minutes, and happens only once.")
    environment.make_if_broken()
    environment.install(lock, _PIP_OPTIONS[lock], with_the_game=True)


def _wants_piper(game_arguments: Sequence[str]) -> bool:
    has_only_espeak = sys.platform not in ("win32", "darwin")
    return has_only_espeak and "--typed" not in game_arguments and not os.environ.get("VOICEGAME_NO_PIPER")


def _add_piper(environment: Environment) -> None:
    tell(
        "Setting up Piper, a more natural voice than eSpeak. Piper is free software under its own licence, the GNU "
        "GPL, version 3 or later; voicegame's is MIT. To do without it, set VOICEGAME_NO_PIPER=1."
    )
    environment.install("piper", _PIP_OPTIONS["piper"], with_the_game=False)


def main(lock: str, *game_arguments: str) -> int:
    try:
        with ignoring_clicks():
            prepare(Path.cwd(), lock, game_arguments)
    except SetUpFailed as failure:
        tell(f"Set-up failed. {failure}")
    except OSError as error:
        tell(f"{error}\nSet-up failed. {cause_and_cure(str(error))}")
    except KeyboardInterrupt:
        return _INTERRUPTED
    else:
        return 0
    return _FAILED


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
