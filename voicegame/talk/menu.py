"""The replies that may be given at some moment, and which of them an utterance gives."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.phrasebook import letters
from voicegame.talk import adjustments, commands, sureness
from voicegame.talk.fillers import LINKS, is_wrapping, without_fillers
from voicegame.talk.reading import Reader, as_reply, in_context
from voicegame.talk.requests import Command, Commands, Request, Stakes
from voicegame.talk.templates import shares_of_phrases
from voicegame.talk.text import plain
from voicegame.words.lexicon import Lexicon

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

Reply = Request | str  # a request, or a plain choice such as a name

_USUAL_WEIGHT, _SETTING_WEIGHT = 10.0, 0.3
_MOST_CANDIDATES = 8
_SHORT = 2  # words. The recogniser's confidence in anything longer is low even when it is right.


@dataclass(frozen=True, eq=False)
class Menu:
    commands: Commands
    players: tuple[str, ...] = ()  # whom a request may name
    choices: Mapping[str, Reply] = field(default_factory=dict)  # each way to say a choice, with the choice
    shown: tuple[str, ...] = ()  # what help and the page offer, and so what the recogniser favours
    timely: Collection[Command] = field(default=(), kw_only=True)  # what the moment invites
    about: Request | None = field(default=None, kw_only=True)  # what a yes would do, and a reply may change
    lexicon: Lexicon | None = field(default=None, kw_only=True)  # where a topic may be chosen
    offers_topics: bool = field(default=False, kw_only=True)  # then a category's name alone chooses one

    def with_commands(self, more: Iterable[Command]) -> "Menu":
        return replace(self, commands=tuple(dict.fromkeys((*self.commands, *more))))

    @cached_property
    def expectation(self) -> Expectation:
        phrases = dict.fromkeys(self.choices, _USUAL_WEIGHT)
        for command in reversed(self.commands):
            weight = _SETTING_WEIGHT if command in adjustments.ANY_SETTING else _USUAL_WEIGHT
            shares = shares_of_phrases(command, tuple(self.players), brevity=2)
            phrases |= {way: weight * share for way, share in shares.items()}
        for category in self.lexicon.categories if self.lexicon and self.offers_topics else ():
            phrases |= {f"{word} {category}": _SETTING_WEIGHT for word in ("just", "no", "let's do")}
        # People say what the host offers. A yes or no gets no such favour: the table says those all evening.
        offered = [way for way in self.shown if way in phrases and not means(self.read(way), *commands.REPLIES)]
        phrases |= dict.fromkeys(offered, _USUAL_WEIGHT)
        names = [name for name in self.players if name in self.choices.values()]
        return Expectation(phrases, answers=offered, names=names)

    def meaning(self, heard: Heard, sentences: "SentenceModel | None" = None) -> Reply | None:
        """The reply that was surely given, if any: by the templates, or else by the sentence model's guess."""
        chosen = "" if heard.typed else sureness.choose(heard, self.expectation) or ""
        transcript = heard.text if sureness.is_clear(heard) else ""
        meant = self.read(chosen) or self.likeliest(heard, sureness.SURE) or self.read(transcript)
        meant = meant or self._choice_in_a_sentence(transcript)
        if meant is None and sureness.is_worth_guessing_at(heard):
            games = {choice for choice in self.choices.values() if isinstance(choice, Request)}
            meant = Reader(
                self.commands, self.players, sentences, self.timely, games=games, lexicon=self.lexicon
            ).guess(heard.text)
        if not isinstance(meant, str) and (self.about or means(meant, commands.YES)):
            meant = as_reply(meant, heard.text if meant else transcript, self.about, self.players)
        if not isinstance(meant, Request):
            return meant
        request = in_context(meant, heard, 1.0 if heard.typed else self._confidence(meant, heard))
        if request.confidence >= sureness.SURE_OF[request.command.stakes] or self._is_invited(request.command):
            return request
        return replace(request, is_guess=True) if len(heard.text.split()) > _SHORT else None

    def likeliest(self, heard: Heard, least_confidence: float) -> Reply | None:
        """The likeliest reply, if it has that much confidence. Its wordings ("goodnight", "good night") add up."""
        if not heard.candidates or heard.amid_talk:
            return None
        best = self.read(heard.candidates[0].phrase)
        return best if self._share(best, heard) >= least_confidence else None

    def read(self, text: str) -> Reply | None:
        """The reply that a text gives, taken to be exactly what was said."""
        phrases = (plain(" ".join(words)) for words in without_fillers(text.split()))
        choice = next((self._ways[phrase] for phrase in phrases if phrase in self._ways), None)
        reply = choice or Reader(self.commands, self.players, lexicon=self.lexicon).by_template(text)
        return None if means(reply, commands.TOPIC) and " " not in plain(text) and not self.offers_topics else reply

    @cached_property
    def _ways(self) -> dict[str, Reply]:
        return {plain(way): choice for way, choice in self.choices.items()}

    def _share(self, reply: Reply | None, heard: Heard) -> float:
        return sum(each.confidence for each in heard.candidates[:_MOST_CANDIDATES] if self.read(each.phrase) == reply)

    def _confidence(self, request: Request, heard: Heard) -> float:
        share, is_borne_out = self._share(request, heard), request.is_guess or self.read(heard.text) == request
        if is_borne_out and all(letters(each.phrase) != letters(heard.text) for each in heard.candidates):
            odds = heard.confidence * sureness.UNFORESEEN
            share = (share + odds) / (1 + odds - heard.confidence)
        return sureness.confidence(share, heard, is_borne_out=is_borne_out)

    def _is_invited(self, command: Command) -> bool:
        """Whether the host has asked for it, so that a clear transcript is enough. That never holds for a move."""
        is_offered = command.stakes is Stakes.LOW and any(means(self.read(way), command) for way in self.shown)
        return command.stakes is Stakes.REPLY or is_offered or means(self.about, command)

    def _choice_in_a_sentence(self, text: str) -> Reply | None:
        """The one choice in a short, plain sentence such as "I think that was Bob"."""

        def says_nothing(word: str) -> bool:
            return word not in ("no", "never", "or") and (is_wrapping(word) or word in (*LINKS, "was", "did", "first"))

        ways = {way: choice for way, choice in self._ways.items() if isinstance(choice, str)}
        ways = {way: choice for way, choice in ways.items() if not all(map(says_nothing, way.split()))}
        found = {choice for way, choice in ways.items() if f" {way} " in f" {plain(text)} "}
        rest = set(plain(text).split()).difference(*map(str.split, ways))
        return found.pop() if len(found) == 1 and all(map(says_nothing, rest)) else None


def means(reply: object, *among: Command) -> bool:
    """Whether the reply is a request for one of these commands."""
    return isinstance(reply, Request) and reply.command in among
