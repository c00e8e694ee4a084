"""Shuffling Wild Race's deck."""

from collections.abc import Sequence

from voicegame.host.party import Party
from voicegame.host.spec import Deal
from voicegame.rules import race

_SHORT_DECK = 24


def deal(party: Party, players: Sequence[str]) -> Deal:
    return Deal(race.shuffled_deck(party.deals))


def deal_short(party: Party, players: Sequence[str]) -> Deal:
    return Deal(race.shuffled_deck(party.deals)[:_SHORT_DECK])
