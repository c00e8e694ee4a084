"""The light recogniser.

Vosk's free pass seldom picks a rare word, and a pass held to a grammar turns anything into a legal word with full
confidence. So the grammar only nominates. Unless the free pass agrees, its nominees meet the free transcripts in a
run-off: a grammar of just those few, in which they start level and the sound decides.
"""

import contextlib
import json
import math
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voicegame.audio.device import RATE, Samples
from voicegame.errors import Problem
from voicegame.hearing.heard import Candidate, Expectation, Heard
from voicegame.hearing.vosk_grammar import UNKNOWN, Grammar, Vocabulary

_ALTERNATIVES = 5
_LATTICE_BEAM = 6.0  # nats behind the best reading, within which Vosk keeps a rival
_SETTINGS = Path("conf/model.conf")
_SILENT_LOG = -3  # -1 still prints warnings, and -2 errors
_PADDING_SECONDS = 0.3  # the network needs context on both sides of a word
_PEAK = 0.5
_MOST_GAIN = 20.0
_EXPECTED_BONUS = 2.0  # nats: of "night" and "knight", the expected one wins
_PRUNED_PENALTY = 5.0  # nats below the worst alternative, for a reading that Vosk dropped
_MOST_CONFIDENCE_IN_DISPUTE = 0.9
_NOISE_WORDS = frozenset({"the", "huh"})  # what the English models make of a breath or a bump
_PATHS_MUST_BE_ASCII = sys.platform == "win32"


@dataclass(frozen=True)
class _Reading:
    text: str
    score: float  # a log-likelihood, comparable only within one pass
    span: tuple[float, float] | None


class _Decoder:
    """One of Vosk's recognisers. A new grammar gets a new one, since `SetGrammar` can crash in mid-utterance."""

    def __init__(self, library: Any, model: Any, sentences: Sequence[str] | None = None) -> None:
        grammar = [] if sentences is None else [json.dumps(sentences, ensure_ascii=False)]  # Vosk cannot read \u
        self._recogniser = library.KaldiRecognizer(model, RATE, *grammar)
        self._recogniser.SetMaxAlternatives(_ALTERNATIVES)
        self._recogniser.SetWords(True)
        self._seconds_heard = 0.0  # Vosk's times run on from one utterance to the next

    def read(self, audio: bytes) -> list[_Reading]:
        """Best first, and never empty."""
        origin = self._seconds_heard + _PADDING_SECONDS
        self._seconds_heard += len(audio) / 2 / RATE
        self._recogniser.AcceptWaveform(audio)
        readings: dict[str, _Reading] = {}
        for alternative in json.loads(self._recogniser.FinalResult()).get("alternatives") or [{}]:
            text, words = " ".join(alternative.get("text", "").split()), alternative.get("result")
            span = (words[0]["start"] - origin, words[-1]["end"] - origin) if words else None
            readings.setdefault(text, _Reading(text, alternative.get("confidence", 0.0), span))
        return list(readings.values())


class VoskRecogniser:
    def __init__(self, folder: Path, *, scratch: Path | None = None, library: Any = None) -> None:
        """The folder `scratch` may be written to while the model loads. `library` stands in for the vosk module."""
        self._library = library or _import_vosk()
        self._library.SetLogLevel(_SILENT_LOG)
        try:
            with _with_wide_beam(Path(folder), scratch) as widened, _path_for_vosk(widened) as path:
                self._model = self._library.Model(path)  # without a path it would go online
            self._free = _Decoder(self._library, self._model)
        except Exception as error:  # Vosk raises nothing more exact
            raise Problem(
                f"The Vosk model in {folder} is damaged or incomplete; remove it and download or adopt it again."
            ) from error
        self._vocabulary = Vocabulary(self._model.vosk_model_find_word)
        self._prepared: tuple[Expectation, Grammar, _Decoder | None] | None = None

    def prepare(self, expectation: Expectation) -> None:
        self._prepared_for(expectation)

    def recognise(self, samples: Samples, expectation: Expectation) -> Heard:
        seconds = len(samples) / RATE
        if not samples.any():
            return Heard(0.0, seconds, "", 0.0, no_speech=1.0)
        audio = _as_pcm(samples)
        free = self._free.read(audio)
        text = " ".join(word for word in free[0].text.split() if word.lower() not in UNKNOWN)
        if _NOISE_WORDS.issuperset(text.split()):
            return Heard(0.0, seconds, "", 0.0, no_speech=1.0)
        start, end = (min(max(time, 0.0), seconds) for time in free[0].span or (0.0, seconds))
        grammar, held = self._prepared_for(expectation)
        confidence = _shares([reading.score for reading in free])[0]
        if grammar.phrase_for(text):
            shares = _shares_of_phrases(free, grammar)
        elif nominees := _nominees([*free, *(held.read(audio) if held else [])], grammar):
            shares = self._run_off(audio, nominees, free, grammar)
            confidence *= 1 - sum(shares.values())
        else:
            shares = {}
        candidates = sorted((Candidate(*share) for share in shares.items()), key=lambda one: -one.confidence)
        return Heard(start, end, text, confidence, tuple(candidates))

    def _prepared_for(self, expectation: Expectation) -> tuple[Grammar, _Decoder | None]:
        if self._prepared is None or self._prepared[0] is not expectation:
            grammar = Grammar(expectation.phrases, self._vocabulary)
            self._prepared = (expectation, grammar, self._held_to(grammar.sentences) if grammar.sentences else None)
        return self._prepared[1:]

    def _held_to(self, sentences: Sequence[str]) -> _Decoder:
        return _Decoder(self._library, self._model, [*sentences, *self._vocabulary.unknown_words])

    def _run_off(self, audio: bytes, nominees: list[str], free: list[_Reading], grammar: Grammar) -> dict[str, float]:
        decoys = [reading.text for reading in free if reading.text]
        readings = self._held_to(list(dict.fromkeys(nominees + decoys))).read(audio)
        floor = min(reading.score for reading in readings) - _PRUNED_PENALTY
        kept = {reading.text for reading in readings}
        readings += [_Reading(text, floor, None) for text in [*nominees, free[0].text] if text not in kept]
        shares = _shares_of_phrases(readings, grammar)
        scale = _MOST_CONFIDENCE_IN_DISPUTE / max(sum(shares.values()), _MOST_CONFIDENCE_IN_DISPUTE)
        return {phrase: share * scale for phrase, share in shares.items()}


