"""The lobby's questions, each with the wordings that mean something at that moment alone."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.host import wording as common
from voicegame.host.spec import GameSpec
from voicegame.lobby import wording as lines
from voicegame.lobby.asking import Question, ways
from voicegame.lobby.choosing import game_choices
from voicegame.lobby.series import Series
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent

STARTS = (Intent.GAME, Intent.PICK, Intent.REMATCH, Intent.SAME_PLAYERS, Intent.OTHER_GAME)
OBJECTIONS = (Intent.UNDO, Intent.I_SAID, Intent.CHALLENGE)

_GO = "let's (go|play|start|begin|do it)|start|begin|deal [the cards]|go ahead|[we're|we are] ready"
_EVERYONE = (
    f"{_GO}|ready to (go|play|start)|that's (it|us|the lot)|(everyone's|everybody's|we're all) (here|in)|"
    "(we're|we are|I'm|all) (done|finished|good|set|here|all set)|"
    "(just|only) (me|us|us two|us three|the (two|three|four|five|six) of us)"
)
_AGAIN = (
    f"{_GO}|again [again] [again]|[let's] (go|start|do it|do that) again|one more time|best of (three|five)|same again"
)


def who_is_playing(series: Series, variety: common.Variety) -> Question:
    def text() -> str:
        seated = len(series.table.players)
        if not series.table.people:
            return lines.FIRST_NAME
        return common.joined(lines.NEXT_NAME, variety.once(lines.HOW_TO_FINISH) if seated > 1 else "")

    return Question(
        text,
        (Intent.THATS_ALL, Intent.GAME, Intent.PICK),
        shown=("that's everyone", "add a computer", "undo", "spell it", "help"),
        example=lines.NAMES_EXAMPLE,
        help=lines.NAMES_HELP,
        choices=game_choices(series.specs) | ways(_EVERYONE, Intent.THATS_ALL),
        taken_for={Intent.NOBODY: Command(Intent.THATS_ALL)},
        asks_for_names=True,
    )


def which_game(specs: Sequence[GameSpec]) -> Question:
    titles = [spec.title for spec in specs]
    return Question(
        lambda: lines.one_of(titles),
        (Intent.GAME, Intent.PICK),
        shown=(*titles, "you pick", "rules", "settings", "goodnight"),
        example=lines.game_example(specs[0]),
        help=lines.game_help(specs),
        choices=game_choices(specs) | ways("any [one]|whatever|I don't (know|mind|care)", Intent.PICK),
        taken_for={Intent.STUCK: Command(Intent.PICK, is_guess=True)},
    )


def what_next(series: Series) -> Question:
    others = [spec.title for spec in other_games(series)]
    return Question(
        lambda: lines.one_of(["Rematch", *others, "goodnight"]),
        (*STARTS, *OBJECTIONS, Intent.QUIT),
        shown=("rematch", *others, "add a player", "undo", "goodnight"),
        example=lines.AFTER_GAME_EXAMPLE,
        help=lines.AFTER_GAME_HELP,
        choices=game_choices(series.specs) | ways(_AGAIN, Intent.REMATCH),
        taken_for={
            Intent.YES: Command(Intent.REMATCH, is_guess=True),
            Intent.NO: Command(Intent.QUIT, is_guess=True),
            Intent.THATS_ALL: Command(Intent.QUIT, is_guess=True),
            Intent.END_GAME: Command(Intent.QUIT, is_guess=True),
        },
    )


def play_again(series: Series) -> Question:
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
    return [spec for spec in series.specs if spec is not series.latest.spec]
