"""How well slaps are heard in the test room, beside an energy threshold with nearest-template matching.

    python -m benchmarks.slaps FOLDER [--tables N] [--seed N] [--only races,likeness,live,gain,recordings]

FOLDER has an index.tsv with the columns file, kind ("slap" or "other") and maker.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import combinations, islice
from pathlib import Path

import numpy as np

from benchmarks.slaps_baseline import Baseline
from benchmarks.slaps_live import LiveTable
from benchmarks.slaps_tables import (
    TAKES,
    Clips,
    RestlessRoom,
    Table,
    recorded,
    synthetic_others,
    synthetic_slaps,
    table_of,
)
from tests.support.echoes import AutomaticGain
from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.dsp import add_overlap, at_level
from voicegame.audio.recordings import resample
from voicegame.audio.room import LightRoom, Room
from voicegame.hearing.slaps.ear import RaceVerdict
from voicegame.hearing.slaps.recordings import false_slap_in, judge_recording
from voicegame.hearing.slaps.sounds import alike_groups
from voicegame.voice.engines import open_engine

_RACES_A_TABLE = 5
_DECOYS_A_TABLE = 10
_CALLS = (
    "Two of clubs.",
    "Ten of diamonds.",
    "King of spades.",
    "Queen of hearts.",
    "Jack of clubs.",
    "Six of spades.",
)
_HOST_LEVEL = 0.12


@dataclass
class Races:
    count: int = 0
    wrong: int = 0
    baseline_wrong: int | None = None
    slap_offs: list[tuple[int, bool]] = field(default_factory=list)  # how many go, and whether the loser does
    seconds: list[float] = field(default_factory=list)

    def add(self, verdict: RaceVerdict, loser: str) -> None:
        self.count += 1
        if verdict.between:
            self.slap_offs.append((len(verdict.between), loser in verdict.between))
        else:
            self.wrong += verdict.last != loser

    def row(self, title: str) -> str:
        size, covered = np.mean(self.slap_offs, axis=0) if self.slap_offs else (0, 1)
        baseline = "" if self.baseline_wrong is None else f"{self.baseline_wrong / self.count:.0%}"
        speed = "{:.0f} / {:.0f}".format(*np.quantile(self.seconds, [0.5, 0.95]) * 1000) if self.seconds else ""
        shares = f"{self.wrong / self.count:.1%} | {len(self.slap_offs) / self.count:.0%} | {size:.1f} | {covered:.0%}"
        return f"| {title} | {self.count} | {shares} | {speed} | {baseline} |"


class Benchmark:
    def __init__(self, folder: Path, tables: int, seed: int) -> None:
        self._recorded, self._others = recorded(folder)
        self._others |= synthetic_others()
        self._synthetic = synthetic_slaps()
        self._count, self._seed = tables, seed
        with closing(open_engine()) as engine:
            self._calls = [Sound(at_level(resample(engine.render(text), RATE), _HOST_LEVEL), RATE) for text in _CALLS]

    def races(self) -> None:
        print("| Race | Races | Wrong | Slap-off | Of | Loser in it | CPU ms, median / 95% | Baseline wrong |")
        print("|---|---|---|---|---|---|---|---|")
        for origin, slaps in (("mixed", None), ("recorded", self._recorded)):
            for players in (3, 4, 6):
                print(self._race(self._tables(players, slaps)).row(f"{players}, {origin}"), flush=True)
            print(self._race(self._tables(4, slaps), talk=True).row(f"4, {origin}, a laugh or a word"), flush=True)
            print(self._race(self._tables(4, slaps), silent=True).row(f"4, {origin}, one silent"), flush=True)
        print(self._race(self._tables(4, room=RestlessRoom)).row("4, mixed, hands moving"), flush=True)
        print(self._race(self._tables(6, self._synthetic, LightRoom)).row("6, synthetic, statistical room"), flush=True)

    def likeness(self) -> None:
        tally: Counter[str] = Counter()
        for origin, slaps in (("recorded", self._recorded), ("synthetic", self._synthetic)):
            pairs = [(maker, maker) for maker in slaps] * (self._count // 3 + 1) + list(combinations(slaps, 2)) * 2
            for number, (one, other) in enumerate(pairs):
                table = Table(Room(number), np.random.default_rng([self._seed, number]))
                order = table.rng.permutation(min(len(slaps[one]), len(slaps[other])))
                first = table.seat(one, [slaps[one][n] for n in order[:TAKES]])
                second = table.seat(other, [slaps[other][n] for n in order[-TAKES:]])
                if first and second:
                    title = f"{'Same' if one == other else 'Different'} {origin} sounds called alike"
                    _count(
                        tally, title, bool(alike_groups(table.sounds)), Baseline(table.shown).are_alike(first, second)
                    )
        _print(tally)

    def gain(self) -> None:
        for release in (3, 12):
            print(f"\nWith automatic gain that recovers by {release} dB a second")
            self.live(release)

    def live(self, release: float | None = None) -> None:
        tally: Counter[str] = Counter()
        races = Races()
        others = self._other_sounds()
        for table in islice(self._tables(4), self._count // 2):
            live = LiveTable(table, self._calls, AutomaticGain(release) if release else np.asarray)
            for _ in range(_RACES_A_TABLE):
                times = table.reactions()
                verdict, open_for = live.race(times)
                races.add(verdict, max(times, key=lambda name: times[name]))
                _count(tally, "Race closed within 0.4 s of the last slap", 0 < open_for - max(times.values()) < 0.4)
                _count(tally, "Race closed before the last slap", open_for < max(times.values()))
            for number, name in enumerate(table.sounds):
                caught = live.during_a_call(slapper=name)
                _count(
                    tally, "False slap under a call, caught and rightly named", bool(caught and caught.first == name)
                )
                _count(tally, "... blamed on another", bool(caught and caught.first not in (name, None)))
                caught = live.during_a_call(other=next(others))
                _count(tally, "Other sound under a call penalised", bool(caught and caught.first))
                _count(tally, "... asked about", bool(caught and not caught.first))
                sound = "an enrolled sound" if number % 2 else "an unknown sound"
                late = live.slap_off(name, enrolled=bool(number % 2))
                _count(tally, f"Slap-off with {sound} timed within 10 ms", late is not None and abs(late) < 0.01)
                late = live.slap_off(name, enrolled=bool(number % 2), other=next(others)[:RATE])
                _count(tally, "Slap-off ended by another sound", late is not None and late < -0.05)
        print(races.row("4, mixed, live, loud echo"))
        _print(tally)

    def decoys(self) -> None:
        tally: Counter[str] = Counter()
        for table in islice(self._tables(4), self._count // 2):
            live = LiveTable(table, self._calls)
            for _ in range(_DECOYS_A_TABLE):
                _count(tally, "Decoy taken for a slap", live.at_a_decoy() is not None)
                live.during_a_call()
            for name in table.sounds:
                caught = live.at_a_decoy(name)
                _count(tally, "Slap at a decoy, caught and rightly named", bool(caught and caught.first == name))
                _count(tally, "... blamed on another", bool(caught and caught.first not in (name, None)))
        _print(tally)

    def recordings(self) -> None:
        """False slaps with no echo reference, so that nothing of the host's voice is cancelled."""
        tally: Counter[str] = Counter()
        others = self._other_sounds()
        for table in self._tables(4):
            baseline = Baseline(table.shown)
            for name in table.sounds:
                for title, talking in (("False slap alone", False), ("False slap under an uncancelled call", True)):
                    mix = table.quiet(1.6)
                    table.slap(mix, name, table.rng.uniform(0.3, 0.9))
                    if talking:
                        call = self._calls[int(table.rng.integers(len(self._calls)))].samples
                        add_overlap(mix, 0, at_level(table.room.from_speaker(call), table.level), RATE // 5)
                    caught = false_slap_in(mix, table.sounds)
                    named = bool(caught and caught.first == name)
                    _count(tally, f"{title}, caught and rightly named", named, baseline.false_slapper(mix) == name)
            for clip in (next(others) for _ in range(8)):
                mix = table.quiet(len(clip) / RATE + 0.7)
                table.utter(mix, clip, 0.3)
                caught = false_slap_in(mix, table.sounds)
                _count(tally, "Other sound taken for a false slap", bool(caught), bool(baseline.false_slapper(mix)))
        _print(tally)

    def _tables(self, players: int, slaps: Clips | None = None, room: Callable[[int], Room] = Room) -> Iterator[Table]:
        for number in range(self._count):
            rng = np.random.default_rng([self._seed, players, number])
            yield table_of(players, slaps or self._recorded | self._synthetic, room(number), rng)

    def _other_sounds(self) -> Iterator[Samples]:
        clips = [clip for clips in self._others.values() for clip in clips]
        rng = np.random.default_rng(self._seed)
        while True:
            yield from (clips[n] for n in rng.permutation(len(clips)))

    def _race(self, tables: Iterator[Table], *, talk: bool = False, silent: bool = False) -> Races:
        races, baseline_wrong = Races(), 0
        for table in tables:
            baseline = Baseline(table.shown)
            for _ in range(_RACES_A_TABLE):
                times = table.reactions()
                loser = str(table.rng.choice(list(times))) if silent else max(times, key=lambda name: times[name])
                mix = table.race({name: at for name, at in times.items() if not (silent and name == loser)})
                if talk:
                    kind = table.rng.choice(["laugh", "word"])
                    clips = self._others[table.rng.choice([maker for maker in self._others if maker.startswith(kind)])]
                    table.utter(mix, clips[int(table.rng.integers(len(clips)))], table.rng.uniform(0.2, 0.8))
                began = time.process_time()
                races.add(judge_recording(mix, table.sounds), loser)
                races.seconds.append(time.process_time() - began)
                baseline_wrong += baseline.last(mix) != loser
        races.baseline_wrong = baseline_wrong
        return races


def _count(tally: Counter[str], title: str, hit: bool, baseline: bool | None = None) -> None:
    tally.update({title: 1, f"{title}\thits": hit} | ({} if baseline is None else {f"{title}\tbaseline": baseline}))


def _print(tally: Counter[str]) -> None:
    print("\n| | Trials | The ear | Baseline |\n|---|---|---|---|")
    for title in (key for key in tally if "\t" not in key):
        hits, baseline = tally[f"{title}\thits"], tally.get(f"{title}\tbaseline")
        beside = "" if baseline is None else f"{baseline / tally[title]:.0%}"
        print(f"| {title} | {tally[title]} | {hits / tally[title]:.1%} | {beside} |", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parts = ("races", "likeness", "live", "decoys", "gain", "recordings")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tables", type=int, default=40, help="how many tables of players for each row")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--only", default=",".join(parts))
    options = parser.parse_args(arguments)
    if not (options.folder / "index.tsv").is_file():
        parser.error(f"{options.folder} has no index.tsv")
    if not set(options.only.split(",")) <= set(parts):
        parser.error(f"--only takes some of {', '.join(parts)}")
    benchmark = Benchmark(options.folder, options.tables, options.seed)
    for part in options.only.split(","):
        getattr(benchmark, part)()


if __name__ == "__main__":
    main()
