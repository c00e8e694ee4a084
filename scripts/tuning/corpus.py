"""What the tuning listens to: real people's words, and answers, commands and talk spoken by synthetic voices."""

import codecs
import io
import random
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from scripts.meaning.examples import EVERY_COMMAND, read_examples
from scripts.tuning.cutting import Aligner, cut
from scripts.tuning.recordings import Recording
from voicegame.audio.device import RATE, Samples, Sound
from voicegame.audio.recordings import read_recording, resample
from voicegame.talk.dictation import NATO
from voicegame.talk.templates import spoken_phrases
from voicegame.words.lexicon import CATEGORIES, Lexicon

Voice = Callable[[str, random.Random], Sound]
_FLITE_VOICES = ("slt", "awb", "kal16")  # "rms" is kept for the benchmark
_ESPEAK_VOICES = ("en-us", "en-gb", "en-us+f3", "en-gb+f2", "en-us+m3", "en-us+f4")
_KINDS = {
    "answer": 42,
    "framed": 20,
    "stammer": 3,
    "command": 11,
    "letters": 1,
    "spelled": 7,
    "sentence": 4,
    "laugh": 2,
    "sneeze": 5,
    "oath": 4,
}
_SNEEZES = ("achoo", "ah, choo", "hatchoo", "a tishoo", "hatch", "etchew", "uh, chuh", "ahem", "waah")
# Whisper shuns oaths, and would write the nearest legal word. The coarse ones are masked so that nobody must read them.
_OATHS = ("crap", "damn", "darn", "heck", "bugger", *codecs.decode("fuvg shpx", "rot13").split())
_FRAMES = (
    *("a {word}", "the {word}", "um, {word}", "uh, {word}", "how about {word}", "{name}, {word}", "{word}, {name}"),
    *("{card}, {word}", "{word} for {card}", "oh, I know, {word}", "ooh, {word}", "okay, {word}"),
    *("I'll say {word}", "can I have {word}", "is it {word}", "{other}, no wait, {word}", "{other}, I mean {word}"),
    *("{word}, I think", "{word} please", "let's go with {word}", "hmm, maybe {word}", "I said {word}", "I'm {name}"),
)
_LONGEST_FRAME, _LONGEST_SPELLING = 5, 6  # words; letters
_PROPER = ("names", "places")
_LONGEST_SECONDS = {"word": 1.5, "phrase": 2.2, "spelled": 3.5}  # a clip costs as much as it is long
_LONGEST_CUT_SECONDS = 2.6
_SHARES = {"word": 30, "phrase": 5, "spelled": 2, "cut word": 17, "cut phrase": 5, "synthetic": 41}
_ADULT_AGE = 16


@dataclass(frozen=True)
class Spoken:
    text: str  # as in the middle of a sentence, where most words are one token; empty for what is no speech
    samples: Samples


def endless(recordings: Sequence[Recording], wordnet: Path, piper_files: Sequence[Path], seed: int) -> Iterator[Spoken]:
    """Every sort of speech, mixed. Each clip is made when it is needed, so few come twice."""
    chance = random.Random(seed)
    kinds = {kind: [each for each in recordings if each.kind == kind] for kind in (*_LONGEST_SECONDS, "sentence")}
    sorts = {kind: _real(kinds[kind], chance) for kind in _LONGEST_SECONDS if kinds[kind]}
    sorts["synthetic"] = _synthetic(wordnet, piper_files, chance)
    if sentences := kinds["sentence"] + [each for each in kinds["sentence"] if _is_by_a_child(each)]:
        aligner = Aligner()
        sorts["cut word"] = _cut_words(sentences, aligner, chance)
        sorts["cut phrase"] = _cut_phrases(sentences, aligner, chance)
    while True:
        (sort,) = chance.choices(list(sorts), [_SHARES[each] for each in sorts])
        yield next(sorts[sort])


def _is_by_a_child(recording: Recording) -> bool:
    age = re.search(r"age(\d+)", recording.speaker)
    return age is not None and int(age[1]) < _ADULT_AGE


def _in_turn(recordings: Sequence[Recording], chance: random.Random) -> Iterator[tuple[Recording, Samples]]:
    while True:
        yield from ((each, read_recording(each.path)) for each in chance.sample(recordings, len(recordings)))


def _written(text: str) -> str:
    return re.sub(r"\bi\b", "I", text)


def _real(recordings: Sequence[Recording], chance: random.Random) -> Iterator[Spoken]:
    for each, whole in _in_turn(recordings, chance):
        if len(samples := _trimmed(whole)) < _LONGEST_SECONDS[each.kind] * RATE:
            yield Spoken(" ".join(each.text.upper()) if each.kind == "spelled" else _written(each.text), samples)


def _cut_words(sentences: Sequence[Recording], aligner: Aligner, chance: random.Random) -> Iterator[Spoken]:
    """A sentence's last word is said most like a lone one."""
    for each, samples in _in_turn(sentences, chance):
        if words := [word for word in aligner.words(samples, each.text) if word.stands_alone]:
            word = words[-1] if chance.random() < 0.5 else chance.choice(words)
            yield Spoken(word.text, cut(samples, word, word))


