"""Real voices and measured rooms, parted so that nothing is tested on what it was tuned or fitted on."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from voicegame.audio.device import Samples
from voicegame.audio.recordings import read_recording
from voicegame.errors import Problem


class Part(Enum):
    TUNING = "tuning"
    FITTING = "fitting"
    TESTING = "testing"


_DEALT = (Part.FITTING, Part.TESTING, Part.TUNING, Part.TUNING, Part.TUNING, Part.TUNING)


@dataclass(frozen=True)
class Recording:
    path: Path
    kind: str  # "word", "phrase", "sentence", "spelled" or "reading"
    text: str
    speaker: str
    source: str


@dataclass(frozen=True)
class Response:
    samples: Samples
    clarity: float  # C50 in dB


def read_index(folder: Path, *columns: str) -> list[dict[str, str]]:
    """The rows of the folder's `index.tsv`, which must have these columns."""
    try:
        with (folder / "index.tsv").open(encoding="utf-8", newline="") as index:
            table = csv.DictReader(index, delimiter="\t")
            if set(columns) <= set(table.fieldnames or ()):
                return list(table)
    except (OSError, UnicodeError):
        pass
    raise Problem(f"{folder} needs an index.tsv with the columns {', '.join(columns)}; give a folder that has one.")


def voices(folder: Path, part: Part) -> list[Recording]:
    """One part's recordings. Of each source's speakers, a sixth is for fitting and a sixth for testing."""
    rows = read_index(folder, "file", "kind", "text", "speaker", "source")
    speakers = defaultdict(set)
    for row in rows:
        speakers[row["source"]].add(row["speaker"])
    parts = {name: _DEALT[at % len(_DEALT)] for names in speakers.values() for at, name in enumerate(sorted(names))}
    return [
        Recording(folder / row["file"], row["kind"], row["text"], row["speaker"], row["source"])
        for row in rows
        if parts[row["speaker"]] is part
    ]


def rooms(folder: Path, part: Part) -> dict[str, list[Response]]:
    """One part's responses by room. The first third of the rooms, by name, is kept for testing."""
    rows = read_index(folder, "file", "room", "c50_db")
    names = sorted({row["room"] for row in rows})
    kept_out = round(len(names) / 3)
    return {
        name: [Response(read_recording(folder / r["file"]), float(r["c50_db"])) for r in rows if r["room"] == name]
        for name in (names[:kept_out] if part is Part.TESTING else names[kept_out:])
    }
