"""What reaches a turn: an utterance or a correction, with what it was taken to mean."""

from dataclasses import dataclass

from voicegame.games.chain.answers import IGNORED, Kind, Turn, Verdict, read_answer
from voicegame.hearing.heard import Heard
from voicegame.talk.phrases import Intent


@dataclass(frozen=True)
class Correction:
    """A word that the table insists on, after "I said" or "spell it"."""

    text: str
    start: float
    is_spelled: bool = True  # or typed: its letters are certain, so no word that sounds the same stands in for it

    def verdict(self, turn: Turn) -> Verdict:
        """The verdict on it as an answer. It is never taken for talk or a command."""
        heard = read_answer(self.text, turn, typed=self.is_spelled)
        verdict = heard if heard.kind is Kind.ACCEPTED else read_answer(self.text, turn, typed=True)
        return IGNORED if verdict.kind is Kind.COMMAND else verdict


@dataclass(frozen=True)
class Meant:
    verdict: Verdict
    source: Heard | Correction

    @property
    def start(self) -> float:
        return self.source.start

    @property
    def is_too_late(self) -> bool:
        """Whether it was typed for a turn that has ended. Commands such as "pause" and "undo" still hold."""
        command = self.verdict.command
        is_for_one_turn = command is None or command.intent in (Intent.PASS, Intent.HINT)
        return isinstance(self.source, Heard) and self.source.is_late and is_for_one_turn

    @property
    def speech(self) -> Heard | None:
        """What the recogniser made of it; None if it was typed or is a correction."""
        return self.source if isinstance(self.source, Heard) and not self.source.typed else None
