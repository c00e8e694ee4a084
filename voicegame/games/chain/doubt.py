"""An open "did you say ...?"."""

from voicegame.games.chain import wording as lines
from voicegame.games.chain.answers import Verdict
from voicegame.host.session import Session
from voicegame.voice.cues import Cue

_PATIENCE_SECONDS = 3.5
_MOST_TIMES_ASKED = 2


class Doubt:
    """Asks about a word as it is made, and once more if nobody answers."""

    def __init__(self, session: Session, verdict: Verdict) -> None:
        self.verdict, self.since = verdict, session.now
        self.deadline: float | None = None  # None while the question is being said
        self.has_lapsed = False
        self._session = session
        self._times_asked = 0
        self.ask()

    @property
    def is_due(self) -> bool:
        """Whether `keep_time` has something to do."""
        return self._session.is_quiet if self.deadline is None else self._session.has_heard_up_to(self.deadline)

    def ask(self) -> None:
        self._times_asked += 1
        self.deadline = None
        word = self.verdict.word or ""
        line = self._session.say(Cue.ASK, lines.did_you_say(word))
        self._session.log_at_start(line, "asked", word=word, reason="unsure")

    def keep_time(self) -> None:
        if self.deadline is None:
            self.deadline = self._session.now + _PATIENCE_SECONDS
        elif self._times_asked < _MOST_TIMES_ASKED:
            self.ask()
        else:
            self.has_lapsed = True
