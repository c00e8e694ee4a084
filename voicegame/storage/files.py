"""The user's folder, and versioned files that are private and never left half-written."""

import errno
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock
from platformdirs import user_data_path

from voicegame.errors import Problem

Document = dict[str, Any]
Result = TypeVar("Result")
PRIVATE_FILE, _PRIVATE_FOLDER = 0o600, 0o700
_RETRY_SECONDS = 0.025
_HELD_SECONDS = 0.5  # for which a small file is waited for; the game stands still meanwhile


class Unreadable(Problem):
    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


class Damaged(Unreadable):
    def __init__(self, path: Path, what: str, cause: str = "") -> None:
        fault = f"The {what} in {path} cannot be read" + (f" ({cause})" if cause else "")
        super().__init__(path, f"{fault}, so the file is kept as it is; mend or delete it.")


class Newer(Unreadable):
    def __init__(self, path: Path) -> None:
        super().__init__(path, f"The file {path} is from a newer voicegame, so it is kept as it is; upgrade to use it.")


class Unsaved(Problem):
    def __init__(self, what: str, error: OSError) -> None:
        self.what = what
        self.cause = (error.strerror or "another copy of voicegame is writing there").lower()
        cure = (
            "free some disk space for" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "check that I may write in"
        )
        super().__init__(f"I can't save the {what} ({self.cause}); {cure} the folder {home()}.")


def home() -> Path:
    chosen = os.environ.get("VOICEGAME_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("voicegame", appauthor=False)


@contextmanager
def saving(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unsaved(what, error) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep a second running copy from changing the file between our reading and writing it."""
    make_folder(path.parent)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=2, mode=PRIVATE_FILE):
        yield


def make_folder(path: Path) -> None:
    """Create the folder, and any missing ones above it, for this user alone."""
    for folder in (*reversed(path.parents), path):
        if not folder.is_dir():
            folder.mkdir(_PRIVATE_FOLDER, exist_ok=True)


def make_private(path: Path) -> None:
    """Shut other users out of a file or folder, if it exists. On Windows the user's own folder does that."""
    with suppress(OSError):
        if os.name == "posix" and (mode := path.stat().st_mode) & ~_PRIVATE_FOLDER & 0o777:
            path.chmod(mode & _PRIVATE_FOLDER)


def patiently(action: Callable[[], Result], seconds: float = _HELD_SECONDS) -> Result:
    """The action's result, tried again for so long while it is refused.

    Windows will not rename or replace a file that another program has open, as a virus scanner has every new one.
    """
    for _ in range(round(seconds / _RETRY_SECONDS)):
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


def write_atomically(path: Path, text: str) -> None:
    """The caller holds the file's lock, so one draft name is enough and a killed run leaves no litter for long."""
    path = Path(os.path.realpath(path))  # or a link would be replaced, not followed
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)) as file:
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        try:
            patiently(lambda: draft.replace(path))
        except PermissionError:
            _overwrite(path, draft.read_bytes())
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(path: Path, data: bytes) -> None:
    """The last resort for a file that a reader keeps open, which Windows lets others write but not replace."""
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def read_document(path: Path, version: int, what: str) -> Document:
    """The file's contents, or an empty document if the file is missing or empty."""
    try:
        data = patiently(path.read_bytes)
        document = json.loads(data) if data.strip() else {"version": version}
    except (FileNotFoundError, NotADirectoryError):
        return {"version": version}
    except json.JSONDecodeError as error:
        raise Damaged(path, what, f"line {error.lineno} is not valid JSON") from None
    except UnicodeDecodeError:
        raise Damaged(path, what, "it is not saved as UTF-8") from None
    except OSError as error:
        raise Damaged(path, what, str(error.strerror).lower()) from None
    except (ValueError, RecursionError):
        raise Damaged(path, what) from None
    if not isinstance(document, dict) or not isinstance(document.get("version"), int):
        raise Damaged(path, what, 'it needs a "version" that is a plain whole number')
    if document["version"] > version:
        raise Newer(path)
    return document


def write_document(path: Path, document: Document) -> None:
    write_atomically(path, as_json(document))


def as_json(document: Document) -> str:
    return json.dumps(document, ensure_ascii=False) + "\n"
