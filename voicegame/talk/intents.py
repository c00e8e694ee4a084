"""Matching a text against the templates in `phrases`."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from voicegame.storage.options import SPOKEN_NAMES, option_named
from voicegame.talk.dictation import read_spelling
from voicegame.talk.phrases import CLOSING_FILLERS, OPENING_FILLERS, PHRASES, Intent
from voicegame.words.numbers import NUMBER_PATTERN, read_number

_MOST_FREE_WORDS = 3
_TEMPLATE_MARK = re.compile(r"([()\[\]|])")


@dataclass(frozen=True)
class Command:
    """What the table asks for, with whatever filled the phrase's slots. For `Intent.GAME`, `text` names the game."""

    intent: Intent
    player: str | None = None
    number: float | None = None
    text: str = ""
    setting: str | None = None
    said: str = field(default="", compare=False)  # the whole text that gave it
    is_guess: bool = field(default=False, compare=False)  # no template knows the text, or it came amid other talk

    @property
    def name(self) -> str:
        """As scripts know it."""
        return self.text if self.intent is Intent.GAME else self.intent.name.lower()

    @property
    def how_many(self) -> int:
        return max(1, round(self.number or 1))


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation, so that spoken and typed forms compare equal."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"\d+\.\d+|[^\W_]+", re.sub("['’]", "", letters)))


def vocabulary(words: str) -> frozenset[str]:
    """The set of these words, each in its plain form."""
    return frozenset(plain(words).split())


@cache
def expand(template: str) -> tuple[str, ...]:
    """Every phrase that a template stands for."""
    return tuple(dict.fromkeys(" ".join(phrase.split()) for phrase in _choices(iter(_TEMPLATE_MARK.split(template)))))


def _choices(marks: Iterator[str]) -> list[str]:
    """The phrases of one group, read from just after its opening bracket to its closing one."""
    finished: list[str] = []
    growing = [""]
    for mark in marks:
        if mark in (")", "]"):
            break
        if mark == "|":
            finished, growing = finished + growing, [""]
        else:
            endings = _choices(marks) if mark == "(" else ["", *_choices(marks)] if mark == "[" else [mark]
            growing = [start + ending for start in growing for ending in endings]
    return finished + growing


def in_order(intents: Collection[Intent]) -> list[Intent]:
    """These intents in the order of `PHRASES`, which decides between two that share a phrase."""
    return [intent for intent in PHRASES if intent in intents]


def spoken_phrases(intents: Iterable[Intent], players: Sequence[str] = ()) -> list[str]:
    """The phrases for a recogniser to expect: all those without a free slot."""
    phrases = [phrase for intent in intents for phrase in _phrases(intent)]
    named = [phrase.replace("{name}", name) for phrase in phrases if "{name}" in phrase for name in players]
    return [phrase for phrase in dict.fromkeys(phrases + named) if "{" not in phrase]


def without_fillers(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """The words as they are, then with more and more fillers taken off their ends."""
    starts, ends = [0], [len(words)]
    while length := _filler_length(words[starts[-1] :], OPENING_FILLERS, at_end=False):
        starts.append(starts[-1] + length)
    while length := _filler_length(words[: ends[-1]], CLOSING_FILLERS, at_end=True):
        ends.append(ends[-1] - length)
    yield from sorted((words[start:end] for start in starts for end in ends if start < end), key=len, reverse=True)


def understand(text: str, intents: Collection[Intent], players: Sequence[str] = ()) -> Command | None:
    """The command, among `intents`, that the whole of `text` gives."""
    names = {plain(name): name for name in players}
    for words in (*without_fillers(text.split()), *without_fillers(_said_once(text.split()))):
        phrase = plain(" ".join(words))
        for intent in in_order(intents):
            for pattern in _patterns(intent, tuple(names)):
                if (match := pattern.fullmatch(phrase)) and _is_short(slots := match.groupdict()):
                    player, number = names.get(slots.get("name", "")), read_number(slots.get("number", ""))
                    setting = option_named(slots.get("setting", ""))
                    return Command(intent, player, number, _as_written(words, slots), setting, said=text)
    return None


def is_command_verbatim(text: str, intents: Collection[Intent]) -> bool:
    """Whether the text is one of these commands' phrases, with no filler taken off and no slot filled."""
    return bool(verbatim_intents(text, intents))


def verbatim_intents(text: str, intents: Collection[Intent]) -> list[Intent]:
    """Those of `intents` that have just this text as a phrase."""
    phrase = plain(text)
    return [intent for intent in intents if _patterns(intent, ())[0].fullmatch(phrase)]


def _is_short(slots: dict[str, str]) -> bool:
    """Whether the free text is a few words or a spelling. "She said she would be late" is no correction."""
    text = slots.get("text", "")
    return len(text.split()) <= _MOST_FREE_WORDS or read_spelling(text) is not None


def _said_once(words: list[str]) -> list[str]:
    """The words without their repetitions. People in a hurry say "no, no, no"."""
    keys = [plain(word) for word in words]
    for length in range(1, len(words) // 2 + 1):
        if keys == keys[:length] * (len(words) // length):
            return words[:length]
    return words


def _as_written(words: Sequence[str], slots: dict[str, str]) -> str:
    text = slots.get("text", "")
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((ending for ending in endings if text and plain(ending) == text), text)


def _phrases(intent: Intent) -> list[str]:
    return [phrase for template in PHRASES[intent] for phrase in expand(template)]


@lru_cache(maxsize=256)
def _patterns(intent: Intent, names: tuple[str, ...]) -> list[re.Pattern[str]]:
    slots = {"name": "|".join(map(re.escape, names)) or "(?!)", "number": NUMBER_PATTERN, "text": "(?!to ).+"}
    slots["setting"] = "|".join(sorted(SPOKEN_NAMES, key=len, reverse=True))
    patterns = [re.compile("|".join(plain(phrase) for phrase in _phrases(intent) if "{" not in phrase) or "(?!)")]
    for phrase in (phrase for phrase in _phrases(intent) if "{" in phrase):
        pattern = re.sub(r"\{(\w+)\}", lambda slot: f"(?P<{slot[1]}>{slots[slot[1]]})", phrase.lower().replace("'", ""))
        patterns.append(re.compile(pattern))
    return patterns


@cache
def _fillers(templates: tuple[str, ...]) -> frozenset[str]:
    return frozenset(plain(filler) for template in templates for filler in expand(template))


def _filler_length(words: Sequence[str], templates: tuple[str, ...], *, at_end: bool) -> int:
    for length in range(min(5, len(words)), 0, -1):
        if plain(" ".join(words[-length:] if at_end else words[:length])) in _fillers(templates):
            return length
    return 0
