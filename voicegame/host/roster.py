"""Who is seated, and what makes a name fit to play under."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from voicegame.errors import Problem
from voicegame.host.characters import BOT_NAMES
from voicegame.rules.seats import MOST_PEOPLE, MOST_SEATS
from voicegame.screen.view import Seat, View
from voicegame.storage.save_format import Game
from voicegame.talk.text import plain

THE_ROOM = "Everyone"  # the seat of a game that needs no names, when none were given
# Few of them are an answer in any category, since a seated name is none.
_TEAM_NAMES = (
    *("Wizards", "Vikings", "Ninjas", "Rebels", "Legends", "Daredevils", "Champions", "Buccaneers"),
    *(f"Team {number}" for number in range(1, MOST_SEATS + MOST_PEOPLE)),
)
_LONGEST_NAME = 30


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Problem("A player's name is empty; give names with commas between them, as in Ann,Bob.")
    if not name.isprintable() or not any(map(str.isalpha, name)) or len(name) > _LONGEST_NAME:
        raise Problem(f"The name {name[:_LONGEST_NAME]!a} cannot be said; use letters, {_LONGEST_NAME} at most.")
    return name


def checked_names(texts: Sequence[str]) -> list[str]:
    names = [checked_name(text) for text in texts]
    for index, name in enumerate(names):
        if plain(name) in map(plain, names[:index]):
            raise Problem(f"The name {name} is given twice; give one of them a nickname.")
    return names


@dataclass
class Roster:
    """The seats. Each is a person, a computer or a team, with one name for games, settings, records and the log."""

    players: list[str] = field(default_factory=list)  # clockwise
    bots: list[str] = field(default_factory=list)
    teams: dict[str, list[str]] = field(default_factory=dict)  # each with those of its members who gave their names

    @classmethod
    def of(cls, game: Game) -> "Roster":
        """Those who are still in that game."""
        seated = game.seated
        teams = {name: list(game.teams[name]) for name in seated if name in game.teams}
        return cls(seated, [name for name in seated if name in game.bots], teams)

    @property
    def people(self) -> list[str]:
        """The seats that are not computers."""
        return [name for name in self.players if name not in self.bots]

    @property
    def members(self) -> dict[str, str]:
        """Each member's team."""
        return {member: team for team, members in self.teams.items() for member in members}

    @property
    def individuals(self) -> list[str]:
        """Everyone who has given their name, in a team or not."""
        return [name for seat in self.people for name in self.teams.get(seat, [seat])]

    @property
    def names(self) -> tuple[str, ...]:
        """All that a request may name: the seats, then the members."""
        return (*self.players, *self.members)

    def seat_of(self, name: str) -> str:
        return self.members.get(name, name)

    def named(self, name: str) -> str | None:
        """The seat or member of that name, whatever its capitals and accents."""
        return next((each for each in self.names if plain(each) == plain(name)), None)

    def add(self, name: str) -> bool:
        """Seat a person, if there is room. Where everyone is in a team, they join the smallest."""
        has_a_seat = len(self.players) < MOST_SEATS
        are_all_in_teams = len(self.teams) == len(self.people) > 1 and (self.members or not has_a_seat)
        if len(self.individuals) >= MOST_PEOPLE or not (has_a_seat or are_all_in_teams):
            return False
        (min(self.teams.values(), key=len) if are_all_in_teams else self.players).append(name)
        return True

    def add_bots(self, count: int) -> list[str]:
        """Seat up to that many computer players, and return their names."""
        names = [name for name in BOT_NAMES if not self.named(name)][: min(count, MOST_SEATS - len(self.players))]
        self.players += names
        self.bots += names
        return names

    def team_up(self, team: str, members: Sequence[str]) -> str:
        """Move these people into that team, or with no name into a new one, and return its name. Checks no limit."""
        team = team or next(name for name in _TEAM_NAMES if not self.named(name))
        if team not in self.teams:
            first = next((at for at, name in enumerate(self.players) if name in members), len(self.players))
            self.players.insert(first, team)
            self.teams[team] = []
        for name in members:
            if name in self.teams[team] or name in self.teams:
                continue
            if name in self.names:
                self.remove(name)
            self.teams[team].append(name)
        return team

    def split(self, people: Sequence[str], count: int) -> None:
        """Make that many even teams of these people, neighbours together, in place of every seat but the computers'."""
        names = [*self.teams, *[""] * count]
        self.players, self.teams = list(people), {}
        for at, name in enumerate(names[:count]):
            self.team_up(name, people[ceil(at * len(people) / count) : ceil((at + 1) * len(people) / count)])
        self.players += self.bots

    def disband(self) -> None:
        """Give each member a seat, in place of the teams. Checks no limit."""
        self.players, self.teams = [name for seat in self.players for name in self.teams.get(seat, [seat])], {}

    def rename(self, old: str, new: str) -> None:
        """A computer's seat goes to a person of that name."""

        def renamed(names: Sequence[str]) -> list[str]:
            return [new if name == old else name for name in names]

        self.players, self.bots = renamed(self.players), [bot for bot in self.bots if bot != old]
        self.teams = {new if team == old else team: renamed(members) for team, members in self.teams.items()}

    def remove(self, name: str) -> None:
        """Take out a seat or a member. A team goes with its last member."""
        if team := self.members.get(name):
            self.teams[team].remove(name)
            if not self.teams[team]:
                self.remove(team)
            return
        self.players.remove(name)
        self.bots = [bot for bot in self.bots if bot != name]
        self.teams.pop(name, None)

    def view(self, text: str) -> View:
        seats = (
            Seat(name, "computer" if name in self.bots else "", members=tuple(self.teams.get(name, ())))
            for name in self.players
        )
        return View(main=text, main_label=text, seats=tuple(seats))
