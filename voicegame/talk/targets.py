"""Whom a sentence is about: one player, several, everyone, everyone but some, "me", or the computers."""

import re
from collections.abc import Sequence
from functools import lru_cache

from voicegame.talk.requests import Targets
from voicegame.talk.text import any_of, expand, plain, vocabulary

_EVERYONE = any_of(
    expand(
        "(everyone|everybody) [else]|all [of us|the players|players]|us [all]|[the] [whole] table|"
        "the whole (group|class)|each [of us|player]|"
        "every player|anyone|anybody|nobody|no one|the (others|rest|other two|other three)|the rest of us|both of us"
    )
)
_EXCEPT = any_of(expand("(except|apart from|other than|besides|but|but not|not|bar|excluding|save) [for]"))
_COMPUTERS = r"(?:the )?(?:computer|robot|bot|ai|cpu)s?(?: players?)?"
# A player who is mentioned like this is the one who is not meant.
_RULED_OUT_BEFORE = re.compile(
    rf"\b(?:{_EXCEPT}|wasnt|isnt|instead of|than|as|like|before|dont blame|leave|leaving|keep|against) $"
)
_RULED_OUT_AFTER = re.compile(r" (?:didnt|did not|did nothing|never|wasnt|was not|is innocent|is (?:fine|ok|okay))\b")
_TAKEN_BACK = re.compile(
    r"(?: (?:um|uh|er|oh|oops|whoops))* (?:no|sorry|i mean|i meant|actually|wait|make that|or rather)\b"
)
_NOT_EVERYONE = (
    "right|the time|my|his|her|of the (?:game|evening|night)|(?:of us )?(?:will|can) (?:carry|keep)"  # after it
)
_THE_REST = re.compile(r"else|other|rest")
_FOR_THEM = re.compile(r"\b(?:for|give|put|start|let) (?:him|her)\b")
_AS_WELL = vocabulary("too also well same both")
_MEANT_BEFORE = re.compile(r"\b(?:for|give|put|to|on|make|let|set|was) $")
_ME = re.compile(
    r"\b(?<!tell )(?<!excuse )(?<!makes )(?<!driving )(?:me|myself|mine|"
    r"my (?:own |extra )?(?:time|clock|level|difficulty|turn|go|hand|card|head|hint|key|game|sound)\w*)\b"
)
_CALLING_THE_HOST = re.compile(r"^(?:hey )?(?:computer|robot)\b(?! (?:level|difficulty|player|should|is|on|to)\b)")
_FOR_ME = re.compile(r"\b(?:give|for|put|let) me\b(?! (?:know|see|think|hear))")
_I = re.compile(r"\b(?:i|im|id|ive|ill)\b(?! (?:think|reckon|guess|said|mean|meant|suppose))")
_THE_TABLES = re.compile(r"\b(?:the (?:timer|clock|time|level|turns?|game|hints)|turns|we (?:need|want|all)|our)\b")
_SOMEONE = re.compile(
    r"\b(?:s?he|s?hes|him|her|his|someone|somebody|my \w+|kids?|children|little one|"
    r"put (?!it|the|that|this|us|our|your)\w+ (?:and \w+ )?on|"
    r"(?:for|give) (?!(?:now|today|tonight|this|that|the (?:next|game|time|timer|rest)|"
    r"a|an|it|once|goodness)\b)[a-z]+)\b"
)


@lru_cache(maxsize=16)
def who_pattern(players: tuple[str, ...]) -> str:
    """A regular expression for the slot `{who}`."""
    one = rf"(?:{any_of(players)}|me)"
    several = rf"(?:both )?{one}(?:s?(?: and)? (?:{one}|i))*"
    return rf"(?:{_EVERYONE}(?: {_EXCEPT} {several})?|{several}|{_COMPUTERS})"


