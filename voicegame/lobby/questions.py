"""The lobby's questions, each with the wordings that mean something at that moment alone."""

from dataclasses import replace

from voicegame.host import wording as common
from voicegame.host.spec import GameSpec
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.lobby.asking import LobbyQuestion, ways
from voicegame.lobby.choosing import game_choices
from voicegame.lobby.series import Series
from voicegame.talk import commands
from voicegame.talk.requests import Request

OBJECTIONS = (commands.UNDO, commands.I_SAID, commands.CHALLENGE)

_GO = "let's (go|play|start|begin|do it)|start|begin|deal [the cards]|go ahead|[we're|we are] ready"
_EVERYONE = (
    f"{_GO}|ready to (go|play|start)|that's (it|us|the lot)|(everyone's|everybody's|we're all) (here|in)|"
    "(we're|we are|I'm|all) (done|finished|good|set|here|all set)|"
    "(just|only) (me|us|us two|us three|the (two|three|four|five|six) of us)"
)
_AGAIN = (
    f"{_GO}|again [again] [again]|[let's] (go|start|do it|do that) again|one more time|best of (three|five)|same again"
)


def who_is_playing(series: Series, variety: common.Variety) -> LobbyQuestion:
    def text() -> str:
        seated = len(series.table.players)
        if not series.table.people:
            return lines.FIRST_NAME
        return common.joined(lines.NEXT_NAME, variety.once(lines.HOW_TO_FINISH) if seated > 1 else "")

    return LobbyQuestion(
        text,
        (own.THATS_ALL, own.GAME, own.PICK),
        shown=("that's everyone", "add a computer", "undo", "spell it", "help"),
        example=lines.NAMES_EXAMPLE,
        help=lines.NAMES_HELP,
        choices=game_choices(series.ways) | ways(_EVERYONE, own.THATS_ALL),
        taken_for={commands.NOBODY: Request(own.THATS_ALL)},
        asks_for_names=True,
    )


def which_game(series: Series) -> LobbyQuestion:
    specs, titles = series.specs, [spec.title for spec in series.specs]
    return LobbyQuestion(
        lambda: lines.one_of(titles),
        (own.GAME, own.PICK),
        shown=(*titles, "what can we play", "you pick", "rules", "settings", "goodnight"),
        example=lines.game_example(specs[0]),
        help=lines.game_help(specs),
        choices=game_choices(series.ways) | ways("any [one]|whatever|I don't (know|mind|care)|dunno|no idea", own.PICK),
    )


def what_next(series: Series) -> LobbyQuestion:
    others = [spec.title for spec in other_games(series)]
    return LobbyQuestion(
        lambda: lines.one_of(["Rematch", *others, "goodnight"]),
        (*own.STARTS, *OBJECTIONS, *series.latest.own_objections(), commands.QUIT),
        shown=("rematch", *others, "add a player", "undo", "goodnight"),
        example=lines.AFTER_GAME_EXAMPLE,
        help=lines.AFTER_GAME_HELP,
        choices=game_choices(series.ways) | ways(_AGAIN, own.REMATCH),
        taken_for={
            commands.YES: Request(own.REMATCH, is_guess=True),
            commands.NO: Request(commands.QUIT, is_guess=True),
            own.THATS_ALL: Request(commands.QUIT, is_guess=True),
            commands.END_GAME: Request(commands.QUIT, is_guess=True),
        },
    )


def play_again(series: Series) -> LobbyQuestion:
    """After a win outside the lobby: a moment for an objection, or for another game."""
    return replace(
        what_next(series),
        text=lambda: lines.PLAY_AGAIN,
        shown=("rematch", "undo", "goodnight"),
        help=lines.LINGERING_HELP,
        taken_for={},
        lapses=True,
    )


def other_games(series: Series) -> list[GameSpec]:
    return [spec for spec in series.specs if spec is not series.spec]
