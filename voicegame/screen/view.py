"""What a screen shows, and what it sends back."""

from dataclasses import dataclass
from typing import Literal, Protocol

CAPTIONS_KEPT = 50
DRAFT_FRESH_SECONDS = 10

Mood = Literal["plain", "red", "black", "alert", "win"]


@dataclass(frozen=True)
class Card:
    label: str  # "animals", "lightning space"
    special: bool = False


@dataclass(frozen=True)
class Seat:
    name: str
    detail: str = ""  # "5 cards"
    active: bool = False
    key: str | None = None  # the player's slap key
    hand: tuple[Card, ...] = ()  # while several people may answer
    members: tuple[str, ...] = ()  # of a team, if they gave their names
    lives: int | None = None
    is_out: bool = False


@dataclass(frozen=True)
class View:
    title: str = "voicegame"
    heading: str = ""  # "Bob's turn"
    main: str = ""  # the one big item: "P", "4♣", "WILD", "Ann wins!"
    main_label: str = ""  # the same in words: "P as in Papa", "four of clubs"
    mood: Mood = "plain"
    seconds_left: int | None = None
    seconds_total: int | None = None
    hand: tuple[Card, ...] = ()
    seats: tuple[Seat, ...] = ()
    commands: tuple[str, ...] = ()  # phrases that make sense now, offered as buttons
    keys: str = ""  # single keys that count at once, without Enter; empty while whole lines are typed
    chain: tuple[str, ...] = ()  # the words played so far
    category: str = ""  # the one category in play, where nobody has a hand
    count: int | None = None  # the room's words so far
    record: int | None = None  # the count to beat, if there is one


@dataclass(frozen=True)
class Caption:
    kind: Literal["host", "cue", "heard", "player", "notice"]
    text: str


@dataclass(frozen=True)
class Entry:
    """A typed line, or one of the view's keys."""

    text: str
    is_key: bool
    at: float  # time.perf_counter()
    is_late: bool = False  # it was begun in a turn that has ended


class Screen(Protocol):
    def show(self, view: View) -> None: ...

    def caption(self, caption: Caption) -> None: ...

    def entries(self) -> list[Entry]:
        """What was typed since the last call. Never blocks."""

    def is_typing(self) -> bool:
        """Whether a key pressed now would go into a line, as far as can be told."""

    def has_draft(self) -> bool:
        """Whether a line is half typed, and was touched in the last `DRAFT_FRESH_SECONDS`."""

    def outdate_draft(self) -> None:
        """Make a half-typed line late. It is cleared if its typist leaves it alone."""

    def close(self) -> None: ...
