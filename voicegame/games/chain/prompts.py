"""Telling and showing a Word Chain table where it stands."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.chain import mode_wording
from voicegame.games.chain import wording as lines
from voicegame.games.chain.hints import everyday_words
from voicegame.games.chain.moves import ChainMoves
from voicegame.host import wording as common
from voicegame.host.stage import Line
from voicegame.rules import chain
from voicegame.rules.history import next_seat
from voicegame.screen.view import Card, View
from voicegame.voice.cues import Cue
from voicegame.words.spelling import last_letter

_COMMON_ENDINGS = "ENRTSALY"
_BUTTONS = ("repeat", "my cards", "hint", "pass", "accept it", "undo", "pause", "help")


def announce_turn(moves: ChainMoves) -> Line:
    """Say the prompt and return its last line: in a free-for-all, the cue that opens it."""
    state, session, names = moves.state, moves.session, moves.game.players
    announce = _announce_free_for_all if state.free_for_all else _announce_player
    line = announce(moves) if state.mode.has_hands else _announce_without_hands(moves)
    hands = {names[seat]: [card.category for card in state.hands[seat]] for seat in state.standing}
    session.log_at_end(line, "turn", player=moves.player_on_turn, letter=state.letter, hands=hands)
    following = next_seat(state.turn, state.standing)
    name = None if state.mode.is_shared else names[following]
    likely = [
        lines.prompt(moves.party.variety, name, letter)
        if name and state.mode.has_hands
        else mode_wording.prompt(name, letter)
        for letter in _COMMON_ENDINGS
    ]
    session.prepare(lines.TEN, lines.categories(state.hands[following]), *likely)
    return line


def turn_line(moves: ChainMoves) -> str:
    return lines.turn(moves.player_on_turn or "Anyone", moves.state.letter, is_opener=moves.state.is_opener)


def categories_line(moves: ChainMoves) -> str:
    """Those of the person whose turn it is. Nothing for a computer, or in a free-for-all."""
    state = moves.state
    return "" if state.free_for_all or not moves.answerers(state) else lines.categories(state.hands[state.turn])


def hands_line(moves: ChainMoves, player: str | None = None) -> str:
    """One player's hand; or that of whoever can be meant by "my cards"."""
    state, names = moves.state, moves.game.players
    if state.category or (player is None and moves.answerers(state) == [state.turn] and not state.free_for_all):
        return lines.hand(state.hands[state.turn])
    meant = [player] if player else moves.game.people
    return common.joined(*(lines.hand_of(name, state.hands[names.index(name)]) for name in meant))


def _announce_player(moves: ChainMoves) -> Line:
    party, is_brief = moves.party, moves.party.variety.is_brief
    prompt = lines.prompt(
        party.variety, moves.game.players[moves.state.turn], moves.state.letter, is_opener=moves.state.is_opener
    )
    if moves.is_bot(moves.state.turn):
        return moves.session.say(prompt)
    if not is_brief:
        party.cutting_in.offer_to_be_brief()
    if moves.may_have_new_letter and not moves.state.failed:
        moves.session.say(lines.HOPELESS)
    hand = categories_line(moves) if not is_brief or _needs_hand_read(moves) else ""
    line = moves.session.say(prompt, hand)
    party.cutting_in.watch(line)
    return line


def _announce_free_for_all(moves: ChainMoves) -> Line:
    session, party, names = moves.session, moves.party, moves.game.players
    people = moves.answerers(moves.state)
    explanation = lines.explain_free_for_all(party.variety, moves.needs_names)
    session.say(Cue.LIGHTNING, party.variety.once(lines.LIGHTNING), explanation)
    read_in_full = [seat for seat in people if party.settings.of(names[seat]).read_hands]
    for seat in read_in_full:
        session.say(lines.hand_of(names[seat], moves.state.hands[seat]))
    if reminded := [seat for seat in people if seat not in read_in_full]:
        session.say(lines.reminder(_cards_to_name(moves, reminded), len(people)))
    session.say(lines.prompt(party.variety, "Anyone", moves.state.letter, is_opener=False))
    return session.say(Cue.GO)


def _cards_to_name(moves: ChainMoves, seats: Sequence[int]) -> dict[str, list[str]]:
    """A category for each seat, shared where it can be, and with everyday answers if the hand has such a one."""
    state = moves.state
    held = {seat: {card.category for card in state.hands[seat]} for seat in seats}
    answers = {
        each: everyday_words(moves.party.lexicon, each, state.letter, moves.used)
        for each in sorted(set().union(*held.values()))
    }
    useful = {seat: {each for each in hand if answers[each]} or hand for seat, hand in held.items()}
    named: dict[str, list[str]] = {}
    while useful:
        best = max(answers, key=lambda each: (sum(each in hand for hand in useful.values()), answers[each]))
        named[best] = [moves.game.players[seat] for seat, hand in useful.items() if best in hand]
        useful = {seat: hand for seat, hand in useful.items() if best not in hand}
    return named


def _announce_without_hands(moves: ChainMoves) -> Line:
    """A name and a letter. The category comes first if it is new, or if anything but a word came before this.

    A letter that no word has just shown is spelled out.
    """
    state = moves.state
    goes_on = moves.follows_a_word and state.run > 0 and moves.is_fresh
    is_another_letter = moves.follows_a_word and state.letter and not moves.last_word
    return moves.session.say(
        "" if goes_on else mode_wording.category(state.category or ""),
        mode_wording.other_letter(moves.party.variety, last_letter(state.words[-1])) if is_another_letter else "",
        mode_wording.prompt(
            moves.player_on_turn,
            lines.letter(state.letter) if state.letter and not moves.follows_a_word else state.letter,
        ),
    )


def _needs_hand_read(moves: ChainMoves) -> bool:
    """Whether even a brief host reads it: on a player's first turn, and for one who always wants it."""
    history, seat = moves.game.history, moves.state.turn
    turns = (history.before(number) for number, move in enumerate(history.moves) if not isinstance(move, chain.Aside))
    is_first = not any(state.turn == seat and not state.free_for_all for state in turns)
    return is_first or moves.party.settings.of(moves.game.players[seat]).read_hands


def turn_view(moves: ChainMoves) -> View:
    state, names, clock = moves.state, moves.game.players, moves.clock
    hands = {names[seat]: _cards(state.hands[seat]) for seat in moves.answerers(state) if state.mode.has_hands}
    only_hand = hands.popitem()[1] if len(hands) == 1 else ()
    seats = moves.seats([names[seat] for seat in state.answerers])
    buttons = tuple(button for button in _BUTTONS if state.mode.has_hands or button != "my cards")
    return View(
        title=moves.spec.title,
        heading=lines.heading(moves.player_on_turn, moves.last_word, state.free_for_all),
        main=state.letter or "A–Z",
        main_label=lines.letter(state.letter) if state.letter else lines.letter_status(None, None),
        mood="alert" if state.free_for_all else "plain",
        seconds_left=clock.seconds_left(moves.session.now),
        seconds_total=None if clock.total is None else round(moves.game.seconds or clock.total),
        hand=only_hand,
        seats=tuple(replace(seat, hand=hands.get(seat.name, ())) for seat in seats),
        commands=(*buttons, "new letter") if state.is_stuck else buttons,
        chain=moves.words_played(),
        category=state.category or "",
    )


def _cards(hand: Sequence[chain.Card]) -> tuple[Card, ...]:
    return tuple(Card(lines.card_name(card), card.lightning) for card in sorted(hand, key=lambda card: card.lightning))
