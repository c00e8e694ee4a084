"""A game of Word Chain: turn after turn, and the commands that the table gives in them."""

from rapidfuzz import fuzz

from voicegame.games.chain import wording as lines
from voicegame.games.chain.answers import Kind, Turn, Verdict, read_answer
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import hands_line, turn_line
from voicegame.games.chain.turn import TurnFlow
from voicegame.hearing.heard import Heard
from voicegame.host import wording as common
from voicegame.host.spelling import take_spelling
from voicegame.rules import chain
from voicegame.talk.dictation import read_spelling
from voicegame.talk.intents import Command, plain
from voicegame.talk.phrases import Intent
from voicegame.words.judgement import Reason

_APPEAL_SECONDS = 12  # a refusal can still be overruled this long after the turn ran out
_SIMILAR = 50


class ChainFlow(ChainMoves):
    _previous: TurnFlow | None = None

    async def get_ready(self) -> None:
        """The lists are sorted at their first use, which is better done during the introduction than in a turn."""
        for category in self.party.lexicon.categories if self.session.has_microphone else ():
            self.party.lexicon.entries(category)
            await self.session.breathe()

    async def _step(self) -> None:
        turn = TurnFlow(self)
        while heard := await turn.next_utterance():
            verdict = turn.weigh(heard)
            if verdict.command is not None:
                await self._obey_in_turn(turn, verdict.command, heard)
            else:
                await turn.answer(verdict, heard)
        self._previous = turn if turn.has_run_out else None

    async def _obey_in_turn(self, turn: TurnFlow, command: Command, heard: Heard) -> None:
        say, state, doubt = self.session.say, self.state, turn.doubt
        player = None if state.free_for_all else self.game.players[state.turn]
        if command.intent is Intent.TIME and doubt is None:
            left = turn.clock.seconds_left(self.session.now)
            say(lines.NO_TIMER if left is None else lines.time_left(left))
            return
        if self.is_chorus(command, heard):
            return
        was_prompting = not turn.is_open
        turn.interrupt(heard)
        match command.intent:
            case Intent.YES | Intent.ACCEPT if doubt:
                await turn.accept(doubt.verdict)
            case Intent.NO:
                say(lines.SAY_IT_AGAIN)
                turn.count_failure()
            case Intent.REPEAT | Intent.HELP if doubt:
                if command.intent is Intent.HELP:
                    say(lines.HELP_IN_DOUBT)
                turn.doubt = doubt
                turn.ask_again()
            case Intent.REPEAT:
                say(
                    lines.last_word(state.words[-1]) if state.letter else "",
                    turn_line(self),
                    hands_line(self),
                    turn.hint,
                )
            case Intent.CARDS:
                say(hands_line(self, command.player))
            case Intent.LETTER:
                say(lines.letter_status(state.words[-1] if state.words else None, state.letter))
            case Intent.WHOSE_TURN:
                say(lines.whose_turn(player))
            case Intent.HELP:
                say(lines.turn_help(state.letter, len(turn.people) > 1), common.TABLE_HELP)
            case Intent.NEW_LETTER if state.is_stuck:
                self.move(chain.NewLetter())
                turn.is_over = True
            case Intent.NEW_LETTER:
                say(lines.NOT_STUCK)
            case Intent.ACCEPT if command.text and not _is_similar(command.text, turn.refused_word):
                await self._correct(turn, command.text, heard)
            case Intent.ACCEPT:
                await self._accept_it(turn)
            case Intent.CREDIT if last := self.last_word_of_a_person():
                self._play_again(turn, last[0], f"{command.player}, {last[1].word}")
            case Intent.I_SAID:
                await self._correct(
                    turn, read_spelling(command.text) if _is_spelled(command.text) else command.text, heard
                )
            case Intent.SPELL:
                await self._correct(turn, await take_spelling(self.session), heard, is_spelled=True)
            case Intent.HINT if state.free_for_all:
                say(lines.NO_HINTS_IN_FREE_FOR_ALL)
            case Intent.HINT | Intent.PASS if not turn.people:
                say(lines.whose_turn(player))
            case Intent.HINT:
                turn.hint = self.give_hint(state.turn) or turn.hint
            case Intent.PASS if not turn.is_given_up():
                say(lines.NO_PASSING_IN_FREE_FOR_ALL)
            case Intent.PASS:
                self.time_out(passed=True)
                turn.is_over = True
            case _:
                turn.is_over = await self.obey(command, player if turn.people else None)
                turn.retime()
                was_prompting |= command.intent in (Intent.PAUSE, Intent.QUIT, Intent.END_GAME, Intent.RULES)
        if was_prompting and not turn.is_over and command.intent not in (Intent.REPEAT, Intent.I_SAID):
            say(turn_line(self), hands_line(self) if turn.people and command.intent is not Intent.CARDS else "")

    async def _accept_it(self, turn: TurnFlow) -> None:
        last = self._previous
        if turn.refused is None and last and last.refused and self.session.now < self.moved_at + _APPEAL_SECONDS:
            self.take_back()
            turn.is_over, turn = True, last
        if turn.refused is None:
            self.session.say(lines.NOTHING_TO_ACCEPT)
            return
        seat = await turn.speaker_of(turn.refused)
        if seat is not None and await self.overrule(seat, turn.refused):
            turn.is_over = True
        elif not turn.is_over:
            self.session.say(turn_line(self))

    async def _correct(self, turn: TurnFlow, text: str | None, heard: Heard, is_spelled: bool = False) -> None:
        """A word given again: this turn's, or else the one just played, which was misheard."""
        if not text:
            self.session.say(lines.NO_LETTERS_HEARD)
            return
        typed = heard.typed or is_spelled
        verdict = _as_answer(text, turn.turn, typed)
        if not turn.has_tried and (last := self.last_word_of_a_person()):
            number, play = last
            state = self.game.history.before(number)
            before = _as_answer(text, self.turn_of(state, self.answerers(state)), typed)
            is_similar = _is_similar(before.word or "", play.word) and before.reason is not Reason.LETTER
            if before.word and (is_similar or (before.kind is Kind.ACCEPTED and verdict.kind is not Kind.ACCEPTED)):
                signed = text if before.player else f"{self.game.players[play.seat]}, {text}"
                is_plain = before.kind is Kind.ACCEPTED and not state.free_for_all
                self._play_again(turn, number, "" if is_plain else signed)
                if is_plain:
                    self.play_word(play.seat, before)
                return
        now = self.session.now
        await turn.answer(verdict, Heard(now, now, text, typed=True))

    def _play_again(self, turn: TurnFlow, move_number: int, answer: str) -> None:
        """Go back to before that move. The restored turn judges `answer`, and the table can overrule a refusal."""
        while len(self.game.history.moves) > move_number:
            self.take_back()
        turn.is_over, now = True, self.session.now
        self.session.put_back([Heard(now, now, answer, typed=True)] if answer else [])


def _is_similar(a: str, b: str) -> bool:
    return fuzz.ratio(plain(a), plain(b)) >= _SIMILAR


def _is_spelled(text: str) -> bool:
    """One word alone is never a spelling: "I said tea" is no T."""
    return len(plain(text).split()) > 1 and read_spelling(text) is not None


def _as_answer(text: str, turn: Turn, typed: bool) -> Verdict:
    """Someone who insists on a word is never ignored."""
    spoken = read_answer(text, turn, typed)
    verdict = spoken if spoken.kind is Kind.ACCEPTED else read_answer(text, turn, typed=True)
    return Verdict(Kind.IGNORED) if verdict.kind is Kind.COMMAND else verdict
