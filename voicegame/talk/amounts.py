"""How much a sentence asks for: "half a minute", "ten more", "five less", "down to fifty"."""

import re
from collections.abc import Sequence
from typing import Literal

from voicegame.talk.requests import USUAL, Amount
from voicegame.talk.text import any_of, plain, vocabulary
from voicegame.words.numbers import NUMBER_PATTERN, read_number

_VAGUE = {"a": 1, "an": 1, "another": 1, "a couple": 2, "a couple of": 2, "half a": 0.5, "half": 0.5}
_VAGUE |= {"every": 1, "a half": 0.5, "a quarter of a": 0.25, "three quarters of a": 0.75}
_SECONDS_IN = {"milli": 0.001, "ms": 0.001, "tenth": 0.1, "s": 1, "min": 60}
_FACTORS = {"double": 2, "doubled": 2, "twice": 2, "triple": 3, "treble": 3, "halve": 0.5, "halved": 0.5, "half": 0.5}
_CARDS_A_STEP = 2
_DOZENS = {"half a dozen": "6", "a dozen": "12"}
_LEVELS = {
    word: level
    for level, words in (
        ("easy", "easy easiest beginner"),
        ("medium", "medium normal regular"),
        ("hard", "hard hardest toughest expert"),
    )
    for word in words.split()
}

_COUNT = rf"(?:{'|'.join(sorted(_VAGUE, key=len, reverse=True))}|{NUMBER_PATTERN})"
_UNIT = r"(?:milliseconds?|ms|tenths?(?: of a seconds?)?|seconds?|secs?|(?<![a-z])s|minutes?|mins?)"
_MORE_OR_LESS = r"(?:more|extra|less|fewer|longer|shorter|additional|further|full|whole)"
_HALF = r"(?: and a half)?"
# The slots of templates. A time has a unit, so "give Bob two" is left to the sentence model.
NUMBER = rf"(?:{NUMBER_PATTERN})"
TIME = (
    rf"(?:another |an extra )?{_COUNT}{_HALF}(?: {_MORE_OR_LESS})? ?{_UNIT}{_HALF}"
    rf"(?: (?:and )?{NUMBER}(?: seconds)?)?(?: {_MORE_OR_LESS})?"
)
_AMOUNT = re.compile(
    rf"\b(?:(?P<minutes>\d) (?P<seconds>[0-5]\d)\b|(?P<count>{_COUNT})(?P<half> and a half)?(?: {_MORE_OR_LESS})? ?"
    rf"(?P<unit>{_UNIT})\b(?P<half_after> and a half)?|"
    rf"(?P<number>{NUMBER_PATTERN})(?P<half_more> and a half)?\b)"
)
_AND_SECONDS = re.compile(rf" (?:and )?({NUMBER_PATTERN})(?: sec(?:ond)?s?\b|$|(?= for | please))")

_UP = vocabulary(
    "more extra longer another additional further plus add adds up higher louder bigger increase raise extend"
)
_DOWN = vocabulary(
    "less fewer shorter smaller off away minus down lower quieter softer cut reduce decrease shorten drop subtract "
    "deduct remove knock shave lose loses trim dock"
)
_CHANGE_BEFORE = vocabulary(
    "by another extra additional further plus minus up down add adds subtract deduct remove off away lose loses dock"
)
_CHANGE_AFTER = vocabulary(
    "more extra longer less fewer shorter bigger smaller off away higher lower louder quieter faster quicker slower"
)
_ROUGHLY = vocabulary("about around say like maybe just only a an on")
# Such a number tells how things are, or how old someone is.
_NO_WISH_BEFORE = re.compile(r"\b(?:from|not|instead of|than|(?:s?hes|im|s?he is|i am|aged?)(?: only| just)?) $")
_NO_WISH_AFTER = re.compile(r" (?:isnt|arent|(?:is|are) (?:just |way |far |much )?(?:not|too)|years?|of (?:us|them))\b")
# Such a word tells how things are, or what is not wanted.
_NO_LEVEL_BEFORE = re.compile(r"\b(?:too|so|very|really|that|go|take it|is|its|not|than|from|off|instead of) $")
_LEVEL = re.compile(rf"\b{any_of(_LEVELS)}\b(?! on\b| time)")
_USUAL = re.compile(
    r"\b(?:(?<!than )(?:normal|usual|regular|default|standard|ordinary)|reset|same (?:\w+ ){0,3}(?:as|like))\b"
)
_SILENCE = re.compile(r"\b(?:mute|silence|off)\b")


