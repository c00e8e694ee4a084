"""Making and shuffling Word Chain's deck."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from random import Random

from voicegame.errors import Problem
from voicegame.host.lexicon import as_text
from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.spec import Deal
from voicegame.rules import chain
from voicegame.storage.levels import hand_at_level, seconds_at_level
from voicegame.storage.options import Value
from voicegame.words.categories import CATEGORIES

_SHARES = {"short": 0.45, "usual": 1, "long": 1.45}  # of the usual hand: three, seven or ten cards


def deal(party: Party, table: Roster) -> Deal:
    """A shuffled deck, with the table's hand size and that of each person whose level changes it."""
    shuffled = deal_without_hands(party, table)
    most = chain.DECK_SIZE // len(table.players)
    usual = min(party.settings.table.hand_size, most)
    usual = min(max(1, round(usual * _SHARES[party.next_length])), most)

    def size_for(name: str) -> int:
        own = party.settings.of(name)
        return own.hand_size if "hand_size" in party.settings.own(name) else hand_at_level(usual, own.level)

    sizes = {name: min(size_for(name), most) for name in table.people}
    own_sizes = {name: size for name, size in sizes.items() if size != usual}
    return replace(shuffled, hand_size=usual, own_hand_sizes=own_sizes)


def deal_without_hands(party: Party, table: Roster) -> Deal:
    """A shuffled deck, and the table's own lists that it uses."""
    deck = chain.shuffled_deck(party.categories or _categories(party), party.deals)
    dealt = [words for words in party.own_lists if not words.is_on_request or words.category in party.categories]
    for warning in (warning for words in dealt for warning in words.warnings):
        party.warn(warning)  # once an evening
    return Deal(deck, word_lists={words.category: as_text(words) for words in dealt})


def deal_together(party: Party, table: Roster) -> Deal:
    """The clock goes by the easiest level at the table."""
    seconds = max(seconds_at_level(chain.TOGETHER_SECONDS, party.settings.of(name).level) for name in table.people)
    return replace(deal_without_hands(party, table), seconds=seconds)


def deal_for_today(party: Party, table: Roster) -> Deal:
    """The same on every computer, whatever its topic and lists."""
    today = date.today().isoformat()
    deck = chain.shuffled_deck(CATEGORIES, Random(today))
    return replace(deal_together(party, table), deck=deck, word_lists={}, day=today)


def deal_for_demo(party: Party, table: Roster) -> Deal:
    """The last player gets only Lightning cards, so that the first lap ends in a free-for-all."""
    dealt, players = deal(party, table), len(table.players)
    deck = sorted(dealt.deck, key=lambda card: isinstance(card, chain.Card) and card.lightning)
    for lap in range(1, dealt.hand_size + 1):
        deck.insert(lap * players - 1, deck.pop())
    return replace(dealt, deck=deck)


def check_hand_size(flags: Mapping[str, Value], players: int) -> None:
    """Raises Problem if `--hand-size` asks for more cards than there are. A stored size is cut to fit instead."""
    hand_size, most = int(flags.get("hand_size", 0)), chain.DECK_SIZE // players
    if hand_size > most:
        raise Problem(f"The deck has too few cards for {players} hands of {hand_size}; use --hand-size {most} or less.")


def _categories(party: Party) -> list[str]:
    """The usual categories, with one dropped at random for each of the table's own."""
    own = list(party.lexicon.brought)
    dropped = party.deals.sample(CATEGORIES, min(len(own), len(CATEGORIES)))
    return [name for name in CATEGORIES if name not in dropped] + own
