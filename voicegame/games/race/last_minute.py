"""The offer to finish a long game, and the minute that follows a yes."""

import math

from voicegame.games.race import wording as lines
from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.host.questions import ask_yes_or_no
from voicegame.voice.cues import Cue

SECONDS = 60
_OFFERED_AFTER, _OFFERED_AGAIN_AFTER = 480, 300
_SECONDS_A_MOVE = 2
_WARNINGS = (30, 10)


class LastMinute:
    """Its clock stands still in a pause."""

    def __init__(self, party: Party) -> None:
        self._party, self._session = party, party.session
        self._due = math.inf  # for the offer, or for the end
        self._warnings: list[int] = []
        self.is_running = False

    @property
    def due(self) -> float:
        return self._due + self._session.seconds_paused

    @property
    def seconds_left(self) -> int | None:
        return min(max(math.ceil(self.due - self._session.now), 0), SECONDS) if self.is_running else None

    def start_counting(self, moves_made: int) -> None:
        """A save holds no times, so how long a resumed game has lasted is guessed from its moves."""
        if self._due == math.inf:
            self._set(_OFFERED_AFTER - moves_made * _SECONDS_A_MOVE)

    async def offer(self) -> None:
        if await ask_yes_or_no(self._party, lines.OFFER_LAST_MINUTE):
            await self.begin()
        else:
            self._session.say(common.PLAYING_ON)
            self.put_off()

    async def begin(self) -> None:
        self._session.say(lines.LAST_MINUTE, Cue.GO)
        await self._session.finish_speaking()
        self.is_running, self._warnings = True, list(_WARNINGS)
        self._set(SECONDS)

    def put_off(self) -> None:
        self.is_running = False
        self._set(_OFFERED_AGAIN_AFTER)

    def warning(self) -> str:
        """The time that is left, once as each mark is passed."""
        if (left := self.seconds_left) is None or not any(left <= mark for mark in self._warnings):
            return ""
        self._warnings = [mark for mark in self._warnings if mark < left]
        return lines.seconds_left(left)

    def _set(self, seconds: float) -> None:
        self._due = self._session.now - self._session.seconds_paused + seconds
