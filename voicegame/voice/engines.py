"""Text to samples, by the system's voices (pyttsx3) or by Piper."""

import contextlib
import importlib.util
import io
import re
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from voicegame.audio.device import RATE, Sound
from voicegame.errors import Problem
from voicegame.voice import letters
from voicegame.voice.process import NoAnswer, SpeechProcess, Voice
from voicegame.voice.shaping import hasten, tidy

SLOWEST, FASTEST = 0.5, 3.5

_CHILD = (sys.executable, "-P", str(Path(__file__).with_name("child.py")))
_CACHE_BYTES = 24_000_000
_LONGEST_TEXT = 2_000
_NOTHING = Sound(np.zeros(0, np.float32), RATE)
_SURE_TEXT = "Ready."

# Parts of names or ids, best first: macOS's downloadable and standard voices, Windows', then eSpeak's.
_FAVOURITES = (
    *("premium", "enhanced", "samantha", "alex", "daniel", "karen", "moira", "tessa"),
    *("zira", "hazel", "david", "mark"),
    *("(america)", "(great britain)", "received", "gmw/", "compact"),
)
_SYSTEM_CURES = {
    "darwin": "check that a voice is installed in System Settings, Accessibility, Spoken Content",
    "win32": "check that a voice is installed in Settings, Time and language, Speech",
}
_SYSTEM_LETTERS = {"darwin": letters.for_macos, "win32": letters.for_windows}


