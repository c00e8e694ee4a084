import numpy as np
import pytest
import soundfile

from voicegame.audio import recordings
from voicegame.audio.device import RATE, Sound
from voicegame.audio.recordings import read_pieces, read_recording, write_recording
from voicegame.errors import Problem


def note(rate):
    return (0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)).astype(np.float32)


@pytest.mark.parametrize(
    ("name", "rate", "channels"), [("a.wav", 8_000, 1), ("é.flac", 44_100, 2), ("a.wav", 96_000, 6)]
)
def test_any_rate_and_channels_become_mono_at_the_games_rate(tmp_path, name, rate, channels):
    soundfile.write(tmp_path / name, np.tile(note(rate)[:, None], channels), rate)
    samples = read_recording(tmp_path / name)
    assert samples.dtype == np.float32
    assert samples[200:-200] == pytest.approx(note(RATE)[200:-200], abs=0.01)


def test_a_long_recording_comes_in_short_pieces_that_join_without_a_seam(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.tile(note(44_100), 12), 44_100)
    pieces = list(read_pieces(tmp_path / "long.wav"))
    assert max(map(len, pieces)) < 5 * RATE
    assert np.abs(np.concatenate(pieces) - np.tile(note(RATE), 12))[200:-200].max() < 0.01
    assert len(read_recording(tmp_path / "long.wav", seconds=3)) == 3 * RATE


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "no suffix"])
def test_what_is_written_is_read_back(tmp_path, name):
    write_recording(tmp_path / name, Sound(note(RATE), RATE))
    assert read_recording(tmp_path / name) == pytest.approx(note(RATE), abs=1e-4)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no file"),
        (lambda path: path.mkdir(), "a folder"),
        (lambda path: path.touch(), "empty"),
        (lambda path: path.write_text("a shopping list" * 9), "not audio"),
        (lambda path: soundfile.write(path, np.zeros(0), RATE), "no sound"),
        (lambda path: soundfile.write(path, np.full(99, np.nan), RATE, "FLOAT"), "not sound"),
        (lambda path: soundfile.write(path, np.zeros(99), 10), "only 10 samples"),
        (lambda path: soundfile.write(path, np.zeros(61 * 4_000), 4_000), "longer than"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, monkeypatch, make, cause):
    monkeypatch.setattr(recordings, "LONGEST_MINUTES", 1)
    make(tmp_path / "bad.wav")
    with pytest.raises(Problem, match=cause) as caught:
        read_recording(tmp_path / "bad.wav")
    assert "bad.wav" in str(caught.value)


def test_writing_into_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(Problem, match="cannot be written"):
        write_recording(tmp_path / "nowhere" / "a.wav", Sound(note(RATE), RATE))
