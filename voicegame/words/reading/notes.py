"""Telling a word from the note that follows it."""

import re

from voicegame.words.shorthand import SHORTHAND

SMALL_WORDS = {"a", "an", "the", "of", "and", "or", "in", "on", "to", "for", "at", "with", "from", "de", "by"}
_NOTE_START = re.compile(
    r"(?i)(?:an?|it|it'?s|ha[sd]|have|is|are|was|were|can|eats|ate|live[sd]|very|used|means|to|when|where|which|who|"
    r"that|they|s?he|some(?:thing|one)|you|we|i|with|from|like|also|not|found|made) "
)
_PART_OF_SPEECH = r"(?:n|v|adj|adv|noun|verb|adjective|adverb|pl)\.?"
_UNSAID = re.compile(
    r"\[(?:\^?\d+|[a-z]|(?:note|nb) \d+|edit|citation needed)\]|[†‡]|(?<=[a-z]{3})[¹²³⁴-⁹⁰]+"  # footnotes
    r"|,? \d{3,4} ?[-–] ?(?:\d{2,4}|present)$|^\d+(?: ?x| ?(?:g|kg|ml|lbs?|oz)(?: of)?) (?=[^\W\d])|(?<=[a-z]) x ?\d+$"
    r"|\s/[^/\s]+/(?=\s|$)|, (?:The|An?)$"  # a pronunciation; "Hobbit, The"
)
# Before a definition, as in "tide (n.) the rise of the sea", an example, as in "knee I hurt my knee.", or an author.
_UNMARKED_NOTE = re.compile(
    rf"(?<=\w) ?(?:\({_PART_OF_SPEECH}\)|,? (?:n|adj|adv)\.) +(?=\w)|^([a-z]+) (?=(?=[A-Z]).*\b(?i:\1).*[.!?]$)"
    r"|,? (?=by (?!Me\b|The\b)[A-Z]\S* [A-Z](?!.*(?: by | [-–|] )))"
)
_BRACKETED = re.compile(r"(?<=\S)\s*(?:\(([^()]*)\)|\[([^\[\]]*)\])")
_ENCLOSED = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|"[^"]*"')
_SIGN = re.compile(r"\||[-=]+>|→|—|--+|(?:\.{3,}|…)(?= *\w)|(?<=\s)(?:[-–~#]|//)(?=\s|[a-z])|[-–](?=\s)|:(?!\d)|=")
_WEAK_SIGN = re.compile(r"[,;\t]|(?<=[^\W\d]{3})\.(?= )")
_SEQUEL = re.compile(r"(?i)(?:vol(?:ume|\.)?|part|episode|chapter) (?:\d+|[ivx]+|one|two|three)\b")
_NO_CLUE = re.compile(rf"[\W\d]*|s|es|{_PART_OF_SPEECH}")
_LONGEST_LINE = 600  # what is longer is a run of words, or has its sign well before this


def is_title_case(text: str) -> bool:
    words = [word.lstrip("(\"'") for word in text.split()]
    return not text[:1].islower() and not any(word[:1].islower() and word not in SMALL_WORDS for word in words)


def reads_as_note(text: str) -> bool:
    """Whether the text describes something, as "has plates" does, where "polar bear" names it."""
    text = text.strip()
    return " " in text and bool(_NOTE_START.match(text) or text.count(" ") > 2) and not is_title_case(text)


def split_note(text: str, *, subtitles: bool = False, commas: bool = True) -> tuple[str, str]:
    """Takes a line and gives its word and its note. With `subtitles`, "Rogue One: A Star Wars Story" is all word."""
    if text.isalpha():
        return text, ""
    text, rest = _UNSAID.sub("", text[:_LONGEST_LINE]), text[_LONGEST_LINE:]
    text = _UNMARKED_NOTE.sub(r"\1 | ", text, count=1)
    if (bold := re.match(r"\*\*([^*]*\w) ?\*\* ?(\w.*)", text)) and reads_as_note(bold[2]):
        text = f"{bold[1]} | {bold[2]}"
    word, note = _at_a_sign(text.replace("**", ""), subtitles, commas)
    word, note = (word, note + rest) if note else (word + rest, "")
    notes = [part.strip() for part in (note, *map("".join, _BRACKETED.findall(word))) if not _NO_CLUE.fullmatch(part)]
    return re.sub(r",? a\.?k\.?a\.? ", " = ", _BRACKETED.sub("", word)).strip(), notes[0] if notes else ""


def _at_a_sign(text: str, subtitles: bool, commas: bool) -> tuple[str, str]:
    masked = _ENCLOSED.sub(lambda found: "x" * len(found[0]), text)
    for sign in _SIGN.finditer(masked, 1):
        word, note = text[: sign.start()].strip(), text[sign.end() :].strip()
        is_subtitle = sign[0] == ":" and subtitles and is_title_case(re.split(r"[|:=\t–—]| - ", note)[0])
        # "habitat = where it lives" defines, and "T. rex = king of the lizards = rex" does not.
        defines = reads_as_note(note) and not {"=", "|"} & set(note) and note.count(" ") > word.count(" ")
        if defines if sign[0] == "=" else sign[0] == "|" or not (is_subtitle or _SEQUEL.match(note)):
            return word, note
    for sign in _WEAK_SIGN.finditer(masked, 1):
        word, note = text[: sign.start()].strip(), text[sign.end() :].strip()
        if sign[0] != ".":
            return (word, note) if commas and _describes(note, word) else (text, "")
        is_a_phrase = reads_as_note(note) or (" " in note and note.endswith(".") and note.count(".") == 1)
        if is_a_phrase and word.count(" ") < 3 and word.split()[-1].lower() not in SHORTHAND:
            return word, note
    return text, ""


def _describes(note: str, word: str) -> bool:
    """After a comma: "raptor, a quick hunter", but not "a cat, a dog" or "cat, bird of paradise plant, dog"."""
    first, *rest = re.split(r"[,;\t]", note)
    is_clause = bool(_NOTE_START.match(first)) or not (rest or " and " in first)
    return reads_as_note(first) and is_clause and word.count(" ") < 3 and not _NOTE_START.match(f"{word} ")
