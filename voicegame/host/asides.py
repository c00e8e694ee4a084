"""The commands that are answered in the same way in the lobby and in every game."""

from collections.abc import Sequence

from voicegame.host import wording as common
from voicegame.host.adjusting import change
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
        case Intent.PLAYERS:
            session.say(common.who_plays(players))
