"""The lobby's lines."""

from collections.abc import Mapping, Sequence

from voicegame.host.spec import GameSpec
from voicegame.host.wording import listed, standings

WELCOME = "Welcome to voicegame!"
HELLO = "Hello!"
SAY_HELLO = "Say hello, so I know I can hear you."
TYPING_WORKS = "Typing works too."
HEARD_YOU = "Loud and clear."
CANNOT_HEAR = "I can't hear you yet. Move closer, or check the microphone with voicegame doctor. Typing works too."
FIRST_NAME = "Who's playing? First player, say your name."
NEXT_NAME = "Who's next?"
RULES_LATER = "I'll explain each game before we play it."
NAMES_HELP = "Say one name at a time, going clockwise. Or say: add a computer, spell it, undo, or that's everyone."
HOW_TO_CORRECT = "If I get a name wrong, say no."
HOW_TO_FINISH = "Or say: that's everyone."
NAME_NOT_CAUGHT = "Sorry, what name?"
NEED_A_PLAYER = "I need at least one name first."
TABLE_FULL = "That's eight, a full table."
SKIP_RULES = "Say skip if you know it."
WAITING = "I'll wait. Say hello when you're ready."
PLAY_AGAIN = "Say rematch to play again."
AFTER_GAME_HELP = "Say rematch, other game, add a player, new players, score, settings, undo, or goodnight."
LINGERING_HELP = "Say rematch, the other game, undo, or goodnight."
NO_SCORE = "No games finished yet."
STILL_LOADING = "One moment, while I get my ears on."


def carry_on(title: str, players: Sequence[str]) -> str:
    return f"There's an unfinished game of {title}, with {listed(players)}. Carry on with it?"


def same_players(names: Sequence[str]) -> str:
    return f"Same players as last time? {listed(names)}."


def greeted(name: str, is_returning: bool) -> str:
    return f"Welcome back, {name}." if is_returning else f"Hello, {name}."


def name_again(dropped: str) -> str:
    return f"Scratch {dropped}. Say it again, or say: spell it."


def too_like(name: str, other: str, nickname: str) -> str:
    clash = f"We have {other} already" if name.casefold() == other.casefold() else f"{name} sounds too like {other}"
    return f"{clash}, so tonight you're {nickname}."


def hard_to_hear(nickname: str) -> str:
    return f"That name is tricky for my ears, so tonight you're {nickname}."


def bots_join(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"{listed(names)}, computer players, join you."
    return f"{names[0]}, a computer player, joins you."


def one_of(options: Sequence[str]) -> str:
    """As a question, with a pause before the last."""
    *others, last = options
    return ", ".join((*others, f"or {last}")) + "?" if others else f"{last}?"


def game_help(specs: Sequence[GameSpec]) -> str:
    games = ", or ".join(f"{spec.title} for {spec.description}" for spec in specs)
    return f"Say {games}. Or say rules, settings, or goodnight."


def wrong_size(spec: GameSpec) -> str:
    return f"{spec.title} is for {spec.players[0]} to {spec.players[-1]} players."


def tally(wins: Mapping[str, int]) -> str:
    return f"Wins tonight: {standings(dict(sorted(wins.items(), key=lambda item: -item[1])))}."
