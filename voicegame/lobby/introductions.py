"""What a sentence says about who is playing, from the role of each name in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voicegame.lobby.teams import Team, teams_among
from voicegame.talk.mentions import LIKELY, SURE, Mention
from voicegame.talk.name_words import NameWords, tidied
from voicegame.talk.roles import NAME, Role

_PLAYING = (Role.NAMED, Role.LISTED, Role.ADDED, Role.TEAMED, Role.RIGHT, Role.RETHOUGHT)
_GOING = (Role.LEAVING, Role.WRONG)
_WHEN_NAMES_ARE_DUE = 0.3, 0.55  # in place of LIKELY and SURE: the host has just asked who is playing
_MOST_WORDS_BESIDE_AN_ODD_NAME = 4  # with more, it may be any word that the dictionary lacks


@dataclass
class Introduction:
    joining: list[str] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)  # Bob, in "it's Rob, not Bob"
    mentioned: list[str] = field(default_factory=list)  # names of which it is not clear: "Carol's in the bathroom"
    teams: list[Team] = field(default_factory=list)  # their members are not among the `joining`
    role: Role = Role.LISTED  # of those joining
    is_in_doubt: bool = False
    has_unnamed_speaker: bool = False  # "me and Bob"

    def __bool__(self) -> bool:
        return bool(self.joining or self.leaving or self.wrong or self.teams)

    @property
    def is_bare(self) -> bool:
        """Whether nothing but the names says that they play."""
        return self.role is Role.LISTED and not (self.leaving or self.wrong or self.teams)

    @property
    def adds(self) -> bool:
        return self.role is Role.ADDED


def read_introduction(mentions: Sequence[Mention], words: NameWords, *, names_are_due: bool) -> Introduction:
    """Who joins, leaves or is misnamed. Only when `names_are_due` does an odd name count in a mere list."""
    names = [each for each in mentions if each.piece.slot == NAME]
    going = [each for each in names if each.chance(*_GOING) > max(LIKELY, each.chance(*_PLAYING))]
    likely, sure = _WHEN_NAMES_ARE_DUE if names_are_due else (LIKELY, SURE)
    if any(each.is_team and each.chance(Role.TEAMED) > SURE for each in names):  # then the others are its members
        likely = 0.0
    playing = [each for each in names if each not in going]
    playing = [each for each in playing if each.chance(*_PLAYING) > (likely if each.piece.is_known else sure)]
    if not any(each.piece.is_known or each.is_team or each.role is not Role.LISTED for each in playing):
        playing = [each for each in playing if names_are_due and not words.is_english(each.piece.written)]
    if not (playing or going):
        return Introduction(mentioned=_written([each for each in names if each.piece.is_known]))
    is_odd = bool(playing) and not any(each.piece.is_known or each.is_team for each in playing)
    is_wordy = sum(len(each.before) for each in mentions) + len(mentions[-1].after) > _MOST_WORDS_BESIDE_AN_ODD_NAME
    surest = max((each.chance(*_PLAYING) for each in playing), default=1.0)
    teams = teams_among(playing) if playing and not going else []
    alone = _written([each for each in playing if going or not each.is_team])
    return Introduction(
        [name for name in alone if not any(name in team.members for team in teams)],
        _written([each for each in going if each.role is not Role.WRONG]),
        _written([each for each in going if each.role is Role.WRONG]),
        teams=teams,
        role=max(_PLAYING, key=lambda role: sum(each.chance(role) for each in playing)) if playing else Role.LISTED,
        is_in_doubt=surest < sure or (is_odd and is_wordy) or any(each.chance(*_GOING) < sure for each in going),
        has_unnamed_speaker=bool(playing) and _counts_itself_in(playing),
    )


def _written(mentions: Sequence[Mention]) -> list[str]:
    return list(dict.fromkeys(tidied(each.piece.written) for each in mentions))


def _counts_itself_in(playing: Sequence[Mention]) -> bool:
    before, after = playing[0].before, playing[-1].after
    is_last = after[:2] in (("and", "me"), ("and", "myself")) or after[:3] in (("and", "i"), ("and", "i", "are"))
    return is_last or before[-2:] in (("me", "and"), ("me", "plus"))
