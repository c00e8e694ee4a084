"""The judge: all the lists of a game, and whether an answer counts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz.distance import OSA

from voicegame.errors import Problem
from voicegame.resources import shipped
from voicegame.words.categories import CATEGORIES, category_named
from voicegame.words.english import English
from voicegame.words.index import Match, find, has_number
from voicegame.words.judgement import Judgement, Reason
from voicegame.words.plurals import plurals, singulars
from voicegame.words.spelling import bare, first_letter, key, last_letter, number_keys, plain_words, spelled_sound
from voicegame.words.typos import Speller
from voicegame.words.wordlist import LONGEST_WORD, Entry, Tier, WordList, read_built_in

__all__ = ["CATEGORIES", "Entry", "Lexicon"]

# How recognisers spell eye, ewe, yew, bee, wood and knot. But "sorry" is no sari, and a muttered "T" no tea.
_TALK_THAT_MAY_BE_AN_ANSWER = ("i", "ay", "aye", "you", "u", "be", "would", "not")
# How much further from a typo a word may be that fits the hand: "capuchino" is a drink or a monkey.
_FITTING = 0.6


@dataclass(frozen=True)
class BuiltIn:
    lists: tuple[WordList, ...]
    english: English
    speller: Speller

    @classmethod
    def read(cls, folder: Path) -> "BuiltIn":
        written = [read_built_in(path) for name in CATEGORIES if (path := folder / f"{name}.txt").exists()]
        derived = [read_built_in(path) for name in CATEGORIES if (path := folder / "derived" / f"{name}.txt").exists()]
        # A typo is never mended into a derived word: those are so many and so odd that nonsense would find one.
        speller = Speller({word for words in written for word in words.keys})
        return cls((*written, *derived), English(folder), speller)


@cache
def _shipped() -> BuiltIn:
    return BuiltIn.read(shipped("wordlists"))


@dataclass(frozen=True)
class _Turn:
    cards: Sequence[str]
    letter: str | None
    used: Collection[str]
    spoken: bool


class Lexicon:
    def __init__(self, built_in: BuiltIn, extra: Sequence[WordList] = ()) -> None:
        self._english = built_in.english
        self._fixed = (*extra, *built_in.lists)
        self._spellers = (built_in.speller, Speller({word for words in extra for word in words.keys}))
        self._taught: dict[str, dict[str, str]] = {}
        self._taught_lists: dict[str, WordList] = {}
        self._entries: dict[str, dict[str | None, tuple[Entry, ...]]] = {}
        self.categories = tuple(dict.fromkeys((*CATEGORIES, *(words.category for words in extra))))
        # The new categories that every deal takes in, unlike those that wait in the lists folder to be chosen.
        brought = (words.category for words in extra if not words.is_on_request)
        self.brought = tuple(dict.fromkeys(category for category in brought if category not in CATEGORIES))
        self._refresh(changed=())

    @classmethod
    def load(cls, extra: Sequence[WordList] = ()) -> "Lexicon":
        """Lexicons share the built-in lists, which are read once, but not what they are taught."""
        return cls(_shipped(), extra)

    def category_named(self, text: str) -> str | None:
        return category_named(text, self.categories)

    def entries(self, category: str, letter: str | None = None) -> Sequence[Entry]:
        """Commonest first; with a letter, those whose main spelling starts with it."""
        if category not in self._entries:
            by_letter: dict[str | None, list[Entry]] = {None: []}
            listed = (entry for words in self._lists if words.category == category for entry in words.entries)
            seen = set()
            for entry in sorted(listed, key=lambda entry: (-entry.weight, entry.clue is None)):
                if (word_key := key(bare(entry.word))) not in seen:
                    seen.add(word_key)
                    by_letter[None].append(entry)
                    by_letter.setdefault(word_key[:1].upper(), []).append(entry)
            self._entries[category] = {start: tuple(entries) for start, entries in by_letter.items()}
        return self._entries[category].get(letter.upper() if letter else None, ())

    def judge(
        self,
        text: str,
        *,
        cards: Sequence[str],
        letter: str | None = None,
        used: Collection[str] = (),
        spoken: bool = False,
    ) -> Judgement:
        """A wrong letter outranks the other reasons. Blocked or absurd text is unknown, with an empty word."""
        word = bare(text)
        if len(word) > LONGEST_WORD or not key(word) or self.is_blocked(word):
            return Judgement("", Reason.UNKNOWN)
        turn = _Turn(cards, letter.upper() if letter else None, used, spoken)
        matches = self._matches(text)
        literal = self._verdict(word, matches, turn)
        if literal.ok:
            return literal
        if spoken and (homophone := self._legal_homophone(text, turn)):
            return homophone
        if not matches and not self.is_word(word) and not self.is_table_talk(word):
            return self._mended(word, turn) or literal
        return literal

    def spelled_alike(self, text: str, cards: Sequence[str]) -> list[str]:
        """The cards' words that no dictionary pronounces, and whose spelling sounds just like the text's."""
        sound = spelled_sound(text)
        entries = (
            entry for card in cards for entry in self.entries(card, key(text)[:1] or "?") if not entry.is_derived
        )
        alike = (entry.word for entry in entries if spelled_sound(entry.word) == sound)
        return [word for word in alike if not (word.isupper() or self._english.pronunciations(word))]  # NYC is no Nick

    def is_listed(self, text: str) -> bool:
        return bool(self._matches(text))

    def categories_of(self, text: str) -> tuple[str, ...]:
        """The categories that list the text, the most typical first."""
        matches = self._matches(text) if len(text) <= LONGEST_WORD else ()
        return tuple(dict.fromkeys(match.category for match in matches))

    def is_word(self, text: str) -> bool:
        """Whether the text is a listed entry, or is made of real words only."""
        words = plain_words(text)
        return bool(words) and (
            bool(self._matches(text)) or all(self._english.has(word) or self._find(word) for word in words)
        )

    def listings(self, word: str) -> dict[str, Entry]:
        """Each category that lists the word just as it is spelled, with its entry."""
        return {match.category: match.entry for match in reversed(self._matches(word)) if match.exact}

    def is_in_dictionary(self, word: str) -> bool:
        return self._english.has(key(word))

    def is_everyday_talk(self, word: str) -> bool:
        """Whether it is a word of table talk, listed as an answer or not."""
        return self._english.is_table_talk(word)

    def is_table_talk(self, text: str) -> bool:
        """Whether the text is no answer but only function words, exclamations and the like."""
        return self._english.is_table_talk(text) and not self._matches(text)

    def remarks(self, letter: str) -> list[str]:
        """The table talk of one word with that first letter, but none that sounds just like an answer."""
        english, start = self._english, letter.lower()
        if start not in self._remarks:
            self._remarks[start] = [
                word
                for word in sorted(word for word in english.talk if word.startswith(start))
                if not any(map(self._matches, (word, *english.spellings(english.pronunciations(word), most_words=1))))
            ]
        return list(self._remarks[start])

    def is_blocked(self, text: str) -> bool:
        """Whether the text holds a slur or an obscenity, which is never accepted, taught or repeated."""
        # A listed phrase, such as "Maine coon", is innocent as a whole.
        return self._english.is_blocked(text) and not find(key(bare(text)), self._fixed, ())

    def may_be_listed(self, text: str) -> bool:
        """Whether a list of the table's own may hold the text: what is not blocked, and names like Dick Van Dyke."""
        return not self._english.is_blocked(text, may_be_a_name=True) or not self.is_blocked(text)

    def same_word(self, a: str, b: str) -> bool:
        """Spellings of one word are the same, and so are its singular and plural."""
        return not self._identity(a).isdisjoint(self._identity(b))

    def sound_the_same(self, a: str, b: str) -> bool:
        return not self._english.pronunciations(a).isdisjoint(self._english.pronunciations(b))

    def plural(self, word: str) -> str | None:
        """The regular plural, or None for a name, a plural, or a word whose plural nobody says."""
        matches = self._matches(word)
        *_, last = plain_words(word) or [""]
        is_one_of_a_kind = matches and not any(has_number(match.category, match.spelling) for match in matches)
        if not last or not word[-1].isalpha() or is_one_of_a_kind:
            return None
        if any(self._english.has(singular) for singular in singulars(last)) and not last.endswith("us"):
            return None
        real = [plural for plural in plurals(word) if self._english.has(plain_words(plural)[-1])]
        if real:
            return real[0]
        return None if self._english.has(last) or last.endswith("s") else plurals(word)[0]

    def teach(self, category: str, word: str) -> None:
        """The word counts from now on, but the host never offers it."""
        if problems := self.teach_all({category: [word]}):
            raise problems[0]

    def teach_all(self, words: Mapping[str, Iterable[str]]) -> list[Problem]:
        """Teaches each category its words, indexing them only once. Gives a problem for each that is unfit."""
        problems = []
        for category, texts in words.items():
            for text in texts:
                word = bare(text.replace("=", " ").replace("|", " "))
                if self.is_blocked(word):
                    problems.append(Problem("That word is not fit for the game; choose another."))
                elif not key(word) or len(word) > LONGEST_WORD:
                    needs = f"letters from A to Z and at most {LONGEST_WORD} characters"
                    problems.append(Problem(f"A word needs {needs}; choose another."))
                else:
                    self._taught.setdefault(category, {})[key(word)] = word
        self._refresh(words)
        return problems

    def forget(self, category: str, word: str) -> None:
        """Takes back a taught word. Listed words stay."""
        if self._taught.get(category, {}).pop(key(bare(word)), None):
            self._refresh([category])

    def _refresh(self, changed: Iterable[str]) -> None:
        for category in changed:
            self._entries.pop(category, None)
            if category in self._taught:
                self._taught_lists[category] = WordList(category, [(Tier.KNOWN, [*self._taught[category].values()])])
        self._lists = (*self._fixed, *self._taught_lists.values())
        self._taught_speller = Speller({word for words in self._taught.values() for word in words})
        self._identity = lru_cache(maxsize=4096)(self._keys_of_word)
        self._remarks: dict[str, list[str]] = {}

    def _find(self, word_key: str) -> list[Match]:
        return find(word_key, self._lists, self._english.plural_only)

    def _matches(self, text: str) -> list[Match]:
        word = bare(text)
        word_key = key(word)
        matches = self._find(word_key)
        if not matches:
            # Some words are listed with their article, such as "The Hague".
            whole = (*self._find(f"the{word_key}"), *self._find(key(text)))
            matches = [match for match in whole if key(bare(match.spelling)) == word_key]
        # The letters go by what was said: "a hundred and one Dalmatians" starts with H, "Olaf the Second" ends in D.
        if not matches:
            matches = [replace(match, spelling=word) for match in self._with_numbers_said_otherwise(word)]
        if " the " in word.lower():
            matches = [
                m if last_letter(m.spelling) == last_letter(word) else replace(m, spelling=word) for m in matches
            ]
        if matches and self._english.is_table_talk(word):
            matches = [
                match
                for match in matches
                if match.exact and any(_is_said_as_listed(word, form) for form in _spellings(match))
            ]
        return matches

    def _with_numbers_said_otherwise(self, word: str) -> list[Match]:
        word_key = key(word)
        ways = number_keys(word) | ({f"one{word_key}"} if word_key.startswith(("hundred", "thousand")) else set())
        in_words = [match for way in sorted(ways) for match in self._find(way)]
        in_digits = ((words.category, words.with_number_said(word_key)) for words in self._lists)
        return in_words + [Match(category, entry, entry.word, exact=True) for category, entry in in_digits if entry]

    def _keys_of_word(self, word: str) -> frozenset[str]:
        word_key, matches = key(bare(word)), self._matches(word)
        if not matches:
            return frozenset((word_key, *singulars(word_key)))
        return frozenset((word_key, *(key(bare(match.entry.word)) for match in matches)))

    def _verdict(self, word: str, matches: Sequence[Match], turn: _Turn) -> Judgement:
        belongs = tuple(dict.fromkeys(match.category for match in matches))
        fits = tuple(category for category in belongs if category in turn.cards)
        if matches:
            word = bare(next((match for match in matches if match.category in fits), matches[0]).spelling)
        reason: Reason | None
        if turn.letter and first_letter(word) != turn.letter:
            reason = Reason.LETTER
        elif any(self.same_word(word, earlier) for earlier in turn.used):
            reason = Reason.USED
        elif not fits:
            reason = Reason.CATEGORY if belongs else Reason.UNKNOWN
        else:
            reason = Reason.USED if turn.spoken and self._is_respelling(word, fits, turn.used) else None
        return Judgement(word, reason, fits, belongs)

    def _is_respelling(self, word: str, fits: Sequence[str], used: Collection[str]) -> bool:
        """Said aloud, Katherine is Catherine again; hair, in another category, is not hare again."""
        sounds = self._english.pronunciations(word)
        alike = (earlier for earlier in used if not sounds.isdisjoint(self._english.pronunciations(earlier)))
        return any({match.category for match in self._matches(earlier)}.issuperset(fits) for earlier in alike)

    def _legal_homophone(self, text: str, turn: _Turn) -> Judgement | None:
        if self._english.is_table_talk(text) and not (turn.letter and key(text) in _TALK_THAT_MAY_BE_AN_ANSWER):
            return None
        # With the article too: "a corn" may be an acorn.
        sounds = self._english.pronunciations(bare(text)) | self._english.pronunciations(text)
        legal = []
        for word in self._english.spellings(sounds, most_words=len(plain_words(text)) + 1):
            found = self._find(key(word)) if turn.letter in (None, word[0].upper()) else []
            # Derived words would give every remark a homophone, and "must ache" only looks like "mustache".
            matches = [m for m in found if not m.entry.is_derived and self._english.may_sound(m.spelling, sounds)]
            if matches and (verdict := self._verdict(word, matches, turn)).ok:
                weight = max(match.entry.weight for match in matches if match.category in verdict.fits)
                legal.append(((-weight, OSA.distance(key(text), key(word)), word), verdict))
        return min(legal, key=lambda pair: pair[0])[1] if legal else None

    def _mended(self, typo: str, turn: _Turn) -> Judgement | None:
        spellers = (*self._spellers, self._taught_speller)
        near = {word: far for speller in spellers for word, far in speller.near(key(typo)).items()}
        ranked = []
        for word, far in near.items():
            # Nearly any few letters are one slip from some word, so a short typo stands only for a well-known one.
            least = Tier.ADULT.value if len(key(typo)) < 6 and far >= 1 else 0
            if not (matches := self._find(word)) or matches[0].entry.weight < least:
                continue
            verdict = self._verdict(word, matches, turn)
            if verdict.reason is Reason.LETTER and first_letter(typo) == turn.letter and far >= 1:
                continue  # the player knew the letter, so that one was no slip; but "selery" is spelled by ear
            rank = (far - _FITTING * bool(verdict.fits), not verdict.ok, -matches[0].entry.weight, word)
            ranked.append((rank, verdict))
        return replace(min(ranked, key=lambda pair: pair[0])[1], mended=True) if ranked else None


def _spellings(match: Match) -> list[str]:
    """Also those that differ only in their spaces, such as "countdown" and "count down"."""
    return [match.spelling, *(form for form in match.entry.forms if key(form) == key(match.spelling))]


def _is_said_as_listed(talk: str, listed: str) -> bool:
    """Table talk may share only its letters with an entry: "go at" is no goat, "she'll" no shell, "it" not IT."""
    if listed.isupper() and listed.isalpha():
        return talk.isupper() or len(plain_words(talk)) == len(listed)
    return len(_with_breaks(talk)) <= len(_with_breaks(bare(listed)))


def _with_breaks(text: str) -> list[str]:
    return plain_words(text.replace("'", " ").replace("’", " "))
