"""The commands that the table gives during a turn."""

from dataclasses import replace

from voicegame.games.chain import explaining
from voicegame.games.chain import wording as lines
from voicegame.games.chain.answering import Answering
from voicegame.games.chain.answers import Verdict
from voicegame.games.chain.arguing import Arguing
from voicegame.games.chain.doubt import Doubt
from voicegame.games.chain.meant import Meant
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import categories_line, hands_line, turn_line
from voicegame.games.chain.turn import TurnFlow
from voicegame.host import guesses
from voicegame.host import wording as common
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent

# After these the table has lost the thread, so the turn is announced again.
_DIGRESSIONS = frozenset({Intent.PAUSE, Intent.QUIT, Intent.END_GAME, Intent.RULES})
_NEED_NO_PROMPT = frozenset({Intent.REPEAT, Intent.I_SAID, Intent.CHALLENGE, Intent.HUSH})


class TurnCommands:
    def __init__(self, moves: ChainMoves, flow: TurnFlow, answering: Answering, arguing: Arguing) -> None:
        self._moves, self._session, self._flow = moves, moves.session, flow
        self._answering, self._arguing = answering, arguing
        self._hint = ""

    async def obey(self, command: Command, meant: Meant) -> None:
        moves, flow = self._moves, self._flow
        self._session.log("command", name=command.name)
        if command.intent is Intent.TIME and flow.doubt is None:  # the clock runs on, or the answer would be wrong
            self._session.say(lines.time_left(flow.clock.seconds_left(self._session.now)))
            return
        if meant.speech and moves.is_chorus(command, meant.speech):
            return
        doubt, needs_prompt = flow.doubt, flow.is_prompting or command.intent in _DIGRESSIONS
        flow.interrupt(meant.start)
        if not ((doubt and await self._settle(doubt, command, meant)) or self._ask_first(command, meant.verdict)):
            await self._carry_out(command, meant)
        if needs_prompt and not (flow.is_over or flow.doubt) and command.intent not in _NEED_NO_PROMPT:
            self._session.say(turn_line(moves), "" if command.intent is Intent.CARDS else categories_line(moves))

    async def _settle(self, doubt: Doubt, reply: Command, meant: Meant) -> bool:
        """Take the command as a reply to the open question, and tell whether it was one."""
        doubted = doubt.verdict.command
        is_yes = reply.intent in (Intent.YES, doubted.intent if doubted else Intent.ACCEPT)
        if is_yes and doubted:
            await self._carry_out(doubted, replace(meant, verdict=doubt.verdict))
        elif is_yes:
            await self._answering.accept(doubt.verdict)
        elif reply.intent is Intent.NO and doubted:
            self._session.say(common.ALL_RIGHT)
        elif reply.intent is Intent.NO:
            self._session.say(lines.SAY_IT_AGAIN)
            self._answering.count_failure()
        elif reply.intent is Intent.REPEAT:
            self._flow.ask_again(doubt)
        elif reply.intent is Intent.HELP and not doubted:
            self._session.say(lines.HELP_IN_DOUBT)
            self._flow.ask_again(doubt)
        else:
            return False
        return True

    def _ask_first(self, command: Command, verdict: Verdict) -> bool:
        """Open a question where the command calls for one, and tell whether it did."""
        state, refused = self._moves.state, self._flow.tries.refused
        wants_it_counted = command.intent is Intent.CHALLENGE or (command.intent is Intent.ACCEPT and command.is_guess)
        if refused and wants_it_counted and not (command.intent is Intent.ACCEPT and command.text):
            command, question = Command(Intent.ACCEPT), lines.shall_it_count(refused.word or "", verdict.named_card)
        elif command.intent is Intent.STUCK and self._flow.turn.cards and not state.free_for_all:
            has_hint = self._moves.hints_left(state.turn) > 0 and not self._hint
            command = Command(Intent.HINT if has_hint else Intent.PASS)
            question = lines.HINT_OR_PASS if has_hint else guesses.question(command)
        else:
            question = guesses.question(command) if command.is_guess else ""
        if question:
            self._flow.ask_about(replace(verdict, command=command), question)
        return bool(question)

    async def _carry_out(self, command: Command, meant: Meant) -> None:
        moves, state, say = self._moves, self._moves.state, self._session.say
        people = moves.answerers(state)
        match command.intent:
            case Intent.REPEAT:
                say(lines.last_word(moves.last_word), turn_line(moves), categories_line(moves), self._hint)
            case Intent.CARDS:
                say(hands_line(moves, command.player))
            case Intent.LETTER:
                say(lines.letter_status(moves.last_word, state.letter))
            case Intent.WHOSE_TURN:
                say(lines.whose_turn(moves.player_on_turn))
            case Intent.HELP:
                say(lines.turn_help(state.letter, len(people) > 1), common.TABLE_HELP)
            case Intent.WHY:
                say(explaining.why(moves, self._flow.tries.refused))
            case Intent.EXPLAIN:
                say(explaining.explanation(moves, command.said))
            case Intent.USED_WORDS:
                say(explaining.latest_words(state.words))
            case Intent.STUCK:
                say(lines.KEEP_THINKING)
            case Intent.NO:
                say(common.ALL_RIGHT)
            case Intent.CHALLENGE:
                await self._arguing.challenge()
            case Intent.NEW_LETTER if state.is_stuck:
                moves.new_letter()
            case Intent.NEW_LETTER:
                say(lines.NOT_STUCK)
            case Intent.ACCEPT:
                await self._arguing.accept_it(command.text, meant)
            case Intent.CREDIT:
                await self._arguing.give_credit(command.player)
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