def _nominees(readings: list[_Reading], grammar: Grammar) -> list[str]:
    return list(dict.fromkeys(filter(None, (grammar.sentence_in(reading.text) for reading in readings))))


def _shares_of_phrases(readings: list[_Reading], grammar: Grammar) -> dict[str, float]:
    meanings = [grammar.phrase_for(reading.text) for reading in readings]
    scores = [one.score + _EXPECTED_BONUS * bool(phrase) for one, phrase in zip(readings, meanings, strict=True)]
    shares: dict[str, float] = {}
    for phrase, share in zip(meanings, _shares(scores), strict=True):
        if phrase:
            shares[phrase] = min(1.0, shares.get(phrase, 0.0) + share)
    return shares


def _shares(scores: list[float]) -> list[float]:
    odds = [math.exp(score - max(scores)) for score in scores]
    return [one / sum(odds) for one in odds]


def _as_pcm(samples: Samples) -> bytes:
    samples = np.nan_to_num(samples, posinf=1.0, neginf=-1.0)
    gain = _PEAK / max(float(np.abs(samples).max()), _PEAK / _MOST_GAIN)
    return (np.pad(samples, round(_PADDING_SECONDS * RATE)) * gain * 32767).astype("<i2").tobytes()


def _import_vosk() -> Any:
    try:
        import vosk
    except (ImportError, OSError, TypeError) as error:
        raise Problem("Vosk cannot run on this computer; reinstall it, or play with --engine whisper.") from error
    return vosk


@contextlib.contextmanager
def _with_wide_beam(folder: Path, scratch: Path | None) -> Iterator[Path]:
    """The folder, or a passing copy whose settings keep the rivals that are weighed here. The folder stays as it is.

    The small models keep only readings within two nats, so that a near miss looks like a certainty.
    """
    settings = (folder / _SETTINGS).read_bytes() if (folder / _SETTINGS).is_file() else b""
    beams = re.findall(rb"(?m)^\s*--lattice-beam=([\d.]+)", settings)
    if not beams or float(beams[-1]) >= _LATTICE_BEAM:
        yield folder
        return
    if scratch:
        scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".vosk-", dir=scratch, ignore_cleanup_errors=True) as name:
        copy = Path(name)
        for parent, _, files in os.walk(folder, followlinks=True):
            inner = Path(parent).relative_to(folder)
            (copy / inner).mkdir(exist_ok=True)
            for file in {inner / each for each in files} - {_SETTINGS}:
                _link_or_copy(folder / file, copy / file)
        (copy / _SETTINGS).write_bytes(settings + f"\n--lattice-beam={_LATTICE_BEAM}\n".encode())  # the last one counts
        yield copy


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source.resolve())
    except OSError:
        shutil.copyfile(source, target)


@contextlib.contextmanager
def _path_for_vosk(folder: Path) -> Iterator[str]:
    """On Windows, Vosk cannot open a path with an accent in it, as a user's name may have."""
    if not _PATHS_MUST_BE_ASCII or str(folder).isascii():
        yield str(folder)
    elif (short := _short_path(folder)).isascii():
        yield short
    else:
        with contextlib.chdir(folder):
            yield "."


def _short_path(folder: Path) -> str:
    if sys.platform == "win32":
        import ctypes

        buffer = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(folder), buffer, len(buffer)):
            return str(buffer.value)
    return str(folder)
