"""The known headers: what people write above a column of words, clues or facts."""

import re
from functools import lru_cache

from voicegame.words.categories import category_named
from voicegame.words.plurals import singulars
from voicegame.words.spelling import plain_words

_WORDS = {"word", "wordlist", "spelling", "vocabulary", "vocab", "keyword"}
_ENTRIES = {"name", "item", "entry", "answer", "term", "list", "column"}
_KINDS = {"title", "species", "breed", "character", "value", "text", "thing"}
_CLUES = "clue|hint|definition|meaning|description|note|fact|riddle|question|explanation|comment|detail|about"
CLUES = re.compile(rf"(?i)(?:\w+[ _]?)??(?:{_CLUES})s?\W*(?:\(.*\))?")
SPELLINGS = re.compile(r"(?i)(?:\w+ )?(?:alias|synonym|aka|alternative|nickname|variant)e?s?|other (?:sp|na).*|also .*")
_FACTS = re.compile(
    r"(?i)(?:\w+[ _])?(?:type|kind|category|group|class|family|period|era|habitat|diet|colou?r|size|length|height|"
    r"weight|age|year|date|country|capital|continent|region|location|origin|author|artist|genre|level|difficulty|"
    r"example|sentence|count|number|no|id|quantity|qty|price|cost|score|rank|topic|translation|house|role)s?\W*"
)
_FILLERS = {"a", "the", "my", "our", "of", "for", "all", "some", "favorite", "favourite", "one", "this", "key", "new"}
# The heading of one part of a list. "Level 2" is one, and "Level 42" a band.
GROUP = re.compile(
    r"(?i)(?:(?:week|wk|term|unit|lesson|list|page|chapter|day|year|grade) ?#?\d\d?|(?:week|term|unit|list|set|group|"
    r"level|round|part|section|stage|table|sheet) ?(?:\d| one| two| three| four| five| six| [a-f]))[a-z]?"
    r"(?: *$| *[-–—:,(]| (?:words|spellings?|list|vocab|week|term|of|topic)\b)"
    r"|(?:spring|summer|autumn|fall|winter) term\b|[\w' ]{1,25} (?:words|spellings|vocabulary|ones)$"
)
OF_THE_PAGE = re.compile(
    r"(?i:name|date|class|teacher|due|test|notes?|nb|ps|tip|homework|source|title|topic|rule|focus|total|score) ?[:_]"
    r"|(?i:(?-i:Totals?|TOTALS?)$|\d+ words\b|https?:|www\.)|\W*[A-Za-z](?:\W*|\[edit\])$|([A-Z]) ?(?i:\1)$"
    r"|(?:Please|Remember|Read|Write|Learn|Practi[sc]e|Test|Dear) [a-z]|This week"
)


@lru_cache(maxsize=256)
def terms(text: str) -> list[set[str]]:
    """Each word of a heading that says something, with its singulars."""
    words = plain_words(re.sub(r"\(.*\)|\d+\s*$", "", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:100])))
    return [{word, *singulars(word)} for word in words if word not in _FILLERS]


def rank(text: str, category: str = "") -> int:
    """How surely a header stands over the words: 4 for "Word" or "Dinosaur", 3 for "Name", down to 0 for not at all."""
    said, own = terms(text), terms(category)
    if not said:
        return 0
    is_own = bool(own) and all(any(term & word for term in said) for word in own)
    if all(term & _WORDS.union(_ENTRIES, *own) for term in said):
        if is_own or any(term & _WORDS for term in said):
            return 4
        if any(term & _ENTRIES for term in said):
            return 3
    if is_own and text.endswith("?"):  # a form's "Which is your favourite bird?"
        return 4
    if len(said) == 2 and said[1] & {"name", "word"}:
        return 1 if said[0] & {"last", "family", "your", "latin", "scientific"} else 3
    return 2 if said[0] & {"english", "en"} and len(said) < 3 else 0


def names_a_kind(text: str) -> bool:
    """Whether a header such as "Species" or "Animal" may stand over the words, where none says so outright."""
    return len(terms(text)) == 1 and bool(terms(text)[0] & _KINDS or category_named(text))


def is_known(text: str, category: str) -> bool:
    if len(text) < 40 and any(known.fullmatch(text) for known in (CLUES, SPELLINGS, _FACTS)):
        return True
    return bool(rank(text, category) or names_a_kind(text) or GROUP.match(text))


def is_a_header_line(text: str) -> bool:
    """Whether a first line is "Word" or "word - clue". In small letters, a lone "answer" may be a spelling word."""
    word, *notes = re.split(r" *[-–—|:\t] *", text, maxsplit=1)
    return rank(word) > 2 and (is_known(notes[0], "") if notes else not text.islower())
