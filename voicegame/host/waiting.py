"""How a flow waits for the stage, and the ways in which a wait can be broken off."""

from collections.abc import Coroutine, Generator
from typing import Any

Flow = Coroutine[Any, None, None]


class Goodbye(Exception):
    """The table has quit, or the input has ended."""


class Interrupted(Exception):
    """Play stood still for a fault, or the game was ended. What was being asked is asked again, if it still matters."""


class StartOver(Exception):
    """The table wants this game dealt afresh."""


class Step:
    """Awaiting this lets the stage take one step, which need not go beyond `until`."""

    def __init__(self, until: float | None = None) -> None:
        self._until = until

    def __await__(self) -> Generator[float | None, None, None]:
        yield self._until
