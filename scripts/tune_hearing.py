"""Teach a Whisper model what a party sounds like.

python -m scripts.tune_hearing WHISPER_FILES VOICES ROOMS OUTPUT --sentences SPEAKERS --piper VOICE.onnx ...
"""

import argparse
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional

from scripts.tuning import corpus
from scripts.tuning.lessons import Batch, Lessons
from scripts.tuning.model import Tunable
from scripts.tuning.recordings import Part, Recording, read_index, rooms, voices
from scripts.tuning.scenes import Scenes
from voicegame.audio.recordings import read_recording
from voicegame.errors import Problem
from voicegame.hearing.whisper import tuning

_RATES = {"matrices": 1.0, "vectors": 0.5, "decoder": 0.4}  # the decoder should learn a manner, and forget no words
_WARM_UP = 12  # steps
_SAVE_EVERY = 25


def train(model: Tunable, batches: Iterator[Batch], rate: float, minutes: float) -> Iterator[float]:
    """Each step's loss. The rate falls to nothing as the time runs out."""
    groups = [{"params": [each for name, each in model.changes.items() if _group(name) == group]} for group in _RATES]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    began = time.monotonic()
    for step, batch in enumerate(batches, start=1):
        if (left := 1 - (time.monotonic() - began) / (60 * minutes)) <= 0:
            return
        for group, share in zip(optimiser.param_groups, _RATES.values(), strict=True):
            group["lr"] = rate * share * min(step / _WARM_UP, 1, 1.25 * left)
        logits = model.decode(model.encode(batch.spectrograms), batch.tokens, batch.scored)
        loss = functional.cross_entropy(logits, batch.answers, reduction="sum") / len(batch.tokens)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.changes.values(), 1.0)
        optimiser.step()
        yield loss.item()


def _group(name: str) -> str:
    if name.startswith("decoder"):
        return "decoder"
    return "matrices" if name.endswith((".up", ".down")) else "vectors"


def lessons(arguments: argparse.Namespace) -> Iterator[Batch]:
    recordings = voices(arguments.voices, Part.TUNING)
    measured = [[each.samples for each in room] for room in rooms(arguments.rooms, Part.TUNING).values()]
    talk = [read_recording(each.path) for each in recordings if each.kind == "reading"]
    if not talk or not measured:
        raise Problem(
            f"The tuning's share is {len(talk)} readings and {len(measured)} rooms; "
            "give folders that leave it at least one of each."
        )
    if arguments.sentences:
        recordings += _not_tested_on(voices(arguments.sentences, Part.TUNING), arguments.keep_out)
    spoken = corpus.endless(recordings, arguments.wordnet, arguments.piper, arguments.seed)
    return Lessons(arguments.source, Scenes(talk, measured, arguments.seed), arguments.seed).endless(spoken)


def _not_tested_on(sentences: list[Recording], tests: Path | None) -> list[Recording]:
    """A test clip is a whole sentence, or its last word."""
    tested = {(row["speaker"], row["text"]) for row in read_index(tests, "speaker", "text")} if tests else set()
    return [
        each for each in sentences if not tested & {(each.speaker, each.text), (each.speaker, each.text.split()[-1])}
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a download of one of the Whispers in models/catalog.toml")
    parser.add_argument("voices", type=Path, help="recordings, with an index.tsv: file, kind, text, speaker, source")
    parser.add_argument("rooms", type=Path, help="impulse responses, with an index.tsv: file, room, c50_db")
    parser.add_argument("output", type=Path, help="the tuning file, which is saved as it goes")
    parser.add_argument("--sentences", type=Path, help="read sentences to cut words from, indexed like the voices")
    parser.add_argument("--keep-out", type=Path, metavar="SPEECH", help="test clips, whose sentences are not used")
    parser.add_argument("--resume", type=Path, metavar="TUNING", help="one of the same model, to go on from")
    parser.add_argument("--average", action="store_true", help="save the mean of the resumed tuning and the new one")
    parser.add_argument("--piper", type=Path, nargs="*", default=[], help="voices besides Flite's and eSpeak's")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--rate", type=float, default=5e-4, help="of learning; large needs about 2e-4")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=40)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    torch.manual_seed(arguments.seed)
    torch.set_num_threads(arguments.threads)
    batches = lessons(arguments)
    model = Tunable(arguments.source)
    if arguments.resume:
        model.changes = {name: change.float().requires_grad_() for name, change in load_file(arguments.resume).items()}
    losses, steps = train(model, batches, arguments.rate, arguments.minutes), 0
    while lately := list(islice(losses, _SAVE_EVERY)):
        steps += len(lately)
        changes = {name: change.detach().half() for name, change in model.changes.items()}
        if arguments.resume and arguments.average:
            changes = {
                name: ((changes[name].float() + old) / 2).half() for name, old in load_file(arguments.resume).items()
            }
        save_file(changes, arguments.output, tuning.label(model.published))
        print(f"Step {steps}: loss {sum(lately) / len(lately):.2f} at {time.strftime('%X')}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
