"""Offering the table another speech model. Each offer is made once, and nothing is downloaded without a yes."""

from voicegame.cli import models
from voicegame.cli.ears import Ears
from voicegame.errors import Problem
from voicegame.hearing.whisper.layout import VERSION
from voicegame.host.party import Party
from voicegame.host.questions import confirm
from voicegame.storage.offers import Offers

_BETTER, _QUICKER = f"better model {VERSION}", "quicker model"


async def offer_another_model(party: Party, ears: Ears, *, may_ask: bool) -> None:
    """A better one for one that is out of date, and base where small is slow. Without `may_ask` it only says how."""

    async def is_accepted(offer: str, question: str, command: str) -> bool:
        if may_ask and await confirm(party.session, f"{offer} {question}"):
            return True
        party.session.say("" if may_ask else offer, f"To have it, run voicegame {command}.")
        return False

    if ears.is_outdated and _is_first_time(party, _BETTER):
        megabytes = models.download_megabytes(models.fresh_model(ears.engine, ears.size))
        offer = f"There is a speech model that hears better in a noisy room. It's a download of {megabytes} megabytes."
        if await is_accepted(offer, "Shall I get it now?", "models download"):
            await ears.change(party, ears.size, update=True)
    if ears.is_slow and _is_first_time(party, _QUICKER):
        offer = "This computer is slow for my speech model. A smaller one answers sooner, and mishears a little more."
        if not models.is_present(models.BASE):
            offer += f" It's a download of {models.download_megabytes(models.BASE)} megabytes."
        if await is_accepted(offer, "Shall I switch to it?", "settings model base"):
            await ears.change(party, "base", update=False)
            if ears.model_name == models.BASE:
                with party.surviving():
                    party.settings.keep("model", "base")


def _is_first_time(party: Party, name: str) -> bool:
    """Notes the offer as made. One that cannot be noted is not made, or it would come at every start."""
    offers = Offers(party.folder)
    try:
        if name in offers.made():
            return False
        offers.note(name)
    except Problem:
        return False
    return True
