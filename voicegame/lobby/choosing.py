"""The ways to ask for a game."""

from collections.abc import Sequence

from voicegame.host.spec import GameSpec
from voicegame.talk.intents import Command, expand
from voicegame.talk.menu import Reply
from voicegame.talk.phrases import Intent

_ORDINALS = ("first", "second", "third", "fourth")


def game_choices(specs: Sequence[GameSpec]) -> dict[str, Reply]:
    """For a `Menu`: each way to ask for one of these games, with the command that it gives."""
    names = [(spec, spec.spoken_names) for spec in specs]
    names += [(spec, f"the {ordinal} one") for spec, ordinal in zip(specs, _ORDINALS, strict=False)]
    return {
        way: Command(Intent.GAME, text=spec.name)
        for spec, said in names
        for way in expand(f"[play|let's play] ({said})")
    }
