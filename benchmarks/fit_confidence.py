"""Fit a model's confidence and write it into models/, on speakers that are neither tuned nor tested on.

It also prints the weights for talk/sureness.py, which all recognisers share.

python -m benchmarks.fit_confidence CONVERTED_MODEL VOICES ROOMS
"""

import argparse
import json
import math
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize

from benchmarks.hearing_clips import Clip, kept_out, said, wrapped
from benchmarks.hearing_engines import Live
from benchmarks.hearing_trials import ROOMS, Rooms, Trial, trial
from scripts.tuning.corpus import flite_voice
from scripts.tuning.noises import noise
from scripts.tuning.recordings import Part, rooms
from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import at_level
from voicegame.errors import Problem
from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.whisper import odds
from voicegame.hearing.whisper.recogniser import WhisperRecogniser
from voicegame.talk import sureness
from voicegame.talk.answers import Kind, read_answer
from voicegame.talk.expecting import expectation_for
from voicegame.talk.weighing import meanings
from voicegame.words.lexicon import Lexicon
from voicegame.words.wordlist import Tier

Array = NDArray[np.float64]
# Of every hundred trials, about as at a table that talks.
_MIX = {
    "answer": 32,
    "synthetic answer": 8,
    "wrong card": 9,
    "wrong letter": 2,
    "unlisted": 3,
    "after a remark": 3,
    "wrapped": 7,
    "reply": 2,
    "command": 2,
    "spoken command": 4,
    "exclamation": 8,
    "phrase": 8,
    "remark": 6,
    "television": 2,
    "noise": 4,
}
_TALK = ("exclamation", "phrase", "noise")
_WRAPPINGS = (
    *("um, {word}", "I'll have {word}", "{word} for {category}", "oh, {word}", "{other}, I mean {word}"),
    *("maybe {word}", "{word}, I guess", "my word is {word}", "can I say {word}", "right, {word}", "{stammer}{word}"),
)
_REMARKS = (
    *("oh dear", "nice one", "I knew it", "that's not fair", "come on then", "good one", "you always do that"),
    *("we saw one last year", "pass the crisps", "is there any more tea", "so close", "I was going to say that"),
    *("my dog does that", "look at the time", "well done", "not again", "it's your fault", "he's a teacher, you know"),
)
_COMMANDS = (
    "my cards",
    "what letter",
    "whose turn is it",
    "hint",
    "pass",
    "undo",
    "say that again",
    "pause",
    "louder",
    "tell me my cards again please",
    "what was the letter again",
    "I could use a hint here",
    "can we stop for a minute",
    "could you slow down a little",
    "what did you just say",
    "is it my go now",
    "how many cards has everyone got",
)
_PULL = 1.0  # towards the present weights, which decides what the trials leave open
_LEAST_SHARE = 1e-4
# A sign of doubt never counts for a meaning. The trials hold far less talk than an evening with the television on, so
# talk all around, and a clip too long for its words, must count for more than they show.
_LEAST = sureness.ConfidenceFeatures(*[-np.inf] * len(sureness.ConfidenceFeatures._fields))._replace(borne_out=0.0)
_MOST = sureness.ConfidenceFeatures(np.inf, np.inf, -1.6, 0.0, np.inf, 0.0, -0.3, 0.0)


@dataclass(frozen=True)
class Example:
    trial: Trial
    heard: Heard
    readings: Sequence[odds.ScoredTranscript]
    is_try: bool  # it holds what was said to the host


class _Remembering(WhisperRecogniser):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, threads=1)
        self.remembered: dict[tuple[float, float], list[odds.ScoredTranscript]] = {}

    def readings(self, samples: Samples, expectation: Expectation) -> list[odds.ScoredTranscript]:
        readings = super().readings(samples, expectation)
        heard = odds.as_heard(readings, self.weights, 0.0)
        self.remembered[heard.confidence, heard.no_speech] = readings
        return readings


def trials(clips: Sequence[Clip], count: int, seed: int) -> Iterator[tuple[Trial, Samples]]:
    """Each with its bare sound, which ends with the trial's clip."""
    chance, lexicon, voice = random.Random(seed), Lexicon.load(), partial(flite_voice, voices=["rms"])

    def any_of(kind: str) -> Clip:
        of_kind = [clip for clip in clips if clip.kind == kind]
        shares = [_how_often_said(clip.meant, lexicon) for clip in of_kind] if kind == "answer" else None
        return chance.choices(of_kind, shares)[0]

    for number in range(seed * count, (seed + 1) * count):
        before, fault = np.zeros(0, np.float32), ""
        match kind := chance.choices(list(_MIX), list(_MIX.values()))[0]:
            case "wrong card" | "wrong letter":
                clip, fault = any_of("answer"), kind.removeprefix("wrong ")
            case "after a remark":
                clip = any_of("answer")
                before = np.pad(at_level(any_of("phrase").samples, 0.05), (0, round(chance.uniform(0.25, 1.5) * RATE)))
            case "synthetic answer" | "wrapped":
                clip = next(
                    wrapped(voice, [chance.choice(_WRAPPINGS) if kind == "wrapped" else "{word}"], 1, lexicon, number)
                )
            case "spoken command" | "remark":
                text = chance.choice(_REMARKS if kind == "remark" else _COMMANDS)
                clip = said("phrase" if kind == "remark" else "command", text, text, voice, chance)
            case "television":
                pieces = (any_of(chance.choice(["phrase", "phrase", "exclamation"])).samples for _ in range(4))
                talk = [np.pad(at_level(each, 0.05), (0, round(chance.uniform(0.05, 0.9) * RATE))) for each in pieces]
                clip = Clip("phrase", "", "television", np.concatenate(talk))
            case "noise":
                clip = Clip("noise", "", "synthetic", noise(np.random.default_rng(number)))
            case _:
                clip = any_of(kind)
        yield trial(clip, lexicon, number, fault), np.concatenate([before, at_level(clip.samples, 0.05)])


