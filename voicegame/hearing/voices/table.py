"""An evening's knowledge of who sounds how. It lives in memory only."""

import re
from collections import Counter, deque
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from typing import Protocol

from voicegame.hearing.heard import Heard
from voicegame.hearing.voices.book import VoiceBook, likeliest
from voicegame.hearing.voices.model import voice_model
from voicegame.hearing.voices.voice import Voice

_WRONG_TWICE_WITHIN = 8  # of a player's words
_WITHOUT_A_CARD = 0.15  # how likely a player is to shout a word that fits none of their cards, against one who can
_INTRODUCTION = re.compile(r"\b(?:I['’]m|I am|my name is|my name['’]s) ([\w-]+)\b(?!['’])( \w+)?", re.IGNORECASE)
_INTRODUCTIONS_KEPT = 16


class Seating(Protocol):
    @property
    def people(self) -> Sequence[str]: ...

    @property
    def teams(self) -> Collection[str]: ...

    def named(self, name: str) -> str | None: ...

    def seat_of(self, name: str) -> str: ...


class TableVoices:
    def __init__(self) -> None:
        self.has_strangers = True  # not in a game that anyone in the room may join in
        self._is_on = True
        self._loaded: VoiceBook | None = None
        self._taught_by: dict[Hashable, Voice] = {}
        self._introductions: deque[tuple[str, Voice]] = deque(maxlen=_INTRODUCTIONS_KEPT)  # until the name is seated
        self._words = Counter[str | None]()
        self._last_wrong: dict[str | None, int] = {}  # at which of a player's words
        self._excused: set[str | None] = set()

    @property
    def _book(self) -> VoiceBook:
        """Made at first use, so that typed play loads no model."""
        self._loaded = self._loaded or VoiceBook(voice_model().calibration)
        return self._loaded

    def switch(self, *, on: bool) -> None:
        """Turning it off forgets every voice."""
        self._is_on = on
        if not on:
            self._loaded, self._taught_by = None, {}
            self._introductions.clear()

    def identified(self, heard: Heard, table: Seating, *, in_a_game: bool) -> Heard:
        """With who may have said it. A typed "Bob: tiger" is in Bob's voice. Between games nobody is a stranger."""
        voice, (label, colon, rest) = Voice(), heard.text.partition(":")
        if heard.typed and colon and (name := table.named(label)):
            heard, seat = replace(heard, text=rest.strip()), table.seat_of(name)
            voice = Voice(speaker=seat, not_from=frozenset(table.people) - {seat}, is_a_member=seat != name)
        elif heard.voice.print and self._is_on:
            self._learn_introductions(heard, table)
            self._book.seat(table.people, set(table.teams))
            voice = self._book.identify(heard.voice)
        is_wary = in_a_game and self.has_strangers and self._excused.isdisjoint((None, *table.people))
        voice = replace(voice, not_from=voice.not_from - self._excused, is_stranger=voice.is_stranger and is_wary)
        return replace(heard, voice=voice if self._is_on else Voice())

    def learn(self, name: str, voice: Voice, move: Hashable = None) -> None:
        """Credit an utterance to a player, for as long as the move stands that it made."""
        self._words[name] += 1
        if voice.print and self._is_on:
            self._book.learn(name, voice)
            self._taught_by[move] = voice

    def unlearn(self, move: Hashable) -> None:
        if move in self._taught_by:
            self._book.unlearn(self._taught_by.pop(move))

    def voice_of(self, move: Hashable) -> Voice:
        """How the word sounded that made the move, without whom it was taken for."""
        return Voice(self._taught_by[move].print if move in self._taught_by else None)

    def note_mistake(self, name: str | None) -> None:
        """A player's own word was doubted, or with None a stranger was one of the table. Twice, and that ends."""
        if name in self._last_wrong and self._words[name] - self._last_wrong[name] <= _WRONG_TWICE_WITHIN:
            self._excused.add(name)
        self._last_wrong[name] = self._words[name]

    def _learn_introductions(self, heard: Heard, table: Seating) -> None:
        """Only "I'm Ann" teaches: a bare name, or "this is Ann", is often a parent's."""
        if (said := _INTRODUCTION.search(heard.text)) and not heard.amid_talk:
            self._introductions.append((said[1] + (said[2] or ""), heard.voice))
        for words, voice in list(self._introductions):
            if name := table.named(words) or table.named(words.split()[0]):
                self._introductions.remove((words, voice))
                self.learn(table.seat_of(name), voice)


def shouter(voice: Voice, people: Sequence[str], holders: Collection[str]) -> tuple[str | None, bool]:
    """Who most likely shouted a word that `holders` have a card for, and whether that is sure. None without a lead."""
    if voice.is_certain and voice.speaker in people:
        return voice.speaker, True
    if not voice.likelihoods:
        return None, False
    guess = likeliest(voice.likelihoods, {name: 1.0 if name in holders else _WITHOUT_A_CARD for name in people})
    is_sure = guess.odds > voice_model().calibration.sure and guess.name in holders
    return guess.name if guess.odds > 0 else None, is_sure
