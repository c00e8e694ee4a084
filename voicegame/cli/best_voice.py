"""Which engine does the talking."""

import os
from contextlib import suppress

from voicegame.audio.device import Sound
from voicegame.cli import models
from voicegame.cli.output import complain
from voicegame.errors import Problem
from voicegame.voice.engines import Engine, open_engine


class BestVoice:
    """Piper where it is installed and no voice of the system's is chosen. Either stands in when the other fails."""

    def __init__(self) -> None:
        self._system = open_engine()
        self._piper: Engine | None = None
        self._failed: Engine | None = None
        if models.installed(models.PIPER_VOICE):
            self.fetch(complain)

    def fetch(self, announce: models.Announce) -> None:
        """Download Piper's voice if Piper lacks it. The system's voice talks meanwhile, and if this fails."""
        if self._piper or os.environ.get("VOICEGAME_NO_PIPER"):
            return
        try:
            if voice := models.piper_voice(announce):
                self._piper = open_engine(piper_voice=voice)
        except Problem as problem:
            announce(f"{problem} I'll use the system's voice for now.")

    def render(self, text: str, rate: float = 1.0, voice: str | None = None) -> Sound:
        first, *others = self._in_order(voice)
        try:
            return first.render(text, rate, voice)
        except Problem as problem:
            if not others:
                raise
            sound = others[0].render(text, rate, voice)
            self._failed = first  # for the evening: finding out again would hold up every line
            complain(f"{problem} Another voice is standing in.")
            return sound

    def voices(self) -> list[str]:
        names: list[str] = []
        for engine in self._in_order(None):
            if engine is not self._failed:
                with suppress(Problem):
                    names += engine.voices()
        return names

    def close(self) -> None:
        for engine in self._in_order(None):
            engine.close()

    def _in_order(self, voice: str | None) -> list[Engine]:
        if self._piper is None:
            return [self._system]
        if self._failed is self._piper or (self._failed is None and voice and self._system.has_voice(voice)):
            return [self._system, self._piper]
        return [self._piper, self._system]
