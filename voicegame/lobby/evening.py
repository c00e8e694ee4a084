"""From hello to goodnight, and what happens between games."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.host.questions import PATIENCE_SECONDS, Menu, means, which_player
from voicegame.host.session import Goodbye
from voicegame.host.table import MOST_PLAYERS, Table
from voicegame.lobby import wording as lines
from voicegame.lobby.seating import SeatingFlow
from voicegame.lobby.series import FLOWS, Games
from voicegame.lobby.welcome import FOR_EVER, HELLO, ask_in_lobby, hear_anything, welcome
from voicegame.storage.saves import Save
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent

_GAMES = {Intent.CHAIN: "chain", Intent.RACE: "race"}
_OBJECTIONS = (Intent.UNDO, Intent.I_SAID)
_ERRANDS = (Intent.RULES, Intent.SCORE, Intent.JOIN, Intent.ADD_BOT, Intent.LEAVE, Intent.NEW_PLAYERS)


class Evening:
    def __init__(self, party: Party) -> None:
        self._party, self._session, self._games = party, party.session, Games(party)

    async def host(self) -> None:
        """The lobby, and all that follows it."""
        games = self._games
        async with self._until_goodnight():
            start = await welcome(self._party)
            if isinstance(start, Save):
                await games.take_up(start)
            else:
                games.table = start
                menu = Menu((*_GAMES, *_ERRANDS), shown=("Word Chain", "Wild Race", "rules", "settings", "goodnight"))
                await self._deal(_GAMES[(await self._decide(lines.WHICH_GAME, menu, lines.GAME_HELP)).intent])
            while True:
                await games.play_out()
                await self._after_game()

    async def play(self, start: Save | tuple[str, Table]) -> None:
        """One game with no lobby and no questions, and another if someone calls for it."""
        games = self._games
        async with self._until_goodnight():
            if isinstance(start, Save):
                await games.take_up(start)
            else:
                games.table = start[1]
                await games.deal(start[0], teaching=False)
            while True:
                await games.play_out()
                await self._linger()

    @asynccontextmanager
    async def _until_goodnight(self) -> AsyncIterator[None]:
        try:
            yield
        except Goodbye:
            self._session.say(common.SAVED if self._games.is_unfinished else "", common.GOODNIGHT)
            await self._session.finish_speaking()
        finally:
            self._games.put_away()

    def _next_games(self) -> dict[Intent, str]:
        kind = self._games.latest.game.kind
        other = next(name for name in FLOWS if name != kind)
        return _GAMES | {Intent.REMATCH: kind, Intent.SAME_PLAYERS: kind, Intent.OTHER_GAME: other}

    async def _deal(self, kind: str) -> None:
        if not self._games.table.people:
            await SeatingFlow(self._party, self._games.table).run()
        await self._games.deal(kind, teaching=True)

    async def _after_game(self) -> None:
        choices = self._next_games()
        other = common.TITLES[choices[Intent.OTHER_GAME]]
        menu = Menu(
            (*choices, *_OBJECTIONS, *_ERRANDS, Intent.QUIT),
            shown=("rematch", other, "add a player", "undo", "goodnight"),
        )
        self._session.say(lines.tally(self._games.wins))
        answer = await self._decide(lines.next_game(other), menu, lines.AFTER_GAME_HELP)
        if answer.intent is Intent.QUIT:  # it was on offer and no game is lost, so it needs no confirming
            raise Goodbye
        if answer.intent in _OBJECTIONS:
            self._games.reopen(answer)
        else:
            await self._deal(choices[answer.intent])

    async def _decide(self, question: str, menu: Menu, help_text: str) -> Command:
        """Ask until the table has decided, running its errands meanwhile and never nagging it."""
        while True:
            answer = await ask_in_lobby(self._party, question, menu, self._games.table.players, help_text)
            if answer is None:
                answer = await self._wait_for_table(menu)
            if isinstance(answer, Command) and answer.intent not in _ERRANDS:
                return answer
            if isinstance(answer, Command):
                await self._run_errand(answer)
                self._session.show(self._games.table.view(question))

    async def _wait_for_table(self, menu: Menu) -> Command | str | None:
        menu = Menu(menu.intents, players=self._games.table.players, choices=HELLO.choices)
        self._session.say(lines.WAITING)
        while True:
            heard = await hear_anything(self._session, menu, FOR_EVER)
            if heard and ((answer := menu.meaning(heard)) or heard.typed):
                self._session.hush()
                return answer

    async def _run_errand(self, command: Command) -> None:
        session, games, table = self._session, self._games, self._games.table
        match command.intent:
            case Intent.RULES:
                session.say(*(f"{common.TITLES[kind]}. {flow.RULES}" for kind, flow in FLOWS.items()))
            case Intent.SCORE:
                session.say(lines.tally(games.wins) if games.wins else lines.NO_SCORE)
            case Intent.JOIN | Intent.ADD_BOT if len(table.players) == MOST_PLAYERS:
                session.say(lines.TABLE_FULL)
            case Intent.ADD_BOT:
                session.say(lines.bots_join(table.add_bots(command.how_many)))
            case Intent.LEAVE:
                if name := command.player or await which_player(session, common.WHO_LEAVES, table.players):
                    table.remove(name)
                    session.say(common.left(name))
            case Intent.JOIN:
                await SeatingFlow(self._party, table).run(first=command.text)
            case Intent.NEW_PLAYERS:
                games.clear_table()
                await SeatingFlow(self._party, games.table).run()

    async def _linger(self) -> None:
        """Without the lobby, the host stays a moment after the win, for an objection or another game."""
        session, games, choices = self._session, self._games, self._next_games()
        if not games.table.people:
            raise Goodbye
        menu = Menu(
            (*choices, *_OBJECTIONS, Intent.QUIT, Intent.SCORE, Intent.HELP), shown=("rematch", "undo", "goodnight")
        )
        session.say(
            lines.tally(games.wins) if games.wins.total() > len(games.latest.game.winners) else "", lines.PLAY_AGAIN
        )
        session.show_question(lines.PLAY_AGAIN, menu.shown)
        await session.finish_speaking()
        leaves_at = session.now + PATIENCE_SECONDS
        while session.now < leaves_at and (heard := await hear_anything(session, menu, leaves_at - session.now)):
            answer = menu.meaning(heard)
            if means(answer, Intent.QUIT):
                break
            if isinstance(answer, Command) and answer.intent in _OBJECTIONS:
                return games.reopen(answer)
            if isinstance(answer, Command) and answer.intent in choices:
                return await games.deal(choices[answer.intent], teaching=False)
            if answer or heard.typed:
                session.say(lines.tally(games.wins) if means(answer, Intent.SCORE) else lines.LINGERING_HELP)
                await session.finish_speaking()
                leaves_at = session.now + PATIENCE_SECONDS
        raise Goodbye
