"""Recordings, placed in the test room and paired with turns in which they are right, wrong or mere talk."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicegame.audio.device import RATE, Samples
from voicegame.audio.recordings import read_recording
from voicegame.audio.room import LEAD_IN_SECONDS, Room
from voicegame.errors import Problem
from voicegame.games.chain.answers import Kind, Turn, read_answer
from voicegame.words.lexicon import CATEGORIES, Lexicon

ROOMS = ("clean", "table", "party")
PLAYERS = ("Ann", "Bob", "Priya")
_HAND = 6
_LETTERS = "AABCDDEEEGHKLLMNNOPRRSSTTWY"  # roughly as chains reach them
_ADULT_AGE = 18
_ALSO_TALK = {"left", "zero"}  # direction and number words that the judge's table talk lacks


@dataclass(frozen=True)
class Clip:
    number: int
    text: str
    speaker: str
    group: str  # "adults", "children" or "learners", who are adults
    kind: str  # "answer", "command", or the other talk: "word", "sentence", "piece"
    samples: Samples

    @property
    def word_end(self) -> float:
        """Where the bare clip last comes within 25 dB of its loudest 10 ms."""
        power = np.square(self.samples[: len(self.samples) // 160 * 160]).reshape(-1, 160).mean(axis=1)
        return float(np.flatnonzero(power >= power.max() / 316)[-1] + 1) / 100


@dataclass(frozen=True)
class Trial:
    kind: str  # "legal", "wrong letter", "wrong card", "command", or the clip's kind of talk
    turn: Turn


def read_clips(folder: Path, lexicon: Lexicon, seed: int) -> list[Clip]:
    """From `index.tsv`, with columns file, text and speaker. Sentences lie in `chatter/`."""
    try:
        with (folder / "index.tsv").open(encoding="utf-8", newline="") as index:
            rows = list(csv.DictReader(index, delimiter="\t"))
    except OSError:
        raise Problem(f"{folder} has no index.tsv; give a folder of recordings with one.") from None
    clips = []
    for number, row in enumerate(rows, start=seed * len(rows)):
        text, speaker, samples = row["text"], row["speaker"], read_recording(folder / row["file"])
        age = re.search(r"age(\d+)", speaker)
        group = "adults" if age is None else "children" if int(age[1]) < _ADULT_AGE else "learners"
        if row["file"].startswith("chatter"):
            first = random.Random(number).randrange(len(samples) // 5, len(samples) * 4 // 5) - RATE // 2
            clips.append(Clip(number, text, speaker, "adults", "sentence", samples))
            clips.append(Clip(number, text, speaker, "adults", "piece", samples[max(0, first) :][:RATE]))
        else:
            clips.append(Clip(number, text, speaker, group, _kind(text, lexicon), samples))
    return clips


def _kind(text: str, lexicon: Lexicon) -> str:
    if read_answer(text, Turn(lexicon, CATEGORIES, players=PLAYERS)).kind is Kind.COMMAND:
        return "command"
    return "word" if lexicon.is_table_talk(text) or text in _ALSO_TALK else "answer"


def in_room(clip: Clip, room: str, clips: Sequence[Clip]) -> tuple[Samples, float]:
    """The microphone's samples, and when the clip starts in them."""
    if room == "clean":
        return clip.samples, 0.0
    others = [other.samples for other in clips if other.kind == "sentence" and other.number != clip.number]
    talkers = random.Random(clip.number).sample(others, min(4, len(others))) if room == "party" else []
    samples = np.pad(clip.samples, (0, RATE // 2))  # so that the background outlasts the wait for silence
    return Room(clip.number).party(samples, clip.number, talkers), LEAD_IN_SECONDS


def trials(clip: Clip, lexicon: Lexicon) -> Iterator[Trial]:
    chance = random.Random(f"{clip.number} {clip.kind}")
    own_letter = clip.text[0].upper()

    def turn(letter: str | None, held: Sequence[str] = (), lacked: Sequence[str] = ()) -> Turn:
        rest = [category for category in CATEGORIES if category not in (*held, *lacked)]
        cards = [*held, *chance.sample(rest, _HAND - len(held))]
        return Turn(lexicon, tuple(chance.sample(cards, _HAND)), letter, players=PLAYERS)

    if clip.kind == "answer":
        belongs = lexicon.judge(clip.text, cards=CATEGORIES).belongs
        yield Trial("legal", turn(own_letter, belongs[:1]))
        wrong = [Trial("wrong letter", turn(chance.choice(_LETTERS.replace(own_letter, "")), belongs[:1]))]
        wrong.append(Trial("wrong card", turn(own_letter, lacked=belongs)))
    elif clip.kind == "command":
        yield Trial("command", turn(chance.choice(_LETTERS)))
        return
    elif clip.kind == "word":  # on its own letter, which is the hardest
        wrong = [Trial("word", turn(own_letter)), Trial("word", turn(chance.choice(_LETTERS)))]
    else:
        wrong = [Trial(clip.kind, turn(chance.choice([*_LETTERS, None, None])))]
    # By the rules "night" is right where "knight" is, so that is no trial of a wrong word.
    yield from (trial for trial in wrong if read_answer(clip.text, trial.turn).kind is not Kind.ACCEPTED)
