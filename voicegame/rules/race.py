"""Wild Race. Who was last is judged elsewhere: a move records what was decided."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from voicegame.rules.history import next_seat, replaced, require
from voicegame.rules.seats import MOST_SEATS

DECOY_SHARE = 1 / 8
PLAYERS = range(2, MOST_SEATS + 1)
WILD = "wild"
RANKS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
COLOURS = {"hearts": "red", "diamonds": "red", "spades": "black", "clubs": "black"}


@dataclass(frozen=True)
class Card:
    rank: str
    suit: str | None = None
    colour: str | None = None

    @property
    def is_wild(self) -> bool:
        return self.rank == WILD

    def takes(self, other: "Card") -> bool:
        """Whether the loser of this wild's race takes `other`."""
        return other.suit == self.suit if self.suit else self.colour in (None, other.colour)


DECK = (
    *(Card(rank, suit, colour) for suit, colour in COLOURS.items() for rank in (*RANKS, WILD)),
    *(Card(WILD, colour=colour) for colour in ("red", "black", None, None)),
)


@dataclass(frozen=True)
class State:
    decks: tuple[tuple[Card, ...], ...]  # top first
    pile: tuple[Card, ...] = ()  # top last
    turn: int = 0
    racing: bool = False
    flipped: bool = False  # a card was flipped since the deal or the last penalty
    gone: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def seats(self) -> list[int]:
        return [seat for seat in range(len(self.decks)) if seat not in self.gone]

    @property
    def punishes_slaps(self) -> bool:
        """Whether a slap now would be a false one."""
        return self.flipped and not self.racing and not self.winners

    @property
    def at_stake(self) -> tuple[Card, ...]:
        """What the loser of the open race takes, or else what a false slap costs."""
        return tuple(card for card in self.pile if not self.racing or self.pile[-1].takes(card))


@dataclass(frozen=True)
class Flip:
    pass


@dataclass(frozen=True)
class Slap:
    seat: int
    milliseconds: int


@dataclass(frozen=True)
class Take:
    """The penalty for being last in the open race, or else for a false slap."""

    seat: int
    deck: tuple[Card, ...]  # their deck after taking and shuffling
    fastest: Slap | None = None  # of the people in that race; kept with the move, so that undo forgets it


@dataclass(frozen=True)
class Reshuffle:
    decks: tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Leave:
    seat: int


@dataclass(frozen=True)
class EndEarly:
    pass


Move = Flip | Take | Reshuffle | Leave | EndEarly


@dataclass(frozen=True)
class Flipped:
    seat: int
    card: Card


@dataclass(frozen=True)
class Took:
    seat: int
    count: int


Event = Flipped | Took


def shuffled_deck(random: Random) -> list[Card]:
    return random.sample(DECK, len(DECK))


def deal(deck: Sequence[Card], players: int, first: int = 0) -> State:
    require(players in PLAYERS and 0 <= first < players, f"Wild Race takes 2 to {MOST_SEATS} players")
    require(len(deck) >= players, "the deck does not go round")
    dealt = len(deck) - len(deck) % players
    decks = tuple(tuple(deck[(seat - first) % players : dealt : players]) for seat in range(players))
    return State(decks, tuple(deck[dealt:]), turn=first)


def is_decoy(state: State, random: Random) -> bool:
    """Whether the card just flipped is to pass for a wild. A winning card never does."""
    return state.punishes_slaps and random.random() < DECOY_SHARE


def take(state: State, seat: int, random: Random, fastest: Slap | None = None) -> Take:
    cards = state.decks[seat] + state.at_stake
    return Take(seat, tuple(random.sample(cards, len(cards))), fastest)


def reshuffle(state: State, random: Random) -> Reshuffle:
    return Reshuffle(tuple(tuple(random.sample(deck, len(deck))) for deck in state.decks))


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    require(not state.winners, "the game is over")
    match move:
        case Flip():
            return _flip(state)
        case Take():
            return _take(state, move)
        case Reshuffle(decks):
            require(list(map(Counter, decks)) == list(map(Counter, state.decks)), "a shuffle keeps each deck's cards")
            return replace(state, decks=decks), []
        case Leave(seat):
            return _leave(state, seat), []
        case EndEarly():
            fewest = min(len(state.decks[seat]) for seat in state.seats)
            winners = tuple(seat for seat in state.seats if len(state.decks[seat]) == fewest)
            return replace(state, winners=winners, racing=False), []


def _flip(state: State) -> tuple[State, list[Event]]:
    require(not state.racing, "the race comes first")
    seat = state.turn
    card, rest = state.decks[seat][0], state.decks[seat][1:]
    state = replace(
        state,
        decks=replaced(state.decks, seat, rest),
        pile=(*state.pile, card),
        turn=next_seat(seat, state.seats),
        racing=card.is_wild and bool(rest),
        flipped=True,
        winners=() if rest else (seat,),
    )
    return state, [Flipped(seat, card)]


def _take(state: State, move: Take) -> tuple[State, list[Event]]:
    require(move.seat in state.seats, "they are not playing")
    require(state.racing or state.punishes_slaps, "a slap before the next flip costs nothing")
    require(move.fastest is None or move.fastest.seat in state.seats, "the fastest is not playing")
    taken = state.at_stake
    require(
        Counter(move.deck) == Counter(state.decks[move.seat] + taken), "the new deck is the old one and the penalty"
    )
    state = replace(
        state,
        decks=replaced(state.decks, move.seat, move.deck),
        pile=tuple(card for card in state.pile if card not in taken),
        turn=move.seat,
        racing=False,
        flipped=False,
    )
    return state, [Took(move.seat, len(taken))]


def _leave(state: State, seat: int) -> State:
    require(seat in state.seats, "they are not playing")
    decks, cards = replaced(state.decks, seat, ()), state.decks[seat]
    state = replace(state, gone=state.gone | {seat})
    receiver = seat
    for card in cards:
        receiver = next_seat(receiver, state.seats)
        decks = replaced(decks, receiver, (*decks[receiver], card))
    turn = next_seat(seat, state.seats) if seat == state.turn else state.turn
    if len(state.seats) == 1:
        return replace(state, decks=decks, turn=turn, racing=False, winners=tuple(state.seats))
    return replace(state, decks=decks, turn=turn)
