"""What has been tried in a turn, in vain."""

from voicegame.games.chain.answers import Verdict
from voicegame.hearing.heard import Heard

_FAILURES_BEFORE_SPELLING = 2


class Tries:
    def __init__(self) -> None:
        self.are_any = False
        self.refused: Verdict | None = None  # the latest refusal
        self.last_speech: Heard | None = None  # of the latest try, which speaks for its word if that comes again
        self.misses = 0  # tries that could not be made out
        self._failures = 0
        self._is_last_unheard = self._has_had_chance = False

    def note(self, speech: Heard | None) -> None:
        self.are_any, self.last_speech, self._is_last_unheard = True, speech, False

    def note_miss(self) -> None:
        self.misses += 1
        self.are_any = self._is_last_unheard = True

    def earns_another_chance(self) -> bool:
        """Whether the last try went unheard. That holds once a turn."""
        is_owed = self._is_last_unheard and not self._has_had_chance
        self._has_had_chance |= is_owed
        return is_owed

    def note_refusal(self, verdict: Verdict) -> None:
        self.refused = verdict

    def calls_for_spelling(self) -> bool:
        """Count a spoken try that failed, and tell whether it is now time to suggest spelling."""
        self._failures += 1
        return self._failures == _FAILURES_BEFORE_SPELLING