def _cut_phrases(sentences: Sequence[Recording], aligner: Aligner, chance: random.Random) -> Iterator[Spoken]:
    for each, samples in _in_turn(sentences, chance):
        words, longest = aligner.words(samples, each.text), chance.uniform(1, _LONGEST_CUT_SECONDS) * RATE
        if len(words := [word for word in words if word.end - words[0].start < longest]) > 1:
            yield Spoken(_written(" ".join(word.text for word in words)), cut(samples, words[0], words[-1]))


def _synthetic(wordnet: Path, piper_files: Sequence[Path], chance: random.Random) -> Iterator[Spoken]:
    voices = [flite_voice, _espeak_voice, *map(piper_voice, piper_files)]
    shares = [5, 1, *(2 for _ in piper_files)]
    for said, written in _texts(wordnet, chance):
        yield Spoken(written, _trimmed(resample(chance.choices(voices, shares)[0](said, chance), RATE)))


def _texts(wordnet: Path, chance: random.Random) -> Iterator[tuple[str, str]]:
    """Endless pairs of what to say and what should be written for it."""
    lexicon = Lexicon.load()
    glosses = "".join(path.read_text(encoding="utf-8") for path in sorted(wordnet.glob("data.*")))
    sentences = [text for text in re.findall(r'; "([A-Za-z\' ]+)"', glosses) if 3 <= len(text.split()) <= 6]
    commands = [[way for way in spoken_phrases([command]) if len(way.split()) < 5] for command in EVERY_COMMAND]
    listed = {name: [entry for entry in lexicon.entries(name) if not entry.is_derived] for name in CATEGORIES}
    offers = [each for each in read_examples()["answer"] if len(each.split()) <= _LONGEST_FRAME and "{a " not in each]

    def answer(category: str) -> str:
        word = chance.choices(listed[category], [entry.weight**0.7 for entry in listed[category]])[0].word
        return word.title() if category in _PROPER else (chance.random() < 0.08 and lexicon.plural(word)) or word

    while True:
        category = chance.choice(CATEGORIES)
        said = written = word = answer(category)
        match chance.choices(list(_KINDS), list(_KINDS.values()))[0]:
            case "framed":
                blanks = {"word": word, "card": category, "name": answer("names"), "other": answer(category)}
                said = written = chance.choice(_FRAMES if chance.random() < 0.3 else offers).format(**blanks)
            case "stammer":
                said = f"{re.split('(?<=.)[aeiouy]', word)[0]}uh, " * chance.randint(1, 2) + word
            case "command":
                said = written = _written(chance.choice(chance.choice([ways for ways in commands if ways])))
            case "letters":
                said = written = ", ".join(chance.sample(list(NATO.values()), chance.randint(1, 3)))
            case "spelled":
                spelled = re.sub("[^A-Z]", "", answer(chance.choice(("names", category))).upper())[:_LONGEST_SPELLING]
                said = chance.choice((" ", ", ")).join(each.replace("A", "eigh") for each in spelled)
                written = " ".join(spelled)
            case "sentence":
                said = written = chance.choice(sentences)
            case "oath":
                said = written = chance.choice(_OATHS)
            case "laugh":
                said, written = chance.choice(("ha ", "heh ", "hee ", "ho ")) * chance.randint(2, 5), ""
            case "sneeze":
                said, written = chance.choice(_SNEEZES), ""
        yield said, written


def piper_voice(path: Path) -> Voice:
    import onnxruntime
    import piper

    voice = piper.PiperVoice.load(path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice.session = onnxruntime.InferenceSession(path, options)

    def speak(text: str, chance: random.Random) -> Sound:
        slowest = 1.1 if text.count(" ") > 1 else 1.4  # a word said alone is drawn out
        style = piper.SynthesisConfig(length_scale=chance.uniform(0.9, slowest), noise_w_scale=chance.uniform(0.4, 1))
        chunks = list(voice.synthesize(text.rstrip(".!?") + chance.choice("...!?"), style))  # ".." is read as "dot"
        return Sound(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate)

    return speak


def flite_voice(text: str, chance: random.Random, voices: Sequence[str] = _FLITE_VOICES) -> Sound:
    command = ["flite", "-voice", chance.choice(voices), "-o", "/dev/stdout", "-t", f"{text}."]
    command += ["--setf", f"duration_stretch={chance.uniform(0.85, 1.2)}"]
    return _output_of([*command, "--setf", f"f0_shift={chance.uniform(0.8, 1.4)}"])


def _espeak_voice(text: str, chance: random.Random) -> Sound:
    style = [
        "-v",
        chance.choice(_ESPEAK_VOICES),
        "-s",
        str(chance.randint(135, 185)),
        "-p",
        str(chance.randint(30, 70)),
    ]
    return _output_of(["espeak-ng", *style, "--stdout", f"{text}."])


def _output_of(command: Sequence[str]) -> Sound:
    samples, rate = soundfile.read(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    return Sound(samples.astype(np.float32), rate)


def _trimmed(samples: Samples) -> Samples:
    step = RATE // 100
    power = np.square(samples[: len(samples) // step * step]).reshape(-1, step).mean(axis=1)
    loud = np.flatnonzero(power > max(power.max() / 3000, min(power.max() / 100, 4 * np.quantile(power, 0.1))))
    return samples[max(0, loud[0] - 4) * step : (loud[-1] + 5) * step]
