"""What the screens show of Word Chain."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.chain import wording as lines
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.moves import ChainMoves
from voicegame.rules import chain
from voicegame.screen.view import Card, View

_COMMANDS = ("repeat", "my cards", "hint", "pass", "accept it", "undo", "pause", "help")


def turn_view(moves: ChainMoves, clock: TurnClock) -> View:
    state, names = moves.state, moves.game.players
    hands = {names[seat]: _cards(state.hands[seat]) for seat in moves.answerers(state)}
    only_hand = hands.popitem()[1] if len(hands) == 1 else ()
    seats = moves.seats(moves.game.seated if state.free_for_all else [names[state.turn]])
    return View(
        title=moves.spec.title,
        heading=lines.heading(moves.player_on_turn, moves.last_word),
        main=state.letter or "A–Z",
        main_label=lines.letter(state.letter) if state.letter else lines.letter_status(None, None),
        mood="alert" if state.free_for_all else "plain",
        seconds_left=clock.seconds_left(moves.session.now),
        seconds_total=None if clock.total is None else round(clock.total),
        hand=only_hand,
        seats=tuple(replace(seat, hand=hands.get(seat.name, ())) for seat in seats),
        commands=(*_COMMANDS, "new letter") if state.is_stuck else _COMMANDS,
        chain=moves.words_played(),
    )


def _cards(hand: Sequence[chain.Card]) -> tuple[Card, ...]:
    return tuple(Card(lines.card_name(card), card.lightning) for card in sorted(hand, key=lambda card: card.lightning))
