import itertools

import numpy as np
import pytest

from voicegame.audio.device import RATE
from voicegame.audio.dsp import rms
from voicegame.audio.echo_delay import rich_seconds
from voicegame.audio.recordings import resample
from voicegame.voice.cues import Cue


def opening_level(cue):
    return rms(cue.sound.samples[: cue.sound.rate // 200])


def test_every_cue_has_a_caption_of_its_own():
    assert len({cue.caption for cue in Cue}) == len(Cue.__members__)


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_a_few_short_notes_without_a_click(cue):
    samples = cue.sound.samples
    assert cue.sound.seconds < (1.5 if cue is Cue.WIN else 0.65)
    assert 0.05 < np.abs(samples).max() < 0.7
    assert max(abs(samples[0]), abs(samples[-1])) < 1e-3
    assert rich_seconds(resample(cue.sound, RATE)) < 0.07


def test_no_two_cues_sound_alike():
    def picture(cue):
        frames = np.pad(resample(cue.sound, RATE), (0, RATE))[: 20 * 512].reshape(-1, 512)
        magnitudes = np.abs(np.fft.rfft(frames * np.hanning(512))).ravel()
        return magnitudes / np.linalg.norm(magnitudes)

    assert max(one @ other for one, other in itertools.combinations(map(picture, Cue), 2)) < 0.8


def test_only_the_wild_call_and_its_decoy_start_at_full_strength_and_it_is_soon_over():
    assert opening_level(Cue.WILD) > 0.7 * rms(Cue.WILD.sound.samples)
    assert opening_level(Cue.WILD) > 4 * max(opening_level(cue) for cue in Cue if cue not in (Cue.WILD, Cue.DECOY))
    assert Cue.WILD.sound.seconds < 0.3


def test_a_decoy_begins_as_the_wild_call_and_is_plainly_lower_and_softer_by_120_ms():
    def part(cue, start, end):
        return cue.sound.samples[round(start * cue.sound.rate) : round(end * cue.sound.rate)]

    def mean_pitch(samples):
        power = np.abs(np.fft.rfft(samples * np.hanning(len(samples)))) ** 2
        return np.average(np.arange(len(power)), weights=power)

    assert part(Cue.DECOY, 0, 0.04) == pytest.approx(part(Cue.WILD, 0, 0.04), abs=0.03)
    wild, decoy = part(Cue.WILD, 0.09, 0.12), part(Cue.DECOY, 0.09, 0.12)
    assert 12 * np.log2(mean_pitch(wild) / mean_pitch(decoy)) > 6 and rms(decoy) < rms(wild) / 2
