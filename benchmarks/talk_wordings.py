"""The talk benchmark's data: what is said, at which moment, and what it means."""

import csv
from dataclasses import dataclass
from pathlib import Path

from voicegame.talk.text import plain
from voicegame.words.lexicon import Lexicon

FILES = ("wordings", "crowd", "remarks", "legal_remarks")  # read from the folder that is given
SET_FILES = ("requests", "taken_back", "answers", "living_room")
SETS = Path(__file__).with_name("talk_sets")


@dataclass(frozen=True)
class Wording:
    """`means` is a command's name, `word:X`, `seats:A,B` or `nothing`, with `|` between alternatives.

    For a request, `means` and `given` are as `talk_requests` describes them.
    """

    moment: str
    phrase: str
    means: str
    given: str = ""

    @property
    def is_wrapped_answer(self) -> bool:
        return self.means.startswith("word:") and plain(self.phrase) != plain(self.means.removeprefix("word:"))

    @property
    def is_command(self) -> bool:
        return ":" not in self.means and "nothing" not in self.means.split("|")


def read(folder: Path, name: str) -> list[Wording]:
    """The rows of one file. A remark is made during a turn, and those that hold a legal word at an opener too."""
    if name == "legal_remarks":
        lexicon, remarks = Lexicon.load(), [remark.phrase for remark in read(folder, "remarks")]
        legal = [remark for remark in remarks if any(map(lexicon.listings, plain(remark).split()))]
        return [Wording("opener", remark, "nothing") for remark in legal]
    if name == "remarks":
        lines = (folder / "remarks.txt").read_text("utf-8").splitlines()
        return [Wording("turn", line, "nothing") for line in lines if line.strip()]
    with (folder / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
    return [Wording(row["moment"], row["phrase"], row["means"], row.get("given", "")) for row in rows]
