"""The commands that are answered in the same way in the lobby and in every game."""

from collections.abc import Sequence

from voicegame.host import highlights
from voicegame.host import wording as common
from voicegame.host.adjusting import change, level_lines
from voicegame.host.party import Party
from voicegame.host.questions import confirm
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent


async def answer_aside(party: Party, command: Command, players: Sequence[str]) -> None:
    """Carry out one of `ASIDES`, at a table of these players."""
    session = party.session
    match command.intent:
        case Intent.HUSH:
            session.hush()
            if not party.variety.is_brief and await confirm(session, common.OFFER_BRIEF, again=Intent.BRIEF):
                change(party, "announcements", "brief")
        case Intent.PLAYERS if "level" in command.said.casefold():
            session.say(*level_lines(party, players, even_medium=True))
        case Intent.PLAYERS:
            session.say(common.who_plays(players), *level_lines(party, players))
        case Intent.QUICK_GAME:
            party.wants_quick_game = True
            session.say(common.QUICK_GAME)
        case Intent.CLEAR_RECORDS if party.records.all:
            await _offer_to_clear_records(party)
        case Intent.RECORDS | Intent.CLEAR_RECORDS:
            session.say(highlights.records_line(party.records.all))


async def _offer_to_clear_records(party: Party) -> None:
    if not await confirm(party.session, highlights.CONFIRM_CLEARING, plainly=True):
        party.session.say(highlights.NOT_CLEARED)
        return
    with party.surviving():
        party.records.clear()
        party.session.say(highlights.CLEARED)
