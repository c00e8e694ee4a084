"""What the table can ask for, and one request for it. Nothing outside `talk` sees the sentence that made a request."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from voicegame.hearing.voices.voice import Voice
from voicegame.storage.options import Value


class Stakes(Enum):
    """What a command costs if it was not meant. `sureness.SURE_OF` says how sure the host must be of each."""

    REPLY = auto()  # the host has just asked for it
    LOW = auto()
    MOVE = auto()  # it changes a game


@dataclass(frozen=True, eq=False, repr=False)
class Command:
    """All that is known of one kind of request. Of two that share a phrase, the first on the menu takes it.

    In `templates`, `{who}` is any players, `{name}` one of them, `{time}` a length of time, `{number}` a number,
    `{setting}` a setting, and `{text}` a few words or a spelling. Fillers around a phrase need no mention.
    """

    name: str  # in the log, in `hear`, and of its file of examples
    templates: str = ""
    question: str = ""  # asked before a guess is acted on. Without one, a guess is harmless and simply done.
    stakes: Stakes = Stakes.LOW
    also_means: str = ""  # the names of commands that are taken for this one when they are not possible themselves
    topics: str = ""  # a template of words that say which part of it is wanted
    is_guessable: bool = True  # not if it is nothing without its `{text}`
    # A command that changes a setting does so by the amount said, or else to `value`, or else by a step up or down.
    setting: str = ""
    step: int = 0
    value: Value | None = None
    is_own: bool = False  # where it names nobody, it is for its speaker and not for the table

    def __repr__(self) -> str:
        return self.name.upper()


Commands = tuple[Command, ...]


@dataclass(frozen=True)
class Targets:
    """Whom a request is for. With nothing set, it names nobody."""

    names: tuple[str, ...] = ()
    me: bool = False
    everyone: bool = False
    but: tuple[str, ...] = ()  # left out of `everyone`
    are_the_rest: bool = field(default=False, compare=False)  # "everyone else", after a request for someone
    table: bool = False  # "the timer": the table's own, which a player's outranks
    computers: bool = False
    someone: bool = False  # "her", "the little one": the host must ask

    def __bool__(self) -> bool:
        return self != Targets()


@dataclass(frozen=True)
class Amount:
    """`way` is how the value is meant: "by" goes the way of the command's own step, and "like" is another player's."""

    value: float | str  # a word for a level, or that player's name
    way: Literal["to", "up", "down", "by", "times", "like", "usual"] = "to"
    is_time: bool = False  # then it is in seconds


USUAL = Amount("", "usual")


@dataclass(frozen=True)
class Request:
    command: Command
    targets: Targets = Targets()
    amount: Amount | None = None
    text: str = ""  # what filled `{text}` or `topics`, or the game that was chosen
    setting: str = ""  # what filled `{setting}`
    categories: tuple[str, ...] = ()  # of a topic
    following: "Request | None" = None  # a second request in the same sentence
    speaker: str | None = field(default=None, compare=False)
    voice: Voice = field(default_factory=Voice, compare=False)
    confidence: float = field(default=1.0, compare=False)  # that this is what was said
    is_guess: bool = field(default=False, compare=False)  # no template knows the text, or it came amid other talk

    @property
    def name(self) -> str:
        """As scripts know it. A game goes by its own."""
        return self.text if self.command.name == "game" else self.command.name

    @property
    def player(self) -> str | None:
        """The one player that it is about, if that is known."""
        return next(iter(self.targets.names), self.speaker if self.targets.me else None)

    @property
    def how_many(self) -> int:
        return max(1, round(self.amount.value)) if self.amount and not isinstance(self.amount.value, str) else 1

    def in_order(self) -> Iterator["Request"]:
        """This request, and any that came after it in the sentence."""
        yield self
        if self.following:
            yield from self.following.in_order()
