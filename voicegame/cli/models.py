"""`voicegame models`, and getting a model or a recogniser for the other commands."""

import argparse
import contextlib
import importlib.util
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from voicegame.cli.commentary import Announce as Announce
from voicegame.cli.commentary import Aside, Commentary
from voicegame.cli.hardware import suits_large_model
from voicegame.cli.output import complain, show
from voicegame.cli.runtimes import ENGINES, require_runtimes
from voicegame.errors import Problem
from voicegame.hearing.recogniser import Recogniser
from voicegame.hearing.whisper.layout import is_current
from voicegame.storage.catalog import Model, megabytes
from voicegame.storage.files import home
from voicegame.storage.model_contents import has_record
from voicegame.storage.models import ModelStore, Watcher
from voicegame.storage.settings import Settings

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

WHISPERS = LARGE, SMALL, BASE = "whisper-large", "whisper-small", "whisper-base"  # best first
VOSK = "vosk-small-en-us"
SENTENCE_MODEL = "sentence-model"
PIPER_VOICE = "en_US-ljspeech-medium"


@dataclass(frozen=True)
class Loaded:
    name: str
    folder: Path
    recogniser: Recogniser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="show the models and which are installed (the default)")
    download = actions.add_parser("download", help="fetch, mend or update a model; with no name, all that a game uses")
    download.add_argument("name", nargs="?", metavar="NAME")
    adopt = actions.add_parser("adopt", help="install a model that is already on this computer")
    adopt.add_argument("path", metavar="FOLDER_OR_ZIP", type=Path)
    actions.add_parser("remove", help="delete a downloaded or adopted model").add_argument("name", metavar="NAME")


def run(arguments: argparse.Namespace) -> int:
    store, watcher = _store(), Commentary(show)
    if arguments.action == "download":
        for name in [arguments.name] if arguments.name else _used_by_a_game():
            show(f"{name} is installed in {update(name, watcher)}.")
    elif arguments.action == "adopt":
        model = store.adopt(arguments.path, watcher, _loads)
        show(f"Adopted as {model.name}, {model.purpose}.")
        if (first := store.find(model.name)) != store.cache / model.name:
            show(f"The model in {first} comes first for as long as it is there.")
    elif arguments.action == "remove":
        _remove(store, arguments.name, watcher)
    else:
        for model in store.catalog.values():
            show(f"{model.name}: {model.purpose}. {megabytes(model.size)} MB, {model.licence}.")
            show(f"  {_state(store, model)}")
    return 0


def installed(name: str) -> Path | None:
    """The model's folder, or None if it is missing, damaged or out of date. Never goes online."""
    store = _store()
    folder = store.find(name)
    return folder if folder and not store.flaw(name, folder) else None


def is_present(name: str) -> bool:
    """Whether the model has been installed, even if it is damaged or out of date."""
    store = _store()
    return name in store.catalog and store.find(name) is not None


def ensure_model(name: str, announce: Announce) -> Path:
    """The model's folder, downloaded if it is missing or damaged. `announce` gets short sentences fit to be spoken."""
    return _store().ensure(name, Commentary(announce))


def update(name: str, watcher: Watcher) -> Path:
    """The model's folder, downloaded if it is missing, damaged or out of date."""
    store = _store()
    model = store.model(name)
    require_runtimes(ENGINES.get(model.kind, ()))
    return store.ensure(name, watcher, works=lambda folder: _works(model, folder))


def load_sentence_model() -> "SentenceModel | None":
    """None if it is not installed or cannot be read: the host then understands its templates. Never goes online."""
    if (folder := installed(SENTENCE_MODEL)) is None:
        return None
    from voicegame.talk.meaning import SentenceModel

    with contextlib.suppress(Problem):
        return SentenceModel(folder)
    return None


def fetch_sentence_model() -> None:
    """Installs it if it is missing and can be had. A game goes on without it, so nothing is said of a failure."""
    with contextlib.suppress(Problem):
        _store().ensure(SENTENCE_MODEL, Aside())


def piper_voice(announce: Announce) -> Path | None:
    """The voice's .onnx file, downloaded if it is missing. None without the piper extra."""
    return ensure_model(PIPER_VOICE, announce) / f"{PIPER_VOICE}.onnx" if _has_piper() else None


def fresh_model(engine: str, size: str) -> str:
    """The name of the speech model that a fresh install fetches, given the `engine` and `model` settings."""
    if engine not in ENGINES:
        raise Problem(f"There is no engine called {engine!r}; choose {' or '.join(ENGINES)}.")
    if engine == "vosk":
        return VOSK
    if size == "auto":
        return LARGE if suits_large_model() else SMALL
    return f"whisper-{size}"


