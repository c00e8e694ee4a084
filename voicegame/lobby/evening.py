"""From hello to goodnight, and what happens between games."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.host.questions import PATIENCE_SECONDS, which_player
from voicegame.host.spec import GameSpec, spec_named
from voicegame.host.table import MOST_PLAYERS, Table
from voicegame.host.waiting import Goodbye
from voicegame.lobby import wording as lines
from voicegame.lobby.choosing import game_choices
from voicegame.lobby.seating import SeatingFlow
from voicegame.lobby.series import Series
from voicegame.lobby.welcome import FOR_EVER, HELLO, ask_in_lobby, hear_anything, welcome
from voicegame.storage.saves import Save
from voicegame.talk.intents import Command
from voicegame.talk.menu import Menu, Reply, means
from voicegame.talk.phrases import Intent

_AGAIN = (Intent.REMATCH, Intent.SAME_PLAYERS, Intent.OTHER_GAME)
_STARTS = (*_AGAIN, Intent.GAME)
_OBJECTIONS = (Intent.UNDO, Intent.I_SAID)
_ERRANDS = (Intent.RULES, Intent.SCORE, Intent.JOIN, Intent.ADD_BOT, Intent.LEAVE, Intent.NEW_PLAYERS)


class Evening:
    def __init__(self, party: Party, specs: Sequence[GameSpec]) -> None:
        self._party, self._session, self._series = party, party.session, Series(party, specs)
        self._choices = game_choices(specs)

    async def host(self) -> None:
        """Run the lobby, and all that follows it."""
        series = self._series
        async with self._until_goodnight():
            start = await welcome(self._party, series.specs)
            if isinstance(start, Save):
                await series.take_up(start)
            else:
                series.table = start
                await self._first_game()
            while True:
                await series.play_out()
                await self._after_game()

    async def play(self, start: Save | tuple[GameSpec, Table]) -> None:
        """Run one game with no lobby and no questions, and another if someone calls for it."""
        series = self._series
        async with self._until_goodnight():
            if isinstance(start, Save):
                await series.take_up(start)
            else:
                series.table = start[1]
                await series.deal(start[0], teaching=False)
            while True:
                await series.play_out()
                await self._linger()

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

    @property
    def _other_games(self) -> list[GameSpec]:
        return [spec for spec in self._series.specs if spec is not self._series.latest.spec]

    def _game_meant(self, command: Command) -> GameSpec:
        if command.intent is Intent.GAME:
            return spec_named(command.text, self._series.specs)
        others = self._other_games if command.intent is Intent.OTHER_GAME else []
        return others[0] if others else self._series.latest.spec

    def _fits(self, spec: GameSpec) -> bool:
        """Whether the table is small enough for that game. If not, the host says so."""
        if len(self._series.table.players) > spec.players[-1]:
            self._session.say(lines.wrong_size(spec))
            return False
        return True

    async def _seat(self, first: str = "") -> Command | None:
        return await SeatingFlow(self._party, self._series.table, self._choices).run(first)

    async def _deal(self, spec: GameSpec) -> None:
        if not self._series.table.people:
            await self._seat()
        await self._series.deal(spec, teaching=True)

    async def _first_game(self) -> None:
        specs = self._series.specs
        answer = None if self._series.table.people else await self._seat()
        if answer is None or answer.intent is not Intent.GAME or not self._fits(self._game_meant(answer)):
            titles = [spec.title for spec in specs]
            menu = Menu(_ERRANDS, choices=self._choices, shown=(*titles, "rules", "settings", "goodnight"))
            answer = await self._decide(lines.one_of(titles), menu, lines.game_help(specs))
        await self._deal(self._game_meant(answer))

    async def _after_game(self) -> None:
        others = [spec.title for spec in self._other_games]
        menu = Menu(
            (*_AGAIN, *_OBJECTIONS, *_ERRANDS, Intent.QUIT),
            choices=self._choices,
            shown=("rematch", *others, "add a player", "undo", "goodnight"),
        )
        self._session.say(lines.tally(self._series.wins))
        answer = await self._decide(lines.one_of(["Rematch", *others, "goodnight"]), menu, lines.AFTER_GAME_HELP)
        if answer.intent is Intent.QUIT:  # it was on offer and no game is lost, so it needs no confirming
            raise Goodbye
        if answer.intent in _OBJECTIONS:
            self._series.reopen(answer)
        else:
            await self._deal(self._game_meant(answer))

    async def _decide(self, question: str, menu: Menu, help_text: str) -> Command:
        """Ask until the table has decided, running its errands meanwhile and never nagging it."""
        while True:
            answer = await ask_in_lobby(self._party, question, menu, self._series.table.players, help_text)
            if answer is None:
                answer = await self._wait_for_table(menu)
            if isinstance(answer, Command) and answer.intent in _ERRANDS:
                answer = await self._run_errand(answer)
                self._session.show(self._series.table.view(question))
            if isinstance(answer, Command) and (answer.intent not in _STARTS or self._fits(self._game_meant(answer))):
                return answer

    async def _wait_for_table(self, menu: Menu) -> Reply | None:
        menu = replace(menu, players=self._series.table.players, choices={**menu.choices, **HELLO.choices})
        self._session.say(lines.WAITING)
        while True:
            heard = await hear_anything(self._session, menu, FOR_EVER)
            if heard and ((answer := menu.meaning(heard)) or heard.typed):
                self._session.hush()
                return answer

    async def _run_errand(self, command: Command) -> Command | None:
        """Carry out the command. Returns the game that the table asked for meanwhile, if it did."""
        session, series, table, ending = self._session, self._series, self._series.table, None
        match command.intent:
            case Intent.RULES:
                session.say(*(f"{spec.title}. {spec.rules}" for spec in series.specs))
            case Intent.SCORE:
                session.say(lines.tally(series.wins) if series.wins else lines.NO_SCORE)
            case Intent.JOIN | Intent.ADD_BOT if len(table.players) == MOST_PLAYERS:
                session.say(lines.TABLE_FULL)
            case Intent.ADD_BOT:
                session.say(lines.bots_join(table.add_bots(command.how_many)))
            case Intent.LEAVE:
                if name := command.player or await which_player(session, common.WHO_LEAVES, table.players):
                    table.remove(name)
                    session.say(common.left(name))
            case Intent.JOIN:
                ending = await self._seat(command.text)
            case Intent.NEW_PLAYERS:
                series.clear_table()
                ending = await self._seat()
        return ending if means(ending, Intent.GAME) else None

    async def _linger(self) -> None:
        """Stay a moment after a win outside the lobby, for an objection or another game."""
        session, series = self._session, self._series
        if not series.table.people:
            raise Goodbye
        menu = Menu(
            (*_AGAIN, *_OBJECTIONS, Intent.QUIT, Intent.SCORE, Intent.HELP),
            choices=self._choices,
            shown=("rematch", "undo", "goodnight"),
        )
        session.say(
            lines.tally(series.wins) if series.wins.total() > len(series.latest.game.winners) else "", lines.PLAY_AGAIN
        )
        session.show_question(lines.PLAY_AGAIN, menu.shown)
        await session.finish_speaking()
        leaves_at = session.now + PATIENCE_SECONDS
        while session.now < leaves_at and (heard := await hear_anything(session, menu, leaves_at - session.now)):
            answer = menu.meaning(heard)
            if means(answer, Intent.QUIT):
                break
            if isinstance(answer, Command) and answer.intent in _OBJECTIONS:
                return series.reopen(answer)
            if isinstance(answer, Command) and answer.intent in _STARTS and self._fits(self._game_meant(answer)):
                return await series.deal(self._game_meant(answer), teaching=False)
            if answer or heard.typed:
                session.say(lines.tally(series.wins) if means(answer, Intent.SCORE) else lines.LINGERING_HELP)
                await session.finish_speaking()
                leaves_at = session.now + PATIENCE_SECONDS
        raise Goodbye
