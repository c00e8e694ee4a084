"""Every setting: its default, what it may be, and what it means. Flags, the file and the voice all go by this."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from voicegame.errors import Problem

Value = bool | int | float | str
LEVELS = ("easy", "medium", "hard")
WHISPER_SIZES = ("large", "small", "base")  # best first


@dataclass(frozen=True)
class Option:
    meaning: str
    allowed: str
    read: Callable[[str], Value | None]  # None if the text is not allowed
    personal: bool = False  # a player may have their own


def _number(meaning: str, low: float, high: float, *words: str, whole: bool = False, personal: bool = False) -> Option:
    def read(text: str) -> Value | None:
        if text.lower() in words:
            return text.lower()
        with suppress(ValueError):
            number = float(text)
            if low <= number <= high and (number.is_integer() or not whole):
                return int(number) if number.is_integer() else number
        return None

    allowed = f"a {'whole ' * whole}number from {low:g} to {high:g}" + "".join(f", or {word}" for word in words)
    return Option(meaning, allowed, read, personal)


def _choice(meaning: str, *choices: str, personal: bool = False) -> Option:
    return Option(
        meaning, " or ".join(choices), lambda text: text.lower() if text.lower() in choices else None, personal
    )


def _switch(meaning: str, personal: bool = False) -> Option:
    states = dict.fromkeys(("on", "true", "yes"), True) | dict.fromkeys(("off", "false", "no"), False)
    return Option(meaning, "on or off", lambda text: states.get(text.lower()), personal)


def _name(meaning: str) -> Option:
    return Option(meaning, "a name", lambda text: text if text.isprintable() else None)


def _read_key(text: str) -> str | None:
    return text.lower() if not text or (len(text) == 1 and text.isprintable() and text != "/") else None


def _setting(default: Value, option: Option) -> Any:
    return field(default=default, metadata={"option": option})


@dataclass(frozen=True)
class Values:
    mode: str = _setting("classic", _choice("how Word Chain is played", "classic", "knockout", "together"))
    hand_size: int = _setting(7, _number("cards dealt in Word Chain", 1, 50, whole=True, personal=True))
    turn_seconds: float | str = _setting(20, _number("seconds for an answer", 1, 600, "off", personal=True))
    repeats: bool = _setting(False, _switch("a word may be used again"))
    letters: bool = _setting(True, _switch("each word starts with the last letter of the one before"))
    lightning: bool = _setting(True, _switch("Lightning cards open a free-for-all"))
    hints: int = _setting(2, _number("hints for each player in a game", 0, 99, whole=True, personal=True))
    read_hands: bool = _setting(False, _switch("read the hand before a free-for-all", personal=True))
    pace: float = _setting(2, _number("seconds from one flip to the next", 0.5, 20))
    flip: str = _setting("auto", _choice("who flips the cards", "auto", "manual"))
    race_seconds: float = _setting(2, _number("seconds that a race stays open", 0.5, 20))
    decoys: bool = _setting(True, _switch("some plain cards begin like a wild"))
    head_start_ms: float | str = _setting(0, _number("milliseconds off a race time", 0, 2000, "auto", personal=True))
    keys: str = _setting("", Option("a key to slap with", "one letter, digit or sign but /", _read_key, personal=True))
    slaps: str = _setting("sounds", _choice("own sounds, or bare hands and a slap-off every race", "sounds", "bare"))
    level: str = _setting("medium", _choice("how hard a person's game is", *LEVELS, personal=True))
    bot_level: str = _setting("medium", _choice("how well computer players play", *LEVELS))
    voices: bool = _setting(True, _switch("tell players apart by voice"))
    helping: bool = _setting(False, _switch("another player may answer for the one whose turn it is"))
    announcements: str = _setting("full", _choice("how much the host says", "full", "brief"))
    speech_rate: float = _setting(1, _number("how fast the host talks, 1 being normal", 0.5, 3.5))
    speech_volume: float = _setting(80, _number("the volume of speech", 0, 100))
    cue_volume: float = _setting(60, _number("the volume of sound cues", 0, 100))
    voice: str = _setting("", _name("the host's voice; `voicegame doctor` lists them"))
    engine: str = _setting("whisper", _choice("the speech recogniser", "whisper", "vosk"))
    model: str = _setting("auto", _choice("the size of Whisper; auto is the best installed", "auto", *WHISPER_SIZES))
    input: str = _setting("", _name("the microphone, by a part of its name"))
    output: str = _setting("", _name("the speaker, by a part of its name"))


OPTIONS: dict[str, Option] = {setting.name: setting.metadata["option"] for setting in fields(Values)}


_ALIASES = {"timer": "turn_seconds", "key": "keys", "head_start": "head_start_ms", "volume": "speech_volume"}
SPOKEN_NAMES = tuple(name.replace("_", " ") for name in (*OPTIONS, *_ALIASES))


def option_named(text: str) -> str | None:
    name = _ALIASES.get(_plain(text), _plain(text))
    return name if name in OPTIONS else None


def migrate_values(stored: MutableMapping[str, Any]) -> None:
    """Brings the table's stored settings up to date: `second_opinion`, if on, made model auto mean small."""
    keys = {_plain(key): key for key in stored}
    if "second_opinion" in keys:
        was_on = _switch("").read(shown(stored.pop(keys["second_opinion"])).strip())
        model = keys.get("model", "model")
        if was_on and str(stored.get(model, "auto")).strip().lower() == "auto":
            stored[model] = "small"


def _plain(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").replace("_", " ").split())


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def read_value(name: str, given: object, label: str | None = None) -> Value:
    value = OPTIONS[name].read(shown(given).strip()) if isinstance(given, Value) else None
    if value is None:
        raise Problem(f"{label or name.replace('_', ' ').capitalize()} must be {OPTIONS[name].allowed}, not {given!r}.")
    return value
