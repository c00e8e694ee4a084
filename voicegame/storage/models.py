"""The models on this computer. Each is built out of sight and renamed into place, so it is whole or absent."""

import contextlib
import errno
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path

import platformdirs

from voicegame.awake import staying_awake
from voicegame.errors import Problem
from voicegame.resources import shipped
from voicegame.storage.archives import require_space, unpack
from voicegame.storage.catalog import Model, megabytes, read_catalog
from voicegame.storage.files import patiently
from voicegame.storage.model_contents import matches_record, record_contents
from voicegame.storage.model_folders import folders_within, has_sizes, has_sources, is_ready

# From a folder of Whisper's published files to an empty folder, telling as it goes what share is done.
Converter = Callable[[Path, Path, Callable[[float], None]], object]
_ORIGIN = "adopted.json"
_SCANNING_SECONDS = 20  # that a virus scanner may keep a large new file open
_MADE = ("whisper", "vosk")  # converted or unpacked, where the others are installed as they are published


class Flaw(StrEnum):
    DAMAGED = "damaged"
    OUT_OF_DATE = "out of date"


class Watcher:
    """Is told how an installation is going."""

    def waiting(self, model: Model) -> None:
        """Another running copy is busy with this model."""

    def downloading(self, model: Model, flaw: Flaw | None) -> None:
        """`flaw` is what is wrong with the installed copy, if there is one."""

    def held_up(self, model: Model) -> None:
        """The download is waiting for the network or the server."""

    def progress(self, model: Model, done: int) -> None: ...

    def preparing(self, model: Model) -> None: ...

    def prepared(self, model: Model, share: float) -> None: ...


