"""The commands that the table gives during a turn."""

from voicegame.games.chain import wording as lines
from voicegame.games.chain.answering import Answering
from voicegame.games.chain.answers import Verdict
from voicegame.games.chain.arguing import Arguing
from voicegame.games.chain.meant import Meant
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import hands_line, turn_line
from voicegame.games.chain.turn import TurnFlow
from voicegame.host import wording as common
from voicegame.rules import chain
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent

# After these the table has lost the thread, so the turn is announced again.
_DIGRESSIONS = frozenset({Intent.PAUSE, Intent.QUIT, Intent.END_GAME, Intent.RULES})
_NEED_NO_PROMPT = frozenset({Intent.REPEAT, Intent.I_SAID})


class TurnCommands:
    def __init__(self, moves: ChainMoves, flow: TurnFlow, answering: Answering, arguing: Arguing) -> None:
        self._moves, self._session, self._flow = moves, moves.session, flow
        self._answering, self._arguing = answering, arguing
        self._hint = ""

    async def obey(self, command: Command, meant: Meant) -> None:
        moves, flow = self._moves, self._flow
        if command.intent is Intent.TIME and flow.doubt is None:  # the clock runs on, or the answer would be wrong
            self._session.say(lines.time_left(flow.clock.seconds_left(self._session.now)))
            return
        if meant.speech and moves.is_chorus(command, meant.speech):
            return
        doubt, needs_prompt = flow.doubt, flow.is_prompting or command.intent in _DIGRESSIONS
        flow.interrupt(meant.start)
        if not (doubt and await self._settle(doubt.verdict, command)):
            await self._carry_out(command, meant)
        if needs_prompt and not flow.is_over and command.intent not in _NEED_NO_PROMPT:
            reads_hand = flow.turn.cards and command.intent is not Intent.CARDS
            self._session.say(turn_line(moves), hands_line(moves) if reads_hand else "")

    async def _settle(self, doubted: Verdict, command: Command) -> bool:
        """Take the command as a reply to "did you say ...?", and tell whether it was one."""
        match command.intent:
            case Intent.YES | Intent.ACCEPT:
                await self._answering.accept(doubted)
            case Intent.NO:
                self._session.say(lines.SAY_IT_AGAIN)
                self._answering.count_failure()
            case Intent.REPEAT:
                self._flow.ask_about(doubted)
            case Intent.HELP:
                self._session.say(lines.HELP_IN_DOUBT)
                self._flow.ask_about(doubted)
            case _:
                return False
        return True

    async def _carry_out(self, command: Command, meant: Meant) -> None:
        moves, state, say = self._moves, self._moves.state, self._session.say
        people = moves.answerers(state)
        match command.intent:
            case Intent.REPEAT:
                say(lines.last_word(moves.last_word), turn_line(moves), hands_line(moves), self._hint)
            case Intent.CARDS:
                say(hands_line(moves, command.player))
            case Intent.LETTER:
                say(lines.letter_status(moves.last_word, state.letter))
            case Intent.WHOSE_TURN:
                say(lines.whose_turn(moves.player_on_turn))
            case Intent.HELP:
                say(lines.turn_help(state.letter, len(people) > 1), common.TABLE_HELP)
            case Intent.NEW_LETTER if state.is_stuck:
                moves.move(chain.NewLetter())
            case Intent.NEW_LETTER:
                say(lines.NOT_STUCK)
            case Intent.ACCEPT:
                await self._arguing.accept_it(command.text, meant)
            case Intent.CREDIT if command.player:
                self._arguing.give_credit(command.player)
            case Intent.I_SAID:
                await self._arguing.i_said(command.text, meant)
            case Intent.SPELL:
                await self._arguing.spell_it()
            case Intent.HINT if state.free_for_all:
                say(lines.NO_HINTS_IN_FREE_FOR_ALL)
            case Intent.HINT | Intent.PASS if not people:
                say(lines.whose_turn(moves.player_on_turn))
            case Intent.HINT:
                self._hint = moves.give_hint(state.turn) or self._hint
            case Intent.PASS if self._flow.free_for_all and not self._flow.free_for_all.closes_on_a_pass():
                say(lines.NO_PASSING_IN_FREE_FOR_ALL)
            case Intent.PASS:
                moves.time_out(passed=True)
            case _:
                await moves.obey(command, moves.player_on_turn if people else None)
                if not self._flow.is_over:
                    self._flow.clock.lengthen(moves.allowed_seconds())
