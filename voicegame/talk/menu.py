"""The replies that may be given at some moment, and which of them an utterance gives."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from voicegame.hearing.heard import Expectation, Heard
from voicegame.talk import sureness
from voicegame.talk.guessing import guess_command, in_context
from voicegame.talk.intent_sets import REPLIES, SETTING_INTENTS
from voicegame.talk.intents import Command, in_order, plain, spoken_phrases, understand, vocabulary, without_fillers
from voicegame.talk.phrases import Intent

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

Reply = Command | str  # a command, or a plain choice such as a name

_TOPIC = "A card game."  # with no commands as examples, or the recogniser hears them in every knock
_USUAL_WEIGHT, _SETTING_WEIGHT = 10.0, 0.3
_MOST_CANDIDATES = 8
_AROUND_A_CHOICE = vocabulary("a as card did first for I I'm is it it's me my one said that that's the think this was")


@dataclass(frozen=True, eq=False)
class Menu:
    intents: Collection[Intent]
    players: Sequence[str] = ()  # whom a command may name
    choices: Mapping[str, Reply] = field(default_factory=dict)  # each way to say a choice, with the choice
    shown: tuple[str, ...] = ()  # what help and the page offer, and so what the recogniser favours
    timely: Collection[Intent] = field(default=(), kw_only=True)  # what the moment invites

    def with_intents(self, more: Iterable[Intent]) -> "Menu":
        return replace(self, intents={*self.intents, *more})

    @cached_property
    def expectation(self) -> Expectation:
        phrases = dict.fromkeys(self.choices, _USUAL_WEIGHT)
        for intent in in_order(self.intents):
            ways = spoken_phrases([intent], self.players)
            # Short ways of saying a thing are the likely ones.
            shares = [1 / len(way.split()) ** 2 for way in ways]
            weight = _SETTING_WEIGHT if intent in SETTING_INTENTS else _USUAL_WEIGHT
            phrases |= {way: weight * share / sum(shares) for way, share in zip(ways, shares, strict=True)}
        # People say what the host offers. A yes or no gets no such favour: the table says those all evening.
        offered = [way for way in self.shown if way in phrases and not means(self.read(way), *REPLIES)]
        phrases |= dict.fromkeys(offered, _USUAL_WEIGHT)
        names = [name for name in self.players if name in self.choices.values()]
        return Expectation(phrases, _TOPIC, offered, names=names)

    def meaning(self, heard: Heard, sentences: "SentenceModel | None" = None) -> Reply | None:
        """The reply that was given, if any: by the templates, or else by the sentence model's guess."""
        chosen = "" if heard.typed else sureness.choose(heard, self.expectation) or ""
        transcript = heard.text if sureness.is_clear(heard) else ""
        meant = self.read(chosen) or self.likeliest(heard, sureness.SURE) or self.read(transcript)
        meant = meant or self._choice_in_a_sentence(transcript)
        if meant is None and sureness.is_worth_guessing_at(heard):
            games = {choice for choice in self.choices.values() if isinstance(choice, Command)}
            meant = guess_command(sentences, heard.text, self.intents, self.players, games, timely=self.timely)
        return in_context(meant, heard) if isinstance(meant, Command) else meant

    def likeliest(self, heard: Heard, least_confidence: float) -> Reply | None:
        """The likeliest reply, if it has that much confidence. Its wordings ("goodnight", "good night") add up."""
        meant = [(self.read(each.phrase), each.confidence) for each in heard.candidates[:_MOST_CANDIDATES]]
        if not meant or heard.amid_talk:
            return None
        best = meant[0][0]
        return best if sum(confidence for each, confidence in meant if each == best) >= least_confidence else None

    @cached_property
    def _ways(self) -> dict[str, Reply]:
        return {plain(way): choice for way, choice in self.choices.items()}

    def read(self, text: str) -> Reply | None:
        """The reply that a text gives, taken to be exactly what was said."""
        phrases = (plain(" ".join(words)) for words in without_fillers(text.split()))
        choice = next((self._ways[phrase] for phrase in phrases if phrase in self._ways), None)
        return choice or understand(text, self.intents, self.players)

    def _choice_in_a_sentence(self, text: str) -> Reply | None:
        """The one choice in a short, plain sentence such as "I think that was Bob"."""
        ways = {way: choice for way, choice in self._ways.items() if not _AROUND_A_CHOICE.issuperset(way.split())}
        found = {choice for way, choice in ways.items() if f" {way} " in f" {plain(text)} "}
        is_plain = set(plain(text).split()) <= _AROUND_A_CHOICE.union(*map(str.split, ways))
        return found.pop() if len(found) == 1 and is_plain else None


def means(reply: Reply | None, *intents: Intent) -> bool:
    """Whether the reply is one of these commands."""
    return isinstance(reply, Command) and reply.intent in intents
