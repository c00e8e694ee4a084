"""Finding a word in the lists, as it is listed or in its other number."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from voicegame.words.plurals import plurals, singulars
from voicegame.words.spelling import key
from voicegame.words.wordlist import Entry, WordList

# There is one France and one Ann, so "Frances" is no place and "Jame" no name. But there are many beaches.
_ONE_OF_A_KIND = ("places", "names")


@dataclass(frozen=True, slots=True)
class Match:
    category: str
    entry: Entry
    spelling: str  # the list's spelling, in the number that was said
    exact: bool  # listed just so, not as its singular or plural


def has_number(category: str, form: str) -> bool:
    return (category not in _ONE_OF_A_KIND or form.islower()) and form[-1:].isalpha()


def find(word_key: str, lists: Sequence[WordList], plural_only: Collection[str]) -> list[Match]:
    """Every entry that the key spells, the most typical first."""
    matches = [Match(words.category, entry, form, exact=True) for words, entry, form in _listed(word_key, lists)]
    for singular in singulars(word_key):
        for words, entry, form in _listed(singular, lists):
            if has_number(words.category, form):
                matches += [Match(words.category, entry, p, False) for p in plurals(form) if key(p) == word_key]
    for plural in plurals(word_key)[:1]:
        for words, entry, form in _listed(plural, lists):
            only_looks_plural = form.isupper() or form.endswith(("us", "is")) or plural in plural_only
            if has_number(words.category, form) and not only_looks_plural and not entry.is_derived:
                matches += [Match(words.category, entry, s, False) for s in singulars(form) if key(s) == word_key]
    return sorted(matches, key=lambda match: (-match.entry.weight, not match.exact))


def _listed(word_key: str, lists: Sequence[WordList]) -> Iterator[tuple[WordList, Entry, str]]:
    for words in lists:
        if word_key in words.keys and (entry := words.get(word_key)):
            yield words, entry, next(form for form in entry.forms if key(form) == word_key)
