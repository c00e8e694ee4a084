"""The one way in which a shared file is read and changed."""

import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from voicegame.errors import Problem
from voicegame.storage.files import (
    Damaged,
    Document,
    as_json,
    locked,
    make_private,
    read_document,
    saving,
    write_atomically,
)

Contents = TypeVar("Contents")


class Store(Generic[Contents]):
    """A file that several copies of the game may change at once.

    A change is a function, made under a lock to whatever the file then holds, so it undoes nobody else's. One that
    cannot be written holds in memory and waits for the next `flush`. A file that cannot be read is never overwritten.
    """

    def __init__(
        self, path: Path, what: str, empty: Contents, read: Callable[[], Contents], as_text: Callable[[Contents], str]
    ) -> None:
        self.path = path
        self._what, self._read, self._as_text = what, read, as_text
        self._last_read = empty
        self._unwritten: list[Callable[[Contents], object]] = []

    def load(self) -> Contents:
        """The contents as they are now, with any unwritten changes. Raises Problem if the file cannot be read."""
        make_private(self.path)
        contents = self._read()
        self._last_read = deepcopy(contents)
        return self._with_changes(contents)

    def latest(self) -> Contents:
        """Like `load`, but goes on from the last reading if the file cannot be read."""
        with suppress(Problem):
            return self.load()
        return self._with_changes(deepcopy(self._last_read))

    def change(self, edit: Callable[[Contents], object]) -> None:
        """Edit the contents in place and write them. The edit holds even if this raises a Problem."""
        self._unwritten.append(edit)
        self.flush()

    def flush(self) -> None:
        """Write any unwritten changes, or raise Problem."""
        if self._unwritten:
            with saving(self._what), locked(self.path):
                contents = self.load()
                write_atomically(self.path, self._as_text(contents))
                self._last_read, self._unwritten = contents, []

    def _with_changes(self, contents: Contents) -> Contents:
        for edit in self._unwritten:
            edit(contents)
        return contents


def json_store(
    path: Path,
    what: str,
    shape: type[Contents],
    version: int,
    migrations: Mapping[int, Callable[[Document], Document]] | None = None,
) -> Store[Contents]:
    """A store whose file must fit `shape`, which has a default for every field. Migrations lead to today's version."""

    def read() -> Contents:
        document = read_document(path, version, what)
        if migrate := (migrations or {}).get(document["version"]):
            document = migrate(document)
        if unknown := document.keys() - {"version", *vars(shape())}:  # the next write would drop them
            raise Damaged(path, what, f"{min(unknown)!r} is none of its parts: {', '.join(vars(shape()))}")
        try:
            return msgspec.convert(document, shape, strict=False)
        except msgspec.ValidationError as error:
            raise Damaged(path, what, str(error).replace("`", "").replace("$.", "")) from None

    return Store(
        path, what, shape(), read, lambda contents: as_json({"version": version} | msgspec.to_builtins(contents))
    )


def tidy(text: str) -> str:
    """A name or word as it would be typed, in case someone edited the file."""
    return unicodedata.normalize("NFC", " ".join(text.split()))
