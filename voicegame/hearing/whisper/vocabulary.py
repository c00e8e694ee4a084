from functools import cache
from pathlib import Path

from voicegame.hearing.phrasebook import letters

_LONGEST_PROMPT = 64  # tokens
_START = ("startoftranscript", "en", "transcribe", "notimestamps")


class Vocabulary:
    """Whisper's tokens. Those from `end` on are markers, not text."""

    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(path))
        self.end = self._marker("endoftext")
        self.stops = [self.end, *(self.encode(mark)[0] for mark in ".!?")]
        self.letters = cache(self._letters)
        self.starts_word = cache(self._starts_word)

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: tuple[int, ...]) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip()

    def prompt(self, context: str) -> list[int]:
        """What starts an English transcript, as if `context` had just been said."""
        before = [self._marker("startofprev"), *self.encode(f" {context}")[-_LONGEST_PROMPT:]] if context else []
        return before + [self._marker(name) for name in _START]

    def _marker(self, name: str) -> int:
        (token,) = self.encode(f"<|{name}|>")
        return token

    def _letters(self, token: int) -> str:
        return letters(self.decode((token,)))

    def _starts_word(self, token: int) -> bool:
        return str(self._tokenizer.decode([token])).startswith(" ")
