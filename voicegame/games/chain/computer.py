"""Word Chain's computer players. They take human time, and sometimes fail."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.hints import playable
from voicegame.games.chain.moves import ChainMoves
from voicegame.rules import chain
from voicegame.words.lexicon import Lexicon
from voicegame.words.spelling import last_letter

_HARD_LETTERS = "YXKEN"
_MOST_OF_THE_TIMER = 0.6  # that a computer takes on its own turn
_WITHOUT_A_TIMER = 20
_PEOPLE_FIRST = 6  # seconds that a computer leaves to the room before it tries to help


@dataclass(frozen=True)
class Skill:
    recall: float  # the chance of thinking of a word for one category
    best_chance: float  # however many categories there are
    thinking: tuple[float, float]  # seconds
    mean_seconds: float  # to think of a word for the one category of a game without hands
    is_cunning: bool = False
    is_childlike: bool = False  # of the built-in categories it knows only a child's words


SKILLS = {
    "easy": Skill(recall=0.35, best_chance=0.65, thinking=(3.5, 7.5), mean_seconds=7, is_childlike=True),
    "medium": Skill(recall=0.5, best_chance=0.85, thinking=(2.5, 6.0), mean_seconds=4.5),
    "hard": Skill(recall=0.8, best_chance=0.96, thinking=(1.5, 4.0), mean_seconds=2.5, is_cunning=True),
}


@dataclass(frozen=True)
class Plan:
    seconds: float
    play: chain.Play | None  # None is a pass


def plan(state: chain.State, seat: int, lexicon: Lexicon, used: Sequence[str], skill: Skill, random: Random) -> Plan:
    categories = list(dict.fromkeys(card.category for card in state.hands[seat]))
    random.shuffle(categories)
    seconds = random.uniform(*skill.thinking)
    if not state.mode.has_hands:
        seconds = (_PEOPLE_FIRST if state.mode.is_shared else 1) + random.expovariate(1 / skill.mean_seconds)
        categories = categories if state.mode.is_shared or seconds < state.lap_seconds else []
    elif state.is_opener:
        seconds = skill.thinking[0]
    elif random.random() < skill.best_chance:
        categories = [category for category in categories if random.random() < skill.recall]
    else:
        categories = []
    for category in categories:
        entries = playable(lexicon, category, state.letter, used, random, for_a_child=skill.is_childlike)
        card = state.card_for(seat, [category])
        if entries and card is not None:
            awkward = [entry for entry in entries[:4] if last_letter(entry.word) in _HARD_LETTERS]
            word = (awkward if skill.is_cunning and awkward else entries)[0].word
            # People need a moment more in a free-for-all, to say their name too.
            return Plan(seconds * (1.8 if state.free_for_all else 1), chain.Play(seat, card, word, last_letter(word)))
    return Plan(skill.thinking[1], None)


class ComputerMove:
    """What the quickest computer player will do in a turn, and when."""

    def __init__(self, moves: ChainMoves, clock: TurnClock, plan: Plan, seconds: float) -> None:
        self._moves, self._clock, self._plan, self._seconds = moves, clock, plan, seconds

    @classmethod
    def planned(cls, moves: ChainMoves, clock: TurnClock) -> "ComputerMove | None":
        """None if no computer may answer, or if people may too and no computer knows a word."""
        party, state = moves.party, moves.state
        skill = SKILLS[party.settings.table.bot_level]
        seats = [seat for seat in state.answerers if moves.is_bot(seat)]
        plans = [plan(state, seat, party.lexicon, moves.used, skill, party.luck) for seat in seats]
        best = min(plans, key=lambda each: (each.play is None, each.seconds), default=None)
        if best is None:
            return None
        if moves.answerers(state):
            return cls(moves, clock, best, best.seconds) if best.play else None
        if state.mode.is_shared:
            return cls(moves, clock, best, best.seconds)
        seconds = min(best.seconds, _MOST_OF_THE_TIMER * (clock.total or _WITHOUT_A_TIMER))
        return cls(moves, clock, best, moves.session.for_effect(seconds))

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
        elif moves.state.is_opener and not moves.game.people:
            moves.move(chain.EndEarly())  # the lists are used up, and no person is there to end it
        else:
            moves.time_out(passed=True)
