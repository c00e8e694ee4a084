"""What the quickest computer player will do in a turn, and when."""

from voicegame.games.chain import computer
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.moves import ChainMoves
from voicegame.rules import chain

_MOST_OF_THE_TIMER = 0.6  # that a computer takes on its own turn
_WITHOUT_A_TIMER = 20


class ComputerMove:
    def __init__(self, moves: ChainMoves, clock: TurnClock, plan: computer.Plan, seconds: float) -> None:
        self._moves, self._clock, self._plan, self._seconds = moves, clock, plan, seconds

    @classmethod
    def planned(cls, moves: ChainMoves, clock: TurnClock) -> "ComputerMove | None":
        """None if no computer may answer, or if people may too and no computer knows a word."""
        party, state = moves.party, moves.state
        skill = computer.SKILLS[party.settings.table.bot_level]
        seats = [seat for seat in (state.seats if state.free_for_all else [state.turn]) if moves.is_bot(seat)]
        plans = [computer.plan(state, seat, party.lexicon, moves.used, skill, party.luck) for seat in seats]
        plan = min(plans, key=lambda plan: (plan.play is None, plan.seconds), default=None)
        if plan is None:
            return None
        if moves.answerers(state):
            return cls(moves, clock, plan, plan.seconds) if plan.play else None
        seconds = min(plan.seconds, _MOST_OF_THE_TIMER * (clock.total or _WITHOUT_A_TIMER))
        return cls(moves, clock, plan, moves.session.for_effect(seconds))

    @property
    def moment(self) -> float | None:
        """When it is due, unless the clock is held."""
        return self._clock.moment(self._seconds)

    @property
    def is_in_time(self) -> bool:
        return self._clock.total is None or self._seconds <= self._clock.total

    def make(self) -> None:
        moves = self._moves
        if self._plan.play is not None:
            moves.play_card(self._plan.play)
        elif moves.state.letter is None and not moves.game.people:
            moves.move(chain.EndEarly())  # the lists are used up, and no person is there to end it
        else:
            moves.time_out(passed=True)
