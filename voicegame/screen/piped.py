"""Reading and writing pipes and files, alike on every system."""

import codecs
import errno
import io
import itertools
import os
import re
from collections.abc import Iterator
from typing import TextIO

from voicegame.screen.line_editor import LONGEST_LINE


def write_now(stream: TextIO, text: str) -> None:
    """Raises BrokenPipeError if the reader has gone, which Windows reports as an invalid argument."""
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def use_utf8_unless_chosen(stream: TextIO | None) -> None:
    """For a pipe or a file, Windows would use its local code page, which cannot hold every name."""
    if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
        stream.reconfigure(encoding="utf-8", errors=stream.errors)


def piped_lines(stream: TextIO) -> Iterator[str]:
    """The lines, in whatever encoding a shell or an editor gave them."""
    try:
        descriptor = stream.fileno()
    except (OSError, ValueError):
        yield from stream
        return
    # Not through the stream: a thread blocked there holds its lock, and Python then aborts as it exits.
    chunks = iter(lambda: os.read(descriptor, 65536), b"")
    first = next(chunks, b"")
    chunks = itertools.chain([first], chunks)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decoder = codecs.getincrementaldecoder("utf-16")("replace")
        chunks = (decoder.decode(chunk).encode() for chunk in chunks)
    unfinished = b""
    for chunk in chunks:
        *lines, unfinished = re.split(rb"[\r\n]", unfinished + chunk)
        unfinished = unfinished[: 4 * LONGEST_LINE]
        yield from map(_decoded, lines)
    yield _decoded(unfinished)


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
