"""The lobby's lines."""

from collections.abc import Mapping, Sequence

from voicegame.host.spec import GameSpec
from voicegame.host.wording import joined, listed, members_of, standings
from voicegame.rules.seats import MOST_PEOPLE, MOST_SEATS
from voicegame.words.numbers import number_word

WELCOME = "Welcome to voicegame!"
HELLO = "Hello!"
CANNOT_HEAR = "I can't hear you yet. Move closer, or check the microphone with voicegame doctor. Typing works too."
FIRST_NAME = "Who's playing? Say your names."
NEXT_NAME = "Who's next?"
HOW_TO_FINISH = "Or say: that's everyone."
NAMES_EXAMPLE = "Try: I'm Ann, and this is Bob."
NAMES_HELP = (
    "Say your names, going clockwise. If I get one wrong, say no. "
    "Or say: add a computer, play in teams, spell it, undo, or that's everyone."
)
NAME_NOT_CAUGHT = ("Sorry, what name?", "I missed it again. Try: my name is Ann. Or say: spell it.")
NAME_AGAIN = "Sorry. Say the name again, or say undo."
HARD_TO_HEAR = "That name is tricky for my ears. You can spell it, or"
HOW_TO_SAY = "How do I say that name? Say it, or type it in English letters."
AND_YOU = "I need your own name too."
NEED_A_PLAYER = "I need at least one name first."
NAMES_FIRST = "Good choice. Names first."
ROOM_FOR_MORE = "Of course."
NEW_TABLE = "A fresh table."
OFFER_TEAMS = "Shall we play in teams? Or say Together, and everyone makes one chain."
TOO_MANY_SEATS = f"There are only {number_word(MOST_SEATS)} seats. Try fewer, bigger teams."
TOO_MANY_PEOPLE = f"Teams can hold {number_word(MOST_PEOPLE)} people in all. Say Together, and any number can play."
TABLE_FULL = f"That's {number_word(MOST_SEATS)}, a full table."
SKIP_RULES = "Say skip if you know it."
AGAIN = "So."
NO_HURRY = "No hurry."
WAITING = "I'll wait. Just tell me when you're ready."
CARRY_ON_HELP = "Say yes to carry on, or no for a new game."
SAME_PLAYERS_HELP = "Say yes, or new players."
PLAY_AGAIN = "Say rematch to play again."
AFTER_GAME_EXAMPLE = "Try: play again."
AFTER_GAME_HELP = (
    "Say rematch, other game, quick game, add a player, new players, score, records, settings, undo, or goodnight."
)
LINGERING_HELP = "Say rematch, the other game, undo, or goodnight."
THE_WIN = "the win"
NO_SCORE = "No games finished yet."
OR_SAY_HELP = "Or say help."


def carry_on(title: str, players: Sequence[str]) -> str:
    return f"There's an unfinished game of {title}, with {listed(players)}. Carry on with it?"


def same_players(names: Sequence[str]) -> str:
    return f"Same players as last time? {listed(names)}."


def greeted(names: Sequence[str], are_returning: bool) -> str:
    return f"Welcome back, {listed(names)}." if are_returning else f"Hello, {listed(names)}."


def teams_are(teams: Mapping[str, Sequence[str]]) -> str:
    empty = [team for team, members in teams.items() if not members]
    return joined(members_of(teams), greeted(empty, are_returning=False) if empty else "")


def in_teams(names: Sequence[str], teams: Mapping[str, str]) -> str:
    return joined(*(f"{name} joins {with_article(teams[name])}." for name in names if name in teams))


def with_article(team: str) -> str:
    return f"the {team}" if team.endswith("s") else team


def ask_about_teams(teams: Sequence[tuple[str, Sequence[str]]]) -> str:
    each = (joined(listed(members), "in" if name and members else "", with_article(name)) for name, members in teams)
    return f"{'Teams' if len(teams) > 1 else 'A team'}: {', against '.join(each)}?"


def ask_about(joining: Sequence[str], leaving: Sequence[str]) -> str:
    names, doing = (leaving, "leaving") if leaving else (joining, "playing")
    return f"{'Are' if len(names) > 1 else 'Is'} {listed(names)} {doing}?"


def ask_if_misnamed(old: str, new: str) -> str:
    return f"{new}, instead of {old}?"


def renamed(old: str, new: str) -> str:
    return f"{new}, not {old}. Got it."


def still(name: str) -> str:
    return f"I still have {name}."


def no_name_heard(latest: str | None) -> str:
    return joined("I didn't get a name.", still(latest) if latest else "")


def undone(gone: Sequence[str], back: Sequence[str]) -> str:
    return joined(f"Scratch {listed(gone)}." if gone else "", f"I have {listed(back)} again." if back else "")


def not_seated(names: Sequence[str]) -> str:
    return f"I don't have {listed(names, 'or')} at the table."


def no_room_for(names: Sequence[str]) -> str:
    return f"Sorry, {listed(names)}, the table is full."


def seated_already(name: str) -> str:
    return f"I have {name} already. If you're another {name},"


def too_like(name: str, other: str) -> str:
    return f"I may mix up {name} and {other}. {name},"


def offer_nickname(lead_in: str, nickname: str) -> str:
    return f"{lead_in} shall I call you {nickname}?"


def bots_join(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"{listed(names)}, computer players, join you."
    return f"{names[0]}, a computer player, joins you."


def one_of(options: Sequence[str]) -> str:
    """As a question, with a pause before the last."""
    *others, last = options
    return ", ".join((*others, f"or {last}")) + "?" if others else f"{last}?"


def described(spec: GameSpec) -> str:
    return f"{spec.title} is {spec.description}. {spec.gist}"


def all_the_ways(ways: Sequence[GameSpec]) -> str:
    return joined(*(f"{way.title}, {way.description}." for way in ways), "Or pick a topic, as in: just animals.")


def harder_computer(are_several: bool, level: str) -> str:
    return f"Two wins running! Shall I put the computer{'s' * are_several} on {level}?"


def game_example(spec: GameSpec) -> str:
    return f"Try: let's play {spec.title}. Or: you pick."


def game_help(specs: Sequence[GameSpec]) -> str:
    games = ", or ".join(f"{spec.title} for {spec.description}" for spec in specs)
    return f"Say {games}. Or say what can we play, rules, quick game, records, settings, or goodnight."


def wrong_size(spec: GameSpec) -> str:
    return f"{spec.title} is for {spec.players[0]} to {spec.players[-1]} players."


def tally(wins: Mapping[str, int]) -> str:
    return f"Wins tonight: {standings(dict(sorted(wins.items(), key=lambda item: -item[1])))}."
