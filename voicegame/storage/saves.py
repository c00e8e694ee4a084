"""Saved games: a file each, locked while it is being played."""

import shutil
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from filelock import FileLock, Timeout

from voicegame.errors import Problem
from voicegame.storage.files import (
    PRIVATE_FILE,
    Damaged,
    Unreadable,
    make_folder,
    make_private,
    read_document,
    saving,
    write_atomically,
    write_document,
)
from voicegame.storage.save_format import VERSION, Codecs, Game, decode, encode

_WHAT = "saved game"
_LATEST = 10  # every start looks for finished games, so none lies further back


class InUse(Problem):
    def __init__(self) -> None:
        super().__init__(
            "The latest game is being played in another copy of voicegame; go on there, or close it first."
        )


class UnknownGame(Unreadable):
    def __init__(self, path: Path, kind: str) -> None:
        super().__init__(
            path,
            f"The save {path} is of a game called {kind[:30]!r}, which this voicegame does not have, "
            "so it is kept as it is; upgrade to play it.",
        )


class Save:
    def __init__(self, path: Path, game: Game, lists: Mapping[str, str] | None = None) -> None:
        self.game = game
        self.name = path.stem  # no other game has it
        self.is_stored = True  # False while its last write has failed
        self._stored_flags = deepcopy(game.flags)
        self._path = path
        self._lists_folder = path.with_suffix(".lists")
        self._unwritten_lists = lists or {}
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, mode=PRIVATE_FILE)

    @classmethod
    def new(cls, folder: Path, game: Game, lists: Mapping[str, str]) -> "Save":
        """`lists` holds the text of the table's own word lists, so that the game does not depend on their files."""
        name = f"{game.kind}-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:6]}.json"
        return cls(folder / "saves" / name, game, lists)

    @classmethod
    def open(cls, path: Path, codecs: Codecs) -> "Save":
        save = cls(path, _read(path, codecs))
        try:
            save._lock.acquire()
        except Timeout:
            raise InUse from None
        except OSError:
            pass  # a full or read-only disk must not keep the table from playing
        return save

    @property
    def word_lists(self) -> list[Path]:
        return sorted(self._lists_folder.glob("*.txt"))

    @property
    def written_at(self) -> float:
        return _changed_at(self._path) / 1e9

    @property
    def is_behind(self) -> bool:
        """Whether the file lacks a move, or holds a flag that the table has since overruled."""
        return not self.is_stored or (self.game.flags != self._stored_flags and not self.game.winners)

    def write(self) -> None:
        self.is_stored = False
        with saving("game"):
            make_folder(self._path.parent)
            if not self._lock.is_locked:
                self._lock.acquire()
            for category, text in self._unwritten_lists.items():
                make_folder(self._lists_folder)
                write_atomically(self._lists_folder / f"{category}.txt", text)
            self._unwritten_lists = {}
            write_document(self._path, encode(self.game))
        self.is_stored, self._stored_flags = True, deepcopy(self.game.flags)

    def delete(self) -> None:
        """Remove the game's files. A later `write` brings them back whole."""
        self.is_stored = True
        with suppress(OSError):
            lists = {path.stem: path.read_text(encoding="utf-8", errors="replace") for path in self.word_lists}
            self._unwritten_lists = {**lists, **self._unwritten_lists}
            self._path.unlink(missing_ok=True)
            shutil.rmtree(self._lists_folder, ignore_errors=True)
            self._lock.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)

    def close(self) -> None:
        """Let go of the game, so that another copy may take it up."""
        self._lock.release()


def unfinished(folder: Path, codecs: Codecs) -> Iterator[Save | Problem]:
    """Each unfinished game, opened, or the reason why it cannot be; the latest first."""
    for path in _paths(folder):
        try:
            save = Save.open(path, codecs)
        except Problem as problem:
            yield problem
            continue
        if save.game.winners:
            save.close()
        else:
            yield save


def finished(folder: Path, codecs: Codecs) -> Iterator[Save]:
    """Each finished game that no running copy holds, opened; the earliest first."""
    for path in reversed(_paths(folder)[:_LATEST]):
        with suppress(Problem):
            if _read(path, codecs).winners:
                yield Save.open(path, codecs)


def _paths(folder: Path) -> list[Path]:
    make_private(folder / "saves")
    return sorted((folder / "saves").glob("*.json"), key=_changed_at, reverse=True)


def is_old_news(problem: Unreadable, folder: Path) -> bool:
    """Whether a game has been dealt since that file was written. The table was told of it then."""
    return _changed_at(problem.path) < _changed_at(folder / "players.json")


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def _read(path: Path, codecs: Codecs) -> Game:
    document = read_document(path, VERSION, _WHAT)
    kind = document.get("game")
    if isinstance(kind, str) and kind not in codecs:
        raise UnknownGame(path, kind)
    try:
        return decode(document, codecs)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError, Problem):
        raise Damaged(path, _WHAT) from None
