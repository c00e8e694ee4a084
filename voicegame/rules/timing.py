"""The pace of flips, who is last in a race whose times are known, and the automatic handicap."""

from collections.abc import Mapping, Sequence
from statistics import mean, median

_RECENT_RACES = 12
_ODD_LAG = 0.3
_GENEROSITY = 1.15  # a head start shrinks with every good race, which would otherwise cut each winning run short
_FIRST_GUESS = 0.15  # whoever asks for a head start is probably slow, and one lost race can decide a game
_MOST_HEAD_START = 2.0
_STEADY_CARDS = 2
_QUICKENING = 0.95  # for each card after those
_QUICKEST_SHARE, _QUICKEST_SECONDS = 0.6, 1.0


def quickened(pace: float, plain_cards: int) -> float:
    """The seconds to the next flip, after that many plain cards in a row."""
    quickest = min(pace, max(_QUICKEST_SHARE * pace, _QUICKEST_SECONDS))
    return max(pace * _QUICKENING ** max(0, plain_cards - _STEADY_CARDS), quickest)


def slowest(times: Mapping[str, float | None], head_starts: Mapping[str, float], tie: float = 0.0005) -> list[str]:
    """Everyone who did not slap (None), or else everyone within `tie` seconds of the last."""
    adjusted = {name: time - head_starts.get(name, 0.0) for name, time in times.items() if time is not None}
    if len(adjusted) < len(times):
        return [name for name in times if name not in adjusted]
    return [name for name, time in adjusted.items() if time >= max(adjusted.values()) - tie]


def lags(times: Mapping[str, float | None]) -> dict[str, float]:
    """How far each player who slapped was behind the others' average, in seconds."""
    slapped = {name: time for name, time in times.items() if time is not None}
    others = {name: [time for other, time in slapped.items() if other != name] for name in slapped}
    return {name: time - mean(others[name]) for name, time in slapped.items() if others[name]}


def with_lag(recent: Sequence[float], lag: float) -> list[float]:
    return [*recent, round(lag, 3)][-_RECENT_RACES:]


def head_start(setting: float | str, recent: Sequence[float]) -> float:
    """In seconds, from the setting's milliseconds or "auto", and the player's recent lags."""
    return automatic_head_start(recent) if isinstance(setting, str) else setting / 1000


def automatic_head_start(recent: Sequence[float]) -> float:
    """Their average lag, in which neither one daydream nor one race thrown on purpose counts for much."""
    usual = median(recent) if recent else 0.0
    believable = [min(max(lag, usual - _ODD_LAG), usual + _ODD_LAG) for lag in recent]
    return min(max(_GENEROSITY * mean([*believable, _FIRST_GUESS]), 0.0), _MOST_HEAD_START)
