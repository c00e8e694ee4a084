"""What the table can ask for at any of the lobby's questions."""

from collections.abc import Sequence

from voicegame.host import wording as common
from voicegame.host.adjusting import adjust
from voicegame.host.asides import answer_aside
from voicegame.host.party import Party
from voicegame.host.questions import offer_to_quit, pause, which_player
from voicegame.lobby import wording as lines
from voicegame.lobby.choosing import games_named
from voicegame.lobby.seating import Seating
from voicegame.lobby.series import Series
from voicegame.talk.intent_sets import ASIDES, PERSONAL_SETTINGS, SETTING_INTENTS
from voicegame.talk.intents import Command, plain
from voicegame.talk.phrases import Intent

ERRANDS = (
    SETTING_INTENTS
    | ASIDES
    | {Intent.HELP, Intent.REPEAT, Intent.PAUSE, Intent.QUIT, Intent.RULES, Intent.EXPLAIN, Intent.SCORE}
)
TABLE_CHANGES = frozenset({Intent.JOIN, Intent.LEAVE, Intent.ADD_BOT, Intent.NEW_PLAYERS, Intent.UNDO})


class Errands:
    def __init__(self, party: Party, series: Series, seating: Seating) -> None:
        self._party, self._session, self._series, self._seating = party, party.session, series, seating
        self._told = ""  # the last thing that was explained, for "repeat"

    async def run(self, command: Command, unseated: Sequence[str]) -> None:
        """Carry out the command. Before anyone is seated, a setting may be for one of the `unseated`."""
        session, seating, table = self._session, self._seating, self._seating.table
        people = unseated or table.people
        told, self._told = self._told, ""
        match command.intent:
            case Intent.REPEAT:
                self._tell(told or self._series.last_result)
            case Intent.PAUSE:
                await pause(session)
            case Intent.QUIT:
                await offer_to_quit(session)
            case Intent.RULES | Intent.EXPLAIN:
                self._tell(self._explanation(command))
            case Intent.SCORE if "won" in plain(command.said).split() and self._series.last_result:
                self._tell(common.joined(self._series.last_result, lines.tally(self._series.wins)))
            case Intent.SCORE:
                self._tell(lines.tally(self._series.wins) if self._series.wins else lines.NO_SCORE)
            case intent if intent in PERSONAL_SETTINGS and not people:
                session.say(lines.NEED_A_PLAYER)
            case intent if intent in SETTING_INTENTS:
                await adjust(self._party, command, people, seating.latest)
            case intent if intent in ASIDES:
                await answer_aside(self._party, command, unseated or table.players)
            case _:
                await self._change_table(command)

    async def _change_table(self, command: Command) -> None:
        session, seating = self._session, self._seating
        match command.intent:
            case Intent.ADD_BOT:
                seating.add_bots(command.how_many)
            case Intent.LEAVE if not seating.table.players:
                session.say(common.NOBODY_YET)
            case Intent.LEAVE:
                if name := command.player or await which_player(session, common.WHO_LEAVES, seating.table.players):
                    seating.remove(name)
            case Intent.NEW_PLAYERS:
                seating.clear()
            case Intent.UNDO:
                seating.undo()
            case Intent.YES:
                seating.hear_yes()
            case Intent.NO:
                seating.hear_no()
            case Intent.SPELL:
                await seating.take_spelled_name()
            case Intent.I_SAID:
                seating.keep()
            case Intent.THATS_ALL:
                seating.settle()

    def _explanation(self, command: Command) -> str:
        """A game that is named is told in full. Of all the games, the gist is enough to choose by."""
        specs = self._series.specs
        if part := next(filter(None, (spec.explain(self._party, command.said) for spec in specs)), ""):
            return part
        if len(named := games_named(command.said, specs)) == 1:
            return f"{named[0].title}. {named[0].whole_rules}"
        in_full = command.intent is Intent.RULES and bool(self._seating.table.players)
        return " ".join(f"{spec.title}. {spec.whole_rules}" if in_full else lines.described(spec) for spec in specs)

    def _tell(self, text: str) -> None:
        self._told = text
        if text:
            self._session.say(text)
