"""Word Chain's cards and moves, as a save holds them."""

from string import ascii_uppercase
from typing import Any

from voicegame.rules import chain
from voicegame.rules.history import History
from voicegame.storage.save_format import Codec, Game, read_text
from voicegame.words.categories import CATEGORIES

_LETTERS = tuple(ascii_uppercase)


def _begin(game: Game) -> History[chain.State, chain.Move, chain.Event]:
    if not (mode := chain.MODES[game.mode or "classic"]).has_hands:
        return History(
            chain.deal_without_hands(game.deck, len(game.players), game.first, mode, game.seconds), chain.apply
        )
    hand_sizes = [game.own_hand_sizes.get(name, game.hand_size) for name in game.players]
    return History(chain.deal(game.deck, hand_sizes, game.first), chain.apply)


def _write_card(card: chain.Card) -> list[object]:
    return [card.category, card.lightning]


def _read_card(stored: Any) -> chain.Card:
    category, lightning = stored
    return chain.Card(read_text(category), bool(lightning))


def _write_move(move: chain.Move) -> list[object]:
    match move:
        case chain.Play():
            card = _write_card(move.card)
            return ["play", move.seat, card, move.word, move.last_letter, move.taught, *_unless_nothing(move.seconds)]
        case chain.TimeOut():
            return ["time out", [_write_card(card) for card in move.refill], *_unless_nothing(move.seconds)]
        case chain.NewLetter():
            return ["new letter", *_unless_nothing(move.is_hopeless)]
        case chain.Lead():
            return ["lead", move.category, move.letter]
        case chain.Vary():
            return ["vary", move.letters, move.lightning]
        case chain.Hint():
            return ["hint", move.seat, move.word] if move.word else ["hint", move.seat]
        case chain.Leave():
            return ["leave", move.seat]
        case chain.EndEarly():
            return ["end early"]


def _unless_nothing(value: object) -> list[object]:
    return [value] if value else []


def _read_move(stored: Any) -> chain.Move:
    match stored:
        case ["play", int(seat), card, str(word), str(letter), bool(taught), *seconds] if letter in _LETTERS:
            return chain.Play(seat, _read_card(card), word, letter, taught, *map(float, seconds))
        case ["time out", refill, *seconds]:
            return chain.TimeOut(tuple(map(_read_card, refill)), *map(float, seconds))
        case ["new letter", *is_hopeless]:
            return chain.NewLetter(*map(bool, is_hopeless))
        case ["lead", str(category), letter] if letter is None or letter in _LETTERS:
            return chain.Lead(category, letter)
        case ["vary", bool(letters), bool(lightning)]:
            return chain.Vary(letters, lightning)
        case ["hint", int(seat)]:
            return chain.Hint(seat)
        case ["hint", int(seat), str(word)]:
            return chain.Hint(seat, word)
        case ["leave", int(seat)]:
            return chain.Leave(seat)
        case ["end early"]:
            return chain.EndEarly()
    raise ValueError(stored)


def _chosen_categories(deck: list[chain.Card]) -> list[str]:
    """The deck's categories, if it has fewer than any deck that is dealt without --categories."""
    found = list(dict.fromkeys(card.category for card in deck))
    return found if len(found) < len(CATEGORIES) else []


def _is_contest(game: Game) -> bool:
    return not game.history.state.mode.is_shared


CODEC = Codec(_begin, _write_card, _read_card, _write_move, _read_move, _chosen_categories, _is_contest)
