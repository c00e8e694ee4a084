"""A question that stays open while the turn goes on listening: "did you say ...?", or "do you want to pass?"."""

from dataclasses import replace

from voicegame.games.chain.answers import Kind, Turn, Verdict
from voicegame.host.questions import LAPSE_SECONDS
from voicegame.host.session import Session
from voicegame.voice.cues import Cue

_PATIENCE_SECONDS = 3.5


def in_reply_to(offered: str | None, verdict: Verdict, turn: Turn) -> Verdict:
    """The verdict on a reply to "did you say `offered`?". That word again is a yes, even if it is no clearer."""
    is_repeated = offered and verdict.kind is Kind.ASK and turn.lexicon.same_word(offered, verdict.word or "")
    return replace(verdict, kind=Kind.ACCEPTED) if is_repeated else verdict


class Doubt:
    """Asks as it is made whether `verdict` was meant. About a word it asks once more if nobody answers."""

    def __init__(self, session: Session, verdict: Verdict, question: str) -> None:
        self.verdict, self.since = verdict, session.now
        self.deadline: float | None = None  # None while the question is being said
        self.has_lapsed = False
        self._session, self._question = session, question
        self._times_asked = 0
        self.ask()

    @property
    def is_about_a_word(self) -> bool:
        return self.verdict.command is None

    @property
    def is_due(self) -> bool:
        """Whether `keep_time` has something to do."""
        return self._session.is_quiet if self.deadline is None else self._session.has_heard_up_to(self.deadline)

    def ask(self) -> None:
        self._times_asked += 1
        self.deadline = None
        line = self._session.say(Cue.ASK, self._question)
        if self.is_about_a_word:
            self._session.log_at_start(line, "asked", word=self.verdict.word, reason="unsure")

    def keep_time(self) -> None:
        if self.deadline is None:
            self.deadline = self._session.now + (_PATIENCE_SECONDS if self.is_about_a_word else LAPSE_SECONDS)
        elif self.is_about_a_word and self._times_asked == 1:
            self.ask()
        else:
            self.has_lapsed = True
