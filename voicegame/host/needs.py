"""What the host offers when people state a need."""

from voicegame.host.party import Party
from voicegame.talk import adjustments, commands
from voicegame.talk.requests import Command, Request, Targets

_HELPS = {
    commands.BLIND: [adjustments.READ_HAND],
    commands.YOUNG: [adjustments.EASIER],
    commands.DEAF: [adjustments.LOUDER, adjustments.SLOWER],
    commands.SLOW: [adjustments.NO_TIMER],
}
_QUESTIONS = {
    commands.BLIND: "I say everything aloud. Shall I read all {}'s cards before lightning rounds too?",
    commands.YOUNG: "Shall I make it easier for {}?",
    commands.DEAF: "For captions, you can say: show the screen. Shall I talk louder and slower?",
    commands.SLOW: "Shall I turn the timer off for {}?",
}


def help_with(party: Party, need: Command, name: str | None) -> tuple[str, list[Request]]:
    """The question to ask, and what a yes does. No question if it has been asked, or the help is given already."""
    question, helps = _QUESTIONS[need], _HELPS[need]
    seat = party.table.seat_of(name) if name and need.is_own else None
    own = party.settings.of(seat or "")
    has_it = {
        commands.BLIND: own.read_hands,
        commands.YOUNG: own.level == "easy",
        commands.SLOW: own.turn_seconds == "off",
    }
    is_due = (need.name, seat) not in party.needs_met and not has_it.get(need) and seat in (None, *party.table.people)
    party.needs_met.add((need.name, seat))
    targets = Targets((seat,)) if seat else Targets(someone=need.is_own)
    return question.format(seat) if is_due else "", [Request(each, targets, is_guess=True) for each in helps]
