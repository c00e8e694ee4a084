"""Telling and showing a Word Chain table where it stands."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.chain import wording as lines
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.moves import ChainMoves
from voicegame.host import wording as common
from voicegame.host.stage import Line
from voicegame.rules import chain
from voicegame.rules.history import next_seat
from voicegame.screen.view import Card, View
from voicegame.voice.cues import Cue

_COMMON_ENDINGS = "ENRTSALY"
_BUTTONS = ("repeat", "my cards", "hint", "pass", "accept it", "undo", "pause", "help")


def announce_turn(moves: ChainMoves) -> Line:
    """Say the prompt and return its last line: in a free-for-all, the cue that opens it."""
    state, session, names = moves.state, moves.session, moves.game.players
    line = _announce_free_for_all(moves) if state.free_for_all else _announce_player(moves)
    hands = {names[seat]: [card.category for card in state.hands[seat]] for seat in state.seats}
    session.log_at_end(line, "turn", player=moves.player_on_turn, letter=state.letter, hands=hands)
    following = next_seat(state.turn, state.seats)
    likely = [lines.prompt(moves.party.variety, names[following], letter) for letter in _COMMON_ENDINGS]
    session.prepare(lines.TEN, lines.categories(state.hands[following]), *likely)
    return line


def turn_line(moves: ChainMoves) -> str:
    return lines.turn(moves.player_on_turn or "Anyone", moves.state.letter)


def categories_line(moves: ChainMoves) -> str:
    """Those of the person whose turn it is. Nothing for a computer, or in a free-for-all."""
    state = moves.state
    return "" if state.free_for_all or moves.is_bot(state.turn) else lines.categories(state.hands[state.turn])


def hands_line(moves: ChainMoves, player: str | None = None) -> str:
    """One player's hand; or that of whoever can be meant by "my cards"."""
    state, names = moves.state, moves.game.players
    if player is None and moves.answerers(state) == [state.turn] and not state.free_for_all:
        return lines.hand(state.hands[state.turn])
    meant = [player] if player else moves.game.people
    return common.joined(*(lines.hand_of(name, state.hands[names.index(name)]) for name in meant))


def _announce_player(moves: ChainMoves) -> Line:
    party, is_brief = moves.party, moves.party.variety.is_brief
    prompt = lines.prompt(party.variety, moves.game.players[moves.state.turn], moves.state.letter)
    if moves.is_bot(moves.state.turn):
        return moves.session.say(prompt)
    if not is_brief:
        party.cutting_in.offer_to_be_brief()
    hand = categories_line(moves) if not is_brief or _needs_hand_read(moves) else ""
    line = moves.session.say(prompt, hand)
    party.cutting_in.watch(line)
    return line


def _announce_free_for_all(moves: ChainMoves) -> Line:
    session, party, names = moves.session, moves.party, moves.game.players
    people = moves.answerers(moves.state)
    explanation = lines.explain_free_for_all(party.variety, moves.needs_names)
    session.say(Cue.LIGHTNING, party.variety.once(lines.LIGHTNING), explanation)
    for seat in people:
        if party.settings.of(names[seat]).read_hands:
            session.say(lines.hand_of(names[seat], moves.state.hands[seat]))
    session.say(lines.prompt(party.variety, "Anyone", moves.state.letter))
    return session.say(Cue.GO)


def _needs_hand_read(moves: ChainMoves) -> bool:
    """Whether even a brief host reads it: on a player's first turn, and for one who always wants it."""
    history, seat = moves.game.history, moves.state.turn
    turns = (history.before(number) for number, move in enumerate(history.moves) if not isinstance(move, chain.Hint))
    is_first = not any(state.turn == seat and not state.free_for_all for state in turns)
    return is_first or moves.party.settings.of(moves.game.players[seat]).read_hands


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
        commands=(*_BUTTONS, "new letter") if state.is_stuck else _BUTTONS,
        chain=moves.words_played(),
    )


def _cards(hand: Sequence[chain.Card]) -> tuple[Card, ...]:
    return tuple(Card(lines.card_name(card), card.lightning) for card in sorted(hand, key=lambda card: card.lightning))
