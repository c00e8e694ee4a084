"""Shuffling Wild Race's deck."""

from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.spec import Deal
from voicegame.rules import race

_SHORT_DECK = 24


def deal(party: Party, table: Roster) -> Deal:
    return deal_short(party, table) if party.next_length == "short" else Deal(race.shuffled_deck(party.deals))


def deal_short(party: Party, table: Roster) -> Deal:
    return Deal(race.shuffled_deck(party.deals)[:_SHORT_DECK])
