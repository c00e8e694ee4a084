"""Kills games at random moments. A process of its own, so that it can load everything once and then fork."""

import json
import os
import sys
import time
from pathlib import Path
from random import Random

from voicegame.cli.main import main
from voicegame.games import GAMES
from voicegame.host.spec import codecs_of
from voicegame.storage.saves import Save, unfinished

KILLS = 200
FLAGS = {"chain": "--players Ann,Bob --bots 2 --hand-size 25", "race": "--players Ann,Bob,Cy --flip manual"}
LINES = {"chain": "pass\n", "race": "flip\nslap Ann 300, Bob 400, Cy 500\nflip\nslap Ann 500, Bob 400, Cy 300\n"}
MOVES = {"Play": "played", "TimeOut": "drew", "Flip": "flipped", "Take": "took"}


def kill_games(folder):
    """For each kill: the moves saved before that run, those announced in it, and those saved after it."""
    os.environ["VOICEGAME_HOME"] = str(folder / "warm-up")
    main(["play", "chain", "--typed", "--bots", "4"])
    random = Random(0)
    for kill in range(KILLS):
        game, home = ("chain", "race")[kill % 2], folder / str(kill // 10 * 2 + kill % 2)
        saved = moves_in(home)
        command = ["resume"] if saved is not None else ["play", game, *FLAGS[game].split(), "--seed", str(kill)]
        log = folder / f"{kill}.log"
        reading, writing = os.pipe()
        os.write(writing, (LINES[game] * 100).encode())
        if not (child := os.fork()):
            os.environ["VOICEGAME_HOME"] = str(home)
            sys.stdin = os.fdopen(reading)
            os._exit(main([*command, "--typed", "--log", str(log)]))
        deadline = time.monotonic() + 30
        while not (log.exists() and log.stat().st_size > 300) and time.monotonic() < deadline:
            time.sleep(0.001)
        time.sleep(random.uniform(0, 0.04))
        os.kill(child, 9)
        os.waitpid(child, 0)
        os.close(reading)
        os.close(writing)
        events = [json.loads(line)["event"] for line in log.read_text().splitlines()]
        yield saved or [], [event for event in events if event in MOVES.values()], moves_in(home, True) or []


def moves_in(home, finished_too=False):
    """The moves that the log would show, or None if there is no game."""
    codecs, paths = codecs_of(GAMES), (home / "saves").glob("*.json")
    saves = (Save.open(path, codecs) for path in paths) if finished_too else unfinished(home, codecs)
    for save in saves:
        history, names = save.game.history, []
        while history.moves:
            name = MOVES.get(type(history.pop()).__name__)
            names += [name] if name and not (name == "drew" and history.state.free_for_all) else []
        save.close()
        return names[::-1]
    return None


if __name__ == "__main__":
    scratch = Path(sys.argv[1])
    (scratch / "outcomes.json").write_text(json.dumps(list(kill_games(scratch))))
