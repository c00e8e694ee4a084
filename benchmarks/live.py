"""The real command on a private PulseAudio with echo, with each model and beside an earlier checkout.

    python -m benchmarks.live FOLDER [--against CHECKOUT] [--only start,words,stalls,set-up]

FOLDER has recordings, and an index.tsv with the columns file, text and speaker. The timings need a quiet machine.
"""

import argparse
import csv
import signal
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
from platformdirs import user_cache_path
from scipy.signal import correlate

from benchmarks.live_game import CATEGORIES, Contender, Game, playing
from tests.support.pulse import Pulse, private_pulse
from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.recordings import read_recording, write_recording
from voicegame.cli.models import BASE, LARGE, SENTENCE_MODEL, SMALL
from voicegame.voice.cues import Cue
from voicegame.words.lexicon import Lexicon
from voicegame.words.spelling import first_letter

_PARTS = ("start", "words", "stalls", "set-up")
_VERDICTS = ("played", "refused", "asked")
_PHANTOMS = (*_VERDICTS, "missed", "fault")
_TALKATIVE = ("rules", "repeat", "my cards", "help", "repeat", "score")
_AUDIBLE = 0.005
_ROUNDS = 2  # in which the contenders take turns, so that a busy spell falls on them all
_STARTS = 5
_IDLE_SECONDS = 5


@dataclass
class Timings:
    verdicts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    idle_shares: list[float] = field(default_factory=list)
    megabytes: float = 0.0


@contextmanager
def recording(pulse: Pulse, path: Path) -> Iterator[None]:
    """Of the microphone, which has both the player and, by the echo, the host."""
    command = f"parec -d mic.monitor --rate={RATE} --channels=1 --format=float32le --latency-msec=20"
    with path.open("wb") as file, subprocess.Popen(command.split(), env=pulse.env, stdout=file) as recorder:
        try:
            time.sleep(0.4)
            yield
        finally:
            recorder.terminate()


def first_word_delay(contender: Contender, pulse: Pulse) -> float:
    """To the first sound after the hello chime."""
    with tempfile.NamedTemporaryFile() as file:
        path = Path(file.name)
        with recording(pulse, path):
            lead = path.stat().st_size // 4
            with playing(contender, pulse) as game:
                game.wait_for(("said",), 0, seconds=60)
                time.sleep(2)
        is_loud = np.abs(np.fromfile(path, np.float32)[lead:]) > _AUDIBLE
    chime_end = np.argmax(is_loud) + round((Cue.HELLO.sound.seconds + 0.01) * RATE)
    return (chime_end + np.argmax(is_loud[chime_end:])) / RATE


def time_starts(contenders: Sequence[Contender], pulse: Pulse) -> None:
    delays = [[first_word_delay(contender, pulse) for contender in contenders] for _ in range(_STARTS)]
    print("\n| | Start to the first spoken word, median |\n|---|---|")
    for contender, median in zip(contenders, np.median(delays, axis=0), strict=True):
        print(f"| {contender.title} | {median:.2f} s |", flush=True)


