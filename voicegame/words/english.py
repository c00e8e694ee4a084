"""What the judge knows of English apart from the categories: real words, table talk, blocked words and sounds."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise, product
from pathlib import Path

from voicegame.words.plurals import singulars
from voicegame.words.spelling import plain_words
from voicegame.words.wordlist import content_lines, read_shipped

_MOST_WORDS = 3
_MOST_PRONUNCIATIONS = 8
# The digests of blocked words that are also part of the names of people, places and species.
_ALSO_IN_NAMES = frozenset(("886d51e97ad7", "e7b98c6aa5b9", "f59e28f8bb64", "70aafb426695"))


def blocked_digest(word_key: str) -> str:
    return hashlib.sha256(word_key.encode()).hexdigest()[:12]


class _SortedLines:
    """A file of sorted lines, `head value value ...`, searched in place because a dict is slow to build."""

    def __init__(self, path: Path) -> None:
        self._lines = read_shipped(path).splitlines()

    def _line(self, start: str) -> str:
        at = bisect_left(self._lines, start)
        return self._lines[at] if at < len(self._lines) else ""

    def __contains__(self, head: str) -> bool:
        return self._line(head).partition(" ")[0] == head

    def values(self, head: str) -> list[str]:
        found, _, values = self._line(head).partition(" ")
        return values.split() if found == head else []


class English:
    def __init__(self, folder: Path) -> None:
        support, derived = folder / "support", folder / "derived"
        self._words = _SortedLines(derived / "english.txt")
        self._spellings = _SortedLines(derived / "sounds.txt")
        self.talk = self._word_set(support / "table-talk.txt")
        self._blocked = self._word_set(support / "blocked.txt")
        self.plural_only = self._word_set(support / "plural-only.txt")
        self.pronunciations = lru_cache(maxsize=4096)(self._pronounced)  # each answer is compared with all used words

    @staticmethod
    def _word_set(path: Path) -> frozenset[str]:
        return frozenset(word for line in content_lines(read_shipped(path)) for word in line.split())

    def has(self, word_key: str) -> bool:
        return word_key in self.talk or word_key in self._words

    def is_table_talk(self, text: str) -> bool:
        return all(word in self.talk or len(word) == 1 or _unstretched(word) in self.talk for word in plain_words(text))

    def is_blocked(self, text: str, may_be_a_name: bool = False) -> bool:
        words = plain_words(text)
        suspects = {*words, "".join(words), *map("".join, pairwise(words))}
        found = self._blocked.intersection(
            blocked_digest(form) for word in suspects for form in (word, *singulars(word))
        )
        is_a_name = may_be_a_name and len(words) > 1 and text[0].isupper()
        return bool(found - _ALSO_IN_NAMES if is_a_name else found)

    def _pronounced(self, text: str) -> frozenset[str]:
        """One character a sound. Empty if a word of the text is not in the pronouncing dictionary."""
        words = plain_words(text)
        ways = product(*(self._spellings.values(word) for word in words))
        found = {"".join(way) for way in islice(ways, _MOST_PRONUNCIATIONS)}
        return frozenset(without_doubles(sound) for sound in (*found, *self._spellings.values("".join(words))) if sound)

    def may_sound(self, text: str, sounds: frozenset[str]) -> bool:
        """Whether the text is said in one of these ways, or in a way that is not known."""
        ways = self.pronunciations(text)
        return not ways or not ways.isdisjoint(sounds)

    def spellings(self, sounds: frozenset[str], most_words: int) -> set[str]:
        """The words and short phrases that are said in one of these ways: "tulips" and "two lips"."""
        return {phrase for sound in sounds for phrase in self._phrases(sound, min(most_words, _MOST_WORDS))}

    def _phrases(self, sound: str, most_words: int) -> Iterator[str]:
        yield from self._spellings.values(f"/{sound}")
        if most_words == 1:
            return
        for cut in range(1, len(sound)):
            if heads := self._spellings.values(f"/{sound[:cut]}"):
                # Neighbours may share a sound, as in "bus stop".
                tails = [
                    tail for start in (cut, cut - 1) if start for tail in self._phrases(sound[start:], most_words - 1)
                ]
                yield from (f"{head} {tail}" for head in heads for tail in tails)


def without_doubles(sound: str) -> str:
    return "".join(phone for at, phone in enumerate(sound) if sound[at - 1 : at] != phone)


def _unstretched(word: str) -> str:
    """Takes a letter that is held, as in "nooo", as one."""
    held = any(a == b == c for a, b, c in zip(word, word[1:], word[2:], strict=False))
    return without_doubles(word) if held else word
