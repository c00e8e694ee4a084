"""The talk benchmark's data: what is said, at which moment, and what it means."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from voicegame.talk.text import plain
from voicegame.words.lexicon import Lexicon

FILES = ("wordings", "crowd", "tried", "remarks", "legal_remarks")  # read from the folder that is given
SET_FILES = ("requests", "taken_back", "answers", "living_room")
SETS = Path(__file__).with_name("talk_sets")

# tried.tsv names its moments otherwise, and says in prose what a host would do. The first pattern that fits counts.
_MOMENTS = {
    "lobby-names": "names",
    "lobby-game": "choose",
    "chain-turn": "turn with colors",
    "chain-after-refusal": "refused",
    "chain-after-accept": "accepted",
    "after-win": "won",
}
_MEANINGS = {
    r"accept toaster|accept it": "accept|challenge",
    r"accept (\w+)": r"word:\1",
    r"seat (\w+), (\w+), (\w+)": r"seats:\1,\2,\3",
    r"seat (\w+) or wait": r"seats:\1|nothing",
    r"seat (\w+)": r"seats:\1",
    r"rename \w+ to (\w+)": r"seats:Ann,\1",
    r"add ([A-Z]\w+)": r"seats:Ann,Bob,Carol,\1|join",
    r"add computer": "add_bot",
    r"finish": "thats_all",
    r"list the names": "players",
    r"refusal": "why",
    r"describe|explain|rules|wild call": "explain|rules",
    r"Wild Race": "race|other_game",
    r"Word Chain": "chain|quick_game",
    r"pick": "pick",
    r"handicap": "easier|head_start",
    r"harder": "harder",
    r"winner|pile size": "score",
    r"stop talking": "hush|brief",
    r"^say": "letter|repeat",
    r"^spell": "explain",
    r"hand": "cards",
    r"used words": "used_words",
    r"end the game": "end_game|other_game",
    r"deal \w+ out|remove": "leave",
    r"check|offer.*undo": "challenge|undo|used_words",
    r"move penalty": "credit",
    r"(slower|faster) flips": r"flip_\1",
    r"goodnight": "quit|no",
    r"more time": "more_time",
    r"^(\w+)": r"\1",
}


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
    if name == "tried":
        return [_from_prose(row) for row in rows]
    return [Wording(row["moment"], row["phrase"], row["means"], row.get("given", "")) for row in rows]


def _from_prose(row: dict[str, str]) -> Wording:
    expected = row["expected"]
    means = next(found.expand(means) for pattern, means in _MEANINGS.items() if (found := re.search(pattern, expected)))
    moment = _MOMENTS.get(row["moment"], row["moment"])
    if expected.startswith("seat"):
        moment = "first"
    elif moment == "race" and re.search("undo|penalty", expected):
        moment = "penalty"
    return Wording(moment, row["phrase"], means)
