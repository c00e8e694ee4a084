"""The computer players: their names, and the few words in which each shows its temper."""

from dataclasses import dataclass

from voicegame.host.wording import Variety

_CHANCE = 0.3  # of a remark in the middle of a game


@dataclass(frozen=True)
class _Temper:
    """Each remark follows the player's name."""

    pleased: tuple[str, ...]
    sore: tuple[str, ...]
    victorious: tuple[str, ...]


_SUNNY = _Temper(
    pleased=("beeps happily", "is having fun", "glows"),
    sore=("doesn't mind", "smiles bravely", "says oops"),
    victorious=("does a little dance", "wants to hug everyone"),
)
_VAIN = _Temper(
    pleased=("looks smug", "expects applause", "yawns"),
    sore=("meant to do that", "blames the cards", "demands a recount"),
    victorious=("never doubted it", "is signing autographs"),
)
_NERVOUS = _Temper(
    pleased=("can't believe it", "breathes again", "stops rattling"),
    sore=("needs a reboot", "is overheating", "drops a screw"),
    victorious=("has fainted", "asks if that's allowed"),
)
_GRUMPY = _Temper(
    pleased=("almost smiles", "grunts", "nods once"),
    sore=("grumbles", "sulks", "blames the weather"),
    victorious=("has had worse days", "allows itself one beep"),
)
_TEMPERS = {
    "Pixel": _SUNNY,
    "Gizmo": _VAIN,
    "Robo": _GRUMPY,
    "Widget": _NERVOUS,
    "Sprocket": _SUNNY,
    "Turbo": _VAIN,
    "Binary": _GRUMPY,
    "Circuit": _NERVOUS,
    "Modem": _GRUMPY,
    "Cursor": _NERVOUS,
    "Megabyte": _VAIN,
}
BOT_NAMES = tuple(_TEMPERS)


def pleased(variety: Variety, bot: str) -> str:
    """Now and then, a remark on a computer's good move."""
    return _remark(variety, bot, _temper(bot).pleased, _CHANCE)


def sore(variety: Variety, bot: str) -> str:
    """Now and then, a remark on a computer's penalty."""
    return _remark(variety, bot, _temper(bot).sore, _CHANCE)


def victorious(variety: Variety, bot: str) -> str:
    return _remark(variety, bot, _temper(bot).victorious, 1.0)


def _temper(bot: str) -> _Temper:
    return _TEMPERS.get(bot, _SUNNY)  # a save may name any


def _remark(variety: Variety, bot: str, ways: tuple[str, ...], chance: float) -> str:
    way = variety.flourish(*ways, chance=chance)
    return f"{bot} {way}." if way else ""
