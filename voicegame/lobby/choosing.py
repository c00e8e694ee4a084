"""The ways to ask for a game, or about one. A game is known by its `spoken_names` alone."""

import re
from collections.abc import Sequence

from voicegame.host.spec import GameSpec
from voicegame.lobby import commands as own
from voicegame.talk import commands
from voicegame.talk.mentions import LIKELY, SURE, Mention
from voicegame.talk.menu import Reply
from voicegame.talk.requests import Request
from voicegame.talk.roles import GAME, Role
from voicegame.talk.text import any_of, expand, plain

_ORDINALS = ("first", "second")
_COMPARING = "what are they|which [one|game] is (best|better|easier|easiest|quicker|shorter|more fun)"


def game_choices(specs: Sequence[GameSpec]) -> dict[str, Reply]:
    """For a `Menu`: each way to ask for one of these games, or how they compare, with the request that it makes."""
    names = [(spec, spec.spoken_names) for spec in specs]
    names += [(spec, f"the {ordinal} (one|game)") for spec, ordinal in zip(specs, _ORDINALS, strict=False)]
    comparing: dict[str, Reply] = dict.fromkeys(expand(_COMPARING), Request(commands.EXPLAIN))
    return comparing | {
        way: Request(own.GAME, text=spec.name) for spec, said in names for way in expand(f"[play|let's play] ({said})")
    }


def games_by_name(specs: Sequence[GameSpec]) -> dict[str, GameSpec]:
    """Each game under every name that it may have inside a sentence."""
    return {plain(way).removeprefix("the "): spec for spec in specs for way in expand(spec.spoken_names)}


def games_named(text: str, specs: Sequence[GameSpec]) -> list[GameSpec]:
    games = games_by_name(specs)
    named = [games[way] for way in re.findall(rf"\b{any_of(games)}\b", plain(text))]  # "today's chain" is no "chain"
    return [spec for spec in specs if spec in named]


def read_game_request(mentions: Sequence[Mention], specs: Sequence[GameSpec], text: str) -> list[Request]:
    """What a sentence that names a game asks for: that game, perhaps a quick one, or to hear about it."""
    games = games_by_name(specs)
    meant = [each for each in mentions if each.piece.slot == GAME and each.chance(each.role) > LIKELY]
    by_role = {role: {games[each.piece.word].name for each in meant if each.role is role} for role in Role}
    if by_role[Role.TAUGHT] or by_role[Role.ASKED]:
        return [Request(commands.RULES if by_role[Role.TAUGHT] else commands.EXPLAIN, text=text)]
    refused = by_role[Role.REFUSED]
    wanted = by_role[Role.WANTED] or {spec.kind for spec in specs if refused} - refused
    wanted -= {spec.way_of for spec in specs if spec.name in wanted}  # "Word Chain, as a knockout"
    if len(wanted) != 1:
        return []
    # A name of one word is an everyday word too: "race", "words".
    is_sure = any(each.chance(Role.WANTED) >= SURE and " " in each.piece.word for each in meant)
    game = Request(own.GAME, text=wanted.pop(), is_guess=not is_sure)
    is_quick = any(word in ("quick", "short") for each in meant for word in (*each.before, *each.after))
    return [game, Request(commands.QUICK_GAME)] if is_quick else [game]
