"""One turn of Word Chain: it keeps time, hands each answer to the referee, and obeys the table."""

from dataclasses import replace

from voicegame.games.chain import commands as own
from voicegame.games.chain import explaining
from voicegame.games.chain import wording as lines
from voicegame.games.chain.clock import Countdown, TurnClock
from voicegame.games.chain.computer import ComputerMove
from voicegame.games.chain.leading import keep_to_settings
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import announce_turn, categories_line, hands_line, turn_line
from voicegame.games.chain.referee import JudgedInput, Referee
from voicegame.hearing.heard import Heard
from voicegame.host import wording as common
from voicegame.host.obeying import settled
from voicegame.host.questions import Question
from voicegame.talk import commands
from voicegame.talk.answers import Kind, Verdict
from voicegame.talk.menu import means
from voicegame.talk.requests import Request
from voicegame.voice.cues import Cue

_LAST_CHANCE_SECONDS = 8
_FIRST_REMINDER_SECONDS = 20  # into a free-for-all that no timer ends
_ARGUMENTS = (commands.ACCEPT, commands.I_SAID, commands.SPELL, commands.CHALLENGE, commands.CREDIT)
# After these the table has lost the thread, so the turn is announced again.
_DIGRESSIONS = (commands.PAUSE, commands.QUIT, commands.END_GAME, commands.RESTART, commands.RULES)
_NEED_NO_PROMPT = (commands.REPEAT, commands.I_SAID, commands.CHALLENGE, commands.HUSH)


