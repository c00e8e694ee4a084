"""Saved games: a file each, locked while it is being played."""

import shutil
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from voicegame.errors import Problem
from voicegame.storage.files import Damaged, Unreadable, read_document, saving, write_atomically, write_document
from voicegame.storage.save_format import VERSION, Codecs, Game, decode, encode

_WHAT = "saved game"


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
        self._path = path
        self._lists_folder = path.with_suffix(".lists")
        self._unwritten_lists = lists or {}
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)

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

    def write(self) -> None:
        with saving("game"):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            for category, text in self._unwritten_lists.items():
                self._lists_folder.mkdir(exist_ok=True)
                write_atomically(self._lists_folder / f"{category}.txt", text)
            self._unwritten_lists = {}
            write_document(self._path, encode(self.game))

    def close(self) -> None:
        """Let go of the game, and delete it if it is finished."""
        with suppress(OSError):
            if self.game.winners:
                self._path.unlink(missing_ok=True)
                shutil.rmtree(self._lists_folder, ignore_errors=True)
        self._lock.release()
        with suppress(OSError):
            if self.game.winners:
                Path(self._lock.lock_file).unlink(missing_ok=True)


def unfinished(folder: Path, codecs: Codecs) -> Iterator[Save | Problem]:
    """Each unfinished game, opened, or the reason why it cannot be; the latest first."""
    for path in sorted((folder / "saves").glob("*.json"), key=_changed_at, reverse=True):
        try:
            save = Save.open(path, codecs)
        except Problem as problem:
            yield problem
            continue
        if save.game.winners:
            save.close()
        else:
            yield save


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
