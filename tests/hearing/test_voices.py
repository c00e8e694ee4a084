"""The voice model and the book of voices."""

from dataclasses import replace

import pytest

from tests.support.hearing import scene, spoken
from tests.support.voiceprints import People
from voicegame.errors import Problem
from voicegame.hearing.heard import Heard
from voicegame.hearing.voices.enrolment import utterances_in
from voicegame.hearing.voices.model import FILE, VoiceModel, are_two_people, voice_model
from voicegame.hearing.voices.table import TableVoices
from voicegame.host.roster import Roster
from voicegame.resources import shipped

NAMES = ["Dad", "Lily", "Max"]


class Evening:
    def __init__(self):
        self.people, self.voices, self.table = People(), TableVoices(), Roster(list(NAMES))

    def hear(self, person, text="word"):
        heard = Heard(0, 1, text, voice=self.people.voice(person))
        return self.voices.identified(heard, self.table, in_a_game=True).voice

    def play(self, *people, laps=1):
        """A word on each player's turn, by these people."""
        for _ in range(laps):
            for name, person in zip(NAMES, people, strict=True):
                self.voices.learn(name, self.hear(person))

    def named(self, person):
        return {self.hear(person).speaker for _ in range(10)} - {None}


@pytest.fixture
def evening():
    return Evening()


def test_nobody_is_named_or_doubted_before_anything_is_known(evening):
    voice = evening.hear("Dad")
    assert (voice.speaker, voice.not_from, voice.is_stranger) == (None, set(), False)


def test_three_words_each_tell_players_and_strangers_apart(evening):
    evening.play(*NAMES, laps=3)
    assert [evening.named(name) for name in NAMES] == [{name} for name in NAMES]
    assert evening.hear("Lily").not_from == {"Dad", "Max"} and evening.hear("The television").is_stranger


def test_beside_a_new_seat_nobody_is_a_stranger(evening):
    evening.play(*NAMES, laps=3)
    evening.table.players.append("Gran")
    voice = evening.hear("Gran")
    assert "Gran" not in voice.not_from and not voice.is_stranger


def test_a_word_that_is_undone_is_unlearnt(evening):
    evening.voices.learn("Lily", evening.hear("Max"), move="tiger")
    assert "Lily" in evening.hear("Max").likelihoods and evening.hear("Max").likelihoods["Lily"] > 1
    evening.voices.unlearn("tiger")
    assert evening.hear("Max").likelihoods["Lily"] == 1


def test_an_introduction_teaches_once_its_name_is_seated(evening):
    evening.hear("Gran", "Hello, I'm Gran.")
    evening.table.players.append("Gran")
    assert evening.hear("Gran").likelihoods["Gran"] > 3


@pytest.mark.parametrize("text", ["Lily", "This is Lily.", "I'm Lily's dad."])
def test_giving_anothers_name_teaches_nothing(evening, text):
    evening.hear("Dad", text)
    assert evening.hear("Dad").likelihoods["Lily"] == 1


@pytest.mark.parametrize("order", [NAMES, NAMES[::-1]])
def test_a_parent_who_says_everybodys_name_does_not_become_everybodys_voice(evening, order):
    for name in order:
        evening.hear("Dad", f"I'm {name}")
    evening.play(*NAMES, laps=3)
    assert [evening.named(name) for name in NAMES] == [{name} for name in NAMES]


def test_nor_does_one_who_often_answers_for_a_child(evening):
    for _ in range(3):
        evening.play("Dad", "Dad", "Max")
        evening.play(*NAMES)
    assert (evening.named("Dad"), evening.named("Lily")) == ({"Dad"}, {"Lily"})


def test_twins_are_neither_named_nor_doubted_for_each_other(evening):
    evening.play("Dad", "Twin", "Twin", laps=4)
    voices = [evening.hear("Twin") for _ in range(10)]
    assert not any(voice.speaker or voice.not_from - {"Dad"} for voice in voices)


def test_turning_voices_off_forgets_them(evening):
    evening.play(*NAMES, laps=3)
    evening.voices.switch(on=False)
    assert evening.hear("Dad").print is None
    evening.voices.switch(on=True)
    assert evening.named("Dad") == set()


def test_the_model_tells_two_synthetic_speakers_apart_at_any_volume():
    def voices(name, level):
        parts = [
            part for word in ("elephant", "banana", "motorbike", "telescope") for part in (1.0, spoken(word, name))
        ]
        return [heard.voice for heard in utterances_in([scene(*parts, 1.0) * level], voice_model())]

    table, known = Roster(["Ann", "Bob"]), TableVoices()
    said = {"Ann": voices("en-us+f3", 1), "Bob": voices("en-us", 1)}
    for name, words in said.items():
        for word in words[:3]:
            known.learn(name, word)
    softly = replace(Heard(0, 1, "telescope"), voice=voices("en-us+f3", 0.3)[3])
    assert known.identified(softly, table, in_a_game=True).voice.speaker == "Ann"
    assert are_two_people(said["Ann"][0], said["Bob"][1]) and not are_two_people(*said["Bob"][:2])


def test_the_model_is_small_and_a_damaged_one_is_explained(tmp_path):
    whole = (shipped("models") / FILE).read_bytes()
    assert len(whole) < 5e6
    (tmp_path / FILE).write_bytes(whole[:1000])
    with pytest.raises(Problem, match="install voicegame again"):
        VoiceModel(tmp_path / FILE)
