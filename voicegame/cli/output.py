"""Printing, and the commands that work through a batch."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from voicegame.errors import Problem
from voicegame.screen.piped import piped_lines, write_now
from voicegame.screen.text import encodable, printable

Item = TypeVar("Item")


def show(line: str) -> None:
    write_now(sys.stdout, encodable(printable(line), sys.stdout.encoding or "utf-8") + "\n")


def complain(message: str) -> None:
    with suppress(OSError):
        print(encodable(printable(message), sys.stderr.encoding or "utf-8"), file=sys.stderr, flush=True)


def input_lines() -> Iterator[str]:
    return (line.rstrip("\r\n") for line in piped_lines(sys.stdin) if line.strip(" \r\n"))


def run_batch(items: Iterable[Item], judge: Callable[[Item], Mapping[str, object]]) -> int:
    """Print a JSON line for each item. A bad one gives a line with `error`, and the rest go on."""
    errors = []
    for item in items:
        try:
            result = judge(item)
        except Problem as problem:
            errors.append(str(problem))
            result = {"error": errors[-1]}
        write_now(sys.stdout, json.dumps(result) + "\n")
    if errors:
        raise Problem(
            errors[0] if len(errors) == 1 else f"{len(errors)} could not be judged, the first because: {errors[0]}"
        )
    return 0
