import re
import shutil
import string
import subprocess
from xml.etree import ElementTree

import pytest

from voicegame.voice import letters

# In the IPA without its stress and length, as American and British eSpeak write them.
NAMES = dict(
    zip(
        string.ascii_uppercase,
        "eɪ bi si di i ɛf dʒi eɪtʃ aɪ dʒeɪ keɪ ɛl ɛm ɛn oʊ|əʊ pi kju ɑɹ? ɛs ti ju vi dʌbəlju ɛks waɪ zi|zɛd".split(),  # noqa: SIM905
        strict=True,
    )
)
# Each sentence, and which of its words is the letter.
SENTENCES = {
    "{} as in this.": 0,
    "Bob, {} as in this.": 1,
    "Cat starts with {}.": -1,
    "Starting {}, then more.": 1,
    "Keys: Ann {}, Bob too.": 2,
    "Press one {} key.": 2,
    "{} is Ann's key.": 0,
}


def espeak_phonemes(sentences):
    if not shutil.which("espeak-ng"):
        pytest.skip("eSpeak is not the voice of this system")
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us"]
    script = "".join(f"{sentence}\nBanana.\n" for sentence in sentences)
    said = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=True).stdout
    return said.split("bɐnˈænə")[:-1]


def piper_phonemes(sentences):
    phonemizer = pytest.importorskip("piper.phonemize_espeak", reason="Piper is an extra").EspeakPhonemizer()
    return ["".join(phonemizer.phonemize("en", sentence)[0]) for sentence in sentences]


@pytest.mark.parametrize("phonemes", [espeak_phonemes, piper_phonemes])
@pytest.mark.parametrize(("sentence", "place"), SENTENCES.items())
def test_all_26_letters_are_said_by_name(phonemes, sentence, place):
    said = phonemes([letters.for_espeak(sentence.format(letter)) for letter in NAMES])
    words = {letter: re.sub("[ˈˌːʲ,.:]", "", line).split()[place] for letter, line in zip(NAMES, said, strict=True)}
    assert {letter: word for letter, word in words.items() if not re.fullmatch(NAMES[letter], word)} == {}


@pytest.mark.parametrize("written", [letters.for_espeak, letters.for_windows, letters.for_macos])
@pytest.mark.parametrize(
    "text",
    [
        "A tie! A new letter comes later.",
        "Careful: A word needs letters.",
        "Ann plays A Quiet Place.",
        "I think I'm right.",
        "T-shirt, A&E, R&B, U.S.A, Alpha.",
    ],
)
def test_articles_and_words_are_left_alone(written, text):
    assert written(text) == text


def test_windows_is_given_well_formed_xml_that_starts_with_a_tag():
    markup = letters.for_windows("Fish & chips ends in S, not A.")
    root = ElementTree.fromstring(markup)
    assert markup.startswith("<")
    assert [element.text for element in root.iter("spell")] == ["S", "A"]
    assert "".join(root.itertext()) == "Fish & chips ends in S, not A."


def test_macos_is_told_to_spell_the_letter_alone():
    assert letters.for_macos("Bob, A as in Alpha.") == "Bob, [[char LTRL]]a[[char NORM]] as in Alpha."
