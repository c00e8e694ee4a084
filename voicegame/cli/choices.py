"""From flags to settings, players and categories, each checked."""

import argparse
from collections.abc import Sequence

from voicegame.cli.output import complain
from voicegame.cli.parser import flag
from voicegame.errors import Problem
from voicegame.host.lexicon import load_lexicon
from voicegame.storage.files import home
from voicegame.storage.options import OPTIONS, read_value
from voicegame.storage.settings import EVERYONE, Choices, Settings
from voicegame.storage.taught import TaughtWords
from voicegame.words.custom import evenings_lists
from voicegame.words.lexicon import Lexicon


def read_choice(name: str, text: str, label: str) -> Choices:
    """A setting's value, where a personal one may be given by player, as in "30,Ann=60"."""
    choices: Choices = {}
    for part in text.split(",") if OPTIONS[name].personal else [text]:
        player, named, value = part.partition("=") if OPTIONS[name].personal else ("", "", "")
        player, value = (" ".join(player.split()), value) if named else (EVERYONE, part)
        if name == "keys" and (not player or not value.strip()):
            raise Problem(f"{label} takes a key for each name, as in Ann=a,Bob=l, not {part!r}.")
        if player.casefold() in map(str.casefold, choices):
            raise Problem(f"{label} gives two values for {player or 'everyone'}; give one.")
        choices[player] = {name: read_value(name, value, label)}
    if name == "keys" and len({own[name] for own in choices.values()}) < len(choices):
        raise Problem(f"{label} gives two players the same key; give each their own.")
    return choices


def chosen_settings(
    arguments: argparse.Namespace, players: Sequence[str] | None = None
) -> tuple[Settings, list[Problem]]:
    """The settings with the flags over them, and what is wrong with the settings file."""
    given = [
        (name, player, own[name])
        for name in OPTIONS
        if hasattr(arguments, name)
        for player, own in read_choice(name, getattr(arguments, name), flag(name)).items()
    ]
    flags: Choices = {}
    for name, player, value in given:
        if player and players is not None and player.casefold() not in map(str.casefold, players):
            raise Problem(
                f"{flag(name)} names {player}, who is not in --players; check the spelling, or name their team."
            )
        flags.setdefault(player.casefold(), {})[name] = value
    settings = Settings(home(), flags)
    problems = settings.load()
    if settings.notice:
        complain(settings.notice)
    for name, player, value in given if arguments.keep else ():
        settings.keep(name, value, player)
    return settings, problems


def chosen_lexicon(arguments: argparse.Namespace) -> Lexicon:
    own_lists, bad_lists = evenings_lists(arguments.word_lists, home())
    lexicon, problems = load_lexicon(own_lists, TaughtWords(home()))
    asked_for = lexicon.category_named(getattr(arguments, "category", None) or "")
    reported = [words for words in own_lists if not words.is_on_request or words.category == asked_for]
    for message in (*problems, *bad_lists, *(warning for words in reported for warning in words.warnings)):
        complain(str(message))
    return lexicon


def category_of(text: str, lexicon: Lexicon) -> str:
    category = lexicon.category_named(text)
    if category is None:
        raise Problem(f"There is no category {text.strip()[:60]!r}; choose from {', '.join(lexicon.categories)}.")
    return category


def categories_of(text: str, lexicon: Lexicon) -> tuple[str, ...]:
    return tuple(dict.fromkeys(category_of(part, lexicon) for part in text.strip(", ").split(",")))