class ModelStore:
    def __init__(
        self,
        convert: Converter,
        *,
        is_outdated: Callable[[Path], bool] = lambda _: False,
        catalog: Mapping[str, Model] | None = None,
        cache: Path | None = None,
        places: Sequence[Path] | None = None,
    ) -> None:
        """`is_outdated` says whether a converted Whisper is of another version than `convert` makes.

        `places` are the folders where a person may have put a model; they are never written to.
        """
        self.catalog = catalog or read_catalog()
        self.cache = cache or platformdirs.user_cache_path("voicegame") / "models"
        self._places = [shipped("models"), Path("models")] if places is None else places
        self._convert, self._is_outdated = convert, is_outdated

    def model(self, name: str) -> Model:
        for model in self.catalog.values():
            if model.name.lower() == name.lower():
                return model
        raise Problem(f"There is no model called {name!r}; choose one of {', '.join(self.catalog)}.")

    def find(self, name: str) -> Path | None:
        """The folder to load. One that a person put in place comes before the cache, unless it is out of date."""
        model = self.model(name)
        for folder in self._placed_folders():
            if is_ready(model, folder) and not self._is_out_of_date(model, folder):
                return folder.absolute()
        with contextlib.suppress(OSError):
            if any((self.cache / model.name).iterdir()):
                return self.cache / model.name
        return None

    def adopted_from(self, name: str) -> str | None:
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            return str(json.loads((self.cache / name / _ORIGIN).read_bytes())["from"])
        return None

    def flaw(self, name: str, folder: Path, works: Callable[[Path], bool] = lambda _: True) -> Flaw | None:
        """Why the folder cannot be used, if its files or `works` show a reason."""
        model = self.model(name)
        if self._is_out_of_date(model, folder):
            return Flaw.OUT_OF_DATE
        if model.kind in _MADE:
            is_whole = matches_record(folder)
        else:
            is_whole = folder.parent != self.cache or has_sizes(model, folder)
        return None if is_whole and works(folder) else Flaw.DAMAGED

    def ensure(self, name: str, watcher: Watcher, works: Callable[[Path], bool] = lambda _: True) -> Path:
        """The folder of a model with no `flaw`. One that is missing or flawed is set up."""
        model, found = self.model(name), self.find(name)
        flaw = self.flaw(name, found, works) if found else None
        if found and not flaw:
            return found
        if found and found.parent != self.cache:
            raise Problem(f"The model in {found} is damaged; replace it, or delete it to have a new one downloaded.")
        try:
            with staying_awake(), self._working_on(model, watcher) as scratch:
                if (found := self.find(name)) and not self.flaw(name, found, works):
                    return found  # another running copy has seen to it
                return self._set_up(model, flaw, watcher, scratch)
        except Problem as problem:
            if not flaw:
                raise
            cause = str(problem)[0].lower() + str(problem)[1:]
            raise Problem(f"The model {model.name} is {flaw} and must be set up again, but {cause}") from problem

    def adopt(self, path: Path, watcher: Watcher, loads: Callable[[Model, Path], bool] = lambda *_: True) -> Model:
        """Installs a copy of the model in a folder or zip, in place of the one in the cache, provided it `loads`."""
        if not os.access(path, os.R_OK):
            raise Problem(f"There is no readable folder or zip at {path}; check the path.")
        with self._scratch("adopting", lambda: None, "more") as unpacked:
            if path.is_file():
                unpack(path, unpacked / path.stem)
            model, source = self._identify(unpacked if path.is_file() else path.resolve(), path)
            with self._working_on(model, watcher) as scratch:
                watcher.preparing(model)
                if model.kind in _MADE and is_ready(model, source):
                    if self._is_out_of_date(model, source):
                        raise Problem(f"The model in {path} is out of date; bring one that this version has set up.")
                    built = shutil.copytree(source, scratch / "built", copy_function=shutil.copyfile)
                    for folder in filter(Path.is_dir, [built, *built.rglob("*")]):
                        folder.chmod(0o755)  # a copy of a read-only folder could never be removed
                    if not matches_record(built) or not loads(model, built):
                        raise Problem(f"The model in {path} is damaged or incomplete; get a fresh copy of it.")
                else:
                    _check(model, source)
                    built = self._build(model, source, scratch, watcher)
                (built / _ORIGIN).write_text(json.dumps({"version": 1, "from": path.resolve().name}))
                self._put_in_place(model, built, scratch)
        return model

    def remove(self, name: str, watcher: Watcher) -> bool:
        """Deletes the cache's copy and any unfinished download. False if there was neither."""
        model = self.model(name)
        with self._working_on(model, watcher) as scratch:
            doomed = [folder for folder in (self.cache / model.name, self._downloads(model)) if folder.exists()]
            for folder in doomed:
                _move(folder, scratch / folder.name)
        return bool(doomed)

    def _is_out_of_date(self, model: Model, folder: Path) -> bool:
        return model.kind == "whisper" and self._is_outdated(folder)

    def _set_up(self, model: Model, flaw: Flaw | None, watcher: Watcher, scratch: Path) -> Path:
        """Goes online only if the published files lie in none of the places. The old copy stays until the end."""
        source = next((folder for folder in self._placed_folders() if has_sources(model, folder)), None)
        if source:
            _check(model, source)
        else:
            source = self._download(model, flaw, watcher)
        watcher.preparing(model)
        folder = self._put_in_place(model, self._build(model, source, scratch, watcher), scratch)
        shutil.rmtree(self._downloads(model), ignore_errors=True)
        return folder

    def _placed_folders(self) -> list[Path]:
        return [folder for place in self._places for folder in folders_within(place)]

    def _identify(self, place: Path, named: Path) -> tuple[Model, Path]:
        for folder in folders_within(place):
            for model in self.catalog.values():
                if is_ready(model, folder) or has_sources(model, folder):
                    return model, folder
        raise Problem(
            f"{named} holds no complete model that voicegame knows; give it a Vosk model's folder or zip, "
            "or a folder with all the files of a model that voicegame models lists."
        )

    def _downloads(self, model: Model) -> Path:
        return self.cache / f".{model.name}.download"

    def _download(self, model: Model, flaw: Flaw | None, watcher: Watcher) -> Path:
        from voicegame.storage.download import Download

        folder = self._downloads(model)
        folder.mkdir(exist_ok=True)
        require_space(folder, _room_for(model) - sum(path.stat().st_size for path in folder.rglob("*")))
        watcher.downloading(model, flaw)
        Download(model, partial(watcher.progress, model), partial(watcher.held_up, model)).complete(folder)
        return folder

    def _build(self, model: Model, source: Path, scratch: Path, watcher: Watcher) -> Path:
        built = scratch / "built"
        if model.kind == "vosk":
            unpack(source / model.files[0].name, built)
            for folder in folders_within(built):
                if is_ready(model, folder):
                    return folder
            raise Problem(f"{model.files[0].name} holds no Vosk model; use voicegame models adopt with one that does.")
        built.mkdir()
        if model.kind == "whisper":
            self._convert(source, built, partial(watcher.prepared, model))
        else:
            for file in model.files:
                (built / file.name).parent.mkdir(exist_ok=True)
                shutil.copyfile(source / file.name, built / file.name)
        return built

    def _put_in_place(self, model: Model, built: Path, scratch: Path) -> Path:
        if model.kind in _MADE:
            record_contents(built)
        for path in built.rglob("*"):
            if path.is_file():
                patiently(partial(_flush, path), _SCANNING_SECONDS)
        folder = self.cache / model.name
        if folder.exists():
            _move(folder, scratch / "replaced")
        try:
            return _move(built, folder)
        except OSError:
            with contextlib.suppress(OSError):
                (scratch / "replaced").rename(folder)
            raise

    def _working_on(self, model: Model, watcher: Watcher) -> contextlib.AbstractContextManager[Path]:
        return self._scratch(model.name, lambda: watcher.waiting(model), f"{megabytes(_room_for(model))} megabytes of")

    @contextlib.contextmanager
    def _scratch(self, name: str, on_waiting: Callable[[], None], room: str) -> Iterator[Path]:
        """An empty folder that no other running copy uses. The disk's faults become Problems."""
        import filelock

        folder = self.cache / f".{name}.work"
        try:
            self.cache.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self.cache / f".{name}.lock")
            try:
                lock.acquire(timeout=0)
            except filelock.Timeout:
                on_waiting()
                lock.acquire()
            try:
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
                lock.release()
        except OSError as error:
            # copytree gathers its errors as text
            if error.errno in (errno.ENOSPC, errno.EDQUOT) or os.strerror(errno.ENOSPC) in str(error):
                raise Problem(f"The disk is too full for the model; free {room} space and try again.") from error
            raise Problem(
                f"The model could not be stored in {self.cache} ({error.strerror or 'a file could not be copied'}); "
                "check the permissions, close other copies of voicegame and try again."
            ) from error


def _flush(path: Path) -> None:
    """Or a power cut could leave the name without the contents."""
    with path.open("r+b") as stream:
        os.fsync(stream.fileno())


def _move(folder: Path, target: Path) -> Path:
    return patiently(lambda: folder.rename(target), _SCANNING_SECONDS)


def _room_for(model: Model) -> int:
    """The download, and what is made of it."""
    return model.size * (3 if model.kind == "vosk" else 2)


def _check(model: Model, folder: Path) -> None:
    from voicegame.storage.download import is_intact

    for file in model.files:
        if not is_intact(folder / file.name, file):
            raise Problem(f"{folder / file.name} does not match the checksum of {model.name}; delete or replace it.")
