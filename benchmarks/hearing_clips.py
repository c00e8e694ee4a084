"""What the hearing is tried on: real people's recordings, noises, and sentences in a synthetic voice."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scripts.tuning.corpus import Voice
from scripts.tuning.recordings import Part, Recording, read_index, voices
from voicegame.audio.device import RATE, Samples
from voicegame.audio.recordings import read_recording, resample
from voicegame.words.lexicon import CATEGORIES, Lexicon
from voicegame.words.spelling import first_letter

_ADULT_AGE = 18
_REPLIES, _COMMANDS = ("yes", "no"), ("stop", "repeat", "help")
_NOISES = ("sneeze", "baby", "laugh", "cough")
WRAPPINGS = (
    *("ooh, I know, {word}", "can I have {word} for {category}", "{other}, no wait, {word}", "{stammer}{word}"),
    *("fine, {word}", "I'm going to say {word}", "what about {word}", "{word}, final answer", "okay then, {word}"),
    *("does {word} count", "oh, it's {word}", "{word}, is that allowed", "I'll go for {word}", "{word}, obviously"),
)
# Each as a recogniser might write it, and in the plainest words.
FREE_COMMANDS = {
    "could you say that one more time": "repeat",
    "sorry, I didn't catch that": "repeat",
    "which cards have I got left": "my cards",
    "remind me what I'm holding": "my cards",
    "what does it have to start with": "what letter",
    "who is supposed to go now": "whose turn is it",
    "who's winning at the moment": "what's the score",
    "how long have I got": "how much time",
    "give me a little clue please": "hint",
    "I can't think of anything": "pass",
    "just skip me this time": "pass",
    "hang on, we need a break": "pause",
    "can you take that last move back": "undo",
    "how does this game work": "rules",
    "could you speak up a bit": "louder",
    "you're talking too fast": "slower",
}


@dataclass(frozen=True, eq=False)
class Clip:
    kind: str  # "answer", "child's answer", "wrapped", "reply", "command", "free command", "spelled", "noise" or talk
    meant: str  # the word or command in it, or else all that it says
    source: str
    samples: Samples
    card: str | None = None  # one that it names

    @property
    def word_end(self) -> float:
        """Where the bare clip last comes within 25 dB of its loudest 10 ms."""
        power = np.square(self.samples[: len(self.samples) // 160 * 160]).reshape(-1, 160).mean(axis=1)
        return float(np.flatnonzero(power >= power.max() / 316)[-1] + 1) / 100


def kept_out(folder: Path, part: Part, lexicon: Lexicon) -> Iterator[Clip]:
    """The recordings of the speakers that the tuning never heard."""
    for each in voices(folder, part):
        yield Clip(_kind(each, lexicon), each.text, each.source, read_recording(each.path))


def other_speech(folder: Path, voices_folder: Path, sentences: Path | None, lexicon: Lexicon) -> Iterator[Clip]:
    """A folder with the columns file, text, speaker and source, but no word by anyone who was tuned or fitted on."""
    readers = {each.speaker for each in voices(sentences, Part.TUNING)} if sentences else set()
    heard = {
        each.speaker.partition("-")[2] for part in (Part.TUNING, Part.FITTING) for each in voices(voices_folder, part)
    }
    for row in read_index(folder, "file", "text", "speaker", "source"):
        form = "phrase" if row["file"].startswith("chatter") else "word"
        kind = _kind(Recording(folder / row["file"], form, row["text"], row["speaker"], row["source"]), lexicon)
        if age := re.search(r"age(\d+)", row["speaker"]):  # learners of English, whose words are cut from sentences
            kind = "child's answer" if kind == "answer" and int(age[1]) < _ADULT_AGE else kind * (form == "phrase")
        is_known = row["speaker"].partition("-")[2] in heard or (form == "word" and row["speaker"] in readers)
        if kind and not is_known:
            yield Clip(kind, row["text"], row["source"], read_recording(folder / row["file"]))


def noises(folder: Path) -> Iterator[Clip]:
    for row in read_index(folder, "file", "maker"):
        if row["maker"].startswith(_NOISES):
            yield Clip("noise", "", row["maker"], read_recording(folder / row["file"]))


def said(kind: str, text: str, meant: str, voice: Voice, chance: random.Random, card: str | None = None) -> Clip:
    return Clip(kind, meant, "synthetic", resample(voice(text, chance), RATE), card)


def wrapped(voice: Voice, wrappings: Sequence[str], count: int, lexicon: Lexicon, seed: int) -> Iterator[Clip]:
    """Answers drawn by commonness, each inside a sentence."""
    chance = random.Random(seed)

    def drawn(category: str, letter: str | None = None) -> str:
        entries = [entry for entry in lexicon.entries(category, letter) if not entry.is_derived]
        return chance.choices(entries, [entry.weight for entry in entries])[0].word

    for number in range(count):
        word = drawn(category := chance.choice(CATEGORIES))
        wrapping, stammer = wrappings[number % len(wrappings)], f"{re.split('(?<=.)[aeiouy]', word)[0]}uh, " * 2
        text = wrapping.format(word=word, category=category, other=drawn(category, first_letter(word)), stammer=stammer)
        yield said("wrapped" if wrapping != "{word}" else "answer", text, word, voice, chance, category)


def _kind(recording: Recording, lexicon: Lexicon) -> str:
    text = recording.text
    if recording.kind != "word":
        return recording.kind
    if text in _REPLIES + _COMMANDS:
        return "reply" if text in _REPLIES else "command"
    if lexicon.is_table_talk(text):
        return "exclamation"
    written = (entry for name in CATEGORIES for entry in lexicon.entries(name, text[0]) if not entry.is_derived)
    belongs = lexicon.judge(text, cards=CATEGORIES).belongs
    is_listed = belongs and any(entry.word.lower() in (text, text.removesuffix("s")) for entry in written)
    return "answer" if is_listed else "unlisted"
