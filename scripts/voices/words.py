"""Real people's words at a table, as the live listener cuts them. For fitting the voice model and for testing it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from scripts.voices.speakers import Speaker
from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import at_level, gain
from voicegame.audio.room import LEAD_IN_SECONDS, Room
from voicegame.hearing.heard import Heard
from voicegame.hearing.voices.enrolment import utterances_in
from voicegame.hearing.voices.model import VoiceModel
from voicegame.hearing.voices.voice import Voice

_FEWEST_FILES = 16
_LONGEST_WORD = round(0.9 * RATE)
_CUT_SECONDS = (0.35, 0.7)
_FADE = RATE // 100


def words_of(speaker: Speaker, count: int, chance: Random) -> list[Samples]:
    """Up to that many lone words, or stretches as long as a word from sentences. No two overlap."""
    words = []
    for clip in speaker.clips(2 * count):
        if len(clip) <= _LONGEST_WORD:
            words.append(clip)
            continue
        for start in range(0, len(clip) - _LONGEST_WORD, _LONGEST_WORD):
            cut = clip[start : start + round(chance.uniform(*_CUT_SECONDS) * RATE)]
            ramp = np.minimum(1, np.arange(len(cut), dtype=np.float32) / _FADE)
            words.append(cut * ramp * ramp[::-1])
    return [at_level(word, 0.05) for word in chance.sample(words, min(count, len(words)))]


def heard_at_seat(
    words: Sequence[Samples], seat: int, talkers: Sequence[Samples], model: VoiceModel, chance: Random
) -> list[Heard]:
    """Each word that the listener finds. The speaker sways by 15 cm each way; with `talkers` it is a party."""
    scenes = []
    for word in words:
        room = Room(5 * chance.randrange(10**6) + chance.randrange(3))  # the remainder turns the ring of seats
        scenes.append(room.party(np.pad(word * gain(chance.uniform(-2, 2)), (0, RATE // 4)), seat, talkers))
    heard = utterances_in(scenes, model)
    starts = np.cumsum([0, *map(len, scenes[:-1])]) / RATE + LEAD_IN_SECONDS
    found = []
    for start, word in zip(starts, words, strict=True):
        overlaps = [min(each.end, start + len(word) / RATE) - max(each.start, start) for each in heard]
        if overlaps and max(overlaps) > 0:
            found.append(heard[int(np.argmax(overlaps))])
    return found


def talkers_among(speakers: Sequence[Speaker]) -> list[Samples]:
    """Four people reading aloud, for a party."""
    readers = [speaker for speaker in speakers if speaker.source == "librispeech"][:4]
    return [np.concatenate(speaker.clips(40)) for speaker in readers]


def voices_at_seats(
    speakers: Sequence[Speaker], count: int, talkers: Sequence[Samples], model: VoiceModel, chance: Random
) -> dict[Speaker, list[Voice]]:
    """Up to that many words of each speaker who has enough recordings."""
    return {
        speaker: [each.voice for each in heard_at_seat(words_of(speaker, count, chance), seat, talkers, model, chance)]
        for seat, speaker in enumerate(speakers)
        if len(speaker.files) >= _FEWEST_FILES
    }
