"""From an utterance to what it means in one turn."""

from dataclasses import replace

from voicegame.games.chain.answers import IGNORED, Kind, Turn, Verdict
from voicegame.games.chain.expecting import expectation_for
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.tries import Tries
from voicegame.games.chain.weighing import weigh
from voicegame.hearing.heard import Expectation, Heard
from voicegame.host.stage import Line
from voicegame.rules import chain
from voicegame.talk.guessing import in_context
from voicegame.talk.intent_sets import REPLIES
from voicegame.talk.intents import plain
from voicegame.talk.phrases import Intent


class TurnEar:
    def __init__(self, moves: ChainMoves, turn: Turn, prompt: Line) -> None:
        self._session, self._prompt, self._began = moves.session, prompt, moves.moved_at
        self._usual, self._in_doubt = turn, replace(turn, intents=turn.intents | REPLIES)
        self._follows_a_word = any(isinstance(move, chain.Play) for move in moves.game.history.moves[-1:])
        self._last_word = moves.state.words[-1] if moves.state.words else ""

    def expectation(self, *, in_doubt: bool) -> Expectation | None:
        return expectation_for(self._turn(in_doubt)) if self._session.has_microphone else None

    def verdict(self, heard: Heard, tries: Tries, *, in_doubt: bool) -> Verdict:
        """IGNORED for speech that belongs to the turn before."""
        turn = replace(self._turn(in_doubt), refused=tries.refused.word if tries.refused else None)
        verdict = weigh(heard, turn, tries.last_speech)
        if verdict.command is not None:
            verdict = replace(verdict, command=in_context(verdict.command, heard))
        if heard.typed or (verdict.command is not None and verdict.command.intent is not Intent.PASS):
            return verdict
        is_stale = self._is_left_over(heard, verdict) or self._repeats_the_last_word(verdict)
        return IGNORED if is_stale or not self._usual.cards else verdict

    def _turn(self, in_doubt: bool) -> Turn:
        return self._in_doubt if in_doubt else self._usual

    def _is_left_over(self, heard: Heard, verdict: Verdict) -> bool:
        """Whether it began too soon. A player may answer once a word is accepted, but else is named first."""
        if self._prompt.cut or (self._follows_a_word and verdict.command is None):
            return heard.start < self._began
        return self._prompt.start is None or heard.start < self._prompt.start

    def _repeats_the_last_word(self, verdict: Verdict) -> bool:
        """Whether the table is only saying the last word over again, as it often does during the prompt."""
        is_last_word = verdict.kind is Kind.REFUSED and plain(verdict.word or "") == plain(self._last_word)
        return is_last_word and not self._session.has_ended(self._prompt)
