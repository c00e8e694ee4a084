"""The events that `--log` writes."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from voicegame.errors import Problem

Record = dict[str, Any]


class Log:
    """Hands each event to its readers, and writes it to the file if there is one."""

    def __init__(self, path: Path | None = None) -> None:
        self.readers: list[Callable[[Record], None]] = []
        self._latest = 0.0
        try:
            self._file = None if path is None else path.open("wb", buffering=0)
        except OSError as error:
            raise Problem(f"The log {path} cannot be written ({error.strerror}); choose another file.") from None

    def write(self, at: float, event: str, **fields: object) -> None:
        self._latest = max(self._latest, at)
        record = {"t": round(self._latest, 3), "event": event, **fields}
        if self._file is not None:
            with suppress(OSError):  # a full disk must not stop the game, and saving it says so already
                self._file.write(json.dumps(record).encode() + b"\n")
        for reader in self.readers:
            reader(record)

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