class TurnFlow:
    """Making one announces the turn. It is over once a move is made or taken back."""

    def __init__(self, moves: ChainMoves, clock: TurnClock, appealable: Verdict | None) -> None:
        self._moves, self._session, self._revision = moves, moves.session, moves.revision
        self._clock = clock
        self._countdown = Countdown(moves.session, clock, is_whole_game=moves.state.mode.is_shared)
        self._prompt = announce_turn(moves)
        self._computer = ComputerMove.planned(moves, clock)
        self.referee = Referee(moves, clock, self._prompt, appealable)
        self._hint = ""
        self._passes = self._reminders = 0
        self._has_had_last_chance = False

    @property
    def is_over(self) -> bool:
        return self._moves.revision != self._revision

    async def play(self) -> None:
        while heard := await self._next_utterance():
            judged = self.referee.judge(heard)
            request = judged.verdict.request
            if await self.referee.attribution.take_if_late(heard, judged.verdict):
                continue
            if heard.is_late and (request is None or means(request, own.PASS, own.HINT)):
                self._session.say(lines.TYPED_TOO_LATE)
            elif request is None:
                await self.referee.take(judged)
            else:
                for each in request.in_order():
                    if not self.is_over or each.command.setting:
                        await self._obey(each, judged)

    async def _next_utterance(self) -> Heard | None:
        """Keep time until something is said. None once the turn is over."""
        session, clock = self._session, self._clock
        while not self.is_over:
            wake = min(filter(None, (clock.next_second(session.now), *self._moments())), default=None)
            item = await session.listen(
                self.referee.expectation(), None if session.has_reached(wake) else wake, self._is_due
            )
            if not isinstance(item, Heard):
                self._keep_time()
            elif clock.deadline is not None and item.start > clock.deadline:
                session.put_back([replace(item, is_late=item.typed)])
                self._run_out()
            else:
                return item
        return None

    def _moments(self) -> tuple[float | None, ...]:
        return self._clock.deadline, self._computer.moment if self._computer else None, self._reminder_moment

    @property
    def _reminder_moment(self) -> float | None:
        """A free-for-all that no timer ends must not stay open in silence. The host speaks up less and less often."""
        is_endless = self._moves.state.free_for_all and self._clock.total is None
        return self._clock.moment(_FIRST_REMINDER_SECONDS * (self._reminders + 1) ** 2) if is_endless else None

    def _is_due(self) -> bool:
        """Whether `_keep_time` has more to do than count down."""
        return (
            self._session.is_quiet if self._clock.is_held else any(map(self._session.has_heard_up_to, self._moments()))
        )

    def _keep_time(self) -> None:
        if not self._is_due():
            if self.referee.turn.cards:
                self._countdown.count()
        elif self._clock.is_held:
            self._clock.run(self._session.now)
        elif self._session.has_reached(self._reminder_moment):
            self._reminders += 1
            self._session.say(lines.still_open(self._moves.state.letter))
        elif self._computer and self._computer.is_in_time:
            self._computer.make()
        else:
            self._run_out()

    def _run_out(self) -> None:
        name = self._moves.player_on_turn
        if name is not None and self.referee.has_missed_a_try and not self._has_had_last_chance:
            self._has_had_last_chance = True
            self._session.say(lines.one_more_chance(name))
            self._clock.wind_back(_LAST_CHANCE_SECONDS)
            self._countdown = Countdown(self._session, self._clock)
        else:
            self._moves.time_out(passed=False)

    async def _obey(self, said: Request, judged: JudgedInput) -> None:
        moves, session = self._moves, self._session
        if means(said, own.TIME, commands.THINKING):  # the clock runs on, or the time told would be wrong
            if said.command is own.TIME:
                session.log("command", name=said.name)
                session.say(lines.time_left(self._clock.seconds_left(session.now)))
            return
        if judged.speech and moves.is_chorus(said, judged.speech):
            return
        was_prompting = not session.has_ended(self._prompt)
        self.referee.interrupt(judged.start)
        request = await self._settled(said, judged.verdict)
        if request is not None:
            await self._carry_out(request, judged)
        needs_prompt = was_prompting or means(request, *_DIGRESSIONS)
        if needs_prompt and not (self.is_over or means(request, *_NEED_NO_PROMPT) or session.has_input):
            session.say(turn_line(moves), "" if means(request, commands.CARDS) else categories_line(moves))

    async def _settled(self, said: Request, verdict: Verdict) -> Request | None:
        """The request to carry out. To "I don't know", and to a protest at a refusal, the host makes an offer."""
        moves, referee, request, question = self._moves, self.referee, said, ""
        is_protest = said.command is commands.CHALLENGE or (said.command is commands.ACCEPT and said.is_guess)
        if referee.refused and is_protest and not said.text:
            request = Request(commands.ACCEPT, is_guess=True)
            question = lines.shall_it_count(referee.refused.word or "", verdict.named_card)
        elif said.command is own.STUCK and referee.turn.cards and not moves.state.free_for_all:
            has_hint = moves.hints_left(moves.answerers(moves.state)[0]) > 0 and not self._hint
            request, question = (
                Request(own.HINT if has_hint else own.PASS, is_guess=True),
                lines.HINT_OR_PASS * has_hint,
            )
        elif means(said, own.PASS, own.HINT) and not said.targets.names and referee.attribution.is_anothers(said.voice):
            request = replace(said, is_guess=True)

        def is_an_answer(heard: Heard) -> bool:
            return referee.judge(heard, in_doubt=True).verdict.kind in (Kind.ACCEPTED, Kind.ASK, Kind.REFUSED)

        like = Question(question, cue=Cue.ASK, takes=is_an_answer, expectation=referee.expectation(in_doubt=True))
        me = moves.player_on_turn if referee.turn.cards else None
        return await settled(moves.party, request, me, like, logged_as=said.name)

    async def _carry_out(self, request: Request, judged: JudgedInput) -> None:
        moves, state, say = self._moves, self._moves.state, self._session.say
        people = moves.answerers(state)
        match request.command:
            case commands.REPEAT:
                say(lines.last_word(moves.last_word), turn_line(moves), categories_line(moves), self._hint)
            case commands.CARDS:
                say(hands_line(moves, self.referee.attribution.whose_cards(request)))
            case commands.WHY if self.referee.refused:
                say(explaining.why_refused(self.referee.refused, moves))
            case commands.EXPLAIN:
                say(explaining.explanation(moves, request.text))
            case commands.NO:
                say(common.ALL_RIGHT)
            case command if command in _ARGUMENTS:
                await self.referee.hear_out(request, judged)
            case own.LETTER:
                say(lines.letter_status(moves.last_word, state.letter))
            case own.USED_WORDS:
                say(explaining.latest_words(state.words))
            case own.STUCK:
                say(lines.KEEP_THINKING)
            case own.NEW_LETTER if state.mode.is_shared:
                moves.time_out(passed=True)
            case own.NEW_LETTER if moves.may_have_new_letter:
                moves.new_letter()
            case own.NEW_LETTER:
                say(lines.NOT_STUCK if state.mode.has_hands else lines.PASS_FOR_A_LETTER)
            case own.HINT if state.free_for_all:
                say(lines.NO_HINTS_IN_FREE_FOR_ALL)
            case own.HINT | own.PASS if not people:
                say(moves.status())
            case own.HINT:
                self._hint = moves.give_hint(people[0]) or self._hint
            case own.PASS:
                self._passes += 1  # until a reminder, one pass must not close a free-for-all on the others
                if self._passes >= len(people) or self._reminders:
                    moves.time_out(passed=True)
                else:
                    say(lines.NO_PASSING_IN_FREE_FOR_ALL)
            case _:
                await moves.carry_out(request)
                if keep_to_settings(moves):
                    moves.revision += 1  # the turn begins again, by the new rules
                elif not self.is_over:
                    self._clock.set_total(moves.allowed_seconds(), self._session.now)
