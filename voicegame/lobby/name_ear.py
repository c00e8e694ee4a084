"""What the recogniser is to expect while names are given, and which name it heard."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from voicegame.hearing.heard import Expectation, Heard
from voicegame.lobby import commands as own
from voicegame.lobby.introductions import Introduction
from voicegame.talk import sureness
from voicegame.talk.menu import Menu, Reply
from voicegame.talk.name_sounds import is_in_latin_letters
from voicegame.talk.name_words import NameWords, tidied
from voicegame.talk.templates import understand
from voicegame.talk.text import plain

_WEIGHT_OF_A_REGULAR = 30.0


@dataclass(frozen=True, eq=False)
class MenuWithNames(Menu):
    expected: Expectation = field(default_factory=Expectation)

    @cached_property
    def expectation(self) -> Expectation:
        return self.expected

    def likeliest(self, heard: Heard, least_confidence: float) -> Reply | None:
        """None beside a name: "Maria here" is no half-heard "we're here"."""
        has_a_name = any(word in self.expected.phrases for word in re.findall(r"\b[A-Z]\w+", heard.text))
        return None if has_a_name else super().likeliest(heard, least_confidence)


class NameEar:
    def __init__(self, words: NameWords) -> None:
        self._words = words
        self._odd_word = ""
        self._expected: Expectation | None = None

    @cached_property
    def names(self) -> dict[str, float]:
        listed = (entry for entry in self._words.lexicon.entries("names") if not entry.is_derived)
        # Who sits at a table has little to do with which names people think of first.
        weights = {entry.word: entry.weight**0.5 / 5 for entry in listed}
        return weights | dict.fromkeys(filter(is_in_latin_letters, self._words.players), _WEIGHT_OF_A_REGULAR)

    def listening_for_names(self, menu: Menu) -> Menu:
        """The menu, with first names expected too. That is slow to prepare for, so it stays the same all evening."""
        if self._expected is None:
            self._expected = Expectation(self.names | dict(replace(menu, players=()).expectation.phrases))
        return MenuWithNames(menu.commands, menu.players, menu.choices, menu.shown, self._expected)

    def lone_name(self, heard: Heard, ruled_out: Collection[str]) -> Introduction:
        """The name that was spoken by itself. An ordinary word is one only if it comes twice."""
        guesses = {each.phrase: each.confidence for each in heard.candidates if each.phrase in self.names}
        written = tidied(heard.text.strip(" .!?"))
        if written and not understand(written, own.ALL) and not self._words.lexicon.is_table_talk(written):
            guesses.setdefault(written, heard.confidence)
        rest = 1 - sum(guesses.pop(name, 0.0) for name in ruled_out)
        best = max(guesses, key=guesses.__getitem__, default="")
        if not best or guesses[best] < sureness.WORTH_READING_BACK * rest or self._words.lexicon.is_blocked(best):
            return Introduction()
        if best not in self.names and (" " in best or self._is_new_odd_word(best)):
            return Introduction()
        if guesses[best] < sureness.CLEAR * rest:
            return Introduction(mentioned=[best])
        return Introduction([best])

    def _is_new_odd_word(self, word: str) -> bool:
        is_new, self._odd_word = plain(word) != self._odd_word, plain(word)
        return is_new and self._words.is_ordinary(word)
