"""Wild Race's cards and moves, as a save holds them."""

from typing import Any

from voicegame.rules import race
from voicegame.rules.history import History
from voicegame.storage.save_format import Codec, Game

_CARDS = {(card.rank, card.suit or card.colour): card for card in race.DECK}


def _begin(game: Game) -> History[race.State, race.Move, race.Event]:
    return History(race.deal(game.deck, len(game.players), game.first), race.apply)


def _write_card(card: race.Card) -> list[object]:
    return [card.rank, card.suit or card.colour]


def _read_card(stored: Any) -> race.Card:
    rank, kind = stored
    return _CARDS[rank, kind]


def _write_move(move: race.Move) -> list[object]:
    match move:
        case race.Flip():
            return ["flip"]
        case race.Take():
            fastest = [[move.fastest.seat, move.fastest.milliseconds]] if move.fastest else []
            return ["take", move.seat, [_write_card(card) for card in move.deck], *fastest]
        case race.Reshuffle():
            return ["reshuffle", [[_write_card(card) for card in deck] for deck in move.decks]]
        case race.Leave():
            return ["leave", move.seat]
        case race.EndEarly():
            return ["end early"]


def _read_move(stored: Any) -> race.Move:
    match stored:
        case ["flip"]:
            return race.Flip()
        case ["take", int(seat), deck]:
            return race.Take(seat, tuple(map(_read_card, deck)))
        case ["take", int(seat), deck, [int(fastest), int(milliseconds)]]:
            return race.Take(seat, tuple(map(_read_card, deck)), race.Slap(fastest, milliseconds))
        case ["reshuffle", decks]:
            return race.Reshuffle(tuple(tuple(map(_read_card, deck)) for deck in decks))
        case ["leave", int(seat)]:
            return race.Leave(seat)
        case ["end early"]:
            return race.EndEarly()
    raise ValueError(stored)


CODEC = Codec(_begin, _write_card, _read_card, _write_move, _read_move)
