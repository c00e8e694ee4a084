"""Putting the table into teams, and taking them apart. Each change goes through the `Seating`."""

from collections.abc import Sequence
from copy import deepcopy
from math import ceil

from voicegame.host.party import Party
from voicegame.host.questions import confirm
from voicegame.host.roster import Roster
from voicegame.host.wording import who_plays
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.lobby.introductions import Introduction
from voicegame.lobby.seating import Seating
from voicegame.lobby.teams import Team
from voicegame.rules.seats import MOST_PEOPLE, MOST_SEATS
from voicegame.talk.requests import Request
from voicegame.talk.roles import Role
from voicegame.voice.cues import Cue

_USUAL_SIZE = 5


class Teaming:
    def __init__(self, party: Party, seating: Seating) -> None:
        self._party, self._session, self._seating = party, party.session, seating
        self._crowd = 0  # how many the table has said that it is

    async def take(self, told: Introduction, *, typed: bool, names_are_due: bool) -> None:
        """Carry out what a sentence said about who plays, alone or in teams."""
        standing = list(self._seating.standing)
        if told.teams:
            self._session.log("command", name=own.TEAMS.name)
            question = lines.ask_about_teams([(team.name, team.members) for team in told.teams])
            is_bare = told.role is Role.LISTED and len(told.teams) == 1 and not told.teams[0].members  # "the dogs"
            if (told.is_in_doubt or is_bare) and not await confirm(self._party, question):
                return
            self._form(told.teams, typed)
            alone = [name for name in told.joining if not self._party.table.named(name)]
            told = Introduction(alone, role=Role.ADDED)
        if told or told.mentioned:
            await self._seating.take(told, typed=typed, names_are_due=names_are_due)
        if len(self._seating.standing) > len(standing):
            await self.offer()

    def _form(self, teams: Sequence[Team], typed: bool) -> None:
        """Seat these teams. Somebody who is paired with a team's member joins that team."""
        table, formed = deepcopy(self._party.table), []
        moving = {table.named(name) for team in teams for name in team.members}
        for old in [name for name, its in table.teams.items() if its and len(teams) > 1 and moving.issuperset(its)]:
            table.remove(old)  # so that its name is free again
        for team in teams:
            members = list(filter(None, (self._seating.fit_to_play(name, typed) for name in team.members)))
            members = [name for name in members if name not in table.bots]
            name = team.name and self._seating.fit_to_play(team.name, typed)
            if name in table.names and name not in table.teams:  # "James and Ann are the James"
                name = ""
            homes = [table.members[each] for each in members if each in table.members]
            if not name and len(teams) == 1 and len(homes) == 1:
                name = homes[0]
            if name or members:
                formed.append(table.team_up(name, members))
        self._adopt(table, formed)

    def split(self, request: Request) -> None:
        """Share everyone out, with any who found no seat, into as many teams as was asked, or teams of that size."""
        table = deepcopy(self._party.table)
        people = list(dict.fromkeys([*table.individuals, *self._seating.standing]))
        heads, room = max(len(people), self._crowd), MOST_SEATS - len(table.bots)
        if request.command is own.TEAMS and request.amount:
            count = request.how_many
        else:
            count = min(max(ceil(heads / (request.how_many if request.amount else _USUAL_SIZE)), 2), room)
        if not 0 < count <= room:
            self._session.say(lines.TOO_MANY_SEATS)
            return
        table.split(people, count)
        self._adopt(table, list(table.teams))

    def disband(self) -> None:
        table = deepcopy(self._party.table)
        table.disband()
        self._adopt(table, [])

    async def offer(self, crowd: int = 0) -> None:
        """Offer teams, if more want to play than there are seats. Any other answer is left for the lobby."""
        table, self._crowd = self._party.table, crowd or self._crowd
        heads = crowd or len(table.individuals) + len(table.bots) + len(self._seating.standing)
        if heads > MOST_PEOPLE:
            self._session.say(lines.TOO_MANY_PEOPLE)
        elif (heads > MOST_SEATS or not crowd) and await confirm(self._party, lines.OFFER_TEAMS, Request(own.TEAMS)):
            self.split(Request(own.TEAMS))

    def _adopt(self, table: Roster, teams: Sequence[str]) -> None:
        if len(table.players) > MOST_SEATS or len(table.individuals) > MOST_PEOPLE:
            self._session.say(lines.TOO_MANY_SEATS if len(table.players) > MOST_SEATS else lines.TOO_MANY_PEOPLE)
            return
        gone = [name for name in self._party.table.teams if name not in table.teams]
        self._seating.replace_table(table)
        told = {name: table.teams[name] for name in teams if name in table.teams}
        now = lines.teams_are(told) if told else who_plays(table.players)
        self._seating.announce(Cue.ACCEPT, lines.undone(gone, []), now)
