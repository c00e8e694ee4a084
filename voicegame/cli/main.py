import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from voicegame.errors import Problem

_ERROR = 2
_INTERRUPTED = 130
_MODULES = {None: "play", "resume": "play"}  # every other command has a module of its name


def run_and_exit() -> NoReturn:
    """Skips Python's own shutdown, which aborts if a model is still loading and waits for a hung engine."""
    status = main()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    os._exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    # Spare threads of the numeric libraries would spin beside the recogniser and the audio.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        return _run(words)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(words: list[str]) -> int:
    # Imported here, so that Ctrl-C during the imports is caught too.
    from voicegame.cli.output import complain
    from voicegame.cli.parser import SILENT_COMMANDS, parse
    from voicegame.screen.console import ignoring_clicks
    from voicegame.screen.piped import use_utf8_unless_chosen

    use_utf8_unless_chosen(sys.stdout)
    use_utf8_unless_chosen(sys.stderr)
    try:
        arguments = parse(words)
        command = import_module(f"voicegame.cli.{_MODULES.get(arguments.command, arguments.command)}")
        with ignoring_clicks():
            status: int = command.run(arguments)
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it flushes on exit
        return 0
    except Problem as problem:
        message = str(problem)
    except Exception as error:
        if os.environ.get("VOICEGAME_DEBUG"):
            raise
        message = (
            f"Something unexpected went wrong ({type(error).__name__}: {error}); any game is saved, "
            "so try voicegame resume, or set VOICEGAME_DEBUG=1 for the details."
        )
    complain(message)
    if "--typed" not in words and not SILENT_COMMANDS.intersection(words[:1]):
        import_module("voicegame.cli.sound").say_once(message)
    return _ERROR
