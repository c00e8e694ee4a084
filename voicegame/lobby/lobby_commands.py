"""What the table can ask for at any of the lobby's questions."""

from voicegame.host import wording as common
from voicegame.host.obeying import answer_aside
from voicegame.host.party import Party
from voicegame.host.questions import offer_to_quit
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.lobby.choosing import games_named
from voicegame.lobby.seating import Seating
from voicegame.lobby.series import Series
from voicegame.lobby.teaming import Teaming
from voicegame.talk import commands
from voicegame.talk.requests import Request

_ABOUT_THE_GAMES = (own.WAYS, commands.RULES, commands.EXPLAIN, commands.LENGTH)
ANY_TIME = (*commands.ASIDES, *_ABOUT_THE_GAMES, commands.REPEAT, commands.SCORE)
TABLE_CHANGES = (commands.JOIN, commands.LEAVE, own.ADD_BOT, own.NEW_PLAYERS, commands.UNDO, *own.ABOUT_TEAMS)


class LobbyCommands:
    def __init__(self, party: Party, series: Series, seating: Seating) -> None:
        self._party, self._session, self._series, self._seating = party, party.session, series, seating
        self.teaming = Teaming(party, seating)
        self._told = ""  # the last thing that was explained, for "repeat"

    async def run(self, request: Request) -> None:
        """Carry out a settled request."""
        series, seating = self._series, self._seating
        told, self._told = self._told, ""
        match request.command:
            case commands.REPEAT:
                self._tell(told or series.last_result)
            case commands.QUIT:
                await offer_to_quit(self._party)
            case commands.RULES | commands.EXPLAIN:
                self._tell(self._explanation(request))
            case own.WAYS:
                self._tell(lines.all_the_ways([way for way in series.ways if way.mode or not way.way_of]))
            case commands.LENGTH:
                self._tell(common.joined(*(common.takes_about(spec.title, spec.length) for spec in series.specs)))
            case commands.SCORE if request.text and series.last_result:
                self._tell(common.joined(series.last_result, lines.tally(series.wins)))
            case commands.SCORE:
                self._tell(lines.tally(series.wins) if series.wins else lines.NO_SCORE)
            case own.ADD_BOT:
                seating.add_bots(request.how_many)
            case commands.LEAVE:
                for name in request.targets.names:
                    if seating.table.named(name):  # not if their team has just left
                        seating.remove(name)
            case own.TEAMS | own.TEAMS_OF:
                self.teaming.split(request)
            case own.NO_TEAMS:
                self.teaming.disband()
            case own.CROWD:
                await self.teaming.offer(request.how_many)
            case own.NEW_PLAYERS:
                seating.clear()
            case commands.UNDO:
                seating.undo()
            case commands.NO:
                await seating.hear_no()
            case commands.SPELL:
                await seating.take_spelled_name()
            case commands.I_SAID:
                seating.keep()
            case own.THATS_ALL:
                seating.settle()
            case command if command in commands.ASIDES or command.setting:
                await answer_aside(self._party, request)

    def _explanation(self, request: Request) -> str:
        """A game that is named is told in full. Of all the games, the gist is enough to choose by."""
        specs = self._series.specs
        if part := next(filter(None, (spec.explain(self._party, request.text) for spec in specs)), ""):
            return part
        if len(named := games_named(request.text, self._series.ways)) == 1:
            return f"{named[0].title}. {named[0].whole_rules}"
        in_full = request.command is commands.RULES and bool(self._seating.table.players)
        return " ".join(f"{spec.title}. {spec.whole_rules}" if in_full else lines.described(spec) for spec in specs)

    def _tell(self, text: str) -> None:
        self._told = text
        if text:
            self._session.say(text)
