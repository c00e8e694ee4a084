"""The secret in the page's address. It is kept, so that a page left open finds the next evening's game."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from string import digits
from typing import Annotated

from msgspec import Meta

from voicegame.errors import Problem
from voicegame.storage.files import home
from voicegame.storage.store import json_store

VERSION = 1
_DIGITS = 12  # few enough for the host to read out; at 10,000 guesses a second, three years of playing


@dataclass
class _Page:
    secret: Annotated[str, Meta(pattern=rf"\A[0-9]{{{_DIGITS}}}\Z")] = ""


def page_secret() -> str:
    """This user's secret. If none can be read or stored, one for this run."""
    store = json_store(home() / "page.json", "page's secret", _Page, VERSION)

    def choose(page: _Page) -> None:
        page.secret = page.secret or "".join(secrets.choice(digits) for _ in range(_DIGITS))

    if not store.latest().secret:
        with suppress(Problem):
            store.change(choose)
    return store.latest().secret
