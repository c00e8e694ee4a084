"""Making and shuffling Word Chain's deck."""

from collections.abc import Mapping, Sequence

from voicegame.errors import Problem
from voicegame.host.lexicon import as_text
from voicegame.host.party import Party
from voicegame.host.spec import Deal
from voicegame.rules import chain
from voicegame.storage.options import Value
from voicegame.words.categories import CATEGORIES


def deal(party: Party, players: Sequence[str]) -> Deal:
    deck = chain.shuffled_deck(party.categories or _categories(party), party.deals)
    hand_size = min(party.settings.table.hand_size, chain.DECK_SIZE // len(players))
    return Deal(deck, hand_size, {words.category: as_text(words) for words in party.own_lists})


def check_hand_size(flags: Mapping[str, Value], players: int) -> None:
    """Raises Problem if `--hand-size` asks for more cards than there are. A stored size is cut to fit instead."""
    hand_size, most = int(flags.get("hand_size", 0)), chain.DECK_SIZE // players
    if hand_size > most:
        raise Problem(f"The deck has too few cards for {players} hands of {hand_size}; use --hand-size {most} or less.")


def _categories(party: Party) -> list[str]:
    """The usual categories, with one dropped at random for each of the table's own."""
    own = [name for name in party.lexicon.categories if name not in CATEGORIES]
    dropped = party.deals.sample(CATEGORIES, min(len(own), len(CATEGORIES)))
    return [name for name in CATEGORIES if name not in dropped] + own
