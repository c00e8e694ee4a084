"""`voicegame settings`."""

import argparse

from voicegame.cli.choices import read_choice
from voicegame.cli.output import complain, show
from voicegame.errors import Problem
from voicegame.storage.files import home
from voicegame.storage.options import OPTIONS, option_named, shown
from voicegame.storage.settings import EVERYONE, Settings


def run(arguments: argparse.Namespace) -> int:
    settings = Settings(home())
    problems = settings.load()
    name = arguments.name and option_named(arguments.name)
    if arguments.name and name is None:
        raise Problem(f"There is no setting {arguments.name!r}; voicegame settings lists them.")
    if name and arguments.value == "default":
        for player in (EVERYONE, *settings.players):
            settings.keep(name, None, player)
    elif name and arguments.value is not None:
        for player, own in read_choice(name, arguments.value, name).items():
            settings.keep(name, own[name], player)
    for setting in [name] if name else OPTIONS:
        usual = getattr(settings.table, setting)
        values = {player.title(): getattr(settings.of(player), setting) for player in settings.players}
        own_values = "".join(f", {player}={shown(value)}" for player, value in values.items() if value != usual)
        show(f"{setting} = {shown(usual) or '(none)'}{own_values}: {OPTIONS[setting].meaning}")
    if not name:
        show(f"Kept in {settings.path}")
    for message in filter(None, (*problems, settings.notice)):
        complain(str(message))
    return 2 if problems and arguments.value is None else 0
