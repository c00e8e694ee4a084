"""The ways to ask for a game, or about one."""

import re
from collections.abc import Sequence

from voicegame.host.spec import GameSpec
from voicegame.lobby import commands as own
from voicegame.talk import commands
from voicegame.talk.menu import Reply
from voicegame.talk.requests import Request
from voicegame.talk.text import expand, plain

_ORDINALS = ("first", "second", "third", "fourth")
# In these patterns "@" is a game.
_REFUSED = re.compile(
    r"(?<!why )\b(?:not|no more|anything but|except|instead of|rather than|enough(?: of)?|hate|"
    r"(?:sick|tired|bored) (?:of|with)|(?:dont|doesnt|never) (?:really )?(?:want|wanna|like|fancy))"
    r"(?: to| play| do| the| that| another)* $"
)
_TAKEN_BACK = re.compile(r" (?:(?:no|wait|actually|sorry|i mean|make that|um|uh) )+\w")
_ASKS_FOR_RULES = re.compile(r"\b(?:rules|instructions|teach|how (?:do (?:you|i|we)|to|dyou) (?:play|win))\b")
_ASKS_ABOUT = re.compile(
    r"\b(?:whats|(?:what|how) (?!about|bout)|which|explain|describe|(?:tell|know|hear|more) (?:\w+ ){0,2}about|"
    r"difference|never (?:played|heard)|dont (?:know|understand|get)|^(?:is|does) (?:the )?@)"
)
_COMPARES = re.compile(r"which(?: one| game| of them)?(?:s| is| would be| takes)\b|what are they$")
_LOOKS_BACK = re.compile(
    r"\b(?:was|were|had|did|played|won|lost|beat|yesterday|last (?:time|week|night|year)|used to)\b"
)
_WANTS = re.compile(
    r"\b(?:play|lets|wants?|wanna|do|try|go|pick|choose|votes?|please|start|like|love|prefer|rather|fancy|have|take|sounds|"
    r"time|switch|now|again|about|game|round|give|deal|bring|definitely|obviously|course|say|said|thinking|up for|"
    r"the one|favou?rite|why not|it is|next|first|instead|then|yes|yeah|ok|okay)\b"
)
_COMPLAINS = re.compile(r"@ (?:is|s) (?:\w+ )?(?:boring|hard|rubbish|stupid|difficult|loud|long)")
_SHORT = re.compile(r"\b(?:quick|short|quickie)\b")
_LONGEST_REQUEST = 14  # words


def game_choices(specs: Sequence[GameSpec]) -> dict[str, Reply]:
    """For a `Menu`: each way to ask for one of these games, with the command that it gives."""
    names = [(spec, spec.spoken_names) for spec in specs]
    names += [(spec, f"the {ordinal} (one|game)") for spec, ordinal in zip(specs, _ORDINALS, strict=False)]
    return {
        way: Request(own.GAME, text=spec.name) for spec, said in names for way in expand(f"[play|let's play] ({said})")
    }


def games_named(text: str, specs: Sequence[GameSpec]) -> list[GameSpec]:
    return [spec for spec in specs if _mention(spec).search(plain(text))]


def read_game_request(text: str, specs: Sequence[GameSpec]) -> list[Request]:
    """What a sentence that names a game asks for: that game, perhaps a quick one, or to hear about it."""
    words = plain(text)
    mentions = [(spec, match) for spec in specs for match in _mention(spec).finditer(words)]
    if _COMPARES.match(words):
        return [Request(commands.EXPLAIN, text=text)]
    if not mentions or len(words.split()) > _LONGEST_REQUEST:
        return []
    shape = re.sub("|".join(_mention(spec).pattern for spec in specs), "@", words)
    if _ASKS_FOR_RULES.search(shape):
        return [Request(commands.RULES, text=text)]
    if _ASKS_ABOUT.search(shape):
        return [Request(commands.EXPLAIN, text=text)]
    refused = {spec.name for spec, match in mentions if _REFUSED.search(words[: match.start()])}
    refused |= {spec.name for spec, match in mentions if len(mentions) > 1 and _TAKEN_BACK.match(words, match.end())}
    wanted = ({spec.name for spec, _ in mentions} - refused) or {spec.name for spec in specs} - refused
    is_plain_request = bool(_WANTS.search(shape) or refused) or len(shape.split()) <= 2
    is_named_in_full = any(" " in match[0] for _, match in mentions)
    if len(wanted) != 1 or _LOOKS_BACK.search(shape) or _COMPLAINS.search(shape):
        return []
    if not (
        is_named_in_full or (is_plain_request and len(shape.split()) <= 9)
    ):  # "words" and "race" are everyday words
        return []
    is_guess = not (is_plain_request and is_named_in_full) or bool(refused)
    game = Request(own.GAME, text=wanted.pop(), is_guess=is_guess)
    return [game, Request(commands.QUICK_GAME)] if _SHORT.search(shape) else [game]


def _mention(spec: GameSpec) -> re.Pattern[str]:
    ways = {plain(way).removeprefix("the ") for way in expand(spec.spoken_names)}
    return re.compile(rf"\b(?:{'|'.join(sorted(ways, key=lambda way: (-len(way), way)))})\b")
