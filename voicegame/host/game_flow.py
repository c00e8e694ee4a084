"""What all games do alike: save each move, obey the table, and announce the winner."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from voicegame.hearing.heard import Heard
from voicegame.host import characters
from voicegame.host import wording as common
from voicegame.host.obeying import answer_aside, settled
from voicegame.host.party import Party
from voicegame.host.questions import YES_OR_NO, Question, ask, confirm, offer_to_end, offer_to_quit, pause
from voicegame.host.roster import Roster
from voicegame.host.waiting import Interrupted, StartOver
from voicegame.screen.view import Seat, View
from voicegame.storage.saves import Save
from voicegame.talk import commands
from voicegame.talk.menu import means
from voicegame.talk.requests import Commands, Request
from voicegame.voice.cues import Cue

_REACTION_SECONDS = 0.4


class Described(Protocol):
    """What a game in play tells of itself. Its `GameSpec` is one."""

    @property
    def title(self) -> str: ...

    @property
    def whole_rules(self) -> str: ...

    @property
    def length(self) -> str: ...

    @property
    def if_ended(self) -> str: ...


class GameFlow(ABC):
    def __init__(self, spec: Described, party: Party, save: Save) -> None:
        self.spec = spec
        self.party = party
        self.session = party.session
        self.save = save
        self.game = save.game
        self.moved_at = self._undone_at = self.session.now
        self.session.quit_question = common.CONFIRM_QUIT
        self.session.end_question = common.confirm_end(spec.if_ended)
        party.voices.has_strangers = True
        self.highlights_told = ""  # shown beside the winner
        self.session.draw(self.scene)
        self._seat_the_table()

    @abstractmethod
    def view(self) -> View:
        """The unfinished game as it is now. Called after every step, from the deal on."""

    @abstractmethod
    async def _step(self) -> None:
        """Play until a move is made or taken back."""

    @abstractmethod
    def help(self) -> str:
        """What can be said now, besides what works in every game."""

    @abstractmethod
    def status(self, *, with_next: bool = False) -> str:
        """Whose turn it is, and if wanted who comes after."""

    @abstractmethod
    def last_move(self) -> str:
        """Who made the last move, and why it went as it did."""

    @abstractmethod
    def undo(self) -> None:
        """Take back the last move and say so, if there is one."""

    @abstractmethod
    def card_counts(self) -> dict[str, int]: ...

    @abstractmethod
    def _leaving(self, seat: int) -> object: ...

    @abstractmethod
    def _ending_early(self) -> object: ...

    @abstractmethod
    async def get_ready(self) -> None:
        """Do whatever must be done before the first card."""

    def standings(self) -> str:
        """The answer to "score"."""
        return common.score(self.card_counts())

    def recap(self) -> str:
        """Where a resumed game stands."""
        return self.standings()

    def result(self) -> str:
        """How the finished game came out."""
        return common.wins(self.game.winners)

    def own_objections(self) -> Commands:
        """What the table may say against this win, besides what it may against any."""
        return ()

    def reopen(self, objection: Request) -> None:
        """Take back the win, because the table objects to it."""
        self.undo()

    async def put_to_the_table(self, what: str) -> bool:
        """Ask whether a challenged move counts, and tell whether the table throws it out. Silence lets it stand."""
        menu = YES_OR_NO.with_commands([commands.ACCEPT, commands.UNDO])
        answer = await ask(self.party, Question(common.does_it_count(what), menu))
        is_thrown_out = answer is not None and means(answer.reply, commands.NO, commands.UNDO)
        if not is_thrown_out:
            self.session.say(common.IT_STANDS)
        return is_thrown_out

    def words_played(self) -> tuple[str, ...]:
        return ()

    def _announce_result(self) -> None:
        line = self.session.say(Cue.WIN, self.result(), self._cheer())
        for winner in self.game.winners:
            self.session.log_at_start(line, "won", player=winner)

    async def play(self) -> None:
        """Play until there is a winner. May be called again after `reopen`."""
        self.moved_at = self.session.now
        self.session.draw(self.scene)
        self.session.end_game = lambda: self.move(self._ending_early())
        while not self.game.winners:
            try:
                await self._step()
            except Interrupted:
                continue
        self.session.end_game = None
        self._announce_result()

    def scene(self) -> View:
        """The game's view, or once it is won, the winner and the evening's score."""
        if not (winners := self.game.winners):
            return self._with_members(self.view())
        headline, wins = self.result(), self.party.score.wins
        seats = tuple(
            replace(seat, detail=f"{seat.detail}, {wins[seat.name]} {common.noun(wins[seat.name], 'win')}".lstrip(", "))
            for seat in self.seats(winners)
        )
        remark = self.highlights_told or headline
        return View(self.spec.title, "Game over", headline, remark, "win", seats=seats, chain=self.words_played())

    def _with_members(self, view: View) -> View:
        teams = self.game.teams
        return replace(view, seats=tuple(replace(seat, members=(*teams.get(seat.name, ()),)) for seat in view.seats))

    def _cheer(self) -> str:
        variety, winners = self.party.variety, self.game.winners
        if len(winners) == 1 and winners[0] in self.game.bots:
            return characters.victorious(variety, winners[0])
        return variety.flourish("Well played!", "Take a bow!", "What a game!", "Bravo!")

    def move(self, move: object) -> list[Any]:
        """Make a move and return its events. It is on disk before anyone hears of it."""
        events = self.game.history.push(move)
        self.store()
        return events

    def store(self) -> None:
        self._seat_the_table()
        self.moved_at = self.session.now
        with self.party.reporting_file_errors():
            self.save.write()
        unfinished = common.CONFIRM_QUIT if self.save.is_stored else common.CONFIRM_QUIT_UNSAVED
        self.session.quit_question = common.CONFIRM_GOODNIGHT if self.game.winners else unfinished

    def _seat_the_table(self) -> None:
        self.party.table = Roster.of(self.game)

    def seats(self, active: Sequence[str]) -> tuple[Seat, ...]:
        counts = self.card_counts().items()
        return tuple(Seat(name, f"{count} {common.noun(count, 'card')}", name in active) for name, count in counts)

    def is_chorus(self, request: Request, heard: Heard) -> bool:
        """Whether this undo only joins in with the last. Two people who object at once want one move taken back."""
        is_soon_after = not heard.typed and heard.start < self._undone_at + _REACTION_SECONDS
        return request.command is commands.UNDO and is_soon_after

    async def obey(self, first: Request) -> None:
        """Make sure of each request in a sentence, and carry it out."""
        for each in first.in_order():
            if not self.game.winners and (request := await settled(self.party, each)):
                await self.carry_out(request)

    async def carry_out(self, request: Request) -> None:
        """Carry out a settled request for a command that every game has. A game adds its own."""
        party, say = self.party, self.session.say
        match request.command:
            case commands.HELP:
                say(self.help(), common.TABLE_HELP)
            case commands.WHOSE_TURN:
                say(self.status(with_next=bool(request.text)))
            case commands.WHY | commands.LAST_MOVE | commands.CHALLENGE:
                say(self.last_move() or common.NO_MOVE_YET)
            case commands.REPEAT:
                say(self.session.last_said)
            case commands.SCORE | commands.CARDS:
                say(self.recap() if request.command is commands.CARDS else self.standings())
            case commands.RULES | commands.EXPLAIN:
                say(self.spec.whole_rules)
            case commands.LENGTH:
                say(common.takes_about(self.spec.title, self.spec.length))
            case commands.PAUSE:
                await pause(party)
            case commands.UNDO:
                self._undone_at = self.session.now
                self.undo()
            case commands.QUIT | commands.END_GAME | commands.RESTART:
                await self._offer_to_stop(request)
                say(common.PLAYING_ON)
            case commands.LEAVE:
                self._let_leave(request.targets.names)
            case commands.JOIN:
                say(common.JOIN_LATER)
            case _:
                await answer_aside(party, request)

    async def _offer_to_stop(self, request: Request) -> None:
        if request.command is not commands.RESTART:
            await (offer_to_quit if request.command is commands.QUIT else offer_to_end)(self.party)
        elif await confirm(self.party, common.CONFIRM_RESTART, request):
            raise StartOver

    def _let_leave(self, names: Sequence[str]) -> None:
        for name in names:
            seat = self.party.table.seat_of(name)
            if name != seat and len(self.game.teams[seat]) > 1:  # the team plays on
                self.game.teams[seat].remove(name)
                self.store()
            elif not self.game.winners and seat in self.game.seated:
                self.move(self._leaving(self.game.players.index(seat)))
        self.session.say(common.left(*names))
        if not self.game.people and not self.game.winners:  # nobody is left to hear computers play it out
            self.move(self._ending_early())
