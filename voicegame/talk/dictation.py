"""Spelled-out words, as people say them and recognisers write them."""

import re
from typing import NamedTuple

from voicegame.hearing.heard import Expectation, Heard
from voicegame.talk import commands
from voicegame.talk.sureness import choose
from voicegame.talk.text import expand, plain

_CODE_WORDS = (
    "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike November Oscar Papa Quebec Romeo "
    "Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu"
)
NATO = {word[0]: word for word in _CODE_WORDS.split()}
_LETTER_NAMES = (
    "ay/eh/alfa be/bee see/sea dee ee ef/eff gee aitch/haitch eye jay/juliett/juliette kay el/ell em en/and oh/owe "
    "pea/pee cue/queue are/ar es/ess tea/tee you vee doubleyou/whisky ex/xray why zed/zee"
)
_LETTERS = {
    name.lower(): letter
    for (letter, code), names in zip(NATO.items(), _LETTER_NAMES.split(), strict=True)
    for name in (letter, code, *names.split("/"))
}
_ENDINGS = ("done", "finished", "thats it", "thats all", "stop", "cancel")
_ASIDES = {plain(phrase) for command in commands.AT_ANY_QUESTION for phrase in expand(command.templates)}
LETTERS = Expectation(
    dict.fromkeys((*NATO, *NATO.values(), "done", "space"), 1.0) | dict.fromkeys(("pause", "help", "quit"), 0.3),
    is_dictation=True,
)


class Run(NamedTuple):
    """What one utterance adds to a spelling."""

    letters: str
    is_last: bool
    is_cancelled: bool


def read_spelling(text: str) -> str | None:
    """The letters of "S-H-I-P", "ess, aitch, eye, pea" or "Sierra Hotel India Papa"; None if it is not all letters."""
    text = re.sub(r"\bx[- ]ray\b", "xray", re.sub(r"\bdouble[- ](?:u|you)\b", "w", text.lower()))
    text = re.sub(r"\b(\w+) (?:as in|for) \w+", r"\1", text)
    text = re.sub(r"\bdouble (\w+)", r"\1 \1", text)
    letters = [_LETTERS.get(word, "") for word in re.findall(r"[^\W_]+", text)]
    return "".join(letters).lower() if letters and all(letters) else None


def letters_heard(heard: Heard) -> Run | None:
    """None if it is a command that works at any question, or neither letters nor their end. Typed, a word will do."""
    text = plain(heard.text)
    ending = next((ending for ending in _ENDINGS if f" {text}".endswith(f" {ending}")), "")
    if text in _ASIDES and not ending:
        return None
    text = text.removesuffix(ending).strip()
    chosen = "" if heard.typed or not text else choose(heard, LETTERS) or ""
    letters = read_spelling(text) or (text if heard.typed else read_spelling(chosen)) or ""
    is_last = bool(ending) or chosen == "done" or (heard.typed and len(letters) > 1)
    return Run(letters, is_last, ending == "cancel") if letters or is_last else None