def better_size(name: str) -> str | None:
    """The `model` setting that this computer can carry, if that hears better than the named model."""
    best = fresh_model("whisper", "auto")
    return size_of(best) if name in WHISPERS[WHISPERS.index(best) + 1 :] else None


def lighter_size(name: str) -> str | None:
    """The `model` setting for the next quicker model, if there is one."""
    return size_of(WHISPERS[WHISPERS.index(name) + 1]) if name in WHISPERS[:-1] else None


def size_of(whisper: str) -> str:
    return whisper.removeprefix("whisper-")


def speech_models(engine: str, size: str) -> list[str]:
    """The names of the speech models that may hear, best first. With "auto" they are the installed ones, if any."""
    present = list(filter(is_present, WHISPERS)) if (engine, size) == ("whisper", "auto") else []
    return present or [fresh_model(engine, size)]


def load_speech_model(engine: str, size: str, commentary: Commentary) -> Loaded:
    return load_first(speech_models(engine, size), commentary)


def load_first(names: Sequence[str], commentary: Commentary) -> Loaded:
    """The first speech model, set up if need be. If that fails, the next of the others that is fit to use as it is."""
    first, *others = names
    require_runtimes(ENGINES[_store().model(first).kind])
    try:
        return _load(first, commentary)
    except Problem as problem:
        for name in filter(installed, others):
            with contextlib.suppress(Problem):
                loaded = _load(name, commentary)
                commentary.announce(f"{problem} For now I'll use the {size_of(name)} model.")
                return loaded
        raise


def load_recogniser(engine: str, size: str = "auto", *, announce: Announce = complain) -> Recogniser:
    return load_speech_model(engine, size, Commentary(announce)).recogniser


def _load(name: str, watcher: Watcher) -> Loaded:
    store = _store()
    model, folder = store.model(name), store.ensure(name, watcher)
    try:
        return Loaded(name, folder, _open(model, folder))
    except Problem as problem:
        if has_record(folder):  # its files are as they were made, so another download would not help
            raise Problem(
                f"The speech model {name} is whole but does not load; close other programs to free memory, "
                f"or run voicegame models remove {name} to have it set up again."
            ) from problem
    folder = store.ensure(name, watcher, works=lambda folder: _works(model, folder))
    return Loaded(name, folder, _open(model, folder))


def _open(model: Model, folder: Path) -> Recogniser:
    if model.kind == "vosk":
        from voicegame.hearing.vosk import VoskRecogniser

        return VoskRecogniser(folder, scratch=_store().cache)
    from voicegame.hearing.whisper.recogniser import WhisperRecogniser

    return WhisperRecogniser(folder)


def _works(model: Model, folder: Path) -> bool:
    """Of a speech model with no record of its contents, only loading it can tell."""
    return model.kind not in ENGINES or has_record(folder) or _loads(model, folder)


def _loads(model: Model, folder: Path) -> bool:
    require_runtimes(ENGINES[model.kind])
    try:
        _open(model, folder)
    except Problem:
        return False
    return True


def _has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def _used_by_a_game() -> list[str]:
    settings = Settings(home())
    settings.load()
    names = [fresh_model(settings.table.engine, settings.table.model), SENTENCE_MODEL]
    return [*names, PIPER_VOICE] if _has_piper() else names


def _store() -> ModelStore:
    return ModelStore(_convert_whisper, is_outdated=_is_outdated)


def _is_outdated(folder: Path) -> bool:
    return not is_current(folder)


def _convert_whisper(source: Path, target: Path, progress: Callable[[float], None]) -> None:
    require_runtimes(ENGINES["whisper"])
    from voicegame.hearing.whisper.convert import convert

    convert(source, target, progress)


def _state(store: ModelStore, model: Model) -> str:
    folder, command = store.find(model.name), f"voicegame models download {model.name}"
    if folder is None:
        return f"Not installed. To get it: {command}"
    if flaw := store.flaw(model.name, folder, lambda folder: _works(model, folder)):
        return f"{flaw.capitalize()}, in {folder}. To set it up again: {command}"
    if folder.parent != store.cache:
        return f"Installed in {folder}"
    origin = store.adopted_from(model.name)
    return f"Installed in {folder}" + (f", adopted from {origin}" if origin else "")


def _remove(store: ModelStore, name: str, watcher: Watcher) -> None:
    removed, placed = store.remove(name, watcher), store.find(name)
    if placed and not removed:
        raise Problem(f"The model in {placed} was put there by hand; delete it yourself if you no longer want it.")
    show(f"Removed {name}." if removed else f"{name} is not installed.")
    if placed:
        show(f"Your own copy in {placed} is untouched.")
