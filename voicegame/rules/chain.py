"""Word Chain. Whether a word counts is judged elsewhere: a move records what was decided."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from voicegame.rules.history import next_seat, replaced, require
from voicegame.rules.seats import MOST_SEATS

DECK_SIZE = 108
PLAYERS = range(2, MOST_SEATS + 1)


@dataclass(frozen=True)
class Card:
    category: str
    lightning: bool = False


@dataclass(frozen=True)
class State:
    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]  # top first
    played: tuple[Card, ...] = ()  # top last
    turn: int = 0  # in a free-for-all, the seat that played the Lightning card
    letter: str | None = None  # None for an opener
    free_for_all: bool = False
    words: tuple[str, ...] = ()
    failed: frozenset[int] = frozenset()  # who has failed on the present word
    hinted: tuple[int, ...] = ()  # a seat for each hint given
    gone: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def seats(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.gone]

    @property
    def answerers(self) -> list[int]:
        """The seats that may answer."""
        return self.seats if self.free_for_all else [self.turn]

    @property
    def is_stuck(self) -> bool:
        """Every player has failed on the present word, so the table may have a new letter."""
        return self.letter is not None and self.failed >= set(self.seats)

    def card_for(self, seat: int, categories: Sequence[str], lightning: bool = False) -> Card | None:
        """The card to play for a word of these categories, the most typical first."""
        wanted = [Card(category, True) for category in categories] if lightning else []
        wanted += [Card(category, flag) for category in categories for flag in (False, True)]
        return next((card for card in wanted if card in self.hands[seat]), None)


@dataclass(frozen=True)
class Play:
    seat: int
    card: Card
    word: str
    last_letter: str
    taught: bool = False  # the table overruled the lists, so undoing this forgets the word


@dataclass(frozen=True)
class TimeOut:
    refill: tuple[Card, ...] = ()  # the shuffle's outcome, if the draw pile was empty


@dataclass(frozen=True)
class NewLetter:
    pass


@dataclass(frozen=True)
class Hint:
    seat: int
    word: str = ""  # that the host had in mind; saves of version 1 did not keep it


@dataclass(frozen=True)
class Leave:
    seat: int


@dataclass(frozen=True)
class EndEarly:
    pass


Move = Play | TimeOut | NewLetter | Hint | Leave | EndEarly


@dataclass(frozen=True)
class Drew:
    seat: int
    card: Card | None  # None if there was nothing to draw


@dataclass(frozen=True)
class DownToOne:
    seat: int


@dataclass(frozen=True)
class FreeForAllLapsed:
    pass


Event = Drew | DownToOne | FreeForAllLapsed


def shuffled_deck(categories: Sequence[str], random: Random) -> list[Card]:
    """108 cards shared out evenly among the categories, a third of them Lightning."""
    deck = [Card(categories[index % len(categories)], index < DECK_SIZE // 3) for index in range(DECK_SIZE)]
    random.shuffle(deck)
    return deck


def deal(deck: Sequence[Card], hand_sizes: Sequence[int], first: int = 0) -> State:
    """The state after dealing round the table from seat `first`, passing over each hand once it is full."""
    players = len(hand_sizes)
    require(players in PLAYERS, f"Word Chain takes 2 to {MOST_SEATS} players")
    require(min(hand_sizes) > 0 and sum(hand_sizes) <= len(deck) and 0 <= first < players, "the deck does not go round")
    clockwise = [(first + step) % players for step in range(players)]
    receivers = [seat for held in range(max(hand_sizes)) for seat in clockwise if held < hand_sizes[seat]]
    hands = tuple(
        tuple(card for card, receiver in zip(deck, receivers, strict=False) if receiver == seat)
        for seat in range(players)
    )
    return State(hands, tuple(deck[len(receivers) :]), turn=first)


def time_out(state: State, random: Random) -> TimeOut:
    """The move for running out of time or passing, with the shuffle that it may need."""
    if state.draw_pile or state.free_for_all:
        return TimeOut()
    return TimeOut(tuple(random.sample(state.played[:-1], len(state.played[:-1]))))


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    require(not state.winners, "the game is over")
    match move:
        case Play():
            return _play(state, move)
        case TimeOut():
            return _time_out(state, move)
        case NewLetter():
            require(state.is_stuck, "a new letter needs every player to have failed")
            return replace(state, letter=None, failed=frozenset()), []
        case Hint(seat):
            return replace(state, hinted=(*state.hinted, seat)), []
        case Leave(seat):
            return _leave(state, seat), []
        case EndEarly():
            fewest = min(len(state.hands[seat]) for seat in state.seats)
            return replace(state, winners=tuple(s for s in state.seats if len(state.hands[s]) == fewest)), []


def _play(state: State, move: Play) -> tuple[State, list[Event]]:
    require(move.seat in state.answerers, "it is not their turn")
    hand = list(state.hands[move.seat])
    require(move.card in hand, "they do not hold that card")
    hand.remove(move.card)
    opens = move.card.lightning and bool(hand)
    state = replace(
        state,
        hands=replaced(state.hands, move.seat, tuple(hand)),
        played=(*state.played, move.card),
        turn=move.seat if opens else next_seat(move.seat, state.seats),
        letter=move.last_letter,
        free_for_all=opens,
        words=(*state.words, move.word),
        failed=frozenset(),
        winners=() if hand else (move.seat,),
    )
    return state, [DownToOne(move.seat)] if len(hand) == 1 else []


def _time_out(state: State, move: TimeOut) -> tuple[State, list[Event]]:
    seat, following = state.turn, next_seat(state.turn, state.seats)
    if state.free_for_all:
        return replace(state, free_for_all=False, turn=following), [FreeForAllLapsed()]
    if not state.draw_pile:
        require(Counter(move.refill) == Counter(state.played[:-1]), "the refill is the played cards but the top one")
        state = replace(state, draw_pile=move.refill, played=state.played[-1:])
    drawn = state.draw_pile[:1]
    state = replace(
        state,
        hands=replaced(state.hands, seat, state.hands[seat] + drawn),
        draw_pile=state.draw_pile[1:],
        turn=following,
        failed=state.failed | {seat},
    )
    return state, [Drew(seat, drawn[0] if drawn else None)]


def _leave(state: State, seat: int) -> State:
    require(seat in state.seats, "they are not playing")
    state = replace(
        state,
        hands=replaced(state.hands, seat, ()),
        draw_pile=state.draw_pile + state.hands[seat],
        gone=state.gone | {seat},
    )
    if len(state.seats) == 1:
        return replace(state, winners=tuple(state.seats))
    if seat == state.turn and not state.free_for_all:
        return replace(state, turn=next_seat(seat, state.seats))
    return state
