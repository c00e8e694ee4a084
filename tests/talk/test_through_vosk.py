"""Vosk writes no capitals and no punctuation, and its grammar holds none of these sentences."""

import numpy as np
import pytest

from tests.support.fake_vosk import FakeVosk
from voicegame.audio.device import RATE
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.talk.answers import Kind, Turn
from voicegame.talk.commands import REPLIES
from voicegame.talk.expecting import expectation_for
from voicegame.talk.menu import Menu
from voicegame.talk.weighing import weigh
from voicegame.words.lexicon import Lexicon


def heard_by_vosk(said, expectation):
    vosk = FakeVosk()
    vosk.say(said)
    sound = np.random.default_rng(1).normal(0, 0.1, 2 * RATE).astype(np.float32)
    return vosk.recogniser().recognise(sound, expectation)


@pytest.fixture
def verdict_on(sentences):
    turn = Turn(
        Lexicon.load(), ("animals", "food"), "R", ("bear",), ("Ann", "Bob"), commands=IN_A_TURN, sentences=sentences
    )
    return lambda said: weigh(heard_by_vosk(said, expectation_for(turn)), turn)


@pytest.mark.parametrize("said", ["oh i know this one rabbit", "radish no wait rabbit", "not radish rabbit"])
def test_an_answer_is_found_in_a_sentence(verdict_on, said):
    verdict = verdict_on(said)
    assert (verdict.kind, verdict.word) == (Kind.ACCEPTED, "rabbit")


def test_a_word_in_passing_is_not_played(verdict_on):
    assert verdict_on("the neighbours keep a rabbit in their garden").kind is Kind.IGNORED


def test_a_command_is_understood_in_free_words(verdict_on):
    assert verdict_on("which categories am i left with").request.name == "cards"


def test_a_question_is_answered_in_free_words(sentences):
    menu = Menu(REPLIES)
    assert menu.meaning(heard_by_vosk("that is simply not right", menu.expectation), sentences).name == "no"
