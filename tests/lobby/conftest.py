from functools import cache

import pytest

from voicegame.host import party
from voicegame.words.lexicon import Lexicon

_lexicon = cache(Lexicon.load)


@pytest.fixture(autouse=True)
def one_lexicon(monkeypatch):
    """These tests open hundreds of lobbies and teach no word, so the first names are sorted only once."""
    monkeypatch.setattr(party, "load_lexicon", lambda *_: (_lexicon(), []))
