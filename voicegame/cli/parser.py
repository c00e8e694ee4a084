"""The command line's grammar."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from voicegame import __version__, games
from voicegame.cli import models
from voicegame.errors import Problem
from voicegame.host.spec import with_ways
from voicegame.host.wording import listed
from voicegame.storage.options import OPTIONS, Values, shown

SILENT_COMMANDS = frozenset({"check", "demo", "doctor", "hear", "models", "settings", "slaps", "words"})
_HEARING = ("engine", "model")
_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(("typed", "screen", "no_browser", "keep"), False),
    **dict.fromkeys(("log", "seed", "categories", "port")),
    "word_lists": [],
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Problem(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def parse(words: Sequence[str]) -> argparse.Namespace:
    titles = listed([spec.title for spec in games.GAMES])
    parser = _Parser(
        prog="voicegame",
        description=f"{titles}, played by voice. With no command, the spoken lobby.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"voicegame {__version__}")
    _add_hosting(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    play = command("play", "start a game with no lobby and no questions")
    play.add_argument("game", choices=[spec.name for spec in games.GAMES])
    play.add_argument("--players", metavar="Ann,Bob", help="the people, clockwise")
    play.add_argument("--teams", metavar="Robins=Ann+Bob,Owls", help="teams, each with or without its members")
    play.add_argument("--bots", type=int, default=0, metavar="N", help="add computer players")
    play.add_argument("--daily", action="store_true", help="play today's chain, with --mode together")
    _add_hosting(play)
    _add_hosting(command("resume", "go on with the latest unfinished game"))

    demo = command("demo", "hear synthetic players play in a simulated room; needs no sound card")
    demo.add_argument("game", choices=[spec.name for spec in with_ways(games.GAMES)])
    demo.add_argument("--out", type=Path, metavar="FILE.wav", help="save the room's sound")
    _add_log_and_seed(demo)
    _add_settings(demo, ("mode", *_HEARING))

    check = command("check", "say whether a word counts; with -, read category<TAB>word lines")
    check.add_argument("category", metavar="CATEGORY")
    check.add_argument("word", nargs="*", metavar="WORD")
    _add_word_lists(check)

    hear = command("hear", "judge recordings as a live turn would; with -, read file<TAB>letter<TAB>cards lines")
    hear.add_argument("files", nargs="+", metavar="FILE")
    hear.add_argument("--letter", default="", help="the letter needed; none means an opener")
    hear.add_argument("--cards", metavar="animals,food", help="the hand")
    hear.add_argument("--asked", metavar="WORD", help='as if the host had just asked "did you say WORD?"')
    hear.add_argument("--enrol", action="append", default=[], metavar="NAME=FILE", help="a few words by a player")
    _add_word_lists(hear)
    _add_settings(hear, _HEARING)

    slaps = command("slaps", "judge recordings as a live race would")
    slaps.add_argument("files", nargs="+", type=Path, metavar="RACE.wav")
    slaps.add_argument("--enrol", action="append", default=[], metavar="NAME=FILE", help="a player's takes")
    slaps.add_argument("--no-wild", action="store_true", help="listen for a false slap instead")

    models.add_arguments(command("models", "list, download, adopt or remove models"))

    taught = command("words", "list, add or remove the words that the table has taught")
    taught.add_argument("action", nargs="?", choices=("list", "add", "remove"), default="list")
    taught.add_argument("category", nargs="?", metavar="CATEGORY")
    taught.add_argument("word", nargs="*", metavar="WORD")
    _add_word_lists(taught)

    settings = command("settings", "show the settings, or keep one; the value `default` puts it back")
    settings.add_argument("name", nargs="?", metavar="NAME")
    settings.add_argument("value", nargs="?", metavar="VALUE")

    doctor = command("doctor", "check the devices, the voice and the models")
    doctor.add_argument("--table", action="store_true", help="test how well each seat of your table is heard")
    _add(doctor, "--log", "with --table, write each event as a JSON line", type=Path, metavar="FILE")
    _add_settings(doctor, (*_HEARING, "input", "output", "voice"))
    arguments = parser.parse_args(words)
    return argparse.Namespace(**(_DEFAULTS | vars(arguments)))


# Flags have no defaults of their own, or a command's would overwrite what was given before the command's name.
def _add(parser: argparse.ArgumentParser | argparse._ArgumentGroup, name: str, purpose: str, **details: Any) -> None:
    parser.add_argument(name, help=purpose, default=argparse.SUPPRESS, **details)


def _add_hosting(parser: argparse.ArgumentParser) -> None:
    _add(parser, "--typed", "use no audio and no model", action="store_true")
    _add_log_and_seed(parser)
    _add_word_lists(parser)
    _add(parser, "--categories", "the deck's categories; one or two make a topic", metavar="animals,food,toys")
    _add(parser, "--screen", "serve the large-print page and open it", action="store_true")
    _add(parser, "--port", "the page's port", type=int, metavar="N")
    _add(parser, "--no-browser", "only print the page's address", action="store_true")
    _add(parser, "--keep", "keep the settings given here for later runs", action="store_true")
    _add_settings(parser, list(OPTIONS))


def _add_log_and_seed(parser: argparse.ArgumentParser) -> None:
    _add(parser, "--log", "write each event as a JSON line", type=Path, metavar="FILE")
    _add(parser, "--seed", "the same number gives the same deal", type=int, metavar="N")


def _add_word_lists(parser: argparse.ArgumentParser) -> None:
    purpose = "add word lists; a file's name is its category"
    _add(parser, "--words", purpose, dest="word_lists", action="append", type=Path, metavar="FILE_OR_FOLDER")


def _add_settings(parser: argparse.ArgumentParser, names: Sequence[str]) -> None:
    group = parser.add_argument_group("settings")
    for name in names:
        option, default = OPTIONS[name], getattr(Values, name)
        details = {"nargs": "?", "const": "on"} if isinstance(default, bool) else {}
        own = "; for one player, as Ann=VALUE" if option.personal else ""
        usual = f" (default {shown(default)})" if default != "" else ""
        _add(group, flag(name), f"{option.meaning}: {option.allowed}{own}{usual}", metavar="VALUE", **details)
