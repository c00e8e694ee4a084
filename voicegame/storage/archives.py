"""Unpacking a zip that came from anywhere."""

import errno
import lzma
import os
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from voicegame.errors import Problem

_MOST_BYTES = 8_000_000_000  # the largest English Vosk models unpack to about half of this
_MOST_FILES = 2_000


def unpack(archive: Path, target: Path) -> None:
    """Raises Problem for a bad zip, before anything is written if it is unsafe, and OSError for the disk's faults."""
    target.mkdir(parents=True)
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            size = sum(member.file_size for member in members)
            if not all(map(_is_safe, members)):
                raise Problem(f"{archive.name} holds links or paths that lead out of its folder; get a clean copy.")
            if size > _MOST_BYTES or len(members) > _MOST_FILES:
                raise Problem(f"{archive.name} unpacks to far more than a model does; choose the model's own zip.")
            require_space(target, size)
            _extract(zipped, target)
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError) as error:
        raise Problem(f"{archive.name} is not a zip file, or is damaged; download it again.") from error
    except RuntimeError as error:
        raise Problem(f"{archive.name} is locked or oddly packed; unpack it yourself and adopt the folder.") from error


def _extract(zipped: zipfile.ZipFile, target: Path) -> None:
    """The target has just been made, so what fails there but for space is the zip's doing: a name clash, say."""
    try:
        zipped.extractall(target)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise RuntimeError(error) from error


def require_space(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _is_safe(member: zipfile.ZipInfo) -> bool:
    path = PureWindowsPath(member.filename)  # which knows both kinds of slash, and drives
    return not (path.anchor or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16))
