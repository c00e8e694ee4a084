"""Random lines thrown at a whole evening: nothing crashes, no card is lost, and there is always a way on."""

from random import Random

import pytest

from scripts.meaning.examples import EVERY_COMMAND
from tests.support.table import Table
from voicegame.host.game_flow import GameFlow
from voicegame.talk import adjustments
from voicegame.talk.text import expand

NAMES = ["Ann", "Bob", "Cy"]
WORDS = ["cat", "tiger", "rabbit", "toaster", "egg", "grape", "earth", "hammer", "red", "dog", "piano", "zzz"]
WORDS += ["Ann", "animals", "lightning", "7", "é", "李明", "?", "-"]
PLAY = ["yes", "no", "pass", "undo", "resume", "flip", "flip", "wait 3", "wait 25", "slap Ann 300, Bob 450", "slap Cy"]
FRAMES = ["{}", "um, {}", "{}, no wait, {}", "I said {}", "it's a {}", "{} and {}", "not {}, {}", "Bob, {}"]
# Settings that make a game endless or a pipe mute are no dead ends: the table asked for them.
COMMANDS = [
    phrase for command in EVERY_COMMAND if command is not adjustments.SET for phrase in expand(command.templates)
]
WAY_OUT = ["no", "resume", "nobody", "done", "quit", "yes"]


def random_line(random):
    kind = random.random()
    if kind < 0.35:
        return random.choice(PLAY)
    if kind < 0.65:
        return random.choice(FRAMES).format(*random.sample(WORDS, 2))
    slots = {"name": random.choice(NAMES), "number": random.randrange(90), "text": random.choice(WORDS)}
    slots |= {"who": " and ".join(random.sample(NAMES, random.randint(1, 2))), "time": f"{slots['number']} seconds"}
    return random.choice(COMMANDS).format(**slots)


def cards_in(state):
    piles = [getattr(state, name) for name in ("pile", "draw_pile", "played") if hasattr(state, name)]
    return sum(map(len, [*piles, *getattr(state, "hands", ()), *getattr(state, "decks", ())]))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("start", ["chain", "race", "lobby"])
def test_random_lines_break_nothing(tmp_path, monkeypatch, sentences, start, seed):
    store, counts = GameFlow.store, []

    def count_cards(flow):
        store(flow)
        counts.append((cards_in(flow.game.history.state), len(flow.game.deck)))

    monkeypatch.setattr(GameFlow, "store", count_cards)
    random = Random(seed)
    table = Table(tmp_path, sentences=sentences if seed % 2 else None)
    table.open_lobby() if start == "lobby" else table.play(start, *NAMES, bots=seed // 2)
    for _ in range(150):
        table.say(random_line(random))
    table.say(*WAY_OUT * 3)
    table.close()
    assert [found for found, _ in counts] == [dealt for _, dealt in counts]
    assert table.is_over, "\n".join(table.lines[-20:])
