"""`voicegame slaps`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from voicegame.audio.recordings import read_pieces, read_recording
from voicegame.cli.output import complain, run_batch
from voicegame.errors import Problem
from voicegame.hearing.slaps.recordings import USED_SECONDS, enrol_recording, false_slap_in_pieces, judge_recording
from voicegame.hearing.slaps.sounds import SlapSound, alike_groups
from voicegame.host.roster import checked_names
from voicegame.host.wording import listed
from voicegame.rules.race import PLAYERS


def run(arguments: argparse.Namespace) -> int:
    sounds = _enrolled(arguments.enrol, fewest=1 if arguments.no_wild else PLAYERS[0])
    for group in alike_groups(sounds):
        complain(f"{listed(group)} sound alike, so when one of them is last they all go to a slap-off.")

    def race(file: Path) -> dict[str, object]:
        verdict = judge_recording(read_recording(file, USED_SECONDS), sounds)
        times = {name: None if time is None else round(time * 1000) for name, time in verdict.times.items()}
        return {"file": str(file), "last": verdict.last, "between": list(verdict.between), "ms": times}

    def no_wild(file: Path) -> dict[str, object]:
        slap = false_slap_in_pieces(read_pieces(file), sounds)
        return {"file": str(file), "slap": slap is not None, "first": slap.first if slap else None}

    return run_batch(arguments.files, no_wild if arguments.no_wild else race)


def _enrolled(given: Sequence[str], fewest: int) -> dict[str, SlapSound]:
    pairs = [text.partition("=") for text in given]
    if not all(file for _, _, file in pairs) or not fewest <= len(pairs) <= PLAYERS[-1]:
        raise Problem(
            f"Give --enrol NAME=FILE once for each of {fewest} to {PLAYERS[-1]} players, as in --enrol Ann=ann.wav."
        )
    sounds = {}
    for name, (_, _, file) in zip(checked_names([name for name, _, _ in pairs]), pairs, strict=True):
        enrolment = enrol_recording(read_recording(Path(file), USED_SECONDS))
        if enrolment.sound is None:
            raise Problem(f"{file} has too few takes that are alike; record {name}'s sound five times, a second apart.")
        if enrolment.clipped:
            complain(f"{file} overloads the microphone, which makes {name} harder to tell from the others.")
        sounds[name] = enrolment.sound
    return sounds
