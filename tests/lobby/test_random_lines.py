"""Whatever is thrown at the lobby, it neither crashes nor gets stuck, and it says what it does to the table."""

from contextlib import closing
from itertools import pairwise
from random import Random

import pytest

from scripts.meaning.examples import EVERY_COMMAND
from tests.lobby.test_wordings import BEFORE, KINDS, wordings_in
from tests.support.table import Table
from voicegame.rules.seats import MOST_SEATS
from voicegame.talk.templates import spoken_phrases

WORDINGS = [wording for _, _, text in KINDS for wording in wordings_in(text)]
COMMANDS = spoken_phrases(EVERY_COMMAND, ["Ann", "Bob"])
COMMON = ["no", "yes", "undo", "spell it", "new players", "add a player", "remove Ann", "add 9 bots", "wait 20", "Ann"]
COMMON += ["Ann and Bob against Cy and Di", "the Robins and the Owls", "split us into three teams", "no teams"]
ODD = [
    "?",
    "'s",
    "...",
    "@",
    "{name}",
    "a" * 400,
    "I said",
    "no,",
    "é́",
    "🙂",
    "<b>",
    "Ann and " * 30,
    "1 2 3",
    "\x1b[2J",
]


def random_line(random):
    if random.random() < 0.15:
        words = " ".join(random.sample(WORDINGS, 2)).split()
        return " ".join(random.sample(words, random.randint(1, len(words))))
    return random.choice(random.choice([WORDINGS, WORDINGS, COMMANDS, COMMON, COMMON, ODD]))


def has_left_the_lobby(table):
    return table.is_over or any(map(table.logged, ("turn", "flipped", "undone"))) or "Wild Race." in table.lines


def check_what_was_said(table):
    tables = table.logged("seated", "players")
    assert all(len(set(players)) == len(players) <= MOST_SEATS for players in tables)
    changed = {name for before, after in pairwise(tables) if after for name in {*before} ^ {*after}}
    assert all(table.has_said(name) for name in changed)
    assert [line for line, next_line in pairwise(table.lines) if line == next_line] == []


@pytest.mark.parametrize("seed", range(16))
def test_a_game_can_be_started_after_any_lines(tmp_path_factory, request, seed):
    """A line that starts a game leaves the rest to a new lobby, so every line is said to one."""
    random = Random(seed)
    sentences = request.getfixturevalue("sentences") if seed >= 12 else None
    lines = [random_line(random) for _ in range(40)]
    while lines:
        with closing(Table(tmp_path_factory.mktemp("home"), sentences=sentences)) as table:
            table.open_lobby()
            table.say(*list(BEFORE.values())[seed % len(BEFORE)])
            table.events.clear()
            while lines and not has_left_the_lobby(table):
                table.say(lines.pop(0))
                if table.view.main == "Paused":  # or the rest would go unread
                    table.say(random_line(random), "resume")
            for line in ("resume", "wait 40", "new players", "Xiomara and Quentin", "word chain"):
                if not has_left_the_lobby(table):
                    table.say(line)
            assert has_left_the_lobby(table), table.lines[-6:]
            check_what_was_said(table)
