"""A turn's timer, and its countdown."""

import math

from voicegame.games.chain import wording as lines
from voicegame.host.session import Session
from voicegame.voice.cues import Cue

_WARNING_SECONDS = 10
_TICKS = 5


class TurnClock:
    """A turn's timer, which begins held and can be held again. With no `total` it never runs out."""

    def __init__(self, total: float | None) -> None:
        self.total = total
        self._spent = 0.0
        self._since: float | None = None

    @property
    def is_held(self) -> bool:
        return self._since is None

    @property
    def deadline(self) -> float | None:
        return None if self.total is None else self.moment(self.total)

    def set_total(self, total: float | None, now: float) -> None:
        """Take a new total, but a shorter one only if that leaves time to answer."""
        if self.total is not None and (total is None or total > self.total or total > self.spent(now) + _TICKS):
            self.total = total

    def run(self, now: float) -> None:
        self._since = now

    def hold(self, moment: float) -> None:
        """Stop at `moment`, which may be past: the time since then is given back."""
        self._spent, self._since = self.spent(moment), None

    def wind_back(self, seconds: float) -> None:
        """Hold it with that many seconds left, or with all of them."""
        self._spent, self._since = max((self.total or 0.0) - seconds, 0.0), None

    def spent(self, now: float) -> float:
        return self._spent + (0.0 if self._since is None else max(now - self._since, 0.0))

    def moment(self, spent: float) -> float | None:
        """When that much will have been spent, unless it is held."""
        return None if self._since is None else self._since + spent - self._spent

    def seconds_left(self, now: float) -> int | None:
        return None if self.total is None else max(math.ceil(self.total - self.spent(now) - 1e-5), 0)

    def next_second(self, now: float) -> float | None:
        """When `seconds_left` next changes."""
        left = self.seconds_left(now)
        return None if self.total is None or not left else self.moment(self.total - left + 1)


class Countdown:
    """Says "ten", and ticks the last seconds, each once."""

    def __init__(self, session: Session, clock: TurnClock, *, is_whole_game: bool = False) -> None:
        self._session, self._clock = session, clock
        self._warnings = {_WARNING_SECONDS: lines.TEN} | (lines.TIME_CHECKS if is_whole_game else {})
        self._counted = clock.seconds_left(session.now)

    def count(self) -> None:
        session, left = self._session, self._clock.seconds_left(self._session.now)
        if left is None or self._counted is None or left >= self._counted:
            return
        self._counted = left
        if left in self._warnings and session.is_quiet and session.stage.busy_since is None:
            session.say(self._warnings[left])
        elif left in self._warnings or 0 < left <= _TICKS:  # a word would garble a player's answer; a tick does not
            session.cue(Cue.TICK)
