"""One turn of Word Chain, or one free-for-all: its timer, and the answers heard in it."""

from dataclasses import dataclass, replace

from voicegame.games.chain import computer as bots
from voicegame.games.chain import wording as lines
from voicegame.games.chain.answers import IGNORED, Kind, Turn, Verdict
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import announce_turn, hands_line, turn_line, turn_view
from voicegame.games.chain.weighing import expectation_for, weigh
from voicegame.hearing.heard import Expectation, Heard
from voicegame.host.questions import PATIENCE_SECONDS, is_clear, which_player
from voicegame.rules import chain
from voicegame.talk.intents import plain
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue
from voicegame.words.judgement import Reason

_TICKS = 5
_NAME_HOLDS_SECONDS = 4  # for a word that follows it
_JUMPING_THE_CUE_SECONDS = 0.15  # the start of speech is not known more exactly


@dataclass
class Doubt:
    """An open "did you say ...?"."""

    verdict: Verdict
    asked_at: float
    times_asked: int = 0
    deadline: float | None = None


class TurnFlow:
    def __init__(self, moves: ChainMoves) -> None:
        self.moves, self.session, self.state = moves, moves.session, moves.state
        self.people = moves.answerers(self.state)
        self.turn = moves.turn_of(self.state, self.people)
        self.clock = TurnClock(self.allowed_seconds())
        self.is_over = self.has_run_out = self.has_tried = False
        self._passes = 0
        self.doubt: Doubt | None = None
        self.refused: Verdict | None = None
        self.hint = ""
        self._rivals: list[Heard] = []  # later answers in a free-for-all, while an earlier one is in doubt
        self._began = moves.moved_at
        self._prompt = announce_turn(moves)
        self._usual = self._listening_for(self.turn)
        self._doubting = replace(self.turn, intents=self.turn.intents | {Intent.YES, Intent.NO})
        self._while_doubting = self._usual
        self._earlier: Heard | None = None
        self._failures = 0
        self._claim: tuple[str, float] | None = None  # a name said alone in a free-for-all, and when
        self._counted_down = self.clock.seconds_left(self.session.now)
        self._bot = self._quickest_bot()

    def allowed_seconds(self) -> float | None:
        settings, names = self.moves.party.settings, self.moves.game.players
        timers = [settings.of(names[seat]).turn_seconds for seat in self.people] or [settings.table.turn_seconds]
        limits = [timer for timer in timers if not isinstance(timer, str)]
        return max(limits) if len(limits) == len(timers) and self.state.letter is not None else None

    def retime(self) -> None:
        """After a change of settings, which may lengthen this turn but never cuts it short."""
        seconds = self.allowed_seconds()
        if self.clock.total is not None:
            self.clock.total = seconds and max(seconds, self.clock.total)

    async def next_utterance(self) -> Heard | None:
        """Keep time until something is said, or until the turn is over."""
        session = self.session
        while not self.is_over:
            if self.doubt is None:
                session.put_back(self._rivals)
                self._rivals = []
            session.show(turn_view(self.moves, self.clock))
            wake = self._next_moment()
            expectation = (self._while_doubting if self.doubt else self._usual)[1]
            item = await session.listen(expectation, None if session.has_reached(wake) else wake, self._has_work)
            if not isinstance(item, Heard):
                self._keep_time()
            elif self.clock.deadline is not None and item.start > self.clock.deadline:
                session.put_back([item])
                self._run_out()
            else:
                return item
        return None

    def weigh(self, heard: Heard) -> Verdict:
        verdict = weigh(heard, (self._while_doubting if self.doubt else self._usual)[0], self._earlier)
        if heard.typed or (verdict.command is not None and verdict.command.intent is not Intent.PASS):
            return verdict
        last_word = self.state.words[-1] if self.state.words else ""
        # The table often says the last word over again, and the last player may still be talking.
        is_echo = verdict.kind is Kind.REFUSED and plain(verdict.word or "") == plain(last_word) and not self.is_open
        return IGNORED if self._is_left_over(heard, verdict) or is_echo or not self.people else verdict

    def _listening_for(self, turn: Turn) -> tuple[Turn, Expectation | None]:
        return turn, expectation_for(turn) if self.session.has_microphone else None

    def _is_left_over(self, heard: Heard, verdict: Verdict) -> bool:
        """A quick player may answer as soon as the last word is accepted. Else they must be named first."""
        follows_word = any(isinstance(move, chain.Play) for move in self.moves.game.history.moves[-1:])
        if self._prompt.cut or (follows_word and verdict.command is None):
            return heard.start < self._began
        return self._prompt.start is None or heard.start < self._prompt.start

    def _is_rival(self, heard: Heard, verdict: Verdict) -> bool:
        if self.doubt is None or not self.state.free_for_all or verdict.word == self.doubt.verdict.word:
            return False
        return heard.start < self.doubt.asked_at or verdict.player not in (None, self.doubt.verdict.player)

    async def answer(self, verdict: Verdict, heard: Heard) -> None:
        if verdict.kind is Kind.IGNORED or not self.people:
            if claimant := self._claimant(heard):
                self._claim = claimant, heard.end
            elif heard.typed:
                self._explain_silence(heard.text)
            return
        if self._claim and verdict.player is None and heard.start < self._claim[1] + _NAME_HOLDS_SECONDS:
            verdict = replace(verdict, player=self._claim[0])
        self._claim = None
        if self._jumped_the_cue(heard):
            if verdict.kind is Kind.ACCEPTED:
                self.clock.hold(heard.start)
                self.session.say(lines.TOO_EARLY)
            return
        if self._is_rival(heard, verdict):
            self._rivals.append(heard)
            return
        was_prompting, self.has_tried = not self.is_open, True
        self.interrupt(heard)
        if verdict.kind is Kind.ACCEPTED:
            await self.accept(verdict)
            return
        self._earlier = None if heard.typed else heard
        if verdict.kind is Kind.ASK:
            self.doubt = Doubt(verdict, self.session.now)
            if self._while_doubting is self._usual:
                self._while_doubting = self._listening_for(self._doubting)
            self.ask_again()
            return
        self.refused = verdict
        cards = self.turn.hands.get(verdict.player or "", self.turn.cards)
        line = self.session.say(Cue.REFUSE, lines.refusal(self.moves.party.variety, verdict, self.state.letter, cards))
        self.session.log_at_start(line, "refused", word=verdict.word, reason=verdict.reason and verdict.reason.value)
        if was_prompting and not heard.typed:
            self.session.say(turn_line(self.moves), hands_line(self.moves))
        elif not heard.typed:
            self.count_failure()

    def _claimant(self, heard: Heard) -> str | None:
        said = plain(heard.text) if heard.typed or is_clear(heard) else ""
        return next((name for name in self.turn.hands if plain(name) == said), None)

    @property
    def refused_word(self) -> str:
        return (self.refused and self.refused.word) or ""

    def interrupt(self, heard: Heard) -> None:
        """Stop talking, and stop the clock where the speaker began, so that the host's slowness costs them nothing."""
        self.session.hush()
        self.clock.hold(heard.start)
        self.doubt = None

    async def accept(self, verdict: Verdict) -> None:
        passed_over: list[Heard] = []
        seat = await self.speaker_of(verdict, passed_over)
        if seat is not None and self.state.card_for(seat, verdict.fits):
            self.moves.play_word(seat, verdict, self.clock.seconds_left(self.session.now))
            self.is_over = True
            return
        if seat is not None:
            self.refused = replace(verdict, player=self.moves.game.players[seat], reason=Reason.CATEGORY)
            line = self.session.say(Cue.REFUSE, lines.no_card_for(self.moves.game.players[seat], verdict.word or ""))
            self.session.log_at_start(line, "refused", word=verdict.word, reason="category")
        else:
            self.session.say(turn_line(self.moves))
        self.session.put_back(passed_over)

    async def speaker_of(self, verdict: Verdict, passed_over: list[Heard] | None = None) -> int | None:
        names = self.moves.game.players
        people = [names[seat] for seat in self.people]
        if len(people) == 1:
            return self.people[0]
        name = verdict.player if verdict.player in people else None
        if name is None:
            self.session.log("asked", word=verdict.word, reason="who")
            word = verdict.word or ""
            name = await which_player(self.session, lines.who_said(word), people, passed_over, about=word)
        return None if name is None else names.index(name)

    def ask_again(self) -> None:
        assert self.doubt is not None
        self.doubt.times_asked += 1
        self.doubt.deadline = None
        word = self.doubt.verdict.word or ""
        self.session.log_at_start(
            self.session.say(Cue.ASK, lines.did_you_say(word)), "asked", word=word, reason="unsure"
        )

    def is_given_up(self) -> bool:
        """Count a pass. One player's must not close a free-for-all on the others, so it takes as many as people."""
        self._passes += 1
        return self._passes >= len(self.people)

    def count_failure(self) -> None:
        self._failures += 1
        if self._failures == 2:
            self.session.say(lines.OFFER_SPELLING)

    @property
    def is_open(self) -> bool:
        return self.session.has_ended(self._prompt)

    def _jumped_the_cue(self, heard: Heard) -> bool:
        if not self.state.free_for_all or heard.typed or self._prompt.cut:
            return False
        return self._prompt.start is None or heard.start < self._prompt.start - _JUMPING_THE_CUE_SECONDS

    def _explain_silence(self, text: str) -> None:
        """Talk may pass in silence, but whoever types was talking to the host."""
        seated = next((name for name in self.turn.players if plain(name) == plain(text)), None)
        if not self.people:
            self.session.say(lines.whose_turn(self.moves.game.players[self.state.turn]))
        else:
            self.session.say(lines.seated_name(seated) if seated else lines.NOT_AN_ANSWER)

    def _quickest_bot(self) -> bots.Plan | None:
        party, state = self.moves.party, self.state
        skill = bots.SKILLS[party.settings.table.bot_level]
        seats = [seat for seat in (state.seats if state.free_for_all else [state.turn]) if self.moves.is_bot(seat)]
        plans = [bots.plan(state, seat, party.lexicon, self.moves.used, skill, party.luck) for seat in seats]
        if self.people:
            plans = [plan for plan in plans if plan.play]
        plan = min(plans, key=lambda plan: (plan.play is None, plan.seconds), default=None)
        if plan is None or self.people:
            return plan
        # From a pipe no time passes unless a person waits.
        return replace(
            plan, seconds=0 if self.session.stage.scripted else min(plan.seconds, 0.6 * (self.clock.total or 20))
        )

    @property
    def _bot_moment(self) -> float | None:
        return None if self._bot is None else self.clock.moment(self._bot.seconds)

    def _next_moment(self) -> float | None:
        if self.doubt:
            return self.doubt.deadline
        moments = [self.clock.next_second(self.session.now), self._bot_moment]
        return min((moment for moment in moments if moment is not None), default=None)

    def _has_come(self, moment: float | None) -> bool:
        """An answer is in time if it was begun in time, so a deadline waits for the hearing."""
        return (
            moment is not None and self.session.has_reached(moment) and not self.session.is_hearing_from_before(moment)
        )

    def _has_work(self) -> bool:
        if self.doubt:
            return self.session.is_quiet if self.doubt.deadline is None else self._has_come(self.doubt.deadline)
        if self.clock.is_held:
            return self.session.is_quiet
        return self._has_come(self.clock.deadline) or self._has_come(self._bot_moment)

    def _keep_time(self) -> None:
        session, clock = self.session, self.clock
        if not self._has_work():
            self._count_down()
        elif self.doubt and self.doubt.deadline is None:
            self.doubt.deadline = session.now + PATIENCE_SECONDS / 2
        elif self.doubt and self.doubt.times_asked < 2:
            self.ask_again()
        elif self.doubt:
            self.doubt = None
        elif clock.is_held:
            clock.run(session.now)
        elif self._bot and self._bot.seconds <= (clock.total or self._bot.seconds):
            self._let_bot_move(self._bot)
        else:
            self._run_out()

    def _count_down(self) -> None:
        left = self.clock.seconds_left(self.session.now)
        if left is None or self._counted_down is None or left >= self._counted_down or not self.people:
            return
        self._counted_down = left
        if left == 10 and self.session.is_quiet and self.session.stage.busy_since is None:
            self.session.say(lines.TEN)
        elif left == 10 or 0 < left <= _TICKS:  # a word over a player's answer would garble it; a tick does not
            self.session.cue(Cue.TICK)

    def _let_bot_move(self, plan: bots.Plan) -> None:
        self.is_over = True
        if plan.play is not None:
            self.moves.play_card(plan.play)
        elif self.state.letter is None and not self.moves.game.people:
            self.moves.move(chain.EndEarly())  # the lists are used up, and no person is there to end it
        else:
            self.moves.time_out(passed=True)

    def _run_out(self) -> None:
        self.is_over = self.has_run_out = True
        self.moves.time_out(passed=False)
