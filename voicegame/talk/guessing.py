"""From the sentence model's guess to a command, for a text that no template knows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from voicegame.hearing.heard import Heard
from voicegame.talk import sureness
from voicegame.talk.intents import Command, understand
from voicegame.talk.phrases import Intent

if TYPE_CHECKING:  # a game without the model need not load its libraries
    from voicegame.talk.meaning import SentenceModel

_MOST_WORDS = 25
# Where one clause may end and another begin, whether or not the recogniser wrote a comma.
_BETWEEN_CLAUSES = re.compile(
    r"[,;.!?]+\s|\s(?:so|but|because|cos)\s|\s(?=(?:I|we|he|she|they|(?:it|that|there|you)['’]\w+)\b)", re.IGNORECASE
)
# These are nothing without the value in their slot, which a guess does not give.
_NEED_A_TEMPLATE = frozenset({Intent.I_SAID, Intent.SET, Intent.OWN_TIMER, Intent.OWN_KEY, Intent.GAME})


def guess_command(
    sentences: "SentenceModel | None",
    text: str,
    intents: Collection[Intent],
    players: Sequence[str] = (),
    games: Collection[Command] = (),
    least: float = sureness.LIKELY_MEANING,
) -> Command | None:
    """The command that the text probably gives, among `intents` and `games`. None for talk, or without a model."""
    if sentences is None or len(text.split()) > _MOST_WORDS:
        return None
    possible = [*(Command(intent) for intent in intents if intent not in _NEED_A_TEMPLATE), *games]
    by_name = {command.name: command for command in possible}
    guess = sentences.guess(text, by_name, players, favoured=_in_outer_clauses(text, intents, players))
    if guess is None or guess.probability < least:
        return None
    return replace(by_name[guess.name], player=guess.player, said=text, is_guess=True)


def _in_outer_clauses(text: str, intents: Collection[Intent], players: Sequence[str]) -> set[str]:
    """The commands that templates find in the first and the last clause: "hold on, my tea has gone cold"."""
    first, *others = _BETWEEN_CLAUSES.split(text)
    commands = (understand(clause, intents, players) for clause in ([first, others[-1]] if others else []))
    return {command.name for command in commands if command}


def in_context(command: Command, heard: Heard) -> Command:
    """The command, as a mere guess if it came amid other talk: it may be a television's."""
    return replace(command, is_guess=True) if heard.amid_talk or heard.after_talk else command
