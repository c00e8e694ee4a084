"""A game of Word Chain, turn after turn."""

from voicegame.games.chain import explaining
from voicegame.games.chain import wording as lines
from voicegame.games.chain.attribution import credit
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.leading import keep_to_settings, lead
from voicegame.games.chain.moves import ChainMoves, Correction
from voicegame.games.chain.prompts import turn_view
from voicegame.games.chain.turn import TurnFlow
from voicegame.rules import chain
from voicegame.screen.view import View
from voicegame.talk import commands
from voicegame.talk.answers import Verdict
from voicegame.talk.requests import Commands, Request


class ChainFlow(ChainMoves):
    _goes_on = False  # the turn was only broken off, by someone else's leaving
    _appealable: Verdict | None = None  # the last refusal of a turn that has just run out

    def view(self) -> View:
        return turn_view(self)

    def help(self) -> str:
        return lines.turn_help(self.state.letter, self.needs_names, self.state.category)

    def last_move(self) -> str:
        return explaining.last_move(self)

    async def get_ready(self) -> None:
        """Sort the lists during the introduction, or their first use would do it in a turn."""
        for category in self.party.lexicon.categories if self.session.has_microphone else ():
            self.party.lexicon.entries(category)
            await self.session.breathe()

    def own_objections(self) -> Commands:
        last = self.last_word_of_a_person()
        return (commands.CREDIT,) if last and self.game.history.before(last[0]).free_for_all else ()

    def reopen(self, objection: Request) -> None:
        """Take back the win. After "I said ...", the word that was meant is judged in its place."""
        if objection.command is commands.CREDIT and objection.player:
            credit(self, objection.player)
            return
        self.undo()
        if objection.command is commands.I_SAID:
            self._correction = Correction(objection.text)

    def _announce_result(self) -> None:
        self.tell_hinted_words()
        super()._announce_result()

    async def _step(self) -> None:
        keep_to_settings(self)
        lead(self)
        if self.game.winners:
            return
        history, on_turn = self.game.history, self.player_on_turn
        self.clock = self.clock if self._goes_on else TurnClock(self.allowed_seconds())
        moves_before, turn = len(history.moves), TurnFlow(self, self.clock, self._appealable)
        correction, self._correction, self._appealable, self._goes_on = self._correction, None, None, False
        if correction is not None:
            await turn.referee.correct(correction, is_for_this_turn=True)
        await turn.play()
        made = {type(move) for move in history.moves[moves_before:]} - {chain.Hint}
        self._appealable = turn.referee.refused if chain.TimeOut in made else None
        self._goes_on = made == {chain.Leave} and self.player_on_turn == on_turn
