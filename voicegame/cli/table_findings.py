"""What `voicegame doctor --table` found at each seat, what to change, and the report."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicegame.audio.levels import Levels
from voicegame.hearing.slaps.enrolment import Enrolment
from voicegame.hearing.slaps.sounds import alike_groups
from voicegame.host.wording import joined, listed

_QUIET_VOICE = -50  # dB below full scale
_CLEAR_OF_BACKGROUND = 15  # dB
_ENOUGH_ECHO_REMOVED = 12  # dB
_FEW_OVERLOADS = 3
_NO_SOUND = -100

OVERLOADED = "This seat overloads the microphone. Turn its level down in the sound settings, or sit further back."
TOO_QUIET = "This seat is very quiet. Turn the microphone up in the sound settings, or move the laptop closer."
TOO_NOISY = "This seat is hardly louder than the room. Turn down music and fans, or move the laptop closer."
OTHER_TALK = "I heard other talk as well. Turn off any television, and leave a short gap before each word."
UNCLEAR = "The level is good. Face the laptop and say each word by itself; in a game you can also spell it or type it."
NO_SLAPS = "I can't rely on that slap. Choose a sharper sound, and make it the same way each time, or use a key."
FAINT_SLAPS = "That slap reaches me faintly. Choose a louder sound, or use a key."
GATED = "The microphone cuts out between sounds. Turn off its noise suppression, so that I hear soft words and slaps."
ECHO_OVERLOADS = "My own voice overloads the microphone. Turn the speaker down."
ECHO_LEFT = (
    "I hear too much of my own voice. Turn the speaker down, and turn off the microphone's automatic gain "
    "or audio enhancements."
)
BETTER_MODEL = "There is a speech model that hears better. To have it, run voicegame settings model {}."


@dataclass(frozen=True)
class Seat:
    number: int
    words: int  # that it was asked to say
    accepted: int
    asked_about: int  # the right word, which a game would have checked with "did you say"
    amid_talk: bool
    levels: Levels  # while it spoke
    slaps: int  # that it was asked for
    enrolment: Enrolment

    @property
    def is_understood(self) -> bool:
        return self.accepted == self.words

    @property
    def summary(self) -> str:
        heard = f"I got {self.accepted} of {self.words} words at once"
        unsure = f", would have asked about {self.asked_about}," if self.asked_about else ""
        return f"{heard}{unsure} and {self.enrolment.kept} of {self.slaps} slaps."

    @property
    def advice(self) -> list[str]:
        """At most one change for the voice, and one for the slap."""
        return [line for line in dict.fromkeys((self._for_the_voice(), self._for_the_slap())) if line]

    def _for_the_voice(self) -> str:
        if self.levels.overloads > _FEW_OVERLOADS:
            return OVERLOADED
        if self.levels.voice - self.levels.background < _CLEAR_OF_BACKGROUND and self.levels.voice >= _QUIET_VOICE:
            return TOO_NOISY
        if self.levels.voice < _QUIET_VOICE:
            return TOO_QUIET
        if self.is_understood:
            return ""
        return OTHER_TALK if self.amid_talk else UNCLEAR

    def _for_the_slap(self) -> str:
        if self.enrolment.sound is None:
            return NO_SLAPS
        return OVERLOADED if self.enrolment.clipped else FAINT_SLAPS if self.enrolment.faint else ""


@dataclass(frozen=True)
class Findings:
    seats: list[Seat]
    levels: Levels  # of the whole check
    better_model: str | None  # a value of the `model` setting that would hear better on this computer

    @property
    def advice(self) -> list[str]:
        """What concerns the whole table."""
        sounds = {str(seat.number): seat.enrolment.sound for seat in self.seats if seat.enrolment.sound}
        advice = [
            f"Seats {listed(group)} slap alike. Choose sounds that differ more." for group in alike_groups(sounds)
        ]
        removed = self.levels.echo_removed
        if self.levels.echo_overloads > _FEW_OVERLOADS:
            advice.append(ECHO_OVERLOADS)
        elif removed is not None and removed < _ENOUGH_ECHO_REMOVED:
            advice.append(ECHO_LEFT)
        if self.levels.background == _NO_SOUND:
            advice.append(GATED)
        if self.better_model and not all(seat.is_understood for seat in self.seats):
            advice.append(BETTER_MODEL.format(self.better_model))
        return advice

    @property
    def conclusion(self) -> str:
        if self.advice or any(seat.advice for seat in self.seats):
            return joined(*self.advice, "When you have changed something, run this check again.")
        return "I hear this table well. Have fun!"

    def report(self, set_up: Sequence[str]) -> list[str]:
        """Lines for a bug report, after those about the `set_up`. They hold nothing that anyone said."""
        removed = self.levels.echo_removed
        lines = [
            "Table check",
            *set_up,
            f"Background {self.levels.background} dB; "
            + ("no echo to speak of" if removed is None else f"echo lowered by {removed} dB"),
        ]
        for seat in self.seats:
            lines.append(
                f"Seat {seat.number}: words {seat.accepted} of {seat.words} ({seat.asked_about} more in doubt), "
                f"voice {seat.levels.voice} dB, background {seat.levels.background} dB, "
                f"slaps {seat.enrolment.kept} of {seat.slaps}"
            )
            lines += [f"  {line}" for line in seat.advice]
        return lines + self.advice
