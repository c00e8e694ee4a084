"""What all games do alike: save each move, obey the table, and announce the winner."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from voicegame.hearing.heard import Heard
from voicegame.host import characters
from voicegame.host import wording as common
from voicegame.host.adjusting import adjust
from voicegame.host.asides import answer_aside
from voicegame.host.party import Party
from voicegame.host.questions import ask, offer_to_end, offer_to_quit, pause, which_player
from voicegame.host.waiting import Interrupted
from voicegame.screen.view import Seat, View
from voicegame.storage.saves import Save
from voicegame.talk.intent_sets import ASIDES, REPLIES, SETTING_INTENTS
from voicegame.talk.intents import Command
from voicegame.talk.menu import Menu, means
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue

if TYPE_CHECKING:
    from voicegame.host.spec import GameSpec

_REACTION_SECONDS = 0.4


class GameFlow(ABC):
    def __init__(self, spec: "GameSpec", party: Party, save: Save) -> None:
        self.spec = spec
        self.party = party
        self.session = party.session
        self.save = save
        self.game = save.game
        self.moved_at = self._undone_at = self.session.now
        self.session.quit_question = common.CONFIRM_QUIT
        self.highlights_told = ""  # shown beside the winner
        self.session.draw(self.scene)

    @abstractmethod
    def view(self) -> View:
        """The unfinished game as it is now. Called after every step, from the deal on."""

    @abstractmethod
    async def _step(self) -> None:
        """Play until a move is made or taken back."""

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

    def recap(self) -> str:
        """Where a resumed game stands."""
        return common.score(self.card_counts())

    def reopen(self, objection: Command) -> None:
        """Take back the win, because the table objects to it."""
        self.undo()

    async def put_to_the_table(self, what: str) -> bool:
        """Ask whether a challenged move counts, and tell whether the table throws it out. Silence lets it stand."""
        menu = Menu({*REPLIES, Intent.ACCEPT, Intent.UNDO}, shown=("yes", "no"))
        answer = await ask(self.session, common.does_it_count(what), menu, help_text=common.YES_OR_NO)
        is_thrown_out = means(answer, Intent.NO, Intent.UNDO)
        if not is_thrown_out:
            self.session.say(common.IT_STANDS)
        return is_thrown_out

    def words_played(self) -> tuple[str, ...]:
        return ()

    def _wind_up(self) -> None:  # noqa: B027
        """Say whatever is still owed before the winner is named."""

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
        self._wind_up()
        line = self.session.say(Cue.WIN, common.wins(self.game.winners), self._cheer())
        for winner in self.game.winners:
            self.session.log_at_start(line, "won", player=winner)

    def scene(self) -> View:
        """The game's view, or once it is won, the winner and the evening's score."""
        if not (winners := self.game.winners):
            return self.view()
        headline, wins = common.wins(winners), self.party.score.wins
        seats = tuple(
            replace(seat, detail=f"{seat.detail}, {wins[seat.name]} {common.noun(wins[seat.name], 'win')}")
            for seat in self.seats(winners)
        )
        remark = self.highlights_told or headline
        return View(self.spec.title, "Game over", headline, remark, "win", seats=seats, chain=self.words_played())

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
        self.moved_at = self.session.now
        with self.party.surviving():
            self.save.write()
        unfinished = common.CONFIRM_QUIT if self.save.is_stored else common.CONFIRM_QUIT_UNSAVED
        self.session.quit_question = common.CONFIRM_GOODNIGHT if self.game.winners else unfinished

    def seats(self, active: Sequence[str]) -> tuple[Seat, ...]:
        counts = self.card_counts().items()
        return tuple(Seat(name, f"{count} {common.noun(count, 'card')}", name in active) for name, count in counts)

    def is_chorus(self, command: Command, heard: Heard) -> bool:
        """Whether this undo only joins in with the last. Two people who object at once want one move taken back."""
        return command.intent is Intent.UNDO and not heard.typed and heard.start < self._undone_at + _REACTION_SECONDS

    async def obey(self, command: Command, speaker: str | None = None) -> None:
        """Carry out a command that every game has. `speaker` is taken for "me"."""
        match command.intent:
            case Intent.SCORE:
                self.session.say(common.score(self.card_counts()))
            case Intent.RULES | Intent.EXPLAIN:
                self.session.say(self.spec.whole_rules)
            case Intent.PAUSE:
                await pause(self.session)
            case Intent.UNDO:
                self._undone_at = self.session.now
                self.undo()
            case Intent.QUIT:
                await offer_to_quit(self.session)
                self.session.say(common.PLAYING_ON)
            case Intent.END_GAME:
                await offer_to_end(self.session)
                self.session.say(common.PLAYING_ON)
            case Intent.LEAVE:
                await self._let_leave(command.player)
            case Intent.JOIN:
                self.session.say(common.JOIN_LATER)
            case intent if intent in ASIDES:
                await answer_aside(self.party, command, self.game.seated)
            case intent if intent in SETTING_INTENTS:
                await adjust(self.party, command, self.game.people, speaker)

    async def _let_leave(self, name: str | None) -> None:
        people = self.game.people
        name = name or (people[0] if len(people) == 1 else await which_player(self.session, common.WHO_LEAVES, people))
        if name is None:
            self.session.say(common.PLAYING_ON)
            return
        self.move(self._leaving(self.game.players.index(name)))
        self.session.say(common.left(name))
        if not self.game.people and not self.game.winners:  # nobody is left to hear computers play it out
            self.move(self._ending_early())
