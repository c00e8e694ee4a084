"""One turn of Word Chain, or one free-for-all: it keeps time, and gives whatever the table means."""

from dataclasses import replace

from voicegame.games.chain import wording as lines
from voicegame.games.chain.answers import Verdict
from voicegame.games.chain.clock import Countdown, TurnClock
from voicegame.games.chain.computer_move import ComputerMove
from voicegame.games.chain.doubt import Doubt, in_reply_to
from voicegame.games.chain.free_for_all import FreeForAll
from voicegame.games.chain.meant import Meant
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import announce_turn
from voicegame.games.chain.tries import Tries
from voicegame.games.chain.turn_ear import TurnEar
from voicegame.hearing.heard import Heard
from voicegame.host import wording as common

_LAST_CHANCE_SECONDS = 8


class TurnFlow:
    """Making one announces the turn. It is over once a move is made or taken back."""

    def __init__(self, moves: ChainMoves) -> None:
        self._moves, self._session, self._revision = moves, moves.session, moves.revision
        self._prompt = announce_turn(moves)
        self.turn = moves.turn_of(moves.state)
        self.clock = TurnClock(moves.allowed_seconds())
        self.tries = Tries()
        self.doubt: Doubt | None = None
        self.free_for_all = FreeForAll(list(self.turn.hands), self._prompt) if self.turn.free_for_all else None
        self._ear = TurnEar(moves, self.turn, self._prompt)
        self._countdown = Countdown(self._session, self.clock)
        self._computer = ComputerMove.planned(moves, self.clock)

    @property
    def is_over(self) -> bool:
        return self._moves.revision != self._revision

    @property
    def is_prompting(self) -> bool:
        return not self._session.has_ended(self._prompt)

    async def next_meant(self) -> Meant | None:
        """Keep time until something is said. None once the turn is over."""
        session = self._session
        while not self.is_over:
            in_doubt = self.doubt is not None
            if self.free_for_all and not in_doubt and (waiting := self.free_for_all.next_waiting()):
                return waiting
            wake, expectation = self._next_moment(), self._ear.expectation(in_doubt=in_doubt)
            item = await session.listen(expectation, None if session.has_reached(wake) else wake, self._is_due)
            if not isinstance(item, Heard):
                self._keep_time()
            elif self.clock.deadline is not None and item.start > self.clock.deadline:
                session.put_back([replace(item, is_late=item.typed)])
                self._run_out()
            else:
                verdict = self._ear.verdict(item, self.tries, in_doubt=in_doubt)
                offered = self.doubt.verdict.word if self.doubt and item.start >= self.doubt.since else None
                return Meant(in_reply_to(offered, verdict, self.turn), item)
        return None

    def interrupt(self, start: float) -> None:
        """Stop talking, drop any doubt, and stop the clock where a speaker began: the host's slowness costs nothing."""
        self._session.hush()
        self.clock.hold(start)
        self.doubt = None

    def ask_about(self, verdict: Verdict, question: str) -> None:
        self.doubt = Doubt(self._session, verdict, question)

    def ask_again(self, doubt: Doubt) -> None:
        self.doubt = doubt
        doubt.ask()

    def note_talk(self, start: float) -> None:
        """A question about a command lapses when other talk follows it. Or a television would answer it in the end."""
        if self.doubt and not self.doubt.is_about_a_word and start >= self.doubt.since:
            self.doubt = None

    @property
    def _reminder_moment(self) -> float | None:
        """A free-for-all that no timer ends must not stay open in silence."""
        if self.free_for_all is None or self.clock.total is not None:
            return None
        return self.clock.moment(self.free_for_all.reminder_seconds)

    def _next_moment(self) -> float | None:
        if self.doubt:
            return self.doubt.deadline
        computers = self._computer.moment if self._computer else None
        moments = [self.clock.next_second(self._session.now), computers, self._reminder_moment]
        return min((moment for moment in moments if moment is not None), default=None)

    def _is_due(self) -> bool:
        """Whether `_keep_time` has more to do than count down."""
        if self.doubt:
            return self.doubt.is_due
        if self.clock.is_held:
            return self._session.is_quiet
        computers = self._computer.moment if self._computer else None
        return any(map(self._session.has_heard_up_to, (self.clock.deadline, computers, self._reminder_moment)))

    def _keep_time(self) -> None:
        if not self._is_due():
            if self.turn.cards:
                self._countdown.count()
        elif self.doubt:
            self.doubt.keep_time()
            if self.doubt.has_lapsed:
                self._session.say(lines.DOUBT_LAPSED if self.doubt.is_about_a_word else common.PLAYING_ON)
                self.doubt = None
        elif self.clock.is_held:
            self.clock.run(self._session.now)
        elif self.free_for_all and self._session.has_reached(self._reminder_moment):
            self.free_for_all.note_reminder()
            self._session.say(lines.still_open(self.turn.letter or ""))
        elif self._computer and self._computer.is_in_time:
            self._computer.make()
        else:
            self._run_out()

    def _run_out(self) -> None:
        name = self._moves.player_on_turn
        if name is not None and self.tries.earns_another_chance():
            self._session.say(lines.one_more_chance(name))
            self.clock.wind_back(_LAST_CHANCE_SECONDS)
            self._countdown = Countdown(self._session, self.clock)
        else:
            self._moves.time_out(passed=False)
