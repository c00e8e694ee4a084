"""What a sentence says about teams: who is with whom, under which name, or that the host is to make some."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voicegame.lobby import commands as own
from voicegame.talk.mentions import LIKELY, SURE, Mention
from voicegame.talk.name_words import AGAINST, tidied
from voicegame.talk.requests import Amount, Request
from voicegame.talk.roles import TEAMS, Role
from voicegame.words.numbers import read_number


@dataclass
class Team:
    name: str = ""  # if the sentence gives one
    members: list[str] = field(default_factory=list)


def teams_among(playing: Sequence[Mention]) -> list[Team]:
    """The teams that these players make. Anyone who is in none plays alone, as both do in "Sam against Tom"."""
    names = [each for each in playing if each.is_team]
    are_sides = any(AGAINST.intersection(each.before) for each in playing[1:])
    are_teamed = sum(each.chance(Role.TEAMED) for each in playing) > SURE * len(playing)
    has_members = any(each.chance(Role.TEAMED) > SURE for each in names)
    if names and (has_members or len(names) > 1 or are_sides or len(playing) == 1):
        return _named_teams(playing)
    if are_sides:
        groups = _parted(playing, [bool(AGAINST.intersection(each.before)) for each in playing])
    else:
        groups = _parted(playing, _starts_of_lists(playing)) if are_teamed else []
    return [Team(members=[tidied(each.piece.written) for each in group]) for group in groups if len(group) > 1]


def read_team_request(mentions: Sequence[Mention]) -> list[Request]:
    """For "split us into three teams", "teams of four", "in pairs" and "no more teams"."""
    for mention in (each for each in mentions if each.piece.slot == TEAMS):
        is_guess = mention.chance(mention.role) < SURE
        if mention.chance(Role.REFUSED) > LIKELY:
            return [Request(own.NO_TEAMS, is_guess=is_guess)]
        if mention.chance(Role.WANTED) > LIKELY:
            size = read_number("".join(mention.after[1:2])) if mention.after[:1] == ("of",) else None
            size = 2 if mention.piece.word == "pairs" else size
            number, command = (mention.number, own.TEAMS) if mention.number or not size else (size, own.TEAMS_OF)
            return [Request(command, amount=Amount(number) if number else None, is_guess=is_guess)]
    return []


def _named_teams(playing: Sequence[Mention]) -> list[Team]:
    """Members follow their team's name if the sentence begins with one, and else they come before it."""
    ordered = playing if playing[0].is_team else playing[::-1]
    groups = [group for group in _parted(ordered, [each.is_team for each in ordered]) if group[0].is_team]
    teams = [
        Team(tidied(name.piece.written), [tidied(each.piece.written) for each in playing if each in members])
        for name, *members in groups
    ]
    return teams if playing[0].is_team else teams[::-1]


def _starts_of_lists(playing: Sequence[Mention]) -> list[bool]:
    """Whether each begins another team: Cy does in "Ann with Bob and Cy with Di" and in "Ann and Bob, Cy and Di"."""
    gaps = [each.before for each in playing]
    if len(playing) == 2 or any("with" in gap for gap in gaps[1:]):
        return [len(playing) > 2 and "with" not in gap and len(playing) % 2 == 0 for gap in gaps]
    return [
        gap not in ((), ("and",)) or (at > 1 and gaps[at - 1] == ("and",) and at < len(gaps) - 1)
        for at, gap in enumerate(gaps)
    ]


def _parted(mentions: Sequence[Mention], starts: Sequence[bool]) -> list[list[Mention]]:
    groups: list[list[Mention]] = []
    for mention, is_a_start in zip(mentions, starts, strict=True):
        if is_a_start or not groups:
            groups.append([])
        groups[-1].append(mention)
    return groups
