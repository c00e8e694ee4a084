"""Word Chain. Whether a word counts is judged elsewhere: a move records what was decided."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from voicegame.rules.history import next_seat, replaced, require
from voicegame.rules.seats import MOST_SEATS

DECK_SIZE = 108
PLAYERS = range(2, MOST_SEATS + 1)


@dataclass(frozen=True)
class Card:
    category: str
    lightning: bool = False


@dataclass(frozen=True)
class Mode:
    """A way to play. Without hands, the host turns up a category, and every seat holds that one card."""

    has_hands: bool = True
    a_miss_costs: Literal["card", "life", "time"] = "card"
    is_shared: bool = False  # anyone answers, for everyone, and nobody wins
    words_per_category: int | None = None


MODES = {
    "classic": Mode(),
    "knockout": Mode(has_hands=False, a_miss_costs="life"),
    "together": Mode(has_hands=False, a_miss_costs="time", is_shared=True, words_per_category=5),
}
TOGETHER_SECONDS = 120
PASS_SECONDS = 5
_FIRST_LAP_SECONDS, _LAST_LAP_SECONDS = 10, 3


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
    winners: tuple[int, ...] = ()  # in a shared game, everyone, once it is over
    mode: Mode = MODES["classic"]
    letters: bool = True  # without them `letter` is always None
    lightning: bool = True
    lives: tuple[int, ...] = ()  # by seat, where a miss costs one
    turns: int = 0  # taken in this lap
    laps: int = 0
    run: int = 0  # words since a category was turned up
    clock: float = 0.0  # seconds left, where a miss costs time

    @property
    def seats(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.gone]

    @property
    def answerers(self) -> list[int]:
        """The seats that may answer."""
        return self.seats if self.free_for_all or self.mode.is_shared else [self.turn]

    @property
    def standing(self) -> list[int]:
        """The seats that have not been knocked out."""
        return [seat for seat in self.seats if not self.lives or self.lives[seat]]

    @property
    def category(self) -> str | None:
        """The one that the host has turned up. None with hands, and while a new one is due."""
        return next((hand[0].category for hand in self.hands if hand and not self.mode.has_hands), None)

    @property
    def is_opener(self) -> bool:
        """Whether any word will do, with no time limit."""
        return self.mode.has_hands and self.letter is None and (self.letters or not self.words)

    @property
    def lap_seconds(self) -> int:
        """The timer, where a miss costs a life."""
        return max(_FIRST_LAP_SECONDS - self.laps, _LAST_LAP_SECONDS)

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
    seconds: float = 0.0  # that it took off a shared clock


@dataclass(frozen=True)
class TimeOut:
    refill: tuple[Card, ...] = ()  # the shuffle's outcome, if the draw pile was empty
    seconds: float = 0.0  # off a shared clock, before the price of a pass


@dataclass(frozen=True)
class NewLetter:
    is_hopeless: bool = False  # no hand has an everyday answer, so nobody need fail first


@dataclass(frozen=True)
class Lead:
    """The host sets the category and the letter, in a game without hands."""

    category: str
    letter: str | None


@dataclass(frozen=True)
class Vary:
    """The table plays with or without these from now on. Lightning cards, once made ordinary, stay so."""

    letters: bool
    lightning: bool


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


Move = Play | TimeOut | NewLetter | Lead | Vary | Hint | Leave | EndEarly
Aside = Lead | Vary | Hint  # these end no turn, and an undo looks past them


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


@dataclass(frozen=True)
class LostLife:
    seat: int
    left: int


Event = Drew | DownToOne | FreeForAllLapsed | LostLife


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


def deal_without_hands(deck: Sequence[Card], players: int, first: int, mode: Mode, seconds: float = 0.0) -> State:
    """The state before the first category is turned up. The deck gives the order of the categories."""
    require(0 <= first < players <= PLAYERS[-1] and (players in PLAYERS or mode.is_shared), "too few or too many")
    lives = (3 if players < 5 else 2,) * players if mode.a_miss_costs == "life" else ()
    return State(((),) * players, tuple(deck), turn=first, mode=mode, lives=lives, clock=seconds)


def time_out(state: State, random: Random) -> TimeOut:
    """The move for running out of time or passing, with the shuffle that it may need."""
    if state.draw_pile or state.free_for_all or not state.mode.has_hands:
        return TimeOut()
    return TimeOut(tuple(random.sample(state.played[:-1], len(state.played[:-1]))))


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    require(not state.winners, "the game is over")
    match move:
        case Play():
            return _play(state, move)
        case TimeOut() if state.mode.a_miss_costs == "life":
            return _lose_life(state)
        case TimeOut() if state.mode.a_miss_costs == "time":
            return _spend(replace(state, letter=None), move.seconds + PASS_SECONDS), []
        case TimeOut():
            return _time_out(state, move)
        case Lead():
            return _lead(state, move), []
        case Vary():
            return _vary(state, move), []
        case NewLetter():
            require(state.is_stuck or move.is_hopeless, "a new letter needs every player to have failed")
            return replace(state, letter=None, failed=frozenset()), []
        case Hint(seat):
            return replace(state, hinted=(*state.hinted, seat)), []
        case Leave(seat):
            return _leave(state, seat), []
        case EndEarly():
            places = {seat: -state.lives[seat] if state.lives else len(state.hands[seat]) for seat in state.seats}
            return replace(state, winners=tuple(seat for seat in places if places[seat] == min(places.values()))), []


def _play(state: State, move: Play) -> tuple[State, list[Event]]:
    require(move.seat in state.answerers, "it is not their turn")
    hand = list(state.hands[move.seat])
    require(move.card in hand, "they do not hold that card")
    state = replace(state, letter=move.last_letter if state.letters else None, words=(*state.words, move.word))
    if not state.mode.has_hands:
        state = replace(state, run=state.run + 1)
        state = _without_category(state) if state.run == state.mode.words_per_category else state
        return _spend(state, move.seconds) if state.mode.is_shared else _next_turn(state), []
    hand.remove(move.card)
    opens = move.card.lightning and bool(hand)
    state = replace(
        state,
        hands=replaced(state.hands, move.seat, tuple(hand)),
        played=(*state.played, move.card),
        turn=move.seat if opens else next_seat(move.seat, state.seats),
        free_for_all=opens,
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


def _lose_life(state: State) -> tuple[State, list[Event]]:
    seat, left = state.turn, state.lives[state.turn] - 1
    state = _without_category(replace(state, lives=replaced(state.lives, seat, left), letter=None))
    state = replace(state, winners=tuple(state.standing)) if len(state.standing) == 1 else _next_turn(state)
    return state, [LostLife(seat, left)]


def _next_turn(state: State) -> State:
    is_lap_over = state.turns + 1 >= len(state.standing)
    state = replace(state, turn=next_seat(state.turn, state.standing))
    return replace(state, turns=0, laps=state.laps + 1) if is_lap_over else replace(state, turns=state.turns + 1)


def _spend(state: State, seconds: float) -> State:
    clock = max(state.clock - seconds, 0.0)
    return replace(state, clock=clock, winners=() if clock else tuple(state.seats))


def _without_category(state: State) -> State:
    return replace(state, hands=((),) * len(state.hands), run=0)


def _lead(state: State, move: Lead) -> State:
    """A new category's first card goes under the pile, with all above it."""
    require(not state.mode.has_hands, "the players have hands of their own")
    if move.category != state.category:
        at = next((at for at, card in enumerate(state.draw_pile) if card.category == move.category), None)
        require(at is not None, "the deck has no such card")
        pile, taken = state.draw_pile, (at or 0) + 1
        hands = ((Card(move.category),),) * len(state.hands)
        state = replace(state, hands=hands, draw_pile=pile[taken:] + pile[:taken], run=0)
    return replace(state, letter=move.letter)


def _vary(state: State, move: Vary) -> State:
    def varied(cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(Card(card.category, card.lightning and move.lightning) for card in cards)

    if state.free_for_all and not move.lightning:
        state = replace(state, free_for_all=False, turn=next_seat(state.turn, state.seats))
    return replace(
        state,
        hands=tuple(map(varied, state.hands)),
        draw_pile=varied(state.draw_pile),
        played=varied(state.played),
        letter=state.letter if move.letters else None,
        letters=move.letters,
        lightning=state.lightning and move.lightning,
    )


def _leave(state: State, seat: int) -> State:
    require(seat in state.seats, "they are not playing")
    state = replace(
        state,
        hands=replaced(state.hands, seat, ()),
        draw_pile=state.draw_pile + state.hands[seat] * state.mode.has_hands,
        gone=state.gone | {seat},
    )
    if len(state.standing) == (0 if state.mode.is_shared else 1):
        return replace(state, winners=tuple(state.standing) or (seat,))
    if seat == state.turn and not state.free_for_all:
        return replace(state, turn=next_seat(seat, state.standing))
    return state
