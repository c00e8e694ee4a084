"""What a request does to the settings. A change holds at once, and is kept."""

from collections.abc import Sequence

from voicegame.errors import Problem
from voicegame.host import setting_wording as lines
from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.storage.options import LEVELS, OPTIONS, Value, Values, read_value
from voicegame.storage.settings import EVERYONE
from voicegame.talk import adjustments
from voicegame.talk.requests import USUAL, Amount, Request
from voicegame.talk.text import plain
from voicegame.voice.cues import Cue

Change = dict[str, Value | None]  # a setting's new values, by player or for EVERYONE. None is the usual one.

_VOLUMES = (10, 25, 40, 60, 80, 100)  # never 0 by voice: a table that cannot hear the host cannot ask it to speak up
_STEPS: dict[str, Sequence[Value]] = {
    "speech_rate": (0.5, 0.65, 0.8, 1, 1.2, 1.5, 1.8, 2.2, 2.6, 3, 3.5),
    "speech_volume": _VOLUMES,
    "cue_volume": _VOLUMES,
    "pace": (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 7),
    "turn_seconds": (5, 10, 15, 20, 30, 45, 60, 90, 120, 300),
    "hints": range(100),
}
_PER_SECOND = {"turn_seconds": 1, "pace": 1, "race_seconds": 1, "head_start_ms": 1000}
_LONGEST_TIMER_FACTOR = 10
_SHORTEST_TIMER = 5  # that a bare number can ask for: "the two of them" is none


def setting_of(party: Party, request: Request) -> str:
    """The setting that it changes, if any. The level of a computer is a setting of its own."""
    name, targets = request.setting or request.command.setting, request.targets
    are_computers = targets.computers or (targets.names and set(targets.names) <= set(party.table.bots))
    return "bot_level" if name == "level" and are_computers else name


def proposal(party: Party, request: Request) -> str:
    """The question that states what `adjust` would do; "" if it would only refuse."""
    try:
        return lines.proposal(setting_of(party, request), request, _planned(party, request))
    except Problem:
        return ""


def adjust(party: Party, request: Request) -> None:
    """Carry out a request whose targets are known by name, or say why not."""
    name = setting_of(party, request)
    try:
        planned = _planned(party, request)
    except Problem as problem:
        party.session.warn(str(problem))
        return
    for player, value in planned.items():
        with party.reporting_file_errors():
            if name == "mode" and value:
                party.settings.choose_for_tonight(name, value)
                party.next_mode = str(value)
            else:
                party.settings.keep(name, value, player)
    party.apply_settings()
    told = [player for player, value in planned.items() if not (EVERYONE in planned and player and value is None)]
    line = lines.now_set(name, {player: getattr(party.settings.of(player), name) for player in told})
    if name == "level":
        party.variety.take_as_said(line)
        effects = lines.level_effects(party.settings.of(told[0]).level, party.settings.own(told[0]) if told[0] else {})
        others = [each for each in party.table.people if each not in planned and EVERYONE in planned]
        line = common.joined(line, *_own_levels(party, others), party.variety.once(effects))
    party.session.say(Cue.ACCEPT if name == "cue_volume" else "", line)


def level_lines(party: Party, people: Sequence[str], *, even_medium: bool = False) -> list[str]:
    """The table's level, unless it is medium, and the level of each person who has another."""
    usual, own = party.settings.table.level, _own_levels(party, people)
    return own if usual == "medium" and not even_medium else [lines.changed("level", usual), *own]


def _own_levels(party: Party, people: Sequence[str]) -> list[str]:
    levels = {name: party.settings.of(name).level for name in people}
    return [
        lines.changed("level", level, name) for name, level in levels.items() if level != party.settings.table.level
    ]


def _planned(party: Party, request: Request) -> Change:
    """Raises Problem if it cannot be done, or changes nothing because a limit is reached."""
    name, targets, settings = setting_of(party, request), request.targets, party.settings
    players = targets.names if OPTIONS[name].personal else ()
    if computer := next((player for player in players if player in party.table.bots), None):
        raise Problem(lines.is_a_computer(computer))
    if targets.computers and name != "bot_level" and OPTIONS[name].personal:
        raise Problem(lines.is_a_computer("That"))
    planned = {player: _new_value(party, name, request, player) for player in players or [EVERYONE]}
    # Whoever has a value of their own would be left behind: by "everyone", or unawares where it is the table's too.
    for player in () if players else (each for each in party.table.people if name in settings.own(each)):
        is_as_the_table = settings.own(player)[name] == getattr(settings.table, name)
        if is_as_the_table or targets.everyone or _is_for_the_usual(request):
            own = _new_value(party, name, request, player)
            planned[player] = None if own == planned[EVERYONE] else own
    is_a_step = request.command.step and request.amount is None
    if is_a_step and all(value == getattr(settings.of(player), name) for player, value in planned.items()):
        raise Problem(lines.at_the_limit(name, request.command.step))
    return planned


