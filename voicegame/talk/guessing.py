"""From the sentence model's guess to a command, for a text that no template knows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from voicegame.hearing.heard import Heard
from voicegame.talk import sureness
from voicegame.talk.intents import Command, plain, understand, verbatim_intents
from voicegame.talk.phrases import Intent

if TYPE_CHECKING:  # a game without the model need not load its libraries
    from voicegame.talk.meaning import SentenceModel

_MOST_WORDS = 25
# Factors on a command's odds, for what speaks for it besides the model.
_FAVOUR_IF_TIMELY, _FAVOUR_OF_AN_END, _FAVOUR_OF_A_CLAUSE = 5.0, 100.0, 300.0
# Where one clause may end and another begin, whether or not the recogniser wrote a comma.
_BETWEEN_CLAUSES = re.compile(
    r"[,;.!?]+\s|\s(?:so|but|because|cos)\s|\s(?=(?:I|we|he|she|they|(?:it|that|there|you)['’]\w+)\b)", re.IGNORECASE
)
_DENIES_WHAT_FOLLOWS = re.compile(r"\b(?:not|never|dont|didnt|wont|cant)(?: \w+){0,2}$")
_NOT_THE_NEXT = r"(?:not|wasnt|isnt|instead of|rather than|before|dont blame|from|off)"
_NOT_THE_LAST = r"(?:didnt|did not|did nothing|never|wasnt|was not|is innocent)"
# These are nothing without the value in their slot, which a guess does not give.
_NEED_A_TEMPLATE = frozenset({Intent.I_SAID, Intent.SET, Intent.OWN_TIMER, Intent.OWN_KEY, Intent.GAME})


def guess_command(
    sentences: "SentenceModel | None",
    text: str,
    intents: Collection[Intent],
    players: Sequence[str] = (),
    games: Collection[Command] = (),
    least: float = sureness.LIKELY_MEANING,
    timely: Collection[Intent] = (),
) -> Command | None:
    """The command that the text probably gives, among `intents` and `games`. None for talk, or without a model.

    The `timely` ones are those that the moment invites, as a penalty invites a protest.
    """
    if sentences is None or len(text.split()) > _MOST_WORDS:
        return None
    possible = [*(Command(intent) for intent in intents if intent not in _NEED_A_TEMPLATE), *games]
    by_name = {command.name: command for command in possible}
    favour = {Command(intent).name: _FAVOUR_IF_TIMELY for intent in timely}
    favour |= dict.fromkeys(_at_either_end(text, intents), _FAVOUR_OF_AN_END)
    favour |= dict.fromkeys(_in_outer_clauses(text, intents, players), _FAVOUR_OF_A_CLAUSE)
    guess = sentences.guess(text, by_name, players, favour)
    if guess is None or guess.probability < least:
        return None
    command = by_name[guess.name]
    player = _credited(text, players) if command.intent is Intent.CREDIT else guess.player
    return replace(command, player=player, said=text, is_guess=True)


def _credited(text: str, players: Sequence[str]) -> str | None:
    """The first player who is not said to have had no part: Cy, in "that wasn't Bob, it was Cy"."""
    names = {plain(name): name for name in players}
    mention = re.compile(
        rf"\b(?P<before>{_NOT_THE_NEXT} )?(?P<name>{'|'.join(map(re.escape, names))})s?\b(?P<after> {_NOT_THE_LAST}\b)?"
    )
    blamed = (found["name"] for found in mention.finditer(plain(text)) if not (found["before"] or found["after"]))
    return names.get(next(blamed, ""))


def _in_outer_clauses(text: str, intents: Collection[Intent], players: Sequence[str]) -> set[str]:
    """The commands that templates find in the first and the last clause: "hold on, my tea has gone cold"."""
    first, *others = _BETWEEN_CLAUSES.split(text)
    commands = (understand(clause, intents, players) for clause in ([first, others[-1]] if others else []))
    return {command.name for command in commands if command}


def _at_either_end(text: str, intents: Collection[Intent]) -> set[str]:
    """The commands with a phrase of several words that begins or ends the text: "tea's made carry on"."""
    words = text.split()
    cuts = range(2, len(words))
    ends = [" ".join(words[:cut]) for cut in cuts]
    ends += [" ".join(words[-cut:]) for cut in cuts if not _DENIES_WHAT_FOLLOWS.search(plain(" ".join(words[:-cut])))]
    return {Command(intent).name for end in ends for intent in verbatim_intents(end, intents)}


def in_context(command: Command, heard: Heard) -> Command:
    """The command, as a mere guess if it came amid other talk: it may be a television's."""
    return replace(command, is_guess=True) if heard.amid_talk or heard.after_talk else command
