"""Sound files in and out."""

import io
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from voicegame.audio.device import RATE, Samples, Sound
from voicegame.errors import Problem

LONGEST_MINUTES = 240
_LOWEST_RATE = 4_000
_FRAMES_A_READ = 1 << 16


def resample(sound: Sound, rate: int) -> Samples:
    samples = np.ascontiguousarray(sound.samples, dtype=np.float32)
    if sound.rate == rate or not len(samples):
        return samples
    return np.asarray(soxr.resample(samples, sound.rate, rate), dtype=np.float32)


def read_recording(path: Path, seconds: float = math.inf) -> Samples:
    """A WAV or FLAC file of any rate and number of channels, or its first `seconds`, as mono at RATE."""
    pieces, count = [], 0
    for piece in read_pieces(path):
        pieces.append(piece)
        count += len(piece)
        if count >= seconds * RATE:
            return np.concatenate(pieces)[: round(seconds * RATE)]
    return np.concatenate(pieces)


def read_pieces(path: Path) -> Iterator[Samples]:
    """The same, a few seconds at a time. The file is gone through once before, so any Problem comes first."""
    peaks = [(rate, float(np.abs(piece).max())) for rate, piece in _as_stored(path)]
    if not peaks:
        raise Problem(f"{path} holds no sound; give a WAV or FLAC file with sound in it.")
    rate, peak = max(peaks)
    resampler = soxr.ResampleStream(rate, RATE, 1)
    for _, piece in _as_stored(path):
        piece /= np.float32(max(1.0, peak))
        yield piece if rate == RATE else resampler.resample_chunk(piece)
    if rate != RATE:
        yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _as_stored(path: Path) -> Iterator[tuple[int, Samples]]:
    """The file's rate with each piece of it, as mono."""
    import soundfile

    try:
        if path.is_dir():
            raise Problem(f"{path} is a folder; give a WAV or FLAC file.")
        if path.stat().st_size == 0:
            raise Problem(f"{path} is empty; give a WAV or FLAC file with sound in it.")
        with path.open("rb") as stream, soundfile.SoundFile(stream) as file:
            rate, frames = file.samplerate, 0
            if rate < _LOWEST_RATE:
                raise Problem(f"{path} has only {rate} samples a second; record it again at 16,000 or more.")
            # A header's length may be a lie, so count what is really there.
            while len(piece := file.read(_FRAMES_A_READ, dtype="float32", always_2d=True)):
                frames += len(piece)
                if frames > LONGEST_MINUTES * 60 * rate:
                    raise Problem(f"{path} is longer than {LONGEST_MINUTES} minutes; cut it into shorter files.")
                if not np.abs(piece).max() < 1e6:
                    raise Problem(f"{path} holds samples that are not sound; record or export it again.")
                yield rate, piece.mean(axis=1)
    except FileNotFoundError:
        raise Problem(f"There is no file {path}; check the name.") from None
    except OSError as error:
        raise Problem(f"{path} cannot be read ({error.strerror}); check the name and its permissions.") from None
    except soundfile.SoundFileError:
        raise Problem(f"{path} is not audio that I can read; give a WAV or FLAC file.") from None


def write_recording(path: Path, sound: Sound) -> None:
    """16 bits: FLAC if the name ends in .flac, otherwise WAV."""
    import soundfile

    # Encoded in memory, since libsndfile reports a full disk or a missing folder only as a "system error".
    encoded = io.BytesIO()
    kind = "FLAC" if path.suffix.lower() == ".flac" else "WAV"
    soundfile.write(encoded, np.clip(sound.samples, -1, 1), sound.rate, subtype="PCM_16", format=kind)
    try:
        path.write_bytes(encoded.getbuffer())
    except OSError as error:
        raise Problem(f"{path} cannot be written ({error.strerror}); choose another place for it.") from None