def targets_in(text: str, players: Sequence[str]) -> Targets:
    """Names outrank "everyone", which outranks "me": in "I think Bob needs it", nobody is "I"."""
    words, names = plain(text), {plain(name): name for name in players}
    meant: list[re.Match[str]] = []
    ruled_out: list[re.Match[str]] = []
    for found in _lists(tuple(players)).finditer(words):
        is_denied = _RULED_OUT_AFTER.match(words, found.end()) and not _FOR_THEM.search(words)
        is_ruled_out = _RULED_OUT_BEFORE.search(words, 0, found.start()) or is_denied
        (ruled_out if is_ruled_out else meant).append(found)
    meant = [found for found in meant if found is meant[-1] or not _TAKEN_BACK.match(words, found.end())]
    if len(meant) > 1 and _AS_WELL.isdisjoint(words.split()):
        meant = ([found for found in meant if _MEANT_BEFORE.search(words, 0, found.start())] or meant)[:1]

    def named(lists: list[re.Match[str]]) -> tuple[str, ...]:
        said = re.findall(rf"\b({any_of(players)})s?\b", " ".join(found[0] for found in lists))
        return tuple(dict.fromkeys(names[name] for name in said))

    everyone = re.search(rf"\b(?<!as )(?<!than )({_EVERYONE})s?\b(?! (?:{_NOT_EVERYONE}))", words)
    computers = re.search(rf"\b{_COMPUTERS}\b", _CALLING_THE_HOST.sub("", words))
    are_the_rest = everyone and (_THE_REST.search(everyone[1]) or re.search(rf"\b{_EXCEPT} (?:her|him)\b", words))
    if everyone and (not meant or are_the_rest) and not (computers and everyone[1] == "us"):
        but_me = re.search(rf"\b{_EXCEPT} (?:{any_of(players)} and )?(?:me|mine)\b|other (?:two|three)", words)
        but_me = but_me or (re.search(r"\b(?:im|mine)\b", words) if are_the_rest and not meant else None)
        return Targets(everyone=True, but=named(ruled_out or meant), me=bool(but_me), are_the_rest=bool(are_the_rest))
    if meant and set(named(meant)) < set(named(ruled_out)):  # "for Bob, er, not Bob, Ann"
        return Targets(tuple(name for name in named(ruled_out) if name not in named(meant)))
    is_for_me = None if any(_MEANT_BEFORE.search(words, 0, found.start()) for found in meant) else _FOR_ME.search(words)
    if meant and not (is_for_me and not re.search(r"\bme\b", meant[0][0])):
        return Targets(named(meant), me=any(re.search(r"\b(?:me|i)\b", found[0]) for found in meant))
    if computers and not (is_for_me and is_for_me.start() > computers.end() and "," in text):
        return Targets(computers=True)
    if _ME.search(words):
        return Targets(me=True)
    if _SOMEONE.search(words):
        return Targets(someone=True)
    return Targets(table=True) if _THE_TABLES.search(words) else Targets(me=_I.search(words) is not None)


def with_players_masked(words: str, players: Sequence[str], possessive: str = "'s") -> str:
    """With one `{name}` for each list of seated players. `words` is lower case, with no punctuation but apostrophes."""
    ways = {" ".join(re.findall(r"[\w']+", name.casefold().replace("’", "'"))) for name in players}
    name = "|".join(map(re.escape, sorted(filter(None, ways | set(map(plain, players))), key=len, reverse=True)))
    masked = re.sub(rf"(?<!\S)(?:{name or '(?!)'})(?=(?:{possessive})?(?!\S))", "{name}", words)
    return re.sub(r"\{name\}(?:(?:'s)?(?: and)? \{name\})+", "{name}", masked)


@lru_cache(maxsize=16)
def _lists(players: tuple[str, ...]) -> re.Pattern[str]:
    name = rf"{any_of(players)}s?"
    return re.compile(
        rf"\b(?:me (?:and )?(?={name}\b))?{name}(?:(?: and| or| plus)?(?: for)? {name})*(?: (?:and|or) (?:me|i))?\b"
    )
