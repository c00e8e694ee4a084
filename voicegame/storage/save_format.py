"""A game as JSON: its deal, and its moves with every shuffle's outcome and every judgement."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from voicegame.rules.history import History
from voicegame.storage.files import Document
from voicegame.storage.options import migrate_values, read_value
from voicegame.storage.settings import Choices

VERSION = 3


@dataclass(frozen=True)
class Codec:
    """How one kind of game is written down and replayed. The readers raise ValueError for what they cannot read."""

    begin: Callable[["Game"], History[Any, Any, Any]]  # the history at the deal; its states have `seats` and `winners`
    write_card: Callable[[Any], object]
    read_card: Callable[[Any], object]
    write_move: Callable[[Any], object]
    read_move: Callable[[Any], object]
    chosen_categories: Callable[[list[Any]], list[str]] = lambda deck: []  # as far as a deck shows them
    is_contest: Callable[["Game"], bool] = lambda game: True  # or else its winners are only those who finished it


Codecs = Mapping[str, Codec]  # by the game's name


@dataclass
class Game:
    """One deal and all that has happened since."""

    kind: str  # the game's name
    codec: Codec
    players: list[str]
    bots: list[str]  # those of the players who are computers
    first: int
    deck: list[Any]
    hand_size: int = 0
    flags: Choices = field(default_factory=dict)
    declined: bool = False  # the lobby has offered to go on with it, and the table said no
    own_hand_sizes: dict[str, int] = field(default_factory=dict)  # of those who were not dealt `hand_size`
    categories: list[str] = field(default_factory=list)  # as chosen with --categories, for the games that follow
    teams: dict[str, list[str]] = field(default_factory=dict)  # those of the players that are teams, with any members
    mode: str = ""  # the way in which it is played, if not as printed
    seconds: float = 0.0  # on the clock, if the whole game has one
    day: str = ""  # the date, if this is that day's own deal
    history: History[Any, Any, Any] = field(init=False)

    def __post_init__(self) -> None:
        self.history = self.codec.begin(self)

    @property
    def seated(self) -> list[str]:
        return [self.players[seat] for seat in self.history.state.seats]

    @property
    def people(self) -> list[str]:
        return [name for name in self.seated if name not in self.bots]

    @property
    def winners(self) -> list[str]:
        return [self.players[seat] for seat in self.history.state.winners]


def encode(game: Game) -> Document:
    return {
        "version": VERSION,
        "game": game.kind,
        "players": game.players,
        "bots": game.bots,
        "teams": game.teams,
        "mode": game.mode,
        "seconds": game.seconds,
        "day": game.day,
        "first": game.first,
        "hand_size": game.hand_size,
        "own_hand_sizes": game.own_hand_sizes,
        "categories": game.categories,
        "flags": game.flags,
        "declined": game.declined,
        "deck": [game.codec.write_card(card) for card in game.deck],
        "moves": [game.codec.write_move(move) for move in game.history.moves],
    }


def decode(document: Document, codecs: Codecs) -> Game:
    """The game with every move replayed, so a file that breaks the rules raises, like any other damaged one."""
    codec = codecs[document["game"]]
    if document["version"] == 1:
        document = _from_version_1(document, codec)
    if document["version"] == 2:
        document = _from_version_2(document)
    for flags in document["flags"].values():
        migrate_values(flags)
    game = Game(
        document["game"],
        codec,
        [read_text(name) for name in document["players"]],
        [read_text(name) for name in document["bots"]],
        int(document["first"]),
        [codec.read_card(card) for card in document["deck"]],
        int(document["hand_size"]),
        {who: {name: read_value(name, own[name]) for name in own} for who, own in document["flags"].items()},
        bool(document["declined"]),
        {name: int(size) for name, size in document["own_hand_sizes"].items()},
        [read_text(category) for category in document["categories"]],
        {team: [read_text(name) for name in members] for team, members in document["teams"].items()},
        str(document["mode"]),
        float(document["seconds"]),
        document["day"] and date.fromisoformat(document["day"]).isoformat(),
    )
    for move in document["moves"]:
        game.history.push(codec.read_move(move))
    return game


def _from_version_1(document: Document, codec: Codec) -> Document:
    """Version 1 dealt everyone the same number of cards, and kept no choice of categories."""
    categories = codec.chosen_categories([codec.read_card(card) for card in document["deck"]])
    return document | {"version": 2, "own_hand_sizes": {}, "categories": categories}


def _from_version_2(document: Document) -> Document:
    """Version 2 had no teams, and only the printed games."""
    return document | {"version": 3, "teams": {}, "mode": "", "seconds": 0, "day": ""}


def read_text(stored: object) -> str:
    if not isinstance(stored, str) or not stored:
        raise ValueError(stored)
    return stored