def _how_often_said(word: str, lexicon: Lexicon) -> float:
    """The recordings have more rare words than a game. Drawn by this, two in three are typical, as people's are."""
    return math.sqrt(max((entry.weight for entry in lexicon.listings(word).values()), default=Tier.RARE.value))


def examples(
    recogniser: _Remembering, each: Trial, bare: Samples, places: Rooms, room: str, seed: int
) -> list[Example]:
    """One for each utterance that the listener finds in a trial."""
    samples, lead_in = places.place(bare, room, seed)
    loudest = lead_in + (len(bare) - len(each.clip.samples) + int(np.abs(each.clip.samples).argmax())) / RATE
    recogniser.remembered.clear()
    return [
        Example(each, heard, readings, each.clip.kind not in _TALK and heard.start - 0.1 < loudest < heard.end + 0.1)
        for heard, _ in Live(recogniser).listen(samples, expectation_for(each.turn))[0]
        if (readings := recogniser.remembered.get((heard.confidence, heard.no_speech)))
    ]


def fit_transcripts(found: Sequence[Example], start: odds.TranscriptFeatures) -> odds.TranscriptFeatures:
    """The weights under which the readings that mean what was said are likeliest."""
    cases = []
    for example in found:
        shares = odds.probabilities(example.readings, start)
        kept = [
            each for each, share in zip(example.readings, shares, strict=True) if share > _LEAST_SHARE or not each.text
        ]
        verdicts = [read_answer(each.phrase or each.text, example.trial.turn) for each in kept]
        truth = np.array([example.trial.is_right(verdict) for verdict in verdicts])
        if example.trial.clip.kind == "noise":
            truth = np.array([each.features.no_speech > 0 for each in kept])
        elif not example.is_try and not truth.any():
            truth = np.array([verdict.kind is Kind.IGNORED for verdict in verdicts])
        elif not truth.any():
            truth[-1] = True  # the reading that stands for all that was not found
        cases.append((np.array([each.features for each in kept]), truth))
    return odds.TranscriptFeatures(*_likeliest(cases, start))


def fit_circumstances(
    found: Sequence[Example], weights: odds.TranscriptFeatures
) -> tuple[sureness.ConfidenceFeatures, sureness.ConfidenceFeatures]:
    """The weights for a meaning, and those for a try where no meaning is likely."""
    of_meanings, of_tries = [], []
    for example in found:
        heard = reheard(example, weights)
        meant, talk = meanings(heard, example.trial.turn)
        for meaning in (meaning for meaning in meant if meaning.share > sureness.WORTH_ASKING / 3):
            signs = sureness.features(meaning.share, heard, is_borne_out=meaning.is_borne_out)
            of_meanings.append(_either(signs, example.trial.is_right(meaning.verdict)))
        if not meant or meant[0].share < sureness.SURE:
            of_tries.append(_either(sureness.features(1 - talk, heard), example.is_try))
    bounds = Bounds(_LEAST, _MOST)
    for_meaning = _likeliest(of_meanings, sureness.MEANING, bounds)
    for_try = _likeliest(of_tries, sureness.TRY, bounds)
    return sureness.ConfidenceFeatures(*for_meaning), sureness.ConfidenceFeatures(*for_try)


def reheard(example: Example, weights: odds.TranscriptFeatures) -> Heard:
    was = example.heard
    heard = odds.as_heard(example.readings, weights, was.end)
    return replace(heard, start=was.start, amid_talk=was.amid_talk, after_talk=was.after_talk)


def _either(signs: sureness.ConfidenceFeatures, is_so: bool) -> tuple[Array, NDArray[np.bool_]]:
    return np.array([signs, np.zeros(len(signs))]), np.array([is_so, not is_so])


def _likeliest(
    cases: Sequence[tuple[Array, NDArray[np.bool_]]], start: Sequence[float], bounds: Bounds | None = None
) -> list[float]:
    """A logistic fit. Each case is a row of features for each of its choices, and which of the choices are true."""
    rows, true = (np.concatenate(parts) for parts in zip(*cases, strict=True))
    case_of = np.repeat(np.arange(len(cases)), [len(truth) for _, truth in cases])

    def cost_and_slope(weights: Array) -> tuple[float, Array]:
        each, moved = np.exp(np.clip(rows @ weights, -300, 300)), weights - start
        every, right = np.bincount(case_of, each), np.bincount(case_of, each * true)
        slope = rows.T @ (each / every[case_of] - each * true / right[case_of])
        return float(np.log(every / right).sum() + _PULL * moved @ moved), slope + 2 * _PULL * moved

    best = minimize(cost_and_slope, np.array(start), jac=True, bounds=bounds)
    return [round(weight, 2) for weight in best.x.tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("voices", type=Path)
    parser.add_argument("rooms", type=Path)
    parser.add_argument("--trials", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    clips = list(kept_out(arguments.voices, Part.FITTING, Lexicon.load()))
    places = Rooms(rooms(arguments.rooms, Part.FITTING), clips)
    recogniser, found = _Remembering(arguments.model), []
    for number, (each, bare) in enumerate(trials(clips, arguments.trials, arguments.seed)):
        found += examples(recogniser, each, bare, places, ROOMS[number % len(ROOMS)], number)
    weights = fit_transcripts(found, recogniser.weights)
    stored = json.dumps({"version": 1, "weights": weights._asdict()}, indent=2)
    odds.weights_file(recogniser.tuning).write_text(f"{stored}\n", encoding="utf-8")
    print("MEANING = {}\nTRY = {}".format(*fit_circumstances(found, weights)))


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
