"""The moments at which the talk benchmark speaks: each brings a fresh table of Ann, Bob and Carol to that point."""

from collections.abc import Callable, Sequence
from functools import partial

from tests.support.table import Table
from voicegame.words.lexicon import CATEGORIES, Lexicon

PEOPLE = ("Ann", "Bob", "Carol")
# The long timer keeps the countdown out of the way. Keys and manual flips spare a spoken race its enrolment.
SETTINGS = {"hand_size": 1, "turn_seconds": 90, "flip": "manual"}
_KEYS = {"Ann": "a", "Bob": "b", "Carol": "c"}
_COMPUTERS = ("robo", "chip")
_RANKS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def first(table: Table) -> None:
    table.open_lobby()
    if not table.stage.scripted:
        table.say("hello")


def names(table: Table) -> None:
    first(table)
    table.say("Ann", "Bob")


def choose(table: Table) -> None:
    names(table)
    table.say("Carol", "that's everyone")


def won(table: Table) -> None:
    choose(table)
    table.say("word chain")
    while not table.logged("turn"):
        table.say("no")  # to the offer of the rules
    category = table.logged("turn", "hands")[-1]["Ann"][0]
    commonest = max(Lexicon.load().entries(category), key=lambda entry: entry.weight)
    table.say(f"{category}, {commonest.word}")


def lobby(table: Table, computers: Sequence[str] = ()) -> None:
    names(table)
    table.say("Carol", *["add a computer"] * len(computers), "that's everyone")
    seats = table.logged("seated", "players")[-1]
    assert len(seats) == len(PEOPLE) + len(computers), f"the lobby seated {seats}"


def opener(table: Table) -> None:
    """Ann opens with a card of every category, so that any listed word is legal."""
    table.deal(ann=CATEGORIES, bob=["animals", "food", "toys"], carol=["animals", "food", "colors"])


def turn(table: Table, computers: Sequence[str] = ()) -> None:
    hands = {
        "ann": ["animals", "space", "tools"],
        "bob": ["animals", "food", "toys"],
        "carol": ["animals", "food", "colors"],
    }
    table.deal(computers, **hands, **{name: ["animals", "food", "tools"] for name in computers})
    table.say("cat")
    assert table.logged("played", "word") == ["cat"], f"the turn was not reached: {table.lines[-3:]}"


def flipping(table: Table, computers: Sequence[str] = ()) -> None:
    """Between two of the host's own flips, with no wild to come."""
    table.settings.keep("flip", None)
    for name, key in _KEYS.items():
        table.set(name, keys=key)
    players = [*map(str.lower, PEOPLE), *computers]
    cards = [f"{rank} {suit}" for rank in _RANKS for suit in ("hearts", "clubs", "spades", "diamonds")]
    table.deal_race(computers, **{name: cards[seat :: len(players)] for seat, name in enumerate(players)})
    for _ in range(60):
        if len(table.logged("flipped")) >= 2:
            return
        table.wait(0.5)
    raise AssertionError(f"no cards were flipped: {table.lines[-3:]}")


def race(table: Table) -> None:
    for name, key in _KEYS.items():
        table.set(name, keys=key)
    ranks, suits = ("two", "three", "four", "five"), {"ann": "hearts", "bob": "clubs", "carol": "spades"}
    table.deal_race(**{name: [f"{rank} {suit}" for rank in ranks] for name, suit in suits.items()})
    table.say("flip", "flip")


def penalty(table: Table) -> None:
    race(table)
    if table.stage.scripted:
        table.say("slap Bob 300")
    else:
        table.press(_KEYS["Bob"])
        table.run_until(lambda: table.logged("took"))
        table.settle()


def _turn_and(line: str) -> Callable[[Table], None]:
    def reach(table: Table) -> None:
        turn(table)
        table.say(line)

    return reach


MOMENTS: dict[str, Callable[[Table], None]] = {
    **{reach.__name__: reach for reach in (first, names, choose, lobby, won, opener, turn, race, flipping, penalty)},
    **{f"{reach.__name__} with computers": partial(reach, computers=_COMPUTERS) for reach in (lobby, turn, flipping)},
    "refused": _turn_and("toaster"),
    "accepted": _turn_and("tiger"),
    "paused": _turn_and("pause"),
    "question": _turn_and("end the game"),
}
