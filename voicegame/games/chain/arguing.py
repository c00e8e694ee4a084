"""The table outranks the host: accepting a refused word, challenging a played one, and correcting a misheard one."""

from dataclasses import replace

from rapidfuzz import fuzz

from voicegame.games.chain import wording as lines
from voicegame.games.chain.answering import Answering
from voicegame.games.chain.answers import Kind, Verdict
from voicegame.games.chain.meant import Correction, Meant
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import turn_line
from voicegame.games.chain.turn import TurnFlow
from voicegame.host import wording as common
from voicegame.host.questions import ask_yes_or_no, which_player
from voicegame.host.spelling import take_spelling
from voicegame.talk.dictation import read_spelling
from voicegame.talk.intents import plain
from voicegame.voice.cues import Cue
from voicegame.words.judgement import Reason

_APPEAL_SECONDS = 12  # a refusal can still be overruled this long after the turn ran out
_SIMILAR = 50


class Arguing:
    def __init__(self, moves: ChainMoves, flow: TurnFlow, answering: Answering, previous: TurnFlow | None) -> None:
        """`previous` is the turn before, if it ended in a draw."""
        self._moves, self._session, self._flow = moves, moves.session, flow
        self._answering, self._previous = answering, previous

    async def accept_it(self, word: str, meant: Meant) -> None:
        """Count the word just refused. If the table names another `word`, that is a correction."""
        moves, refused = self._moves, self._flow.tries.refused
        if word and not (refused and _is_similar(word, refused.word or "")):
            await self._correct(Correction(word, self._session.now, is_spelled=meant.speech is None))
            return
        if refused is None and self._previous and self._session.now < moves.moved_at + _APPEAL_SECONDS:
            refused = self._previous.tries.refused
            if refused is not None:
                moves.take_back()
        if refused is None:
            self._session.say(lines.NOTHING_TO_ACCEPT)
            return
        seat = await self._answering.speaker_of(refused)
        if seat is not None:
            await moves.overrule(seat, replace(refused, named_card=meant.verdict.named_card or refused.named_card))
        if not self._flow.is_over:
            self._session.say(turn_line(moves))

    async def challenge(self) -> None:
        """Put the last word or draw to the table, and take it back if it does not count."""
        moves = self._moves
        if (number := moves.last_word_or_draw()) is None:
            self._session.say(common.NOTHING_TO_CHALLENGE)
            return
        history = moves.game.history
        what = lines.move_name(history.moves[number], history.before(number), moves.game.players)
        if await moves.put_to_the_table(what):
            moves.go_back(number)
            self._session.say(Cue.UNDO, lines.undone([what]))
        else:
            self._session.say(turn_line(moves))

    async def i_said(self, text: str, meant: Meant) -> None:
        spelled = read_spelling(text) if len(plain(text).split()) > 1 else None  # "I said tea" is no T
        await self._correct(Correction(spelled or text, self._session.now, is_spelled=meant.speech is None))

    async def spell_it(self) -> None:
        if letters := await take_spelling(self._session):
            await self._correct(Correction(letters, self._session.now))
        else:
            self._session.say(lines.NO_LETTERS_HEARD)

    async def give_credit(self, name: str | None) -> None:
        """Play the last word of a free-for-all again, for the player who really said it. The host may ask who."""
        name = name or await which_player(self._session, common.WHO_WAS_IT, self._moves.game.people)
        if name is None:
            self._session.say(turn_line(self._moves))
        elif last := self._moves.last_word_of_a_person():
            number, play = last
            self._moves.go_back(number, Correction(f"{name}, {play.word}", self._session.now))

    async def _correct(self, correction: Correction) -> None:
        """Take a word given again: for this turn, or else in place of the one just played, which was misheard."""
        moves, verdict = self._moves, correction.verdict(self._flow.turn)
        if not self._flow.tries.are_any and (last := moves.last_word_of_a_person()):
            number, play = last
            state = moves.game.history.before(number)
            before = correction.verdict(moves.turn_of(state))
            is_similar = _is_similar(before.word or "", play.word) and before.reason is not Reason.LETTER
            may_be_that = bool(before.word) and (is_similar or before.kind is Kind.ACCEPTED)
            if may_be_that and not await self._is_for_this_turn(verdict, play.word):
                if before.kind is Kind.ACCEPTED and not state.free_for_all:
                    moves.go_back(number)
                    moves.play_word(play.seat, before)
                else:  # the restored turn judges it, and the table can overrule a refusal
                    signed = correction.text if before.player else f"{moves.game.players[play.seat]}, {correction.text}"
                    moves.go_back(number, Correction(signed, correction.start))
                return
        await self._answering.take(Meant(verdict, correction))

    async def _is_for_this_turn(self, verdict: Verdict, played: str) -> bool:
        """For a word that could stand in for the one just played. If it has this turn's letter too, the host asks."""
        if not self._flow.turn.cards or not verdict.word or verdict.reason in (Reason.LETTER, Reason.USED):
            return False
        self._session.log("asked", word=verdict.word, reason="which")
        return not await ask_yes_or_no(self._session, lines.in_place_of(verdict.word, played))


def _is_similar(a: str, b: str) -> bool:
    return fuzz.ratio(plain(a), plain(b)) >= _SIMILAR
