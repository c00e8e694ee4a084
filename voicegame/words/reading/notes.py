"""Telling a word from the note that follows it."""

import re

from voicegame.words.shorthand import SHORTHAND

_SMALL_WORDS = frozenset(("a", "an", "the", "of", "and", "or", "in", "on", "to", "for", "at", "with", "from", "de"))
_NOTE_STARTS = frozenset(
    (
        *("a", "an", "it", "its", "it's", "has", "have", "had", "is", "are", "was", "were", "can", "eats", "ate"),
        *("lives", "lived", "very", "used", "means", "to", "when", "where", "which", "who", "that", "they", "he"),
        *("she", "something", "someone", "you", "we", "i", "with", "from", "like", "also", "not", "found", "made"),
    )
)
_FOOTNOTE = re.compile(r"\[(?:\^?\d+|[a-z]|(?:note|nb) \d+|edit|citation needed)\]|[†‡]|(?<=[a-z]{3})[¹²³⁴-⁹⁰]+")
_DATES_AND_AMOUNTS = re.compile(
    r",?\s+\d{3,4} ?[-–] ?(?:\d{2,4}|present)$|^\d+(?: ?x| ?(?:g|kg|ml|lbs?|oz)(?: of)?) (?=[^\W\d])|(?<=[a-z]) x ?\d+$"
)
_PRONUNCIATION_OR_ARTICLE = re.compile(r"\s/[^/\s]+/(?=\s|$)|, (?:The|An?)$")  # "Hobbit, The"
_BEFORE_AN_EXAMPLE = re.compile(r"^([a-z]+) (?=(?=[A-Z]).*\b(?i:\1).*[.!?]$)")  # "knee I hurt my knee."
_PART_OF_SPEECH = r"(?:n|v|adj|adv|noun|verb|adjective|adverb|pl)\.?"
_BEFORE_A_DEFINITION = re.compile(rf"(?<=\w)\s*(?:\({_PART_OF_SPEECH}\)|,? (?:n|adj|adv)\.)\s+(?=\w)")
_ALSO_KNOWN_AS = re.compile(r",? a\.?k\.?a\.? ")
_BRACKETED = re.compile(r"(?<=\S)\s*(?:\(([^()]*)\)|\[([^\[\]]*)\])")
_ENCLOSED = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|"[^"]*"')
_SIGN = re.compile(
    r"\s*(?P<sure>\||[-=]+>|→|—|--+|\.{3,}(?=\s*\w)|…(?=\s*\w)|(?<=\s)(?:[-–~#]|//)(?=\s|[a-z])|[-–](?=\s))\s*"
    r"|(?P<colon>\s*:(?!\d))\s*|\s*(?P<equals>=)\s*|(?P<comma>[,;\t])\s*|(?P<stop>\.)\s+"
)
_BOLD_START = re.compile(r"\*\*(.+?)\*\*")
_NO_CLUE = re.compile(rf"[\W\d]*|s|es|{_PART_OF_SPEECH}")


def is_title_case(text: str) -> bool:
    words = [word.lstrip("(\"'") for word in text.split()]
    return not text[:1].islower() and not any(word[:1].islower() and word not in _SMALL_WORDS for word in words)


def reads_as_note(text: str) -> bool:
    """Whether the text describes something, as "has plates" does, where "polar bear" names it."""
    words = text.lower().split()
    return len(words) > 1 and not is_title_case(text) and (words[0] in _NOTE_STARTS or len(words) > 3)


def is_run_of_words(text: str) -> bool:
    """Whether the text is several words with only spaces between them: "cat dog fox owl"."""
    words = text.lower().split(" ")
    return len(words) > 3 and "".join(words).isalpha() and (_SMALL_WORDS | _NOTE_STARTS).isdisjoint(words)


def is_sentence(text: str) -> bool:
    """Whether the text is prose, and neither a long title nor words with commas between them."""
    longest = max((part.split() for part in re.split(r"[,;\t=/•·]", text)), key=len)
    is_stopped = text.rstrip('")').endswith((".", "!", "?")) and text[:1].isupper() and "," not in text
    return len(longest) >= (3 if is_stopped else 6) and not is_title_case(" ".join(longest))


def split_note(text: str, *, subtitles: bool = False, commas: bool = True) -> tuple[str, str]:
    """Takes a line and gives its word and its note. With `subtitles`, "Rogue One: A Star Wars Story" is all word."""
    for unsaid in (_FOOTNOTE, _DATES_AND_AMOUNTS, _PRONUNCIATION_OR_ARTICLE):
        text = unsaid.sub("", text).strip()
    text = _BEFORE_AN_EXAMPLE.sub(r"\1 | ", _BEFORE_A_DEFINITION.sub(" | ", text, count=1))
    bold = _BOLD_START.match(text)
    if bold and reads_as_note(text[bold.end() :]) and re.match(r"\s+\w", text[bold.end() :]):
        text = f"{bold[1]} | {text[bold.end() :]}"
    word, note = _at_a_sign(text.replace("**", ""), subtitles, commas)
    asides = ["".join(found).strip() for found in _BRACKETED.findall(word)]
    notes = [part for part in (note, *asides) if not _NO_CLUE.fullmatch(part)]
    return _ALSO_KNOWN_AS.sub(" = ", _BRACKETED.sub("", word)), notes[0] if notes else ""


def _at_a_sign(text: str, subtitles: bool, commas: bool) -> tuple[str, str]:
    masked = _ENCLOSED.sub(lambda found: "x" * len(found[0]), text)
    for sign in _SIGN.finditer(masked):
        word, note = text[: sign.start()], text[sign.end() :]
        if not word:
            continue
        if sign["sure"] or (sign["colon"] and not (subtitles and is_title_case(note.partition(" - ")[0]))):
            return word, note
        if sign["equals"] and _defines(note, word):
            return word, note
        is_a_phrase = reads_as_note(note) or (" " in note and note.endswith(".") and note.count(".") == 1)
        if sign["stop"] and is_a_phrase and _may_end_a_word(word):
            return word, note
        if sign["comma"]:
            if commas and _describes(note, word):
                return word, note
            commas = False
    return text, ""


def _defines(note: str, word: str) -> bool:
    """After an equals sign: "habitat = where it lives", but not "T. rex = king of the lizards = rex"."""
    return reads_as_note(note) and not {"=", "|"} & set(note) and len(note.split()) > len(word.split())


def _describes(note: str, word: str) -> bool:
    """After a comma: "raptor, a quick hunter", but not "a cat, a dog" or "cat, bird of paradise plant, dog"."""
    first, *rest = re.split(r"[,;\t]", note)
    start = first.lower().partition(" ")[0]
    is_clause = start in _NOTE_STARTS or not (rest or " and " in first)
    return reads_as_note(first) and is_clause and len(word.split()) < 4 and word.lower().split()[0] not in _NOTE_STARTS


def _may_end_a_word(text: str) -> bool:
    *before, last = text.lower().split()
    return len(before) < 2 and len(last) > 2 and last.isalpha() and last not in SHORTHAND and "," not in text
