"""Who said what, and who was first, when anyone may answer."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.chain.doubt import Doubt
from voicegame.games.chain.meant import Meant
from voicegame.hearing.heard import Heard
from voicegame.host.stage import Line
from voicegame.talk.intents import plain
from voicegame.talk.sureness import is_clear

_FIRST_REMINDER_SECONDS = 20
_NAME_HOLDS_SECONDS = 4  # for a word that follows it
_JUMPING_THE_CUE_SECONDS = 0.15  # the start of speech is not known more exactly


class FreeForAll:
    def __init__(self, people: Sequence[str], cue: Line) -> None:
        self._people, self._cue = people, cue
        self._claim: tuple[str, float] | None = None  # a name said alone, and when
        self._rivals: deque[Meant] = deque()
        self._passes = 0
        self._reminders = 0

    def takes_as_claim(self, heard: Heard) -> bool:
        """Whether this is a name alone. It then goes with a word that soon follows."""
        said = plain(heard.text) if heard.typed or is_clear(heard) else ""
        name = next((name for name in self._people if plain(name) == said), None)
        if name is not None:
            self._claim = name, heard.end
        return name is not None

    def signed(self, answer: Meant) -> Meant:
        """The answer with the name that was said just before it, if it has none of its own."""
        claim, self._claim = self._claim, None
        if claim is None or answer.verdict.player or answer.start >= claim[1] + _NAME_HOLDS_SECONDS:
            return answer
        return replace(answer, verdict=replace(answer.verdict, player=claim[0]))

    def is_too_early(self, answer: Meant) -> bool:
        if answer.speech is None or self._cue.cut:
            return False
        return self._cue.start is None or answer.start < self._cue.start - _JUMPING_THE_CUE_SECONDS

    def keeps_waiting(self, answer: Meant, doubt: Doubt) -> bool:
        """Whether this is someone else's answer. It then keeps its place until the doubt about the first is settled."""
        verdict, doubted = answer.verdict, doubt.verdict
        is_anothers = answer.start < doubt.since or verdict.player not in (None, doubted.player)
        if verdict.word == doubted.word or not is_anothers:
            return False
        self._rivals.append(answer)
        return True

    def next_waiting(self) -> Meant | None:
        return self._rivals.popleft() if self._rivals else None

    @property
    def reminder_seconds(self) -> float:
        """How far into a round without a timer the host next reminds the table. It does so less and less often."""
        return _FIRST_REMINDER_SECONDS * (self._reminders + 1) ** 2

    def note_reminder(self) -> None:
        self._reminders += 1

    def closes_on_a_pass(self) -> bool:
        """Count a pass, and tell whether it ends the round. Until a reminder, one must not close it on the others."""
        self._passes += 1
        return self._passes >= len(self._people) or self._reminders > 0