def amount_for(setting: str, text: str, players: Sequence[str] = ()) -> Amount | None:
    """What the text asks of that setting: a number, a level, the usual value or another player's."""
    words = plain(text)
    if model := re.search(rf"\bsame (?:\w+ ){{0,3}}as ({any_of(players)})s?\b", words):
        return Amount(next(name for name in players if plain(name) == model[1]), "like")
    if setting.endswith("level"):
        return level_in(text)
    amount = amount_in(text)
    if amount is None and setting == "cue_volume" and _SILENCE.search(words):
        return Amount(0)
    if amount is None and setting == "hand_size" and (way := _way([], words.split(), [])) in ("up", "down"):
        return Amount(_CARDS_A_STEP, way)
    if amount is None:
        return USUAL if _USUAL.search(words) else None
    is_a_share = re.search("percent|per cent|%", text) and amount.way != "to" and not setting.endswith("volume")
    if is_a_share and not isinstance(amount.value, str):
        is_less = amount.way == "down" or (setting == "speech_rate" and "slower" in words)
        return Amount(1 + amount.value / (-100 if is_less else 100), "times")
    return amount


def amount_in(text: str) -> Amount | None:
    """The amount that the text asks for: of several the last, since people correct themselves as they go."""
    words, found, read_up_to = _in_figures(plain(text)), None, 0
    for match in _AMOUNT.finditer(words):
        before, after = words[: match.start()], words[match.end() :]
        if match.start() < read_up_to or _is_no_wish(match, before, after):
            continue
        value, read_up_to = _value(match), match.end()
        if (match["unit"] or "").startswith("min") and (rest := _AND_SECONDS.match(after)):
            value, read_up_to, after = value + (read_number(rest[1]) or 0), read_up_to + rest.end(), after[rest.end() :]
        is_time = not match["number"] or (found is not None and found.is_time and value > 5)
        found = Amount(value, _way(before.split(), match[0].split(), after.split()), is_time)
    factor = next((_FACTORS[word] for word in words.split() if word in _FACTORS), None)
    return found or (Amount(factor, "times") if factor else None)


def count_in(text: str) -> Amount | None:
    """The last number, for a command that counts something and changes no setting: "there are twenty of us"."""
    numbers = [number for said in re.findall(rf"\b{NUMBER}\b", plain(text)) if (number := read_number(said))]
    return Amount(numbers[-1]) if numbers else None


def level_in(text: str) -> Amount | None:
    """The level in "put Bob on hard" or "easy mode". "Too easy" names none."""
    words = plain(text)
    found = [each[0] for each in _LEVEL.finditer(words) if not _NO_LEVEL_BEFORE.search(words, 0, each.start())]
    return Amount(_LEVELS[found[-1]]) if found else None


def with_amounts_masked(words: str) -> str:
    """With `{time}` or `{number}` for each. "A minute" and "one" stay, since they are seldom meant as amounts."""

    def mask(match: re.Match[str]) -> str:
        if match[0] == "one" or (match["count"] in ("a", "one", "every") and not match["half_after"]):
            return match[0]
        return " ".join([*re.findall(_MORE_OR_LESS, match[0]), "{number}" if match["number"] else "{time}"])

    return _AMOUNT.sub(mask, _in_figures(words))


def _in_figures(words: str) -> str:
    return re.sub(any_of(_DOZENS), lambda dozens: _DOZENS[dozens[0]], words)


def _is_no_wish(match: re.Match[str], before: str, after: str) -> bool:
    is_a_pronoun = match[0] == "one" and not re.match(r" (?:more|less|fewer|extra|hint|clue|card)", after)
    is_a_moment = match["count"] == "a" and match["unit"].startswith("s") and before.endswith(("on ", "wait "))
    is_a_count = after.startswith((" hint", " clue", " card"))
    is_an_age = bool(match["number"]) and before.endswith((" is ", " only ", " turned ")) and not is_a_count
    return (
        is_a_pronoun or is_a_moment or is_an_age or bool(_NO_WISH_BEFORE.search(before) or _NO_WISH_AFTER.match(after))
    )


def _value(match: re.Match[str]) -> float:
    if match["minutes"]:
        return 60 * int(match["minutes"]) + int(match["seconds"])
    if match["number"]:
        return (read_number(match["number"]) or 0) + 0.5 * bool(match["half_more"])
    count = _VAGUE.get(match["count"]) or read_number(match["count"]) or 0
    seconds = next(seconds for start, seconds in _SECONDS_IN.items() if match["unit"].startswith(start))
    return (count + 0.5 * bool(match["half"] or match["half_after"])) * seconds


def _way(before: list[str], own: list[str], after: list[str]) -> Literal["to", "up", "down", "by"]:
    lead = next((word for word in reversed(before) if word not in _ROUGHLY), "")
    beside = [word for word in (*own, *after[:2]) if word in _CHANGE_AFTER or word == "another"]
    beside = [] if after[1:2] == ["more"] and after[0] not in ("seconds", "percent", "cards", "hints") else beside
    is_taken_from = after[:1] == ["from"] and after[1:2] not in (["now"], ["here"], ["the"])
    if lead in ("to", "at") or not (beside or lead in _CHANGE_BEFORE or is_taken_from):
        return "to"
    for word in (*beside, *reversed(before), *after):
        if word in _UP | _DOWN:
            return "up" if word in _UP else "down"
    return "down" if is_taken_from else "by"
