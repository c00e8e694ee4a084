"""The words that the host thinks of: for a computer, and behind a hint, which it tells once nobody can use it."""

from collections.abc import Sequence
from itertools import islice, takewhile
from random import Random

from voicegame.host.party import Party
from voicegame.rules import chain
from voicegame.storage.save_format import Game
from voicegame.words.children import is_known_to_children
from voicegame.words.lexicon import CATEGORIES, Entry, Lexicon
from voicegame.words.spelling import first_letter
from voicegame.words.wordlist import Tier

_WORDS_CONSIDERED = 12
_NEW_TASKS = (chain.Play, chain.NewLetter, chain.Lead)


def playable(
    lexicon: Lexicon, category: str, letter: str | None, used: Sequence[str], random: Random, for_a_child: bool = False
) -> list[Entry]:
    """A few well-known, child-safe words that would count, the common ones likelier."""
    entries = [entry for entry in lexicon.entries(category, letter) if entry.offerable]
    if for_a_child and category in CATEGORIES:
        entries = [entry for entry in entries if is_known_to_children(entry.word)]
    entries.sort(key=lambda entry: random.expovariate(entry.weight**0.5))
    found = []
    for entry in entries:
        if lexicon.judge(entry.word, cards=[category], letter=letter, used=used).ok:
            found.append(entry)
            if len(found) == _WORDS_CONSIDERED:
                break
    return found


def everyday_words(lexicon: Lexicon, category: str, letter: str | None, used: Sequence[str], most: int = 3) -> int:
    """How many words that most people would think of are left, counting no further than `most`."""
    common = takewhile(lambda entry: entry.weight >= Tier.COMMON.value, lexicon.entries(category, letter))
    left = (each for each in common if each.offerable and not any(lexicon.same_word(each.word, word) for word in used))
    return len(list(islice(left, most)))


def word_to_hint_at(party: Party, game: Game, seat: int, used: Sequence[str]) -> tuple[str, Entry] | None:
    """A category in that hand and a word for it: on easy one that a child knows, and one with a clue if possible."""
    state: chain.State = game.history.state
    used = [*used, *(move.word for move in game.history.moves if isinstance(move, chain.Hint) and move.word)]
    found = [
        (category, entry)
        for category in dict.fromkeys(card.category for card in state.hands[seat])
        for entry in playable(party.lexicon, category, state.letter, used, party.luck)
        if entry.clue or sum(map(str.isalpha, entry.word)) > 3  # three letters of three are no clue
    ]
    if party.settings.of(game.players[seat]).level == "easy":
        found = [(category, entry) for category, entry in found if is_known_to_children(entry.word)] or found
    found = [(category, entry) for category, entry in found if entry.clue] or found
    return party.luck.choices(found, [entry.weight for _, entry in found])[0] if found else None


class Secrets:
    """The hinted words that the host has not told yet."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._spent = set(self._past_use())  # in a resumed game, these were told before

    def to_tell(self, lexicon: Lexicon) -> list[str]:
        """Those whose letter is gone and that nobody got. Each is given once."""
        fresh = [word for word in self._past_use() if word not in self._spent]
        self._spent.update(fresh)
        played = self._game.history.state.words
        return [word for word in fresh if not any(lexicon.same_word(word, other) for other in played)]

    def _past_use(self) -> list[str]:
        state, moves = self._game.history.state, self._game.history.moves
        changes = [number for number, move in enumerate(moves) if isinstance(move, _NEW_TASKS)]
        earlier = moves if state.winners else moves[: max(changes, default=0)]
        hinted = dict.fromkeys(move.word for move in earlier if isinstance(move, chain.Hint) and move.word)
        return [
            word
            for word in hinted
            if state.winners or state.letter not in (None, first_letter(word)) or state.is_opener
        ]
