"""Plays one short evening again and again, with a kill or a full disk at each of its writes in turn.

A process of its own, so that it can load everything once and then fork.
"""

import errno
import io
import itertools
import json
import os
import signal
import sys
from collections import Counter
from pathlib import Path

from voicegame.cli.main import main
from voicegame.games import GAMES
from voicegame.host.spec import codecs_of
from voicegame.storage.records import Records
from voicegame.storage.saves import unfinished
from voicegame.storage.score import Score

CATEGORIES = ("oaks", "elms", "firs")  # each has every word, so the deal does not matter
LINES = ("pass", "aroma", "rematch", "pass", "arcadia", "undo", "amoeba", "goodnight")


def evenings(folder, fault):
    """For each write, and once with no fault: the events that were logged, and what the next start finds."""
    (folder / "lists").mkdir()
    for category in CATEGORIES:
        (folder / "lists" / f"{category}.txt").write_text("aroma\narcadia\namoeba\n")
    play = f"play chain --typed --players Ann,Bob --hand-size 1 --seed 1 --categories {','.join(CATEGORIES)}".split()
    play += ["--words", str(folder / "lists")]
    run(folder / "warm-up", play, LINES)
    for number in itertools.count():
        home, log = folder / str(number), folder / f"{number}.log"
        if not (child := os.fork()):
            disk = Disk(home, log, number, fault)
            sys.addaudithook(disk.notice)
            run(home, [*play, "--log", str(log)], LINES)
            os._exit(disk.has_failed)
        has_failed = os.waitpid(child, 0)[1] != 0
        events = [json.loads(line)["event"] for line in log.read_text().splitlines()]
        if fault == "kill":
            run(home, ["resume", "--typed"])
        yield events, found_in(home)
        if not has_failed:
            return


class Disk:
    """At that write, kills the game, or fills up until the table says goodnight."""

    def __init__(self, home, log, number, fault):
        self.has_failed = False
        self._home, self._log, self._writes_left, self._fault = home, log, number, fault

    def notice(self, event, arguments):
        if event not in ("open", "os.rename", "os.remove") or not str(arguments[0]).startswith(f"{self._home}/"):
            return
        path = Path(arguments[0])
        if event == "open":
            is_write = self._fault == "full" and arguments[2] & os.O_CREAT and not path.exists()
        else:  # only these change what is stored, and just before one the most has been announced
            is_write = self._fault == "kill" and path.exists()
        if is_write:
            self._write()

    def _write(self):
        self._writes_left -= 1
        if self._writes_left < 0 and self._fault == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if self._writes_left < 0 and '"name": "quit"' not in self._log.read_text():
            self.has_failed = True
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def run(home, command, lines=()):
    os.environ["VOICEGAME_HOME"] = str(home)
    sys.stdin = io.StringIO("".join(f"{line}\n" for line in lines))
    main(command)


def found_in(home):
    saves = list(unfinished(home, codecs_of(GAMES)))
    for save in saves:
        save.close()
        assert len(save.word_lists) == len(CATEGORIES)
    tallies = Score(home).store.load().tallies
    assert len(tallies) <= 1
    return {
        "wins": Counter(name for tally in tallies for winners in tally.winners.values() for name in winners),
        "words": [feat.result.partition(",")[0] for feat in Records(home).store.load().records],
        "moves": [len(save.game.history.moves) for save in saves],
    }


if __name__ == "__main__":
    scratch = Path(sys.argv[1])
    (scratch / "outcomes.json").write_text(json.dumps(list(evenings(scratch, sys.argv[2]))))
