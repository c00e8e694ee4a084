"""What the screens show of Wild Race."""

from dataclasses import replace

from voicegame.games.race import last_minute
from voicegame.games.race import wording as lines
from voicegame.games.race.contests import Contests
from voicegame.games.race.moves import RaceMoves
from voicegame.host.wording import noun
from voicegame.rules import race
from voicegame.screen.view import Mood, Seat, View

_COMMANDS = ("score", "undo", "pause", "help")


def race_view(moves: RaceMoves, contests: Contests) -> View:
    """The table as it has been called: a card or a wild shows only once it can be heard."""
    history, keys, has_begun = moves.game.history, moves.slappers.keys, moves.session.has_begun
    is_uncalled = moves.call is not None and not has_begun(moves.call)
    made = len(history.moves) - is_uncalled
    state: race.State = history.before(made) if is_uncalled else history.state
    flipper = moves.game.players[state.turn]
    active = [contests.slapping_alone] if contests.slapping_alone else [] if state.racing else [flipper]
    counts = {moves.game.players[seat]: len(state.decks[seat]) for seat in state.seats}
    view = View(
        moves.spec.title,
        lines.whose_flip(flipper),
        lines.READY_FACE,
        seconds_left=moves.last_minute.seconds_left,
        seconds_total=last_minute.SECONDS if moves.last_minute.is_running else None,
        seats=tuple(Seat(name, f"{n} {noun(n, 'card')}", name in active, keys.get(name)) for name, n in counts.items()),
        commands=("flip", *_COMMANDS) if moves.is_manual else _COMMANDS,
        keys="".join(keys.values()) + (" " if moves.is_manual else ""),
    )
    if example := moves.decoys.example:
        heading = lines.THE_CALL if example.is_wild else lines.THE_DECOY
        return _showing(example, replace(view, heading=heading), moves.decoys.is_flashing)
    if contests.open_call and has_begun(contests.open_call):
        return replace(view, heading=lines.slap_now(contests.slapping_alone), main=lines.WILD_FACE, mood="alert")
    if contests.slapping_alone:
        return replace(view, heading=lines.SLAP_OFF_HEADING, main=contests.slapping_alone)
    if state.racing:
        return replace(view, heading=lines.WAIT_FOR_THE_CALL)
    if made and isinstance(take := history.moves[made - 1], race.Take):
        taken = f"{moves.game.players[take.seat]} +{len(history.before(made - 1).at_stake)}"
        return replace(view, heading=moves.last_reason or view.heading, main=taken)
    if not state.flipped or state.pile[-1].is_wild:
        return view
    return _showing(state.pile[-1], view, moves.decoys.is_flashing)


def _showing(card: race.Card, view: View, is_flashing: bool) -> View:
    """A decoy flashes in the wild's colours, but has its own face from the first moment."""
    if card.is_wild:
        return replace(view, main=lines.WILD_FACE, mood="alert")
    mood: Mood = "alert" if is_flashing else "red" if card.colour == "red" else "black"
    return replace(view, main=lines.card_face(card), main_label=lines.card_name(card), mood=mood)
