"""Matching a text against the commands' templates."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from voicegame.storage.options import SPOKEN_NAMES, option_named
from voicegame.talk.amounts import NUMBER, TIME, amount_for, count_in
from voicegame.talk.dictation import read_spelling
from voicegame.talk.fillers import without_fillers
from voicegame.talk.requests import Command, Request
from voicegame.talk.targets import targets_in, who_pattern
from voicegame.talk.text import any_of, as_pattern, expand, plain

_MOST_FREE_WORDS = 3
_MOST_WORDS = 40


def understand(text: str, commands: Iterable[Command], players: Sequence[str] = ()) -> Request | None:
    """The request, for one of `commands`, that the whole of `text` makes by a template."""
    said = text.split()
    if len(said) > _MOST_WORDS:
        return None
    for words in dict.fromkeys(map(tuple, (*without_fillers(said), *without_fillers(_said_once(said))))):
        phrase = plain(" ".join(words))
        for command in commands:
            for pattern in _patterns(command, tuple(players)):
                if (match := pattern.fullmatch(phrase)) and _is_short(free := match.groupdict().get("text", "")):
                    setting = option_named(match.groupdict().get("setting", "")) or ""
                    return filled(command, " ".join(words), players, _as_written(words, free), setting)
    return None


def filled(command: Command, sentence: str, players: Sequence[str], text: str = "", setting: str = "") -> Request:
    """A request for that command, with every slot that it has filled from the sentence."""
    if command.topics == "{text}":
        text = sentence
    elif command.topics:
        text = next(iter(re.findall(rf"\b{any_of(expand(command.topics))}\b", plain(sentence))), "")
    if (setting or command.setting) == "keys":
        text = read_spelling(text) or text.strip(".!")
    is_setting = bool(setting or command.setting)
    has_targets = is_setting or "{who}" in command.templates or "{name}" in command.templates
    count = count_in(sentence) if "{number}" in command.templates else None
    amount = amount_for(setting or command.setting, sentence, players) if is_setting else count
    return Request(command, targets_in(sentence if has_targets else "", players), amount, text, setting)


def found_within(text: str, commands: Iterable[Command], players: Sequence[str]) -> Iterator[Request]:
    """The requests whose phrases stand anywhere in a text. One that names nobody is about the last player before it."""
    words = plain(text)
    for command in commands:
        for match in re.finditer(rf"\b{_patterns(command, tuple(players))[0].pattern}", words):
            named = re.findall(rf"\b{any_of(players)}(?=s?\b)", words[: match.end()])
            yield Request(command, targets_in(named[-1] if named else match[0], players), is_guess=True)


def spoken_phrases(commands: Iterable[Command], players: Sequence[str] = ()) -> list[str]:
    """The phrases for a recogniser to expect: all those without a free slot."""
    phrases = [phrase for command in commands for phrase in expand(command.templates) if phrase]
    named = [phrase.replace("{who}", name).replace("{name}", name) for phrase in phrases for name in players]
    groups = [phrase.replace("{who}", who) for phrase in phrases if "}'s" not in phrase for who in ("me", "everyone")]
    return [phrase for phrase in dict.fromkeys(phrases + named + groups) if "{" not in phrase]


@lru_cache(maxsize=256)
def shares_of_phrases(command: Command, players: tuple[str, ...], brevity: int) -> dict[str, float]:
    """Each spoken phrase's share of the command. People mostly use the short ones, the more so the higher `brevity`."""
    weights = {phrase: 1 / len(phrase.split()) ** brevity for phrase in spoken_phrases([command], players)}
    total = sum(weights.values())
    return {phrase: weight / total for phrase, weight in weights.items()}


def verbatim(text: str, commands: Iterable[Command]) -> list[Command]:
    """Those of `commands` that have just this text as a phrase, with no filler taken off and no slot filled."""
    phrase = plain(text)
    return [command for command in commands if phrase in _plain_phrases(command)]


@cache
def _plain_phrases(command: Command) -> frozenset[str]:
    return frozenset(plain(phrase) for phrase in expand(command.templates) if phrase and "{" not in phrase)


def _is_short(free_text: str) -> bool:
    """Whether it is a few words or a spelling. "She said she would be late" is no correction."""
    return len(free_text.split()) <= _MOST_FREE_WORDS or read_spelling(free_text) is not None


def _said_once(words: list[str]) -> list[str]:
    """The words without their repetitions. People in a hurry say "no, no, no"."""
    keys = [plain(word) for word in words]
    for length in range(1, len(words) // 2 + 1):
        if keys == keys[:length] * (len(words) // length):
            return words[:length]
    return words


def _as_written(words: Sequence[str], text: str) -> str:
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((ending for ending in endings if text and plain(ending) == text), text)


@lru_cache(maxsize=512)
def _patterns(command: Command, players: tuple[str, ...]) -> list[re.Pattern[str]]:
    """First one for all its phrases without free text, then one for each of the others."""
    slots = {"name": any_of(players), "who": who_pattern(players), "number": NUMBER, "time": TIME}
    free = {"text": "(?P<text>(?!to ).+)", "setting": f"(?P<setting>{any_of(SPOKEN_NAMES)})"}
    kept = [phrase for phrase in expand(command.templates) if "{text}" in phrase or "{setting}" in phrase]
    closed = as_pattern(command.templates, slots | dict.fromkeys(free, "(?!)")) if command.templates else "(?!)"
    return [re.compile(pattern) for pattern in (closed, *(as_pattern(phrase, slots | free) for phrase in kept))]
