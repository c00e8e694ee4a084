"""Train the model that tells players apart by voice, and fit its limits on speakers kept out of the training.

python -m scripts.train_voices ROOMS SPEAKERS... [--output models/voices.onnx]
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.nn import functional

from scripts.tuning.recordings import Part, rooms
from scripts.voices import fitting
from scripts.voices.acoustics import Acoustics
from scripts.voices.export import write_model
from scripts.voices.lessons import Lessons
from scripts.voices.network import Network, train
from scripts.voices.speakers import Speaker, speakers
from scripts.voices.words import voices_at_seats
from voicegame.errors import Problem
from voicegame.hearing.voices.model import FILE, VoiceModel
from voicegame.hearing.voices.scoring import Calibration
from voicegame.resources import shipped

_WORDS_FITTED = 40  # of each speaker
_BATCHES_PROJECTED = 100
_FEWEST_IN_A_GROUP = 4


def projection_of(network: Network, lessons: Lessons, chance: np.random.Generator) -> fitting.Projection:
    features, people = zip(*(lessons.batch(256, 40, chance) for _ in range(_BATCHES_PROJECTED)), strict=True)
    with torch.no_grad():
        embeddings = torch.cat([functional.normalize(network(torch.from_numpy(each))) for each in features])
    return fitting.projection(embeddings.double().numpy(), np.concatenate(people))


def fit_and_write(output: Path, network: Network, projection: fitting.Projection, kept_out: Sequence[Speaker]) -> None:
    """A table is drawn from one source and age group, since the limits must allow for voices that are alike."""
    chance, groups = Random(0), defaultdict(dict)
    write_model(output, network, projection, Calibration(tuple(projection.spread)))
    for speaker, voices in voices_at_seats(kept_out, _WORDS_FITTED, (), VoiceModel(output), chance).items():
        groups[speaker.source, speaker.is_child][speaker.name] = voices
    if not (usable := [group for group in groups.values() if len(group) >= _FEWEST_IN_A_GROUP]):
        raise Problem("Too few speakers are left to fit on; give a source with 28 speakers of 16 recordings each.")
    write_model(output, network, projection, fitting.calibration(projection.spread, usable, chance))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rooms", type=Path, help="impulse responses, with an index.tsv: file, room, c50_db")
    parser.add_argument("speakers", type=Path, nargs="+", help="recordings, with an index.tsv: file, speaker, source")
    parser.add_argument("--output", type=Path, default=shipped("models") / FILE)
    parser.add_argument("--steps", type=int, default=2400)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    chance = np.random.default_rng(arguments.seed)
    measured = [each.samples for room in rooms(arguments.rooms, Part.TUNING).values() for each in room]
    lessons = Lessons.of(speakers(arguments.speakers, Part.TUNING), Acoustics(measured, chance), chance)
    network = train(lessons, arguments.steps, chance)
    projection = projection_of(network, lessons, chance)
    fit_and_write(arguments.output, network, projection, speakers(arguments.speakers, Part.FITTING))


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
