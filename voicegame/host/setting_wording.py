"""How the host tells of a setting: as a person would, never as a name and a value."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from voicegame.host.wording import capital, counted, joined, listed
from voicegame.storage.options import OPTIONS, Value, shown
from voicegame.talk.requests import Request
from voicegame.words.numbers import number_word

_AnyValue = TypeVar("_AnyValue")

LABELS = {
    "turn_seconds": "A timer",
    "head_start_ms": "A head start",
    "speech_volume": "The volume",
    "cue_volume": "The volume of my sounds",
    "speech_rate": "My speed",
}
_NOUNS = {"turn_seconds": "timer", "head_start_ms": "head start", "speech_volume": "volume", "speech_rate": "speed"}
HOW_MUCH = {"turn_seconds": "How long? Try: thirty seconds each.", "hand_size": "How many? Try: five cards each."}
_ENDS = dict.fromkeys(("speech_volume", "cue_volume"), ("quiet", "loud")) | {
    "speech_rate": ("slow", "fast"),
    "pace": ("fast", "slow"),
    "turn_seconds": ("short", "long"),
    "hints": ("low", "high"),
    "level": ("easy", "hard"),
    "bot_level": ("easy", "hard"),
}
_LEVEL_EFFECTS = {
    "easy": {"turn_seconds": "more time", "hints": "more hints", "head_start_ms": "a head start"},
    "hard": {"turn_seconds": "less time", "hints": "fewer hints", "head_start_ms": "a late start in races"},
}
_HANDS = {"easy": "fewer cards", "hard": "more cards"}


def now_set(name: str, values: Mapping[str, Value]) -> str:
    """The lines for a setting's new values, by player. Players with the same value share one."""
    return joined(*(changed(name, value, *players) for value, players in _grouped(values).items()))


def changed(name: str, value: Value, *players: str) -> str:
    """The line for a setting's new value, which is those players' or else everyone's."""
    named = listed([player for player in players if player] if all(players) else [])
    who, has, gets, is_ = (named, "have", "get", "are") if " and " in named else (named, "has", "gets", "is")
    match name, value:
        case "turn_seconds", "off":
            return f"No timer for {who}." if who else "The timer is off."
        case "turn_seconds", _:
            return f"{who} {has} {_seconds(value)}." if who else f"A turn lasts {_seconds(value)}."
        case "head_start_ms", "auto":
            return f"{who or 'Everyone'} {gets} a head start."
        case "head_start_ms", float() | int() if value <= 0:
            return f"No head start for {who or 'the table'}."
        case "head_start_ms", _:
            return f"{who or 'Everyone'} {gets} {shown(value)} milliseconds' start."
        case "keys", _:
            return f"{who} slaps with the {str(value).upper()} key."
        case "read_hands", True:
            return f"I'll always read {who or 'everyone'}'s cards, before lightning rounds too."
        case "read_hands", _:
            return "I won't read the cards before a lightning round."
        case "level", _:
            return f"{who or 'The table'} {is_} on {value}."
        case "hints", int(count) if who:
            return f"{who} {has} {counted(count, 'hint')} a game."
        case "hand_size", int(count) if who:
            return f"{who} {gets} {counted(count, 'card')}, from the next deal."
    return _for_the_table(name, value)


def proposal(name: str, request: Request, values: Mapping[str, Value | None]) -> str:
    """The question that says exactly what a yes will do: "Sixty seconds for Bob and Carol?"."""
    if request.amount is None and request.command.question and name != "bot_level":
        return request.command.question.format(who="everyone" if "" in values else listed(list(values)))
    values = {player: value for player, value in values.items() if not (player and "" in values and value is None)}
    parts = [_proposed(name, value, listed(players) or "everyone") for value, players in _grouped(values).items()]
    return f"{capital(listed(parts))}?"


def _proposed(name: str, value: Value | None, who: str) -> str:
    match name, value:
        case _, None:
            return f"the usual {_NOUNS.get(name, name.replace('_', ' '))}" + f" for {who}" * OPTIONS[name].personal
        case "turn_seconds", "off":
            return f"no timer for {who}"
        case "turn_seconds", float() | int():
            return f"{_seconds(number_word(int(value)) if value % 1 == 0 else value)} for {who}"
        case "head_start_ms", "auto" | 0:
            return f"{'a' if value else 'no'} head start for {who}"
        case "head_start_ms", _:
            return f"{shown(value)} milliseconds' start for {who}"
        case "hints" | "hand_size", int(count):
            return f"{counted(count, 'hint' if name == 'hints' else 'card')} for {who}"
        case "level" | "bot_level", _:
            return f"put {who if name == 'level' else 'the computers'} on {value}"
        case "pace", float() | int():
            return f"a card every {_seconds(value)}"
    return f"set {LABELS.get(name, name.replace('_', ' ')).lower()} to {shown(value)}"


def _grouped(values: Mapping[str, _AnyValue]) -> dict[_AnyValue, list[str]]:
    return {value: [player for player in values if values[player] == value] for value in values.values()}


def _for_the_table(name: str, value: Value) -> str:
    match name, value:
        case "speech_rate", _:
            return "I'll talk at this pace."
        case "speech_volume", _:
            return "I'll talk at this volume."
        case "cue_volume", _:
            return "My sounds are this loud now."
        case "voice", _:
            return "How's this voice?"
        case "announcements", "brief":
            return "I'll be brief."
        case "announcements", _:
            return "I'll tell you everything."
        case "hand_size", int(count):
            return f"{capital(counted(count, 'card'))} each, from the next deal."
        case "hints", int(count):
            return f"{capital(counted(count, 'hint'))} each."
        case "voices", _:
            return (
                "I'll learn your voices as we play." if value else "I've forgotten your voices, and won't learn them."
            )
        case "helping", _:
            return "Helping is fine." if value else "No helping. I'll ask if I hear another voice."
        case "repeats", _:
            return "Words can be used again." if value else "Each word counts only once."
        case "lightning", _:
            return "Lightning is back, from the next deal." if value else "No more lightning."
        case "letters", _:
            return "Letters count again." if value else "Any letter will do."
        case "mode", _:
            return f"{capital(str(value))} it is, from the next game."
        case "pace", _:
            return f"A card every {_seconds(value)}."
        case "flip", _:
            return "You flip your own cards." if value == "manual" else "I'll flip the cards."
        case "race_seconds", _:
            return f"You have {_seconds(value)} to slap."
        case "decoys", _:
            return "I'll mix in decoys, once everyone has played a game." if value else "No decoys."
        case "slaps", _:
            return "Bare hands it is." if value == "bare" else "You each slap with your own sound."
        case "bot_level", _:
            return f"The computers will play on {value}."
    return "That will change the next time I start."


def level_effects(level: str, own_settings: Collection[str]) -> str:
    """What that level does, but for the settings in which the player's own value outranks it."""
    if level not in _LEVEL_EFFECTS:
        return ""
    effects = [effect for name, effect in _LEVEL_EFFECTS[level].items() if name not in own_settings]
    return f"That means {listed(effects)}, and {_HANDS[level]} from the next deal."


def at_the_limit(name: str, step: int) -> str:
    return f"That's as {_ENDS[name][step > 0]} as it goes."


def is_a_computer(name: str, *, with_cure: bool = True) -> str:
    return joined(f"{name} is a computer.", "You can say: make the computer easier, or harder." * with_cure)


def key_taken(key: str, owner: str) -> str:
    return f"{key.upper()} is {owner}'s key. Choose another."


def _seconds(value: Value) -> str:
    return "one second" if value in (1, "one") else f"{shown(value)} seconds"
