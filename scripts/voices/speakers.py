"""Real speakers, parted so that nobody is tested who was trained or fitted on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scripts.tuning.recordings import Part, read_index
from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import at_level
from voicegame.audio.recordings import read_recording

_DEALT = (Part.TUNING, Part.TUNING, Part.FITTING, Part.TUNING, Part.TUNING, Part.TESTING, Part.TUNING)
ONE_MICROPHONE = "confusion"  # four people's lone words in one studio: the nearest thing to a table, so only tested on
_CHILD_AGE = 12
_STEP = RATE // 100
_LONGEST_PAUSE = 9  # steps


@dataclass(frozen=True, eq=False)
class Speaker:
    name: str
    source: str
    files: tuple[Path, ...]

    @property
    def is_child(self) -> bool:
        _, has_age, age = self.name.rpartition("-age")
        return bool(has_age) and int(age) <= _CHILD_AGE

    def clips(self, most: int | None = None) -> list[Samples]:
        """Each at one level, and without its silences."""
        return [without_silence(at_level(read_recording(file), 0.05)) for file in self.files[:most]]


def speakers(folders: Sequence[Path], part: Part) -> list[Speaker]:
    """One part's speakers. Of each source, a seventh is for fitting and a seventh for testing."""
    files: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for folder in folders:
        for row in read_index(folder, "file", "speaker", "source"):
            files[row["source"]][row["speaker"]].append(folder / row["file"])
    return [
        Speaker(name, source, tuple(by_name[name]))
        for source, by_name in files.items()
        for at, name in enumerate(sorted(by_name))
        if part is (Part.TESTING if source == ONE_MICROPHONE else _DEALT[at % len(_DEALT)])
    ]


def without_silence(samples: Samples) -> Samples:
    steps = samples[: len(samples) // _STEP * _STEP].reshape(-1, _STEP)
    power = np.square(steps).mean(axis=1)
    is_near_sound = np.convolve(power > power.max() / 300, np.ones(_LONGEST_PAUSE), "same") > 0
    return steps[is_near_sound[: len(steps)]].ravel()
