"""The pace and the fairness of Lightning rounds, Knockout and Together.

The players find words at a steady rate, so that half of them come within four seconds. Times are taken from whole
games in Piper's voice. Wins are counted on the rules alone, which allows thousands of games.
"""

import argparse
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from random import Random
from statistics import mean, median

from benchmarks.talk_time import NAMES, PATIENCE, play, waits
from voicegame.cli import models
from voicegame.games.chain.hints import everyday_words
from voicegame.host.log import Record
from voicegame.rules import chain
from voicegame.storage.levels import seconds_at_level
from voicegame.voice.engines import open_engine
from voicegame.words.lexicon import Lexicon

MEDIAN_SECONDS = 4.0
_KNOCKOUTS = 10_000


def thinking(random: Random, usual: float = MEDIAN_SECONDS) -> float:
    return random.expovariate(math.log(2) / usual)


def knockout_winner(players: Sequence[tuple[float, str]], first: int, random: Random) -> int:
    """Each player is a median of seconds and a level."""
    card = chain.Card("animals")
    state = chain.deal_without_hands([card], len(players), first, chain.MODES["knockout"])
    while not state.winners:
        state, _ = chain.apply(state, chain.Lead(card.category, "A"))
        usual, level = players[state.turn]
        is_in_time = thinking(random, usual) < seconds_at_level(state.lap_seconds, level)
        state, _ = chain.apply(state, chain.Play(state.turn, card, "anaconda", "A") if is_in_time else chain.TimeOut())
    return state.winners[0]


def reminders(events: Sequence[Record]) -> list[tuple[bool, float]]:
    """For each Lightning round, whether everyone was just told a card that they hold, and how long that took."""
    found = []
    for at, turn in enumerate(events):
        if turn["event"] == "turn" and turn["player"] is None:
            *_, reminder, call = (event for event in events[:at] if event["event"] == "said")
            groups = [sentence.rstrip(".").rsplit(", ", 1) for sentence in reminder["text"].split(". ")]
            told = {
                name
                for who, card in groups
                for name in NAMES
                if card in turn["hands"][name] and (name in who or who == "Everyone")
            }
            found.append((told == set(NAMES), call["t"] - reminder["t"]))
    return found


def scarce_letters(events: Sequence[Record], lexicon: Lexicon) -> list[bool]:
    """For each turn, whether its letter had fewer than three everyday words left."""
    used: list[str] = []
    found = []
    for event in events:
        used += [event["word"]] if event["event"] == "played" else []
        if event["event"] == "turn":
            category = next(iter(event["hands"].values()))[0]
            found.append(everyday_words(lexicon, category, event["letter"], used) < 3)
    return found


def minutes(events: Sequence[Record]) -> float:
    return (events[-1]["t"] - next(event["t"] for event in events if event["event"] == "turn")) / 60


def report_fairness() -> None:
    random, equal = Random(0), (MEDIAN_SECONDS, "medium")
    wins = Counter(knockout_winner([equal] * 4, 0, random) for _ in range(_KNOCKOUTS))
    print("Knockout, wins by seat among equals:", ", ".join(f"{wins[seat] / _KNOCKOUTS:.1%}" for seat in range(4)))
    for usual in (6, 8):
        for level in ("medium", "easy"):
            table = [(usual, level), equal, equal, equal]
            share = mean(knockout_winner(table, game % 4, random) == 0 for game in range(_KNOCKOUTS))
            print(f"Knockout, wins of a player with a median of {usual} s on {level}: {share:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--transcript", action="store_true", help="print what the host says in each first game")
    arguments = parser.parse_args()
    report_fairness()
    if (voice := models.piper_voice(print)) is None:
        parser.error("Piper is not installed; add the piper extra")
    with closing(open_engine(piper_voice=voice, patience=PATIENCE)) as engine:
        for game in ("knockout", "together", "word chain"):
            logs = [
                play(engine, "full", seed, game, partial(thinking, Random(seed))) for seed in range(arguments.games)
            ]
            for event in logs[0] if arguments.transcript else ():
                print(f"{event['t']:6.1f}  {event.get('text', event['event'].upper())}")
            seconds, lengths = [wait for events in logs for wait in waits(events)], sorted(map(minutes, logs))
            print(
                f"{game}: from an accepted word to the end of the next prompt, mean {mean(seconds):.2f} s, median "
                f"{median(seconds):.2f} s ({len(seconds)} words); "
                f"games of {lengths[0]:.1f} to {lengths[-1]:.1f} minutes"
            )
            if game == "word chain":
                told, added = zip(*(each for events in logs for each in reminders(events)), strict=True)
                print(
                    f"  Lightning rounds with all told a card: {sum(told)} of {len(told)}, adding {mean(added):.1f} s"
                )
            else:
                scarce = [each for events in logs for each in scarce_letters(events, Lexicon.load())]
                print(f"  Letters set with fewer than three everyday words left: {sum(scarce)} of {len(scarce)}")


if __name__ == "__main__":
    main()
