"""Word Chain's computer players. They take human time, and sometimes fail."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicegame.rules import chain
from voicegame.words.children import is_known_to_children
from voicegame.words.lexicon import CATEGORIES, Entry, Lexicon
from voicegame.words.spelling import last_letter

_HARD_LETTERS = "YXKEN"
_WORDS_CONSIDERED = 12


@dataclass(frozen=True)
class Skill:
    recall: float  # the chance of thinking of a word for one category
    best_chance: float  # however many categories there are
    thinking: tuple[float, float]  # seconds
    is_cunning: bool = False
    is_childlike: bool = False  # of the built-in categories it knows only a child's words


SKILLS = {
    "easy": Skill(recall=0.35, best_chance=0.65, thinking=(3.5, 7.5), is_childlike=True),
    "medium": Skill(recall=0.5, best_chance=0.85, thinking=(2.5, 6.0)),
    "hard": Skill(recall=0.8, best_chance=0.96, thinking=(1.5, 4.0), is_cunning=True),
}


@dataclass(frozen=True)
class Plan:
    seconds: float
    play: chain.Play | None  # None is a pass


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


def plan(state: chain.State, seat: int, lexicon: Lexicon, used: Sequence[str], skill: Skill, random: Random) -> Plan:
    categories = list(dict.fromkeys(card.category for card in state.hands[seat]))
    random.shuffle(categories)
    seconds = random.uniform(*skill.thinking)
    if state.letter is None:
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
