"""All that the engine, the lobby and the commands know of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from voicegame.host.game_flow import GameFlow
from voicegame.host.highlights import Highlight
from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.wording import joined
from voicegame.storage.options import Value
from voicegame.storage.save_format import Codec, Codecs, Game
from voicegame.talk.requests import Commands


@dataclass(frozen=True)
class Deal:
    deck: Sequence[object]  # shuffled
    hand_size: int = 0
    own_hand_sizes: Mapping[str, int] = field(default_factory=dict)  # of those who get another number of cards
    word_lists: Mapping[str, str] = field(default_factory=dict)  # the text of each, to be kept with the save
    seconds: float = 0.0  # on the clock, if the whole game has one
    day: str = ""  # the date, if this is that day's own deal


DAILY = "daily"  # the name of the way that is dealt by the date
Dealer = Callable[[Party, Roster], Deal]


@dataclass(frozen=True)
class Demo:
    """A short game for `voicegame demo`."""

    players: tuple[str, ...]
    deal: Dealer
    settings: Mapping[str, Value] = field(default_factory=dict)
    blanks: float = 0.0  # the share of turns in which a player can think of nothing


@dataclass(frozen=True)
class GameSpec:
    name: str  # on the command line and in the log
    title: str
    description: str  # completes "Say Word Chain for ..."
    spoken_names: str  # a template, as in `talk.requests.Command`
    players: range  # from 0 if it needs no names
    rules: str  # as taught to newcomers
    gist: str  # the rules in a breath
    deal: Dealer
    codec: Codec
    flow: type[GameFlow]
    demo: Demo
    length: str = "ten minutes"
    commands: Commands = ()  # its own
    finer_points: str = ""  # rules that are explained when they first come up, and with the rest on request
    explain: Callable[[Party, str], str] = lambda party, question: ""  # for a question about a part of this game
    highlights: Callable[[Game], Sequence[Highlight]] = lambda game: ()  # of a finished game, the best story first
    # Raises Problem if the flags for everyone cannot be met with that many players.
    check_flags: Callable[[Mapping[str, Value], int], None] = lambda flags, players: None
    if_ended: str = "The fewest cards win."
    ways: tuple["GameSpec", ...] = ()  # other ways to play it, each with its own name, rules and deal
    way_of: str = ""  # the name of the game of which this is another way
    mode: str = ""  # the value of that setting which stands for this way
    suits: Callable[[Party, Game], str] = lambda party, game: ""  # why to try it, after that game at this table

    @property
    def kind(self) -> str:
        """The game's name in saves, which all its ways share."""
        return self.way_of or self.name

    def played_as(self, mode: str, *, is_daily: bool = False) -> "GameSpec":
        """The way that the setting `mode` stands for; the game itself if it has none such."""
        return next((way for way in self.ways if way.mode == mode != "" and (way.name == DAILY) == is_daily), self)

    @property
    def whole_rules(self) -> str:
        return joined(self.rules, self.finer_points)


def codecs_of(specs: Iterable[GameSpec]) -> Codecs:
    return {spec.name: spec.codec for spec in specs}


def spec_named(name: str, specs: Iterable[GameSpec]) -> GameSpec:
    return next(spec for spec in with_ways(specs) if spec.name == name)


def spec_of(game: Game, specs: Iterable[GameSpec]) -> GameSpec:
    return spec_named(game.kind, specs).played_as(game.mode, is_daily=bool(game.day))


def with_ways(specs: Iterable[GameSpec]) -> list[GameSpec]:
    """The games, and after them their other ways."""
    games = list(specs)
    return [*games, *(way for game in games for way in game.ways)]
