"""Noticing a table that does not wait for the host to finish."""

from collections import deque

from voicegame.host.presenter import Presenter
from voicegame.host.stage import Line

OFFER = "You're ahead of me. To hear less, say: be brief."
_PROMPTS_WATCHED, _CUT_SHORT = 5, 4
_MOST_OFFERS = 3


class CuttingIn:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._prompts: deque[Line] = deque(maxlen=_PROMPTS_WATCHED)
        self._offers: list[Line] = []

    def watch(self, prompt: Line) -> None:
        self._prompts.append(prompt)

    def offer_to_be_brief(self) -> None:
        """Say the offer if most of the latest prompts were cut short. It comes again only if it was cut short too."""
        is_settled = len(self._offers) == _MOST_OFFERS or any(not offer.cut for offer in self._offers)
        if not is_settled and sum(prompt.cut for prompt in self._prompts) >= _CUT_SHORT:
            self._prompts.clear()
            self._offers.append(self._presenter.say(OFFER))
