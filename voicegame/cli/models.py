"""`voicegame models`, and getting a model or a recogniser for the other commands."""

import argparse
import contextlib
import importlib.util
import sys
import time
from collections.abc import Callable
from pathlib import Path

from voicegame.errors import Problem
from voicegame.hearing.recogniser import Recogniser
from voicegame.screen.text import encodable, printable
from voicegame.storage.catalog import Model, megabytes
from voicegame.storage.models import ModelStore, Watcher

ENGINE_MODELS = {"whisper": "whisper-base", "vosk": "vosk-small-en-us"}
SECOND_OPINION = "whisper-small"
SENTENCE_MODEL = "sentence-model"
PIPER_VOICE = "en_US-ljspeech-medium"

Announce = Callable[[str], None]
_BAR_WIDTH = 20
_QUIET_BAR_SECONDS = 10
_QUIET_VOICE_SECONDS = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="show the models and which are installed (the default)")
    download = actions.add_parser("download", help="fetch and check a model; with no name, all that a game needs")
    download.add_argument("name", nargs="?", metavar="NAME")
    adopt = actions.add_parser("adopt", help="install a model that is already on this computer")
    adopt.add_argument("path", metavar="FOLDER_OR_ZIP", type=Path)
    actions.add_parser("remove", help="delete a downloaded or adopted model").add_argument("name", metavar="NAME")


def run(arguments: argparse.Namespace) -> int:
    store, watcher = _store(), _Commentary(_print)
    if arguments.action == "download":
        for name in [arguments.name] if arguments.name else [ENGINE_MODELS["whisper"], SENTENCE_MODEL]:
            _print(f"{name} is installed in {store.ensure(name, _Commentary(_print))}.")
    elif arguments.action == "adopt":
        model = store.adopt(arguments.path, watcher, _loads)
        _print(f"Adopted as {model.name}, {model.purpose}.")
        if (first := store.find(model.name)) != store.cache / model.name:
            _print(f"The model in {first} comes first for as long as it is there.")
    elif arguments.action == "remove":
        _remove(store, arguments.name, watcher)
    else:
        for model in store.catalog.values():
            _print(f"{model.name}: {model.purpose}. {megabytes(model.size)} MB, {model.licence}.")
            _print(f"  {_state(store, model)}")
    return 0


def installed(name: str) -> Path | None:
    return _store().find(name)


def ensure_model(name: str, announce: Announce) -> Path:
    """The model's folder, downloaded if it is missing. `announce` gets short sentences fit to be spoken."""
    return _store().ensure(name, _Commentary(announce))


def fetch_sentence_model() -> None:
    """Installs it if it is missing and can be had. A game goes on without it, so nothing is said of a failure."""
    with contextlib.suppress(Problem):
        _store().ensure(SENTENCE_MODEL, Watcher())


def piper_voice(announce: Announce) -> Path | None:
    """The voice's .onnx file, downloaded if it is missing. None without the piper extra."""
    if importlib.util.find_spec("piper") is None:
        return None
    return ensure_model(PIPER_VOICE, announce) / f"{PIPER_VOICE}.onnx"


def _to_stderr(line: str) -> None:
    with contextlib.suppress(OSError):
        print(line, file=sys.stderr, flush=True)


def load_recogniser(engine: str, *, second_opinion: bool = False, announce: Announce = _to_stderr) -> Recogniser:
    """Only Whisper takes a second opinion."""
    if engine not in ENGINE_MODELS:
        raise Problem(f"There is no engine called {engine!r}; choose {' or '.join(ENGINE_MODELS)}.")
    folder = ensure_model(ENGINE_MODELS[engine], announce)
    second = ensure_model(SECOND_OPINION, announce) if second_opinion and engine == "whisper" else None
    return _open(engine, folder, second)


def _open(engine: str, folder: Path, second_opinion: Path | None = None) -> Recogniser:
    if engine == "vosk":
        from voicegame.hearing.vosk import VoskRecogniser

        return VoskRecogniser(folder)
    from voicegame.hearing.whisper.recogniser import WhisperRecogniser

    return WhisperRecogniser(folder)


def _loads(model: Model, folder: Path) -> bool:
    try:
        _open(model.kind, folder)
    except Problem:
        return False
    return True


class _Commentary(Watcher):
    """The bar is appended line by line: one that redraws itself makes a screen reader stutter."""

    def __init__(self, announce: Announce) -> None:
        self._announce = announce
        self._drawn_percent = self._spoken_percent = 0
        self._drawn_at = self._spoken_at = time.monotonic()

    def waiting(self, model: Model) -> None:
        self._announce(f"Another copy of the game is fetching {_spoken_name(model)}. I'll wait for it.")

    def downloading(self, model: Model) -> None:
        self._announce(f"Downloading {_spoken_name(model)}, {megabytes(model.size)} megabytes. This happens only once.")
        self._drawn_at = self._spoken_at = time.monotonic()

    def progress(self, model: Model, done: int) -> None:
        percent, now = 100 * done // model.size, time.monotonic()
        overdue = percent != self._drawn_percent and now - self._drawn_at > _QUIET_BAR_SECONDS
        if overdue or percent // 10 != self._drawn_percent // 10:
            self._drawn_percent, self._drawn_at = percent, now
            bar = ("#" * (percent * _BAR_WIDTH // 100)).ljust(_BAR_WIDTH)
            _to_stderr(f"{percent:3}% of {megabytes(model.size)} MB [{bar}]")
        if self._spoken_percent + 10 <= percent < 100 and now - self._spoken_at > _QUIET_VOICE_SECONDS:
            self._spoken_percent, self._spoken_at = percent, now
            self._announce(f"{percent} percent.")

    def preparing(self, model: Model) -> None:
        self._announce(f"Setting up {_spoken_name(model)}.")


def _spoken_name(model: Model) -> str:
    return {"piper": "my voice", "sentence": "the sentence model"}.get(model.kind, "the speech model")


def _store() -> ModelStore:
    return ModelStore(_convert_whisper)


def _convert_whisper(source: Path, target: Path) -> None:
    from voicegame.hearing.whisper.convert import convert

    convert(source, target)


def _state(store: ModelStore, model: Model) -> str:
    folder = store.find(model.name)
    if folder is None:
        return f"Not installed. To get it: voicegame models download {model.name}"
    origin = store.adopted_from(model.name) if folder.parent == store.cache else None
    return f"Installed in {folder}" + (f", adopted from {origin}" if origin else "")


def _remove(store: ModelStore, name: str, watcher: Watcher) -> None:
    removed, placed = store.remove(name, watcher), store.find(name)
    if placed and not removed:
        raise Problem(f"The model in {placed} was put there by hand; delete it yourself if you no longer want it.")
    _print(f"Removed {name}." if removed else f"{name} is not installed.")
    if placed:
        _print(f"Your own copy in {placed} is untouched.")


def _print(line: str) -> None:
    print(encodable(printable(line), sys.stdout.encoding or "utf-8"), flush=True)
