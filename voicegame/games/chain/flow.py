"""A game of Word Chain, turn after turn."""

from voicegame.games.chain import wording as lines
from voicegame.games.chain.answering import Answering
from voicegame.games.chain.arguing import Arguing
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.commands import TurnCommands
from voicegame.games.chain.meant import Correction, Meant
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.turn import TurnFlow
from voicegame.games.chain.views import turn_view
from voicegame.rules import chain
from voicegame.screen.view import View
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent


class ChainFlow(ChainMoves):
    _previous: TurnFlow | None = None  # the last turn, if it ended in a draw
    _clock = TurnClock(None)  # the present turn's

    def view(self) -> View:
        return turn_view(self, self._clock)

    async def get_ready(self) -> None:
        """Sort the lists during the introduction, or their first use would do it in a turn."""
        for category in self.party.lexicon.categories if self.session.has_microphone else ():
            self.party.lexicon.entries(category)
            await self.session.breathe()

    def reopen(self, objection: Command) -> None:
        """Take back the win. After "I said ...", the word that was meant is judged in its place."""
        self.undo()
        if objection.intent is Intent.I_SAID:
            self._correction = Correction(objection.text, self.session.now)

    def _wind_up(self) -> None:
        self.tell_hinted_words()

    async def _step(self) -> None:
        moves_before, flow = len(self.game.history.moves), TurnFlow(self)
        self._clock = flow.clock
        answering = Answering(self, flow)
        commands = TurnCommands(self, flow, answering, Arguing(self, flow, answering, self._previous))
        correction, self._correction, self._previous = self._correction, None, None
        if correction is not None:
            await answering.take(Meant(correction.verdict(flow.turn), correction))
        while meant := await flow.next_meant():
            if meant.is_too_late:
                self.session.say(lines.TYPED_TOO_LATE)
            elif meant.verdict.command is None:
                await answering.take(meant)
            else:
                await commands.obey(meant.verdict.command, meant)
        if any(isinstance(move, chain.TimeOut) for move in self.game.history.moves[moves_before:]):
            self._previous = flow