class Engine(Protocol):
    def render(self, text: str, rate: float = 1.0, voice: str | None = None) -> Sound:
        """Speech with no silence at its ends, at a standard loudness; empty if the text has nothing to say.

        `rate` is SLOWEST to FASTEST times a brisk normal. An unknown voice gives the engine's own, since a setting
        may outlive its voice. Raises Problem while the engine fails. Slow, and safe to call from any thread.
        """

    def voices(self) -> list[str]:
        """The English ones, the best-sounding first."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    start: float = 20.0
    sentence: float = 4.0  # for each hundred characters begun
    rest: float = 5.0  # after a failure, during which it fails at once


def open_engine(
    voice: str | None = None, *, piper_voice: Path | None = None, patience: Patience | None = None
) -> "ChildEngine":
    """Returns at once; the engine starts in the background."""
    if piper_voice is None or importlib.util.find_spec("piper") is None:
        cure = _SYSTEM_CURES.get(sys.platform, "install the espeak-ng package")
        name_letters = _SYSTEM_LETTERS.get(sys.platform, letters.for_espeak)
        return ChildEngine(_CHILD, cure, voice=voice, own_fastest=2.0, name_letters=name_letters, patience=patience)
    for file in (piper_voice, Path(f"{piper_voice}.json")):
        if not file.is_file():
            raise Problem(f"The Piper voice lacks its file {file}; download the voice again.")
    # Piper slurs when hurried, and soon gets no faster.
    return ChildEngine(
        (*_CHILD, str(piper_voice)), "download the Piper voice again", own_fastest=1.0, patience=patience
    )


class ChildEngine:
    """An engine in a process that is replaced whenever it crashes, hangs or gives silence.

    A voice that fails twice running gives way to the next best, for as long as the engine is open.
    """

    def __init__(
        self,
        command: Sequence[str],
        cure: str,
        *,
        voice: str | None = None,
        own_fastest: float = FASTEST,
        name_letters: Callable[[str], str] = letters.for_espeak,
        patience: Patience | None = None,
    ) -> None:
        self._command, self._voice, self._own_fastest = command, voice, own_fastest
        self._name_letters = name_letters
        self._broken_voices: set[str] = set()
        self._complaint = f"The speech engine gives no sound; {cure}."
        self._patience = patience or Patience()
        self._lock = threading.Lock()
        self._cache: OrderedDict[tuple[str, float, str | None], Sound] = OrderedDict()
        self._failed_at: float | None = None
        self._closed = False
        self._process: SpeechProcess | None = None
        with contextlib.suppress(NoAnswer):
            self._running()

    def render(self, text: str, rate: float = 1.0, voice: str | None = None) -> Sound:
        # Windows reads angle brackets as markup; eSpeak and macOS, square ones.
        text = " ".join("".join(c if c.isprintable() and c not in "<>[]" else " " for c in text).split())
        if not any(character.isalnum() for character in text):
            return _NOTHING
        key = (text[:_LONGEST_TEXT], min(max(rate, SLOWEST), FASTEST), voice or self._voice)
        with self._lock:
            # After a failure only fresh speech shows that the engine is back.
            if key not in self._cache or self._failed_at is not None:
                self._cache[key] = self._render_or_rest(*key)
            self._cache.move_to_end(key)
            sound = self._cache[key]
            while sum(kept.samples.nbytes for kept in self._cache.values()) > _CACHE_BYTES:
                self._cache.popitem(last=False)
            return sound

    def voices(self) -> list[str]:
        return list(dict.fromkeys(voice.name for voice in english_voices(self._listed_voices())))

    def has_voice(self, wanted: str) -> bool:
        try:
            return _find_voice(self._listed_voices(), wanted) is not None
        except Problem:
            return False

    def close(self) -> None:
        self._closed = True
        self._discard()

    def _listed_voices(self) -> list[Voice]:
        with self._lock:
            try:
                return self._sound_voices()
            except NoAnswer:
                self._discard()
                raise Problem(self._complaint) from None

    def _sound_voices(self) -> list[Voice]:
        return [voice for voice in self._running().voices if voice.id not in self._broken_voices]

    def _render_or_rest(self, text: str, rate: float, wanted: str | None) -> Sound:
        if self._failed_at is not None and time.monotonic() - self._failed_at < self._patience.rest:
            raise Problem(self._complaint)
        tried: list[str] = []
        for is_retry in (False, True):
            with contextlib.suppress(NoAnswer):
                tried.append(_voice_id(self._sound_voices(), wanted))
                sound = self._attempt(text, rate, tried[-1])
                if sound is None and is_retry and self._attempt(_SURE_TEXT, rate, tried[-1]):
                    sound = _NOTHING  # the engine is well, but cannot read this script
                if sound is not None:
                    self._failed_at = None
                    return sound
            self._discard()
        if tried and (sound := self._attempt_in_another_voice(text, rate, tried[-1])):
            self._failed_at = None
            return sound
        self._failed_at = time.monotonic()
        raise Problem(self._complaint)

    def _attempt_in_another_voice(self, text: str, rate: float, failed_id: str) -> Sound | None:
        broken = failed_id.partition("+")[0]
        with contextlib.suppress(NoAnswer):
            others = [voice for voice in english_voices(self._sound_voices()) if voice.id != broken]
            if others and (sound := self._attempt(text, rate, others[0].id)):
                self._broken_voices.add(broken)
                return sound
        self._discard()
        return None

    def _attempt(self, text: str, rate: float, voice_id: str) -> Sound | None:
        import soundfile

        own_rate = min(rate, self._own_fastest)
        seconds = self._patience.sentence * (1 + len(text) // 100)
        encoded = self._running().render(self._name_letters(text), own_rate, voice_id, seconds)
        try:
            samples, sample_rate = soundfile.read(io.BytesIO(encoded), dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            return None
        sound = tidy(Sound(samples.mean(axis=1), sample_rate))
        return hasten(sound, rate / own_rate) if sound and rate > own_rate else sound

    def _running(self) -> SpeechProcess:
        if self._closed:
            raise NoAnswer
        process = self._process = self._process or SpeechProcess(self._command, self._patience.start)
        return process

    def _discard(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()


def english_voices(voices: Sequence[Voice]) -> list[Voice]:
    def rank(voice: Voice) -> int:
        label = f"{voice.name} {voice.id}".lower()
        return next((place for place, part in enumerate(_FAVOURITES) if part in label), len(_FAVOURITES))

    def is_english(voice: Voice) -> bool:
        return bool(re.match(r"en($|[-_ ])", voice.language) if voice.language else "English" in voice.name)

    return sorted(filter(is_english, voices), key=rank)


def _find_voice(voices: Sequence[Voice], wanted: str) -> Voice | None:
    """`wanted` is a name, an id or part of a name; eSpeak's may end in a variant such as +f3."""
    english = english_voices(voices)
    name = wanted.partition("+")[0].casefold()
    exact = [voice for voice in (*english, *voices) if name in (voice.name.casefold(), voice.id.casefold())]
    return next(iter(exact or [voice for voice in english if name in voice.name.casefold()]), None)


def _voice_id(voices: Sequence[Voice], wanted: str | None) -> str:
    """The wanted voice, or else the best English one, or else "" for the library's own."""
    voice = _find_voice(voices, wanted or "") or _find_voice(voices, "")
    if voice is None:
        return ""
    _, plus, variant = (wanted or "").partition("+")
    return voice.id + (plus + variant if voice.id.startswith("gmw/") else "")
