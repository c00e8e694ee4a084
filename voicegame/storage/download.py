"""Fetching a model's checked files. This is the only code in voicegame that goes online."""

import hashlib
import http.client
import os
import re
import ssl
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from email.message import Message
from pathlib import Path

import truststore

from voicegame.errors import Problem
from voicegame.storage.catalog import Model, ModelFile

_HUB = "https://huggingface.co"
_CHUNK = 1 << 18
_BUSY = (408, 429, 500, 502, 503, 504)
# Seconds before each further try. A computer that has not reached the server at all is probably offline.
_FIRST_CONTACT_WAITS = (1, 2)
_OUTAGE_WAITS = (0, 1, 2, 4, 8, *[15] * 7)
_BUSY_WAITS = (1, 2, 4, 8)  # unless the server says how long
_LONGEST_WAIT = 300  # the length of Hugging Face's rate-limit window
_NOTICEABLE_WAIT = 8
_BY_HAND = "fetch the model elsewhere and use voicegame models adopt"


class _Outage(Exception):
    """The server cannot be reached, or broke off."""


def is_intact(path: Path, file: ModelFile) -> bool:
    if _size(path) != file.size:
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


class Download:
    """`progress` gets the bytes so far. `held_up` is called when a wait is long enough to need explaining."""

    def __init__(self, model: Model, progress: Callable[[int], None], held_up: Callable[[], None]) -> None:
        self._files, self._progress, self._held_up = model.files, progress, held_up
        self._source = model.source.replace(_HUB, (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/"), 1)
        self._host = urllib.parse.urlsplit(self._source).hostname or self._source
        self._finished_bytes = 0
        self._has_reached_server = False

    def complete(self, folder: Path) -> None:
        """Puts every file in the folder, going on from whatever it holds.

        Raises Problem for the network's faults and OSError for the disk's.
        """
        for file in self._files:
            (folder / file.name).parent.mkdir(exist_ok=True)
            self._complete_and_check(file, folder / file.name)
            self._finished_bytes += file.size
            self._progress(self._finished_bytes)

    def _complete_and_check(self, file: ModelFile, target: Path) -> None:
        for _ in range(2 if _size(target) else 1):  # what an earlier run left may itself be the damaged part
            self._fetch_through_outages(file, target)
            if is_intact(target, file):
                return
            target.unlink(missing_ok=True)
        raise Problem(
            f"The download of {file.name} did not match its checksum and was thrown away; "
            "try again, on another network if this one has a sign-in page."
        )

    def _fetch_through_outages(self, file: ModelFile, target: Path) -> None:
        fruitless, furthest = 0, _size(target)
        while _size(target) < file.size:
            try:
                self._fetch(file, target)
                return
            except _Outage as outage:
                if _size(target) > furthest:
                    fruitless, furthest = 0, _size(target)
                self._wait(self._seconds_to_next_try(outage, fruitless))
                fruitless += 1

    def _seconds_to_next_try(self, outage: _Outage, fruitless: int) -> int:
        """Raises Problem once it is time to give up."""
        if self._has_reached_server:
            if fruitless < len(_OUTAGE_WAITS):
                return _OUTAGE_WAITS[fruitless]
            raise Problem(
                f"The download from {self._host} broke off; run this again to go on from where it stopped."
            ) from outage
        has_waited = isinstance(outage.args[0], TimeoutError)
        if fruitless < len(_FIRST_CONTACT_WAITS) and not has_waited:
            return _FIRST_CONTACT_WAITS[fruitless]
        raise Problem(
            f"The model could not be downloaded because {self._host} cannot be reached; "
            f"connect to the internet once, or {_BY_HAND}."
        ) from outage

    def _fetch(self, file: ModelFile, target: Path) -> None:
        offset = _size(target)
        with self._open(self._source + file.name, offset) as response:
            self._has_reached_server = True
            resumed = response.headers.get("Content-Range", "").startswith(f"bytes {offset}-")
            with target.open("ab" if resumed else "wb") as stream:
                for chunk in _chunks(response):
                    stream.write(chunk)
                    if stream.tell() > file.size:
                        return
                    self._progress(self._finished_bytes + stream.tell())
            if response.length:
                raise _Outage(EOFError())

    def _open(self, url: str, offset: int, waits: tuple[int, ...] = _BUSY_WAITS) -> http.client.HTTPResponse:
        headers = {"User-Agent": "voicegame"} | ({"Range": f"bytes={offset}-"} if offset else {})
        try:
            request = urllib.request.Request(url, headers=headers)
            response: http.client.HTTPResponse = urllib.request.urlopen(request, timeout=_patience(), context=_trust())
        except urllib.error.HTTPError as error:
            error.close()
            if offset and error.code == http.HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                return self._open(url, 0)
            if waits and error.code in _BUSY:
                self._wait(_seconds_asked_for(error.code, error.headers, usual=waits[0]))
                return self._open(url, offset, waits[1:])
            raise Problem(
                f"{self._host} refused the download with error {error.code}; try again later, or {_BY_HAND}."
            ) from error
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = error.reason if isinstance(error, urllib.error.URLError) else error
            if isinstance(cause, ssl.SSLCertVerificationError):
                raise Problem(
                    f"The certificate of {self._host} could not be verified; check this computer's date, "
                    "and sign in to the network if it asks."
                ) from error
            raise _Outage(cause) from error
        return response

    def _wait(self, seconds: int) -> None:
        if seconds >= _NOTICEABLE_WAIT:
            self._held_up()
        time.sleep(seconds)


def _chunks(response: http.client.HTTPResponse) -> Iterator[bytes]:
    try:
        yield from iter(lambda: response.read1(_CHUNK), b"")
    except (OSError, http.client.HTTPException) as error:
        raise _Outage(error) from error


def _seconds_asked_for(status: int, headers: Message, usual: int) -> int:
    asked = re.fullmatch(r"\s*([0-9]{1,9})\s*", headers.get("Retry-After", ""))
    if not asked and status == http.HTTPStatus.TOO_MANY_REQUESTS:
        asked = re.search(r";\s*t=([0-9]{1,9})", headers.get("RateLimit", ""))  # as in "resolvers";r=0;t=55
    return min(int(asked[1]), _LONGEST_WAIT) if asked else usual


def _trust() -> ssl.SSLContext:
    """The system's judgement of certificates. From 3.13, Python's own default rejects many company proxies."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()  # for SSL_CERT_FILE
    return context


def _patience() -> int:
    seconds = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return (seconds.isdecimal() and int(seconds)) or 30


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
