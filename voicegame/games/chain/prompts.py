"""Telling a Word Chain table where it stands."""

from voicegame.games.chain import wording as lines
from voicegame.games.chain.moves import ChainMoves
from voicegame.host import wording as common
from voicegame.host.stage import Line
from voicegame.rules.history import next_seat
from voicegame.voice.cues import Cue

_COMMON_ENDINGS = "ENRTSALY"


def announce_turn(moves: ChainMoves) -> Line:
    """Say the prompt and return its last line: in a free-for-all, the cue that opens it."""
    state, session, party, names = moves.state, moves.session, moves.party, moves.game.players
    if state.free_for_all:
        people = moves.answerers(state)
        session.say(Cue.LIGHTNING, lines.LIGHTNING, lines.explain_free_for_all(party.variety, len(people) > 1))
        for seat in people:
            if party.settings.of(names[seat]).read_hands:
                session.say(lines.hand_of(names[seat], state.hands[seat]))
        session.say(turn_line(moves))
        line = session.say(Cue.GO)
    else:
        line = session.say(turn_line(moves), _hand_if_wanted(moves))
    hands = {names[seat]: [card.category for card in state.hands[seat]] for seat in state.seats}
    session.log_at_end(line, "turn", player=moves.player_on_turn, letter=state.letter, hands=hands)
    following = next_seat(state.turn, state.seats)
    likely = [lines.turn(names[following], letter) for letter in _COMMON_ENDINGS]
    session.prepare(lines.TEN, lines.hand(state.hands[following]), *likely)
    return line


def turn_line(moves: ChainMoves) -> str:
    state = moves.state
    if state.free_for_all:
        return lines.free_for_all(state.letter or "")
    return lines.turn(moves.game.players[state.turn], state.letter)


def hands_line(moves: ChainMoves, player: str | None = None) -> str:
    """One player's hand; or that of whoever can be meant by "my cards"."""
    state, names = moves.state, moves.game.players
    if player is None and moves.answerers(state) == [state.turn] and not state.free_for_all:
        return lines.hand(state.hands[state.turn])
    meant = [player] if player else moves.game.people
    return common.joined(*(lines.hand_of(name, state.hands[names.index(name)]) for name in meant))


def _hand_if_wanted(moves: ChainMoves) -> str:
    """The hand to read with the prompt. A brief host reads it in the first round only, and announces every draw."""
    state = moves.state
    is_known = moves.party.variety.is_brief and len(moves.game.history.moves) >= len(state.seats)
    return "" if moves.is_bot(state.turn) or is_known else lines.hand(state.hands[state.turn])