def _new_value(party: Party, name: str, request: Request, player: str) -> Value | None:
    command, now = request.command, getattr(party.settings.of(player), name)
    if name in ("input", "output", "engine"):  # any of these could leave the host mute or deaf
        raise Problem(common.NOT_BY_VOICE)
    if name == "voice":
        return _voice(party, request.text)
    if name == "keys":
        return _free_key(party, request.text, player)
    if _is_for_the_usual(request):
        return _usual(party, name, player)
    if request.amount and request.amount.way == "like":
        return read_value(name, getattr(party.settings.of(str(request.amount.value)), name))
    if (amount := _amount_for(name, request)) is not None:
        value = _by_amount(name, amount, now, command.step)
        return read_value(name, max(value, _VOLUMES[0]) if name == "speech_volume" else value, lines.LABELS.get(name))
    if command is adjustments.SET:
        return read_value(name, plain(request.text).split(" for ")[0])
    if command.value is not None:
        return command.value
    if not command.step:
        raise Problem(lines.HOW_MUCH[name])
    return _stepped(party, name, now, command.step)


def _is_for_the_usual(request: Request) -> bool:
    """An amount says more than the command: "no, the usual timer"; "put the timer back on, at thirty seconds"."""
    return request.amount == USUAL or (request.command is adjustments.USUAL_TIMER and request.amount is None)


def _usual(party: Party, name: str, player: str) -> Value | None:
    """For a player it is the table's value. For the table it is the default, once nobody has one of their own."""
    tables: Value = getattr(party.settings.table, name)
    if player:
        return getattr(Values(), name) if tables == "off" else None
    has_own = any(name in party.settings.own(each) for each in party.table.people)
    return tables if has_own and tables != "off" else None


def _amount_for(name: str, request: Request) -> Amount | None:
    """Its amount in the setting's own unit, unless that is plainly about something else."""
    amount = request.amount
    if amount is None or request.command.value not in (None, "auto") or isinstance(getattr(Values(), name), bool):
        return None
    if isinstance(amount.value, str) or amount.way == "times":
        return amount
    if name == "turn_seconds" and amount.is_time and amount.value < 2 and request.command is not adjustments.SET:
        raise Problem(lines.HOW_MUCH[name])  # so short a time is about something else
    if amount.is_time:
        return Amount(round(amount.value * _PER_SECOND[name], 2), amount.way) if name in _PER_SECOND else None
    is_a_count = name == "turn_seconds" and amount.value < _SHORTEST_TIMER and request.command is not adjustments.SET
    return None if is_a_count else amount


def _by_amount(name: str, amount: Amount, now: Value, step: int) -> float | str:
    if isinstance(amount.value, str) or amount.way == "to":
        return amount.value
    sign = {"up": 1, "down": -1}.get(amount.way, step or 1)
    if isinstance(now, str):  # no timer, or an automatic head start
        if sign > 0 and now == "off":
            return now
        now = getattr(Values(), name)
    if amount.way == "times":  # "twice as slow" is half
        is_turned = step and (amount.value > 1) != (step > 0)
        return round(float(now) * (1 / amount.value if is_turned else amount.value), 2)
    return round(min(float(now) + sign * amount.value, 100 if name.endswith("volume") else 10**6), 2)


def _stepped(party: Party, name: str, now: Value, step: int) -> Value:
    if name.endswith("level"):
        return LEVELS[min(max(LEVELS.index(str(now)) + step, 0), len(LEVELS) - 1)]
    if isinstance(now, str):
        return now if step > 0 else Values().turn_seconds
    if name == "turn_seconds" and step > 0:
        usual = party.settings.table.turn_seconds
        return max(now, min(2 * now, 600 if isinstance(usual, str) else _LONGEST_TIMER_FACTOR * usual, 600))
    return next((each for each in _STEPS[name][::step] if (float(each) - now) * step > 0), now)


def _voice(party: Party, wanted: str) -> str:
    voices, present = party.session.stage.voices(), party.settings.table.voice
    if wanted and not (voices := [voice for voice in voices if plain(wanted) in plain(voice)][:1]):
        raise Problem(common.NO_SUCH_VOICE)
    if not wanted and len(voices) < 2:
        raise Problem(common.ONE_VOICE)
    return voices[((voices.index(present) if present in voices else 0) + 1) % len(voices)]


def _free_key(party: Party, said: str, player: str) -> str:
    key = str(read_value("keys", said, "A key"))
    for other in party.table.people:
        if other != player and party.settings.of(other).keys == key:
            raise Problem(lines.key_taken(key, other))
    return key
