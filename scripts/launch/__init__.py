"""The set-up that the launchers of all three systems share. It runs before anything is installed.

It reads nothing and writes only to standard error, so that a piped game keeps its input and its output.
"""

import sys


class SetUpFailed(Exception):
    """The message names the cause and the cure."""


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
