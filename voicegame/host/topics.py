"""Choosing the categories by voice, and the folder for the table's own lists."""

from voicegame.host.party import Party
from voicegame.host.questions import confirm
from voicegame.host.wording import capital, joined, listed
from voicegame.talk import commands
from voicegame.talk.requests import Request
from voicegame.words.categories import CATEGORIES
from voicegame.words.folders import lists_folder, open_lists_folder

_MOST_NAMED = 8
_FOLDER_HELP = "Put a file of words in it for each topic, named after the topic. I read them when I start."


def choose_topic(party: Party, request: Request) -> str:
    """Choose the categories of the deals to come, for this evening, and give the line that says so."""
    named, when = request.categories, ", from the next game" if party.session.end_game else ""
    if request.command is commands.ANY_TOPIC:
        party.categories = []
        return f"Every category{when}."
    if not named:
        return joined("I have no list for that. Try: just animals.", _own_lists(party))
    if request.command is commands.TOPIC:
        party.categories = list(named)
        return f"Just {listed(named)}{when}."
    usual = [*CATEGORIES, *party.lexicon.brought]
    kept = [each for each in party.categories if each not in named] or [each for each in usual if each not in named]
    party.categories = kept
    return f"No {listed(named, 'or')}{when}."


def what_topics_there_are(party: Party) -> str:
    return joined(f"{capital(listed(CATEGORIES))}.", _own_lists(party))


def _own_lists(party: Party) -> str:
    own = [name for name in party.lexicon.categories if name not in CATEGORIES]
    return f"Your own lists are {listed(own[:_MOST_NAMED])}." if own else "To add your own, say: open the lists folder."


async def open_lists(party: Party, *, at_once: bool) -> None:
    """Say where the lists go, and show that folder if the table wants."""
    party.session.warn(f"Your lists go beside the settings, in the folder {lists_folder(party.folder).absolute()}")
    if at_once or await confirm(party, "Shall I open it?"):
        with party.reporting_file_errors():
            open_lists_folder(party.folder)
            party.session.say(_FOLDER_HELP)
