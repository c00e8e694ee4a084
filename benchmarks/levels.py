"""How often a weaker player beats three others at each level, in games of the rules alone."""

import argparse
import math
from random import Random

from voicegame.rules import chain, race, timing
from voicegame.storage.levels import at_level
from voicegame.storage.options import LEVELS, Values
from voicegame.words.categories import CATEGORIES

NAMES = ("Lily", "Ann", "Bob", "Sam")  # the player whose level is set, and three at medium
USUAL_RECALL, WEAK_RECALL = 0.85, 0.4  # the share of turns on which a word comes within 20 s
REACTION = (0.45, 0.12)
SLOWER_BY = 0.2


def wins_chain(random: Random, own: Values, recall: float) -> bool:
    """Words come at a steady rate, whatever the hand. Nobody takes a hint."""
    everyone = [own, *[Values()] * 3]
    timers = [float(values.turn_seconds) for values in everyone]
    rates = [-math.log(1 - share) / 20 for share in (recall, *[USUAL_RECALL] * 3)]
    deck = chain.shuffled_deck(CATEGORIES, random)
    state = chain.deal(deck, [values.hand_size for values in everyone], first=random.randrange(len(NAMES)))
    while not state.winners:
        seats = state.seats if state.free_for_all else [state.turn]
        seconds, seat = min((random.expovariate(rates[seat]), seat) for seat in seats)
        move: chain.Move = chain.time_out(state, random)
        if state.letter is None or seconds <= max(timers[seat] for seat in seats):
            card = state.card_for(seat, [random.choice(state.hands[seat]).category])
            move = chain.Play(seat, card, "word", "D")
        state, _ = chain.apply(state, move)
    return state.winners == (0,)


def wins_race(random: Random, own: Values, slower_by: float) -> bool:
    """Every game starts knowing nothing of the players, which is the hardest case for the automatic head start."""
    state = race.deal(race.shuffled_deck(random), len(NAMES), first=random.randrange(len(NAMES)))
    recent: list[float] = []
    while not state.winners:
        move: race.Move = race.Flip()
        if state.racing:
            times = {name: random.gauss(*REACTION) for name in NAMES}
            times["Lily"] += slower_by
            last = timing.slowest(times, {"Lily": timing.head_start(own.head_start_ms, recent)}, tie=0)
            recent = timing.with_lag(recent, timing.lags(times)["Lily"])
            move = race.take(state, NAMES.index(last[0]), random)
        state, _ = race.apply(state, move)
    return state.winners == (0,)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    trials = [("a weaker", level, WEAK_RECALL, SLOWER_BY) for level in LEVELS if level != "hard"]
    for who, level, recall, slower_by in [*trials, ("an equal", "hard", USUAL_RECALL, 0.0)]:
        random, own = Random(0), at_level(Values(), level)
        words = sum(wins_chain(random, own, recall) for _ in range(games)) / games
        slaps = sum(wins_race(random, own, slower_by) for _ in range(games)) / games
        print(f"{who} player on {level} wins {words:.1%} of Word Chain and {slaps:.1%} of Wild Race, in {games} games")


if __name__ == "__main__":
    main()
