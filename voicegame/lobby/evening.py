"""From hello to goodnight, and what happens between games."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.host.roster import THE_ROOM, Roster
from voicegame.host.spec import GameSpec, spec_named
from voicegame.host.waiting import Goodbye
from voicegame.lobby import commands as own
from voicegame.lobby import questions
from voicegame.lobby import wording as lines
from voicegame.lobby.asking import Asker, LobbyQuestion
from voicegame.lobby.seating import Seating
from voicegame.lobby.series import Series
from voicegame.lobby.suggesting import Suggestions
from voicegame.lobby.welcome import welcome
from voicegame.storage.saves import Save
from voicegame.talk import commands
from voicegame.talk.menu import means
from voicegame.talk.requests import Request


class Evening:
    def __init__(self, party: Party, specs: Sequence[GameSpec]) -> None:
        self._party, self._session, self._series = party, party.session, Series(party, specs)
        self._seating = Seating(party, self._series)
        self._asker = Asker(party, self._series, self._seating)
        self._suggestions = Suggestions(party, self._series.ways)
        self._names = questions.who_is_playing(self._series, party.variety)

    async def host(self) -> None:
        """Run the lobby, and all that follows it."""
        async with self._until_goodnight():
            start = await welcome(self._party, self._series.specs, self._asker)
            if isinstance(start, Save):
                await self._series.take_up(start)
            else:
                self._party.table = start
                if start.players:
                    self._seating.announce()
                await self._follow(questions.which_game(self._series))
            await self._play_on()

    async def resume(self, save: Save) -> None:
        """Go on with a saved game. At a live table the evening then goes on too."""
        if self._session.stage.scripted or set(save.game.seated) <= set(save.game.bots):
            await self.play(save)
            return
        async with self._until_goodnight():
            await self._series.take_up(save)
            await self._play_on()

    async def play(self, start: Save | tuple[GameSpec, Roster]) -> None:
        """Run one game with no lobby and no questions, and another if someone calls for it."""
        series = self._series
        async with self._until_goodnight():
            if isinstance(start, Save):
                await series.take_up(start)
            else:
                self._party.table = start[1]
                await series.deal(start[0], teaching=False)
            while True:
                await series.play_out()
                if not series.table.people:
                    raise Goodbye
                if series.is_contest and series.wins.total() > len(series.latest.game.winners):
                    self._session.say(lines.tally(series.wins))
                await self._follow(questions.play_again(series))

    @asynccontextmanager
    async def _until_goodnight(self) -> AsyncIterator[None]:
        try:
            yield
        except Goodbye:
            self._series.end_evening()
            self._session.say(common.SAVED if self._series.is_unfinished else "", common.GOODNIGHT)
            await self._session.finish_speaking()
        finally:
            self._series.put_away()

    async def _play_on(self) -> None:
        while True:
            await self._series.play_out()
            if self._series.is_contest:
                self._session.say(lines.tally(self._series.wins))
            await self._suggestions.after(self._series.latest.game)
            await self._follow(questions.what_next(self._series))

    async def _follow(self, question: LobbyQuestion) -> None:
        """Ask until a game is dealt or taken back. Raises Goodbye if the table has had enough."""
        while True:
            answer = None if self._series.table.people else await self._take_names()
            answer = answer or await self._asker.ask(question)
            if means(answer, commands.JOIN) and (answer := await self._take_names()) is None:
                continue
            if answer is None or answer.command is commands.QUIT:  # it was on offer and no game is lost: no confirming
                raise Goodbye
            if answer.command in (*questions.OBJECTIONS, commands.CREDIT):
                if answer.command is not commands.CHALLENGE or await self._series.latest.put_to_the_table(
                    lines.THE_WIN
                ):
                    self._seating.settle()
                    self._series.reopen(answer)
                    return
            elif answer.command in own.STARTS and await self._deal(answer, teaching=not question.lapses):
                return

    async def _take_names(self) -> Request | None:
        """Seat people until the table is complete. Gives the game, if they asked for one meanwhile."""
        game = None
        while True:
            answer = await self._asker.ask(self._names)
            game = answer if means(answer, own.GAME, own.PICK) else game
            if means(answer, commands.JOIN):
                self._session.say(lines.ROOM_FOR_MORE)
            elif not self._series.table.people and not (game and self._needs_no_names(game)):
                self._session.say(lines.NAMES_FIRST if answer is game else lines.NEED_A_PLAYER)
            else:
                self._seating.settle()
                return game

    async def _deal(self, request: Request, *, teaching: bool) -> bool:
        """Begin the game that was asked for, if the table fits it. If not, the host says so."""
        spec, table = self._game_meant(request), self._series.table
        if THE_ROOM in table.players:
            table.remove(THE_ROOM)
        if not (table.people or self._needs_no_names(request)):
            self._session.say(lines.NAMES_FIRST)
            return await self._deal(await self._take_names() or request, teaching=teaching)
        seated = len(table.players)
        if seated > spec.players[-1]:
            self._session.say(lines.wrong_size(spec))
            return False
        if seated < spec.players[0]:
            self._seating.add_bots(spec.players[0] - seated)
        self._seating.settle()
        await self._series.deal(spec, teaching=teaching)
        return True

    def _needs_no_names(self, request: Request) -> bool:
        return request.command is not own.PICK and self._game_meant(request).players[0] == 0

    def _game_meant(self, request: Request) -> GameSpec:
        series, mode = self._series, self._party.settings.table.mode
        match request.command:
            case own.GAME:
                return spec_named(request.text, series.specs).played_as(mode)
            case own.PICK:
                fitting = [spec for spec in series.specs if len(series.table.players) <= spec.players[-1]]
                return self._party.luck.choice(fitting or series.specs).played_as(mode)
            case own.OTHER_GAME:
                return next(iter(questions.other_games(series)), series.spec).played_as(mode)
        return series.rematch
