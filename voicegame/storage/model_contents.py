"""A record of what a model's folder held when it was set up, by which damage is told from other faults."""

import json
import zlib
from pathlib import Path

_RECORD = "contents.json"
_VERSION = 1
_CHUNK = 1 << 20


def record_contents(folder: Path) -> None:
    """Writes each file's CRC-32 into the folder. That is quick enough to check at every start."""
    files = (path for path in folder.rglob("*") if path.is_file() and path != folder / _RECORD)
    checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in files}
    (folder / _RECORD).write_text(json.dumps({"version": _VERSION, "crc32": checksums}), encoding="utf-8")


def has_record(folder: Path) -> bool:
    """False for a model that a person put in place."""
    return (folder / _RECORD).exists()


def matches_record(folder: Path) -> bool:
    """Whether every recorded file is as it was. True where nothing was recorded."""
    if not has_record(folder):
        return True
    try:
        record = json.loads((folder / _RECORD).read_bytes())
        return record["version"] > _VERSION or all(
            _checksum(folder / name) == checksum for name, checksum in record["crc32"].items()
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while chunk := stream.read(_CHUNK):
            checksum = zlib.crc32(chunk, checksum)
    return checksum
