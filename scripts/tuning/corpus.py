"""What the tuning listens to: answers, commands and talk, all spoken by synthetic voices."""

import io
import random
import re
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.recordings import resample
from voicegame.talk.dictation import NATO
from voicegame.talk.intents import spoken_phrases
from voicegame.talk.phrases import Intent
from voicegame.words.lexicon import CATEGORIES, Lexicon

Voice = Callable[[str, random.Random], Sound]
_FLITE_VOICES = ("slt", "awb", "rms", "kal16")
_KINDS = {"answer": 50, "word": 25, "command": 7, "framed": 5, "letters": 2, "sentence": 11}


@dataclass(frozen=True)
class Spoken:
    text: str  # as Whisper would write it, without the closing mark
    category: str  # empty if it is no answer
    samples: Samples


def texts(wordnet: Path, chance: random.Random) -> Iterator[tuple[str, str]]:
    """Endless texts with their categories. Ordinary words and sentences keep the model from hearing only answers."""
    lexicon = Lexicon.load()
    glosses = "".join(path.read_text(encoding="utf-8") for path in sorted(wordnet.glob("data.*")))
    examples = [text for text in re.findall(r'; "([A-Za-z\' ]+)"', glosses) if not lexicon.is_blocked(text)]
    sentences = [text for text in examples if 4 <= len(text.split()) <= 9]
    counts = Counter(word for text in examples for word in text.split() if word.islower())
    words = [word for word, count in counts.items() for _ in range(round(count**0.5) - 1) if len(word) < 8]
    commands = [[way for way in spoken_phrases([intent]) if len(way.split()) < 4] for intent in Intent]
    listed = {name: [entry for entry in lexicon.entries(name) if not entry.is_derived] for name in CATEGORIES}

    def answer(category: str) -> str:
        return chance.choices(listed[category], [entry.weight**0.7 for entry in listed[category]])[0].word

    while True:
        category = chance.choice(CATEGORIES)
        match chance.choices(list(_KINDS), list(_KINDS.values()))[0]:
            case "answer":
                word = answer(category)
                text = (chance.random() < 0.1 and lexicon.plural(word)) or word
            case "framed":
                frames = ["a {}", "the {}", "um, {}", "how about {}", f"{answer('names')}, {{}}", f"{category}, {{}}"]
                text = chance.choice(frames).format(answer(category))
            case "word":
                text, category = chance.choice(words), ""
            case "command":
                text, category = chance.choice(chance.choice([ways for ways in commands if ways])), ""
            case "letters":
                text, category = ", ".join(chance.sample(list(NATO.values()), chance.randint(1, 3))), ""
            case _:
                text, category = chance.choice(sentences), ""
        yield text[0].upper() + text[1:], category


def piper_voice(path: Path) -> Voice:
    import onnxruntime
    import piper

    voice = piper.PiperVoice.load(path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice.session = onnxruntime.InferenceSession(path, options)

    def speak(text: str, chance: random.Random) -> Sound:
        slowest = 1.15 if text.count(" ") > 2 else 1.5  # a word said alone is drawn out
        style = piper.SynthesisConfig(length_scale=chance.uniform(0.9, slowest), noise_w_scale=chance.uniform(0.4, 1))
        chunks = list(voice.synthesize(text + chance.choice("...!?"), style))
        return Sound(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate)

    return speak


def flite_voice(text: str, chance: random.Random) -> Sound:
    command = ["flite", "-voice", chance.choice(_FLITE_VOICES), "-o", "/dev/stdout", "-t", f"{text}."]
    command += ["--setf", f"duration_stretch={chance.uniform(0.9, 1.3)}"]
    command += ["--setf", f"f0_shift={chance.uniform(0.8, 1.4)}"]
    samples, rate = soundfile.read(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    return Sound(samples.astype(np.float32), rate)


def record(wordnet: Path, piper_files: list[Path], count: int, seed: int) -> list[Spoken]:
    chance = random.Random(seed)
    voices = [flite_voice, *map(piper_voice, piper_files)]
    shares = [1.0, *(0.12 if "high" in path.name else 1.0 for path in piper_files)]  # those are slow
    return [
        Spoken(text, category, _trimmed(resample(chance.choices(voices, shares)[0](text, chance), RATE)))
        for _, (text, category) in zip(range(count), texts(wordnet, chance), strict=False)
    ]


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 100)
    return samples[max(0, loud[0] - RATE // 50) : loud[-1] + RATE // 50]
