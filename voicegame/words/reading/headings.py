"""Text that only says what follows: titles, headers and the headings of sections."""

import re
from functools import lru_cache

from voicegame.words.categories import category_named
from voicegame.words.plurals import singulars
from voicegame.words.reading.notes import is_title_case
from voicegame.words.spelling import bare, plain_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORDS = _words("word wordlist spelling vocabulary vocab keyword")
_ENTRIES = _words("name item entry answer term list column")
_KINDS = _words("title species breed character value text")
_CLUES = _words("clue hint definition meaning description note fact riddle question explanation comment detail about")
_SPELLINGS = _words("alias synonym aka alternative nickname variant")
_FACTS = _words(
    "type kind category group class family period era habitat diet color colour size length height weight age year "
    "date country capital continent region location origin author artist genre level difficulty example sentence "
    "count number no id quantity qty price cost score rank week topic english translation house role"
)
_FILLERS = _words("a the my our of for all some favorite favourite one this key new")
_IN_A_TITLE = _words("my our we i favorite favourite list class year grade topic to about")
_DAYS = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_SECTION = re.compile(
    r"(?:(?:spring|summer|autumn|fall|winter) term|(?:week|wk|term|unit|lesson|list|set|group|level|round|page|part|"
    r"chapter|section|year|grade|day|stage|column|table|sheet)(?: ?#?\d+[a-z]?| (?:one|two|three|four|five|six|[a-f])))"
    r"(?: *$| *[-–—:,(]| (?:words|spellings?|list|vocab|week|term|of)\b)"
    r"|(?:bonus|challenge|extra|tricky|review|sight|spelling|vocabulary|more|easy|hard|other) (?:words|ones|list)\b",
    re.IGNORECASE,
)
_FORM_FIELD = re.compile(
    r"(?:name|date|class|teacher|due|test|notes?|nb|ps|tip|homework|source|updated|signed|score|title|topic|remember|"
    r"reminder|rule|focus|pattern|theme|instructions|directions|subject|from|to|this week's \w+)\s*(?::|_{2})",
    re.IGNORECASE,
)
_TO_THE_READER = re.compile(
    r"(?:dear|please|remember to|test on|created by|made by|written by|compiled by|last updated|exported|generated) \w"
    r"|(?:hi|hello|good morning),? (?:all|everyone|parents|families|team|class)\b|sent from my |https?://|www\.|©"
    r"|(?:mrs?|ms|miss)\b[^,]*[-,–] *(?:room|class|grade|year) \w+$",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(r"(?:Many thanks|Thanks|Thank you|(?:Kind |Best |Warm )?[Rr]egards|Best wishes|Sincerely)!?")
_TOTAL = re.compile(r"(?:grand |sub-? ?)?totals?(?: (?:words|items|count))?|sum|average|count", re.IGNORECASE)
_COUNT = re.compile(rf"(?:{_TOTAL.pattern})[\s:=,;(-]+[$£€]?\d[\d.,)]*(?: \w+)?|\d+ (?:words|items|rows)\b.*", re.I)


@lru_cache(maxsize=256)
def _terms(text: str) -> tuple[frozenset[str], ...]:
    """Each word of a heading with its singulars."""
    words = plain_words(re.sub(r"\(.*\)|\d+\s*$", "", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    return tuple(frozenset((word, *singulars(word))) for word in words if word not in _FILLERS)


def word_heading_rank(text: str, category: str) -> int:
    """How surely a heading stands over the words: 3 for "Word" or "Dinosaur name", 2 for "Name", 0 for no heading."""
    terms, own = _terms(text), _terms(bare(category))
    if not terms:
        return 0
    known = _WORDS.union(_ENTRIES, *own)
    is_own = all(any(term & word for term in terms) for word in own) or any(term & _WORDS for term in terms)
    if all(term & known for term in terms) and is_own and not _may_be_a_name(text):
        return 3
    if all(term & known for term in terms) and any(term & _ENTRIES for term in terms):
        return 2
    if len(terms) == 2 and terms[1] & {"name", "word"}:  # "Common name"
        return 1 if terms[0] & {"last", "family", "your"} else 2
    if text.endswith("?") and terms and own and terms[-1] & own[-1]:  # a form's "Which is your favourite bird?"
        return 3
    return 0


def _may_be_a_name(text: str) -> bool:
    """In Harry Potter.txt, "Harry Potter" is one of the words, where "Dog Breeds" in dog breeds.txt is not."""
    terms = _terms(text)
    is_plural = any(len(term) > 1 for term in terms)
    is_generic = any(term & (_WORDS | _ENTRIES) for term in terms)
    return len(bare(text).split()) > 1 and is_title_case(text) and not (is_plural or is_generic or text.isupper())


def is_kind_heading(text: str) -> bool:
    """Whether a heading such as "Species" or "Animal" may stand over the words, where none says so outright."""
    terms = _terms(text)
    return len(terms) == 1 and bool(terms[0] & _KINDS or category_named(text))


def is_clue_heading(text: str) -> bool:
    return _ends_in(text, _CLUES)


def is_spellings_heading(text: str) -> bool:
    return _ends_in(text, _SPELLINGS) or text.lower().startswith(("other spelling", "other name", "also "))


def is_column_heading(text: str) -> bool:
    return _ends_in(text, _FACTS | _CLUES | _KINDS | _WORDS | _ENTRIES) or is_kind_heading(text)


def _ends_in(text: str, words: frozenset[str]) -> bool:
    terms = _terms(text)
    return 0 < len(terms) < 3 and bool(terms[-1] & words)


def is_title(text: str, category: str, is_set_off: bool) -> bool:
    """Whether a first line is about the list, as "Dinosaurs we like" and "Year 3 spellings" are."""
    terms, own, words = _terms(text), _terms(bare(category)), set(plain_words(text))
    if word_heading_rank(text, category) or introduces_words(text):
        return True
    if all(any(term & word for term in terms) for word in own) and not _may_be_a_title_of_its_own(text):
        is_personal = bool(words & _IN_A_TITLE or re.search(r"\d|['’]s ", text))
        return is_personal or (is_set_off and bool(terms and own and terms[0] & own[0]))
    return _is_plural_category(text)


def _may_be_a_title_of_its_own(text: str) -> bool:
    """As "Rocky 2" is in Rocky.txt."""
    return is_title_case(text) and not any(len(term) > 1 for term in _terms(text))


def _is_plural_category(text: str) -> bool:
    return text[:1].isupper() and text.lower().endswith("s") and category_named(text) is not None


def is_section(text: str) -> bool:
    """Whether the text heads a part of a list: "Week 2", "Bonus words"."""
    return bool(_SECTION.match(text))


def is_label(text: str, category: str) -> bool:
    """Whether the text before a colon or a dash names the words after it: "Week 2", "Monday", "B"."""
    return is_section(text) or bool(re.fullmatch(rf"[A-Z]|(?i:{_DAYS})", text) or word_heading_rank(text, category))


def is_aside(text: str) -> bool:
    """Whether a line belongs to the page and not to the list: "Name: ____", "Please sign", "Total: 12"."""
    return bool(_FORM_FIELD.match(text) or _TO_THE_READER.match(text) or _COUNT.fullmatch(text))


def is_sign_off(text: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(text))


def introduces_words(text: str) -> bool:
    """Whether the text before a colon announces the list: "Here are the words for Friday"."""
    words = plain_words(text)
    return len(words) > 1 and not {"words", "spellings", "vocabulary", "list"}.isdisjoint(words)


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell.strip(" :*")))
