"""Fetching one checked file. This is the only code in voicegame that goes online."""

import hashlib
import http.client
import os
import ssl
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

import certifi

from voicegame.errors import Problem
from voicegame.storage.catalog import ModelFile

_HUB = "https://huggingface.co"
_FRUITLESS_TRIES = 3
_CHUNK = 1 << 18
_BUSY = (429, 500, 502, 503, 504)
_BUSY_WAITS = (1, 2, 4, 8)  # seconds before each further try, unless the server says how long
_LONGEST_WAIT = 60
_BY_HAND = "fetch the model elsewhere and use voicegame models adopt"


class _BrokenOff(Exception):
    pass


def is_intact(path: Path, file: ModelFile) -> bool:
    if _size(path) != file.size:
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def download(source: str, file: ModelFile, target: Path, progress: Callable[[int], None]) -> None:
    """Completes `target`, going on from whatever it holds. `progress` gets the bytes so far.

    Raises Problem for the network's faults and OSError for the disk's.
    """
    url = _mirrored(source) + file.name
    for _ in range(2 if _size(target) else 1):  # what an earlier run left may itself be the damaged part
        _complete(url, file.size, target, progress)
        if is_intact(target, file):
            return
        target.unlink(missing_ok=True)
    raise Problem(
        f"The download of {file.name} did not match its checksum and was thrown away; "
        "try again, on another network if this one has a sign-in page."
    )


def _complete(url: str, size: int, target: Path, progress: Callable[[int], None]) -> None:
    fruitless, furthest = 0, _size(target)
    while _size(target) < size:
        try:
            _fetch(url, size, target, progress)
            return
        except _BrokenOff as error:
            fruitless = 0 if _size(target) > furthest else fruitless + 1
            furthest = max(furthest, _size(target))
            if fruitless == _FRUITLESS_TRIES:
                raise Problem(
                    f"The download from {_host(url)} broke off; run this again to go on from where it stopped."
                ) from error
    progress(size)


def _fetch(url: str, size: int, target: Path, progress: Callable[[int], None]) -> None:
    offset = _size(target)
    with _open(url, offset) as response:
        resumed = response.headers.get("Content-Range", "").startswith(f"bytes {offset}-")
        with target.open("ab" if resumed else "wb") as stream:
            for chunk in _chunks(response):
                stream.write(chunk)
                if stream.tell() > size:
                    return
                progress(stream.tell())
        if response.length:
            raise _BrokenOff


def _chunks(response: http.client.HTTPResponse) -> Iterator[bytes]:
    try:
        yield from iter(lambda: response.read1(_CHUNK), b"")
    except (OSError, http.client.HTTPException) as error:
        raise _BrokenOff from error


def _open(url: str, offset: int, waits: tuple[int, ...] = _BUSY_WAITS) -> http.client.HTTPResponse:
    headers = {"User-Agent": "voicegame"} | ({"Range": f"bytes={offset}-"} if offset else {})
    try:
        request = urllib.request.Request(url, headers=headers)
        response: http.client.HTTPResponse = urllib.request.urlopen(request, timeout=_patience(), context=_trust())
    except urllib.error.HTTPError as error:
        error.close()
        if offset and error.code == http.HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return _open(url, 0)
        if waits and error.code in _BUSY:
            asked = error.headers.get("Retry-After", "").strip()
            time.sleep(min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else waits[0])
            return _open(url, offset, waits[1:])
        raise Problem(
            f"{_host(url)} refused the download with error {error.code}; try again later, or {_BY_HAND}."
        ) from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
            raise Problem(
                f"The certificate of {_host(url)} could not be verified; check this computer's date, "
                "and sign in to the network if it asks."
            ) from error
        raise Problem(
            f"The model could not be downloaded because {_host(url)} cannot be reached; "
            f"connect to the internet once, or {_BY_HAND}."
        ) from error
    return response


def _trust() -> ssl.SSLContext:
    """The system's certificates, for company proxies, and certifi's, since python.org's macOS build has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _mirrored(source: str) -> str:
    return source.replace(_HUB, (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/"), 1)


def _patience() -> int:
    seconds = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return (seconds.isdecimal() and int(seconds)) or 30


def _host(url: str) -> str:
    return urllib.parse.urlsplit(url).hostname or url


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
