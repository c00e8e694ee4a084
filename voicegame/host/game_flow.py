"""What both games do alike: save each move, obey the table, and announce the winner."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from voicegame.games.chain.answers import SETTING_INTENTS
from voicegame.hearing.heard import Heard
from voicegame.host import wording as common
from voicegame.host.adjusting import adjust
from voicegame.host.party import Party
from voicegame.host.questions import confirm, offer_to_quit, pause, which_player
from voicegame.host.session import Interrupted
from voicegame.screen.view import Seat, View
from voicegame.storage.saves import Save
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue

_REACTION_SECONDS = 0.4


class GameFlow(ABC):
    RULES: ClassVar[str]
    GIST: ClassVar[str]

    def __init__(self, party: Party, save: Save) -> None:
        self.party = party
        self.session = party.session
        self.save = save
        self.game = save.game
        self.is_stored = True
        self.moved_at = self._undone_at = self.session.now
        self.session.quit_question = common.CONFIRM_QUIT

    @abstractmethod
    async def _step(self) -> None:
        """Play until a move is made or taken back."""

    @abstractmethod
    def undo(self) -> bool:
        """Take back the last move and say so, if there is one."""

    @abstractmethod
    def card_counts(self) -> dict[str, int]: ...

    @abstractmethod
    def _leaving(self, seat: int) -> object: ...

    @abstractmethod
    def _ending_early(self) -> object: ...

    @abstractmethod
    async def get_ready(self) -> None:
        """Whatever the table must do before the first card."""

    def recap(self) -> str:
        """Where a resumed game stands."""
        return common.score(self.card_counts())

    def _last_words(self) -> str:
        return ""

    async def play(self) -> None:
        """Until there is a winner. May be called again after the win is undone."""
        self.moved_at = self.session.now
        while not self.game.winners:
            try:
                await self._step()
            except Interrupted:
                continue
        headline = common.wins(self.game.winners)
        cheer = self.party.variety.flourish("Well played!", "Take a bow!", "What a game!", "Bravo!")
        line = self.session.say(Cue.WIN, headline, cheer, self._last_words())
        for winner in self.game.winners:
            self.session.log_at_start(line, "won", player=winner)
        seats = self.seats(self.game.winners)
        self.session.show(View(common.TITLES[self.game.kind], "Game over", headline, headline, "win", seats=seats))

    def move(self, move: object) -> list[Any]:
        """Every move is on disk before anyone hears of it."""
        events = self.game.history.push(move)
        self.store()
        return events

    def store(self) -> None:
        self.is_stored, self.moved_at = False, self.session.now
        with self.party.surviving():
            self.save.write()
            self.is_stored = True
        unfinished = common.CONFIRM_QUIT if self.is_stored else common.CONFIRM_QUIT_UNSAVED
        self.session.quit_question = common.CONFIRM_GOODNIGHT if self.game.winners else unfinished

    def seats(self, active: Sequence[str]) -> tuple[Seat, ...]:
        counts = self.card_counts().items()
        return tuple(Seat(name, f"{count} card{'s' * (count != 1)}", name in active) for name, count in counts)

    def is_chorus(self, command: Command, heard: Heard) -> bool:
        """Two people who object at once want one move taken back, not two."""
        return command.intent is Intent.UNDO and not heard.typed and heard.start < self._undone_at + _REACTION_SECONDS

    async def obey(self, command: Command, speaker: str | None = None) -> bool:
        """Carry out a command of both games. True if it moved the game."""
        match command.intent:
            case Intent.SCORE:
                self.session.say(common.score(self.card_counts()))
            case Intent.RULES:
                self.session.say(self.RULES)
            case Intent.PAUSE:
                while await pause(self.session, in_game=True):
                    if await self._offer_to_end():
                        return True
            case Intent.UNDO:
                self._undone_at = self.session.now
                return self.undo()
            case Intent.QUIT:
                await offer_to_quit(self.session)
                self.session.say(common.PLAYING_ON)
            case Intent.END_GAME:
                if await self._offer_to_end():
                    return True
                self.session.say(common.PLAYING_ON)
            case Intent.LEAVE:
                return await self._let_leave(command.player)
            case Intent.JOIN:
                self.session.say(common.JOIN_LATER)
            case intent if intent in SETTING_INTENTS:
                await adjust(self.party, command, self.game.people, speaker)
        return False

    async def _offer_to_end(self) -> bool:
        if await confirm(self.session, common.CONFIRM_END, again=Intent.END_GAME):
            self.move(self._ending_early())
        return bool(self.game.winners)

    async def _let_leave(self, name: str | None) -> bool:
        people = self.game.people
        name = name or (people[0] if len(people) == 1 else await which_player(self.session, common.WHO_LEAVES, people))
        if name is None:
            self.session.say(common.PLAYING_ON)
            return False
        self.move(self._leaving(self.game.players.index(name)))
        self.session.say(common.left(name))
        if not self.game.people and not self.game.winners:  # nobody is left to hear computers play it out
            self.move(self._ending_early())
        return True
