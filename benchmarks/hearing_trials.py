"""Recordings, placed in the test rooms and paired with turns in which they are right, wrong or mere talk."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks.hearing_clips import Clip
from scripts.tuning.recordings import Response
from voicegame.audio.device import RATE, Samples
from voicegame.audio.dsp import convolve
from voicegame.audio.room import LEAD_IN_SECONDS, TAIL_SECONDS, Room
from voicegame.cli.models import load_sentence_model
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.talk import commands
from voicegame.talk.answers import Turn, Verdict, read_answer
from voicegame.words.lexicon import CATEGORIES, Lexicon

ROOMS = ("clean", "table", "home", "one-talker", "party")
PLAYERS = ("Ann", "Bob", "Priya")
_TALKERS = {"one-talker": 1, "party": 4}
_LEAST_CLARITY = 6  # C50 in dB
_HAND = 6
_LETTERS = "AABCDDEEEGHKLLMNNOPRRSSTTWY"  # roughly as chains reach them


class _Measured(Room):
    def __init__(self, seed: int, response: Samples) -> None:
        super().__init__(seed)
        self._measured = response[: round(TAIL_SECONDS * RATE)] / np.linalg.norm(response)

    def at_seat(self, samples: Samples, seat: int) -> Samples:
        return convolve(samples, self._measured)


class Rooms:
    def __init__(self, measured: dict[str, list[Response]], clips: Sequence[Clip]) -> None:
        """Those of the clips that are read aloud become the other talkers."""
        clear = ([each.samples for each in room if each.clarity >= _LEAST_CLARITY] for room in measured.values())
        self._homes = [room for room in clear if room]
        read = (clip.samples for clip in clips if clip.source == "librispeech" and clip.kind in ("reading", "phrase"))
        self._readings = [samples for samples in read if len(samples) > 2 * RATE]

    def place(self, samples: Samples, room: str, seed: int) -> tuple[Samples, float]:
        """The microphone's samples, and when the clip starts in them."""
        if room == "clean":
            return np.pad(samples, (round(LEAD_IN_SECONDS * RATE), 0)), LEAD_IN_SECONDS
        chance = random.Random(seed)
        # Five times the seed keeps to one ring of seats, whose responses are slow to compute.
        place = _Measured(seed, chance.choice(chance.choice(self._homes))) if room == "home" else Room(5 * seed)
        talkers = chance.sample(self._readings, _TALKERS.get(room, 0))
        # Padded so that the background outlasts the wait for silence.
        return place.party(np.pad(samples, (0, RATE // 2)), seed, talkers), LEAD_IN_SECONDS


@dataclass(frozen=True)
class Trial:
    clip: Clip
    turn: Turn

    def is_right(self, verdict: Verdict) -> bool:
        """The verdict names what was said: that command, that word, its plural or a word that sounds the same."""
        meant, word = read_answer(self.clip.meant, self.turn), verdict.word
        if meant.request or verdict.request:
            return bool(meant.request and verdict.request and meant.request.command is verdict.request.command)
        if not word:
            return False
        lexicon = self.turn.lexicon
        return lexicon.same_word(word, meant.word or self.clip.meant) or lexicon.sound_the_same(word, self.clip.meant)


def trial(clip: Clip, lexicon: Lexicon, seed: int, fault: str = "") -> Trial:
    """A turn with six cards. An answer is legal in it, unless `fault` is "card" or "letter"."""
    chance = random.Random(seed)
    letter, held, lacked = chance.choice(_LETTERS), (), ()
    if clip.kind in ("answer", "child's answer", "wrapped"):
        own = clip.meant[0].upper()
        letter = chance.choice(_LETTERS.replace(own, "")) if fault == "letter" else own
        if fault == "card":  # by the rules "night" is right where "knight" is, so such cards go too
            lacked = [name for name in CATEGORIES if lexicon.judge(clip.meant, cards=[name], spoken=True).ok]
        else:
            held = [clip.card] if clip.card else lexicon.judge(clip.meant, cards=CATEGORIES).belongs[:1]
    elif clip.kind in ("exclamation", "unlisted"):
        letter = clip.meant[0].upper()  # which is the hardest
    cards = [*held, *chance.sample([name for name in CATEGORIES if name not in (*held, *lacked)], _HAND - len(held))]
    possible = (*IN_A_TURN, commands.YES, commands.NO) if clip.kind == "reply" else IN_A_TURN
    hand = tuple(chance.sample(cards, _HAND))
    return Trial(clip, Turn(lexicon, hand, letter, players=PLAYERS, commands=possible, sentences=_sentences()))


_sentences = cache(load_sentence_model)
