"""Reading and writing pipes and files, alike on every system."""

import codecs
import errno
import io
import itertools
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from voicegame.decoding import decoded
from voicegame.errors import Problem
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
    """Each line of a stream as soon as it is whole. The first that is not Unicode gets a notice on standard error."""
    try:
        descriptor = stream.fileno()
    except (OSError, ValueError):
        yield from stream
        return
    has_noticed = False
    for data in _byte_lines(descriptor):
        try:
            line = decoded(data, "A line of the input")
        except Problem as problem:
            print(problem, file=sys.stderr, flush=True)
            continue
        if not has_noticed and (notice := line.notice("The input")):
            has_noticed = True
            print(notice, file=sys.stderr, flush=True)
        yield line.text


def _byte_lines(descriptor: int) -> Iterator[bytes]:
    # Not through the stream: a thread blocked there holds its lock, and Python then aborts as it exits.
    chunks = iter(lambda: os.read(descriptor, 65536), b"")
    first = next(chunks, b"")
    chunks = itertools.chain([first], chunks)
    with suppress(Problem):  # then each line is tried by itself
        encoding = decoded(first).encoding
        if encoding.startswith(("utf_16", "utf_32")):  # in which a byte alone is no line end
            chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    unfinished = b""
    for chunk in chunks:
        *lines, unfinished = re.split(rb"[\r\n]", unfinished + chunk)
        unfinished = unfinished[: 4 * (LONGEST_LINE + 1)]  # still too long, even at four bytes a character
        yield from lines
    yield unfinished
