"""Every common command works at every kind of question, and the question is still open afterwards."""

import pytest

from voicegame.host import wording as common


def in_a_turn(table, *lines):
    table.deal(ann=["lightning animals", "space", "food"], bob=["animals", "food"], cy=["animals", "toys"])
    table.say(*lines)


def in_the_lobby(table, *lines):
    table.open_lobby()
    table.say(*lines)


def doubted(table):
    in_a_turn(table)
    table.say("Mars", sure=False)


# How each is reached, a reply to it, and what shows that the reply was taken.
QUESTIONS = {
    "names": (in_the_lobby, "Ann", lambda table: table.logged("seated")),
    "game": (
        lambda table: in_the_lobby(table, "Ann and Bob", "that's everyone"),
        "wild race",
        lambda table: table.view.title == "Wild Race",
    ),
    "confirming": (lambda table: in_a_turn(table, "end the game"), "yes", lambda table: table.logged("won")),
    "doubt": (doubted, "yes", lambda table: table.logged("played")),
    "who said it": (
        lambda table: in_a_turn(table, "cat", "tiger"),
        "Bob",
        lambda table: len(table.logged("played")) == 2,
    ),
    "which card": (
        lambda table: in_a_turn(table, "apple", "toy train", "accept it"),
        "food",
        lambda table: len(table.logged("played")) == 2,
    ),
    "challenge": (
        lambda table: in_a_turn(table, "Mars", "I challenge that"),
        "no",
        lambda table: table.logged("undone"),
    ),
    "spelling": (lambda table: in_a_turn(table, "spell it"), "M A R S done", lambda table: table.logged("played")),
    "for whom": (
        lambda table: in_the_lobby(table, "Ann and Bob", "give me a head start"),
        "Bob",
        lambda table: table.settings.own("Bob"),
    ),
    "after a game": (
        lambda table: in_the_lobby(table, "together", "end the game", "yes"),
        "rematch",
        lambda table: len(table.logged("turn")) == 2,
    ),
}
COMMANDS = {
    "repeat": ([], lambda table, said: any(line.endswith(("?", ".")) for line in said)),
    "help": ([], lambda table, said: any("ay " in line or "Name a" in line for line in said)),
    "pause": (["resume"], lambda table, said: common.PAUSED in said),
    "louder": ([], lambda table, said: table.settings.table.speech_volume == 100),
    "quit": (["no"], lambda table, said: any("Yes or no?" in line for line in said)),
}


@pytest.mark.parametrize(
    ("kind", "command"),
    # Between games, goodnight is one of the replies, and needs no confirming.
    [(kind, command) for kind in QUESTIONS for command in COMMANDS if (kind, command) != ("after a game", "quit")],
)
def test_a_common_command_is_obeyed_and_the_question_stays_open(talking, kind, command):
    (reach, reply, was_taken), (then, was_obeyed) = QUESTIONS[kind], COMMANDS[command]
    reach(talking)
    buttons, before = talking.view.commands, len(talking.lines)
    assert buttons and not was_taken(talking)
    talking.say(command, *then)
    assert command in talking.logged("command", "name") and was_obeyed(talking, talking.lines[before:])
    assert talking.view.commands == buttons
    talking.say(reply)
    assert was_taken(talking)


@pytest.mark.parametrize("kind", QUESTIONS)
def test_the_table_can_quit_at_any_question(talking, kind):
    QUESTIONS[kind][0](talking)
    talking.say("quit", "yes")
    assert talking.is_over and talking.has_said(common.GOODNIGHT)
