"""Changing settings by voice. A change holds at once, and is kept."""

from collections.abc import Sequence

from voicegame.errors import Problem
from voicegame.host import setting_wording as lines
from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.host.questions import which_player
from voicegame.host.showing import show_the_screen
from voicegame.storage.options import Value, read_value
from voicegame.storage.settings import EVERYONE
from voicegame.talk.dictation import read_spelling
from voicegame.talk.intents import Command, plain
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue
from voicegame.words.numbers import read_number

_RATES = (0.5, 0.65, 0.8, 1, 1.2, 1.5, 1.8, 2.2, 2.6, 3, 3.5)
# Never 0 by voice: a table that cannot hear the host cannot ask it to speak up.
_VOLUMES = (10, 25, 40, 60, 80, 100)
_PACES = (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 7)
_STEPS: dict[Intent, tuple[str, Sequence[float], bool, str]] = {  # the setting, its steps, whether up, and to what
    Intent.FASTER: ("speech_rate", _RATES, True, "fast"),
    Intent.SLOWER: ("speech_rate", _RATES, False, "slow"),
    Intent.LOUDER: ("speech_volume", _VOLUMES, True, "loud"),
    Intent.QUIETER: ("speech_volume", _VOLUMES, False, "quiet"),
    Intent.CUES_LOUDER: ("cue_volume", _VOLUMES, True, "loud"),
    Intent.CUES_QUIETER: ("cue_volume", _VOLUMES, False, "quiet"),
    Intent.FLIP_SLOWER: ("pace", _PACES, True, "slow"),
    Intent.FLIP_FASTER: ("pace", _PACES, False, "fast"),
}
_NEXT_LEVELS = {
    Intent.EASIER: {"hard": "medium", "medium": "easy", "easy": "easy"},
    Intent.HARDER: {"easy": "medium", "medium": "hard", "hard": "hard"},
}
_WHOLE_TABLE = frozenset({"us", "everyone", "everybody", "all", "table"})
_LONGEST_TIMER_FACTOR = 10


async def adjust(party: Party, command: Command, people: Sequence[str], speaker: str | None = None) -> None:
    """Carry out a command that changes a setting. `speaker` is taken for "me" where it names nobody."""
    try:
        await _adjust(party, command, people, speaker)
    except Problem as problem:
        party.session.warn(str(problem))


def change(party: Party, name: str, value: Value | None, player: str = EVERYONE) -> None:
    """Keep a setting, apply it and say so."""
    with party.surviving():
        party.settings.keep(name, value, player)
    party.apply_settings()
    line = lines.changed(name, getattr(party.settings.of(player), name), player)
    if name == "level":
        party.variety.take_as_said(line)
        outranking = party.settings.own(player) if player else {}
        line = common.joined(line, party.variety.once(lines.level_effects(str(value), outranking)))
    party.session.say(Cue.ACCEPT if name == "cue_volume" else "", line)


def level_lines(party: Party, people: Sequence[str], *, even_medium: bool = False) -> list[str]:
    """The table's level, unless it is medium, and the level of each person who has another."""
    usual = party.settings.table.level
    own = [lines.changed("level", level, name) for name in people if (level := party.settings.of(name).level) != usual]
    return own if usual == "medium" and not even_medium else [lines.changed("level", usual), *own]