def spoken_part(clip: Samples) -> Samples:
    """Up to the last 10 ms that is within 30 dB of the loudest."""
    power = (clip[: len(clip) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1)
    return clip[: (np.flatnonzero(power > power.max() / 1000)[-1] + 1) * 160]


def verdict_delay(game: Game, pulse: Pulse, clip: Samples, word: str) -> tuple[str | None, float]:
    before = len(game.events())
    game.type(f"food, zz{first_letter(word)}", "accept it", until="played")  # sets the letter
    played_at = next(at for at, event in enumerate(game.events()) if at >= before and event["event"] == "played")
    game.wait_for(("turn",), played_at, seconds=60)
    clip = 0.3 * spoken_part(clip) / np.abs(clip).max()
    write_recording(game.folder / "word.wav", Sound(clip, RATE))
    time.sleep(0.4)
    with recording(pulse, game.folder / "room.raw"):
        before = len(game.events())
        pulse.play(game.folder / "word.wav")
        verdict = game.wait_for(_VERDICTS, before, seconds=4)
        time.sleep(0.3)
    room = np.fromfile(game.folder / "room.raw", np.float32)
    after_word = room[np.argmax(correlate(room, clip, "valid")) + len(clip) + RATE // 100 :]
    for _ in range(2 if verdict == "played" else 1):
        game.type("undo", until="undone")
    return verdict, 0.01 + np.argmax(np.abs(after_word) > _AUDIBLE) / RATE


def play_words(contender: Contender, pulse: Pulse, clips: Sequence[tuple[Samples, str]], timings: Timings) -> None:
    with playing(contender, pulse, "--hand-size 50 --announcements brief") as game:
        game.wait_for(("turn",), 0, seconds=300)
        for _ in range(2):  # a brief host reads no more hands after the first round
            game.type("pass", until="drew")
        for clip, word in clips:
            verdict, delay = verdict_delay(game, pulse, clip, word)
            timings.verdicts[verdict or "unanswered"] += 1
            timings.delays += [delay] if verdict else []
        time.sleep(_IDLE_SECONDS)
        before = game.cpu_seconds()
        time.sleep(_IDLE_SECONDS)
        timings.idle_shares.append((game.cpu_seconds() - before) / _IDLE_SECONDS)
        timings.megabytes = max(timings.megabytes, game.peak_megabytes())


def time_words(contenders: Sequence[Contender], pulse: Pulse, clips: Sequence[tuple[Samples, str]]) -> None:
    results = {contender: Timings() for contender in contenders}
    for number in range(_ROUNDS):
        for contender, timings in results.items():
            play_words(contender, pulse, clips[number::_ROUNDS], timings)
    first = np.median(results[contenders[0]].delays)
    print("\n| | Word's end to verdict, median / 95% | Of the first row's | Verdicts | CPU, waiting | Peak memory |")
    print("|---|---|---|---|---|---|")
    for contender, timings in results.items():
        median, slow = np.percentile(timings.delays, [50, 95])
        verdicts = ", ".join(f"{count} {kind}" for kind, count in timings.verdicts.most_common())
        print(
            f"| {contender.title} | {median * 1000:.0f} / {slow * 1000:.0f} ms | {median / first:.2f} | {verdicts} "
            f"| {np.mean(timings.idle_shares):.1%} of a core | {timings.megabytes:.0f} MB |",
            flush=True,
        )


def count_phantoms(contender: Contender, pulse: Pulse, minutes: float) -> None:
    """Nobody speaks. Typing keeps the host talking, and the game or the sound server stalls every few seconds."""
    random, lines, typed, stalls = Random(0), cycle(_TALKATIVE), 0, 0
    with playing(contender, pulse) as game:
        game.wait_for(("turn",), 0, seconds=300)
        end = time.monotonic() + 60 * minutes
        while time.monotonic() < end:
            game.type(next(lines))
            typed += 1
            for _ in range(3):
                time.sleep(random.uniform(1, 4))
                process = random.choice([game.process, pulse.server])
                process.send_signal(signal.SIGSTOP)
                time.sleep(random.uniform(0.03, 0.25))
                process.send_signal(signal.SIGCONT)
                stalls += 1
        events = game.events()
    phantoms = [event for event in events if event["event"] in _PHANTOMS]
    orders = max(0, sum(event["event"] == "command" for event in events) - typed)
    print(f"\n{contender.title}, {stalls} stalls in {minutes:g} minutes: {len(phantoms) + orders} phantoms", flush=True)
    for event in phantoms:
        print(f"  {event}")


def adults_words(folder: Path, count: int) -> list[tuple[Samples, str]]:
    lexicon = Lexicon.load()
    with (folder / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if "age" not in row["speaker"]]
    rows = Random(0).sample([row for row in rows if lexicon.judge(row["text"], cards=CATEGORIES).ok], count)
    return [(read_recording(folder / row["file"]), row["text"]) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="of an earlier voicegame, to hear on small")
    parser.add_argument("--only", default=",".join(_PARTS))
    parser.add_argument("--words", type=int, default=24)
    parser.add_argument("--minutes", type=float, default=10, help="of stalls")
    parser.add_argument("--cache", type=Path, default=user_cache_path("voicegame-benchmark"), help="for the models")
    arguments = parser.parse_args()
    parts, cache, here = arguments.only.split(","), arguments.cache.resolve(), Path(__file__).resolve().parents[1]
    if not set(parts) <= set(_PARTS):
        parser.error(f"--only takes some of {', '.join(_PARTS)}")
    small = Contender("Small", here, cache / "current", (SMALL, SENTENCE_MODEL), "--model small")
    large = Contender("Large", here, cache / "current", (LARGE,), "--model large")
    contenders = [large, small, Contender("Base", here, cache / "current", (BASE,), "--model base")]
    if arguments.against:
        contenders.insert(0, replace(small, title="Earlier", checkout=arguments.against.resolve(), cache=cache / "old"))
    for contender in contenders:
        contender.set_up()
    with private_pulse() as pulse:
        if "start" in parts:
            time_starts(contenders, pulse)
        if "words" in parts:
            time_words(contenders, pulse, adults_words(arguments.folder, arguments.words))
        if "stalls" in parts:
            count_phantoms(small, pulse, arguments.minutes)
    if "set-up" in parts:
        with tempfile.TemporaryDirectory(dir=cache) as empty:
            print(f"\nPeak memory while large is set up: {replace(large, cache=Path(empty)).set_up():.0f} MB")


if __name__ == "__main__":
    main()
