"""How the host tells of a setting: as a person would, never as a name and a value."""

from collections.abc import Collection

from voicegame.host.wording import capital, counted, listed
from voicegame.storage.options import Value, shown

_LEVEL_EFFECTS = {
    "easy": {"turn_seconds": "more time", "hints": "more hints", "head_start_ms": "a head start"},
    "hard": {"turn_seconds": "less time", "hints": "fewer hints", "head_start_ms": "a late start in races"},
}
_HANDS = {"easy": "fewer cards", "hard": "more cards"}


def changed(name: str, value: Value, player: str = "") -> str:
    """The line for a setting's new value, which is one player's or else everyone's."""
    who = player or "Everyone"
    match name, value:
        case "turn_seconds", "off":
            return f"No timer for {player}." if player else "The timer is off."
        case "turn_seconds", _:
            return f"{player} has {_seconds(value)}." if player else f"A turn lasts {_seconds(value)}."
        case "head_start_ms", "auto":
            return f"{who} gets a head start."
        case "head_start_ms", float() | int() if value <= 0:
            return f"No head start for {player or 'the table'}."
        case "head_start_ms", _:
            return f"{who} gets {shown(value)} milliseconds' start."
        case "keys", _:
            return f"{player} slaps with the {str(value).upper()} key."
        case "read_hands", True:
            return f"I'll always read {player or 'everyone'}'s cards, before lightning rounds too."
        case "read_hands", _:
            return "I won't read the cards before a lightning round."
        case "level", _:
            return f"{player or 'The table'} is on {value}."
    return _for_the_table(name, value)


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
        case "repeats", _:
            return "Words can be used again." if value else "Each word counts only once."
        case "pace", _:
            return f"A card every {_seconds(value)}."
        case "flip", _:
            return "You flip your own cards." if value == "manual" else "I'll flip the cards."
        case "race_seconds", _:
            return f"You have {_seconds(value)} to slap."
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


def at_the_limit(quality: str) -> str:
    return f"That's as {quality} as it goes."


def is_a_computer(name: str) -> str:
    return f"{name} is a computer. To change how well computers play, say: set bot level to easy, or hard."


def only_longer(usual: float) -> str:
    return f"A player's own timer can only be longer than the table's {_seconds(usual)}."


def key_taken(key: str, owner: str) -> str:
    return f"{key.upper()} is {owner}'s key. Choose another."


def _seconds(value: Value) -> str:
    return "one second" if value == 1 else f"{shown(value)} seconds"
