"""What a player's `level` makes of the table's settings. `python -m benchmarks.levels` measures the effect."""

from dataclasses import dataclass, replace

from voicegame.storage.options import Values


@dataclass(frozen=True)
class _Level:
    """Hand, time and hints are factors, so that a level means the same in a short game or a slow one."""

    hand: float
    time: float
    hints: float
    head_start_ms: float | str


_LEVELS = {
    "easy": _Level(hand=0.6, time=1.75, hints=2, head_start_ms="auto"),
    "medium": _Level(hand=1, time=1, hints=1, head_start_ms=0),
    "hard": _Level(hand=1.15, time=0.75, hints=0.5, head_start_ms=-30),
}


def hand_at_level(hand_size: int, level: str) -> int:
    return max(1, round(hand_size * _LEVELS[level].hand))


def seconds_at_level(seconds: float, level: str) -> float:
    return seconds * _LEVELS[level].time


def at_level(table: Values, level: str) -> Values:
    """The table's settings as they hold for a player of that level. A head start that everyone has is kept."""
    effect, seconds = _LEVELS[level], table.turn_seconds
    return replace(
        table,
        hand_size=hand_at_level(table.hand_size, level),
        turn_seconds=seconds if isinstance(seconds, str) else seconds_at_level(seconds, level),
        hints=round(table.hints * effect.hints),
        head_start_ms=table.head_start_ms or effect.head_start_ms,
    )
