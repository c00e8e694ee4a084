import json
import shutil

import numpy as np
import pytest

from tests.support.hearing import scene, spoken
from voicegame.audio.device import RATE
from voicegame.audio.room import LightRoom
from voicegame.cli.models import installed
from voicegame.errors import Problem
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.hearing.heard import Expectation
from voicegame.hearing.listener import hear_recording
from voicegame.hearing.phrasebook import letters
from voicegame.hearing.whisper import layout
from voicegame.hearing.whisper.convert import SOURCE_FILES, convert
from voicegame.hearing.whisper.network import Network, Tree
from voicegame.hearing.whisper.recogniser import WhisperRecogniser
from voicegame.talk.answers import Kind, Turn
from voicegame.talk.expecting import expectation_for
from voicegame.talk.sureness import choose
from voicegame.talk.weighing import weigh
from voicegame.words.lexicon import Lexicon


@pytest.fixture(scope="module")
def folder():
    return installed("whisper-base") or pytest.skip("needs `voicegame models download whisper-base`")


@pytest.fixture(scope="module")
def whisper(folder):
    return WhisperRecogniser(folder)


def verdicts(whisper, samples, letter, **rest):
    turn = Turn(
        Lexicon.load(),
        ("animals", "food", "transportation"),
        letter,
        players=("Ann", "Siobhan"),
        **{"commands": IN_A_TURN} | rest,
    )
    weighed = [weigh(heard, turn) for heard in hear_recording(whisper, samples, expectation_for(turn))]
    return [verdict for verdict in weighed if verdict.kind is not Kind.IGNORED]


@pytest.mark.parametrize(
    ("parts", "letter", "kind", "word"),
    [
        (["elephant"], "E", Kind.ACCEPTED, "elephant"),
        (["how about helicopter"], "H", Kind.ACCEPTED, "helicopter"),
        (["polar", 0.4, "bear"], "P", Kind.ACCEPTED, "polar bear"),
        (["sweet", 0.4, "potato"], "S", Kind.ACCEPTED, "sweet potato"),
        (["helicopter"], "S", Kind.REFUSED, "helicopter"),
        (["whose turn is it"], "S", Kind.COMMAND, None),
    ],
)
def test_speech_gets_its_verdict(whisper, parts, letter, kind, word):
    assert [(each.kind, each.word) for each in verdicts(whisper, scene(0.6, *parts, 1), letter)] == [(kind, word)]


def test_a_sentence_with_a_legal_word_in_it_is_let_pass(whisper):
    assert verdicts(whisper, scene(0.6, "I think the elephant was the best part of the day", 1), "E") == []


def test_a_name_that_is_not_spelled_as_it_sounds_is_heard_with_its_answer(whisper):
    hands = {"Ann": ("food",), "Siobhan": ("animals",)}
    (verdict,) = verdicts(whisper, scene(0.6, "Shivawn, elephant", 1), "E", hands=hands)
    assert (verdict.player, verdict.word) == ("Siobhan", "elephant")


@pytest.mark.parametrize("expectation", [Expectation(), Expectation({"yes": 1, "no": 1})])
def test_the_transcript_is_free_of_what_is_expected(whisper, expectation):
    heard = whisper.recognise(scene(0.3, "my name is Jennifer", 0.2), expectation)
    assert letters(heard.text) == "mynameisjennifer"
    assert choose(heard, expectation) is None


@pytest.mark.parametrize("samples", [np.zeros(0, np.float32), LightRoom().noise(RATE, 0.05)])
def test_noise_is_not_taken_for_an_expected_word(whisper, samples):
    question = Expectation({"yes": 1, "no": 1})
    heard = whisper.recognise(samples, question)
    assert (heard.text, choose(heard, question)) == ("", None)


def test_branches_of_a_tree_do_not_see_each_other(folder):
    network = Network(folder, 1)
    memory = network.listen(spoken("elephant"))
    start = [50258, 50259, 50359, 50363]
    alone = Tree(network, memory).grow([*start, 500, 700], range(-1, 5), last=1)
    tree = Tree(network, memory)
    tree.grow([*start, 900, 500], [-1, 0, 1, 2, 3, 3])
    among_others = tree.grow([800, 700], [4, 5])[1]
    assert np.abs(np.exp(alone[0]) - np.exp(among_others)).max() < 0.03


@pytest.mark.parametrize(
    "damaged", [layout.DECODER, layout.TOKENIZER, layout.MANIFEST, layout.ENCODER, "encoder.weights"]
)
def test_a_damaged_model_is_a_problem(folder, tmp_path, damaged):
    copy = shutil.copytree(folder, tmp_path / "model")
    (copy / damaged).write_bytes(json.dumps({"layout": layout.VERSION + 1}).encode())
    with pytest.raises(Problem, match="damaged or from another version"):
        WhisperRecogniser(copy)
    shutil.rmtree(copy)


def test_converting_what_is_no_whisper_model_is_a_problem(tmp_path):
    with pytest.raises(Problem, match="has no config"):
        convert(tmp_path, tmp_path / "out")
    for name in SOURCE_FILES:
        (tmp_path / name).write_text("{}")
    with pytest.raises(Problem, match="no Whisper model"):
        convert(tmp_path, tmp_path / "out")