async def _adjust(party: Party, command: Command, people: Sequence[str], speaker: str | None) -> None:
    table = party.settings.table
    if command.player and command.player not in people:
        raise Problem(lines.is_a_computer(command.player))
    match command.intent:
        case Intent.SETTINGS:
            party.session.say(common.SETTINGS_HELP)
        case Intent.SCREEN:
            show_the_screen(party.session)
        case intent if intent in _STEPS:
            name, steps, up, quality = _STEPS[intent]
            now = getattr(table, name)
            further = [step for step in steps if step > now] if up else [step for step in steps[::-1] if step < now]
            if not further:
                raise Problem(lines.at_the_limit(quality))
            change(party, name, further[0])
        case Intent.EASIER | Intent.HARDER:
            await _change_level(party, command, people, speaker)
        case Intent.BRIEF:
            change(party, "announcements", "brief")
        case Intent.FULL:
            change(party, "announcements", "full")
        case Intent.NEXT_VOICE:
            voices = party.session.stage.voices()
            if len(voices) < 2:
                raise Problem(common.ONE_VOICE)
            present = voices.index(table.voice) if table.voice in voices else 0
            change(party, "voice", voices[(present + 1) % len(voices)])
        case Intent.SET if command.setting and command.setting != "keys":
            change(party, command.setting, _spoken_value(party, command.setting, command.text))
        case _:
            if player := await _for_whom(party, command.player or speaker, people):
                change(party, *_personal(party, command, player, people), player)


async def _for_whom(party: Party, named: str | None, people: Sequence[str]) -> str | None:
    return named or (people[0] if len(people) == 1 else await which_player(party.session, common.FOR_WHOM, people))


async def _change_level(party: Party, command: Command, people: Sequence[str], speaker: str | None) -> None:
    """Take a step in the level of whoever is meant: the table's, unless it is "for" someone."""
    words, player = set(plain(command.said).split()), command.player or EVERYONE
    if not player and words & {"for", "me"} and not words & _WHOLE_TABLE:
        if not people:
            raise Problem(common.NAMES_FIRST)
        is_own = "me" in words
        if (meant := await _for_whom(party, speaker if is_own else None, people)) is None:
            return
        player = meant
    now = party.settings.of(player).level
    if (level := _NEXT_LEVELS[command.intent][now]) == now:
        raise Problem(lines.at_the_limit(now))
    change(party, "level", level, player)


def _personal(party: Party, command: Command, player: str, people: Sequence[str]) -> tuple[str, Value | None]:
    match command.intent:
        case Intent.MORE_TIME:
            own, usual = party.settings.of(player).turn_seconds, party.settings.table.turn_seconds
            if isinstance(own, str) or isinstance(usual, str):
                return "turn_seconds", "off"
            return "turn_seconds", max(own, min(2 * own, _LONGEST_TIMER_FACTOR * usual, 600))
        case Intent.OWN_TIMER:
            usual = party.settings.table.turn_seconds
            if not isinstance(usual, str) and (command.number or 0) < usual:  # "give me five seconds" is a plea
                raise Problem(lines.only_longer(usual))
            return "turn_seconds", read_value("turn_seconds", command.number, "A timer")
        case Intent.NO_TIMER:
            return "turn_seconds", "off"
        case Intent.USUAL_TIMER:
            return "turn_seconds", None
        case Intent.HEAD_START:
            return "head_start_ms", read_value("head_start_ms", command.number or "auto", "A head start")
        case Intent.NO_HEAD_START:
            return "head_start_ms", 0
        case Intent.READ_HAND:
            return "read_hands", True
    key = str(read_value("keys", read_spelling(command.text) or command.text.strip(".!"), "A key"))
    for other in people:
        if other != player and party.settings.of(other).keys == key:
            raise Problem(lines.key_taken(key, other))
    return "keys", key


def _spoken_value(party: Party, name: str, text: str) -> Value:
    """The value that the text gives. Raises Problem for any that could leave the host mute or deaf."""
    if name in ("input", "output", "engine"):
        raise Problem(common.NOT_BY_VOICE)
    if name == "voice":
        voices = [voice for voice in party.session.stage.voices() if plain(text) in plain(voice)]
        if not voices:
            raise Problem(common.NO_SUCH_VOICE)
        return voices[0]
    given = " ".join(word for word in plain(text).split() if word not in ("seconds", "percent", "cards"))
    number = read_number(given)
    if name == "speech_volume" and number is not None:
        number = max(number, _VOLUMES[0])
    return read_value(name, given if number is None else number)
