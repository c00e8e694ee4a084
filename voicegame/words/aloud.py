"""Words as the host says them: read as the judge reads them, and never given away by their own clue."""

import re

from voicegame.words.numbers import spoken_digits
from voicegame.words.shorthand import ABBREVIATIONS, NUMERALS, counts_what_follows, said_for
from voicegame.words.spelling import key

_BLANK = "blank"
# Words with only spaces between them, or the full stop of an abbreviation.
_PHRASE = re.compile(r"(?:\b(?i:st|mt|ft|mrs?|dr|prof|capt|sgt|vs)\.(?= \w)|[\w'’-]| (?=\w))+")
_YEAR_OR_CODE = re.compile(r"(?<![\w.,:/\\-])(\d{4}|0\d{1,5})(s?)(?![\w/\\-]|[.,:]\w)")
_TOKEN = re.compile(r"[^\W_]+(?:['’](?!s\b)[^\W_]+)?")
_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def aloud(text: str) -> str:
    """A line with its numerals, years and abbreviations in words, which voices would each read in their own way."""
    text = _PHRASE.sub(lambda phrase: _in_full(phrase[0]), text)
    return _YEAR_OR_CODE.sub(lambda number: " ".join(spoken_digits(number[1], number[2])), text)


def _in_full(phrase: str) -> str:
    written = phrase.split(" ")
    words = [word.rstrip(".").lower() for word in written]
    said = list(written)
    for at, word in enumerate(words):
        # The host also names letters, as in "ending in V".
        follows_a_name = at > 0 and (written[at - 1].istitle() or counts_what_follows(words[at - 1]))
        is_numeral = word in NUMERALS and (follows_a_name or (len(word) > 1 and not written[at].istitle()))
        if (is_numeral or word in ABBREVIATIONS) and (full := said_for(words[:at], word, words[at + 1 :])) != [word]:
            said[at] = " ".join(full)
    return " ".join(said)


def blanked(clue: str, spellings: list[str]) -> str:
    """The clue with "blank" wherever it holds one of these spellings, with or without an ending such as -s or -ing."""
    stems = {key(spelling) for spelling in spellings}
    answers = {stem + ending for stem in stems for ending in (_ENDINGS if len(stem) > 2 else _ENDINGS[:1])}
    answers |= {stem[:-1] + end for stem in stems if len(stem) > 3 for end in _changed_endings(stem[-1])}
    starts = {stem[0] for stem in stems if stem}
    longest = 1 + max(len(_TOKEN.findall(spelling)) for spelling in spellings)
    tokens = list(_TOKEN.finditer(clue))
    kept, done = [], 0
    for at, first in enumerate(tokens):
        if first.start() < done or (first[0].isascii() and first[0].isalpha() and first[0][0].lower() not in starts):
            continue
        ends = (last.end() for last in reversed(tokens[at : at + longest]))
        if end := next((end for end in ends if key(clue[first.start() : end]) in answers), None):
            kept += [clue[done : first.start()], _BLANK]
            done = end
    return "".join(kept) + clue[done:]


def _changed_endings(last: str) -> tuple[str, ...]:
    """What replaces a word's last letter in "ponies", "baking", "leaves" and "stopped"."""
    return {"y": ("ies", "ied"), "e": ("ing",), "f": ("ves",)}.get(last, (f"{last * 2}ed", f"{last * 2}ing"))
