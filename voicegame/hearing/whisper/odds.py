"""From Whisper's scores to how likely each transcript is at this table."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voicegame.hearing.heard import Candidate, Heard
from voicegame.hearing.phrasebook import Phrasebook
from voicegame.resources import shipped

_LARGEST_SHARE = 0.02  # a question has few answers, but the table says other things no less
_COUNTED_TOKENS = 5
_LEAST_UNFOUND = 0.01
_NEGLIGIBLE = 0.002
_MOST_OTHERS = 4
_GUESSING = -2.0  # log probability a token, below which a transcript is made up
_SETTLED = 0.9


class TranscriptFeatures(NamedTuple):
    """What speaks for a transcript, or how much each of these counts. Their products add up to its log odds."""

    score: float = 0.0  # Whisper's log probability
    clarity: float = 0.0  # its probability: what is heard clearly should not lose to a legal word that is only near
    # For a phrase of the expectation:
    expected: float = 0.0
    commonness: float = 0.0  # the log of its share
    tokens: float = 0.0  # a long one costs more, yet seldom fits by chance
    answer: float = 0.0  # it is a legal answer, or holds one
    answer_commonness: float = 0.0
    # For any other transcript:
    same_start: float = 0.0  # it has the answers' first letter, as even a wrong answer mostly does
    lone_word: float = 0.0
    answers_inside: float = 0.0
    their_commonness: float = 0.0
    no_speech: float = 0.0
    # For the one reading that stands for all that the search did not find:
    unfound: float = 0.0
    unfound_score: float = 0.0
    unfound_tokens: float = 0.0  # of the best transcript: what a long one leaves is mostly the same in other words


def weights_file(tuning: str) -> Path:
    """Each model's weights lie beside its tuning. benchmarks/fit_confidence.py writes them."""
    return shipped("models") / f"{tuning}-confidence.json"


def weights_for(tuning: str) -> TranscriptFeatures:
    return TranscriptFeatures(**json.loads(weights_file(tuning).read_bytes())["weights"])


@dataclass(frozen=True)
class Transcript:
    text: str  # the likeliest way to write it
    tokens: int
    score: float  # log probability


@dataclass(frozen=True)
class ScoredTranscript:
    text: str  # empty for no speech, and for what was not found
    phrase: str | None  # of the expectation
    features: TranscriptFeatures
    tokens: int = 0


def favour(share: float, tokens: int, weights: TranscriptFeatures) -> float:
    """What a phrase with that share of the expectation may gain in log odds, taking it for an answer."""
    return _log_odds(_expected(share, tokens, is_answer=True), weights) if share else 0.0


def pooled(looks: Sequence[Mapping[str, Transcript]]) -> dict[str, Transcript]:
    """The mean probability of each transcript over several looks at one clip."""
    result = {}
    for key in dict.fromkeys(key for look in looks for key in look):
        found = [look[key] for look in looks if key in look]
        best = max(found, key=lambda transcript: transcript.score)
        score = float(np.logaddexp.reduce([transcript.score for transcript in found])) - math.log(len(looks))
        result[key] = Transcript(best.text, best.tokens, score)
    return result


def readings(found: Mapping[str, Transcript], book: Phrasebook) -> list[ScoredTranscript]:
    """One for each transcript, which are given by their letters, and a last one for all others."""
    result = [
        ScoredTranscript(each.text if key else "", book.phrases.get(key), _features(key, each, book), each.tokens)
        for key, each in found.items()
    ]
    left = max(_LEAST_UNFOUND, 1 - sum(math.exp(each.score) for each in found.values()))
    tokens = max(found.values(), key=lambda each: each.score).tokens
    return [
        *result,
        ScoredTranscript("", None, TranscriptFeatures(unfound=1, unfound_score=math.log(left), unfound_tokens=tokens)),
    ]


def probabilities(all_readings: Sequence[ScoredTranscript], weights: TranscriptFeatures) -> list[float]:
    odds = np.array([_log_odds(reading.features, weights) for reading in all_readings])
    return list(np.exp(odds - np.logaddexp.reduce(odds)).tolist())


def as_heard(all_readings: Sequence[ScoredTranscript], weights: TranscriptFeatures, seconds: float) -> Heard:
    ranked = sorted(zip(all_readings, probabilities(all_readings, weights), strict=True), key=lambda pair: -pair[1])
    likely = [(reading, share) for reading, share in ranked if share > _NEGLIGIBLE]
    candidates = tuple(Candidate(reading.phrase, share) for reading, share in likely if reading.phrase)
    free = _free_transcript(all_readings)
    if free is None and candidates and candidates[0].confidence >= _SETTLED:
        free = likely[0][0]
    others = [
        Candidate(each.text, share) for each, share in likely if each.text and not each.phrase and each is not free
    ]
    return Heard(
        0.0,
        seconds,
        free.text if free else "",
        sum(share for reading, share in ranked if reading is free),
        candidates,
        others=tuple(others[:_MOST_OTHERS]),
        no_speech=sum(share for reading, share in ranked if reading.features.no_speech),
        clarity=free.features.clarity if free else 0.0,
    )


def _free_transcript(all_readings: Sequence[ScoredTranscript]) -> ScoredTranscript | None:
    """A sentence's probability is small even when every word is clear, so it is judged by the token."""
    best = max((each for each in all_readings if each.text), key=lambda each: each.features.score, default=None)
    silence = next(each.features.score for each in all_readings if each.features.no_speech)
    return best if best and best.features.score > max(_GUESSING * (best.tokens + 1), silence * best.tokens) else None


def _features(key: str, transcript: Transcript, book: Phrasebook) -> TranscriptFeatures:
    inside = [
        _commonness(book.answers.share(answer)) for answer in book.answers_in(book.phrases.get(key, transcript.text))
    ]
    if not key:
        features = TranscriptFeatures(no_speech=1)
    elif book.share(key):
        features = _expected(book.share(key), transcript.tokens, is_answer=bool(inside or book.answers.share(key)))
    else:
        features = TranscriptFeatures(
            same_start=_count(book.answers.share_beginning(key[0]) > 0),
            lone_word=_count(" " not in transcript.text),
            answers_inside=len(inside),
            their_commonness=sum(inside),
        )
    return features._replace(score=transcript.score, clarity=math.exp(transcript.score))


def _expected(share: float, tokens: int, *, is_answer: bool) -> TranscriptFeatures:
    features = TranscriptFeatures(expected=1, commonness=_commonness(share), tokens=min(tokens, _COUNTED_TOKENS))
    return features._replace(answer=1, answer_commonness=features.commonness) if is_answer else features


def _count(is_so: bool) -> float:
    return 1.0 if is_so else 0.0


def _commonness(share: float) -> float:
    return math.log(min(share, _LARGEST_SHARE))


def _log_odds(features: TranscriptFeatures, weights: TranscriptFeatures) -> float:
    return sum(feature * weight for feature, weight in zip(features, weights, strict=True))
