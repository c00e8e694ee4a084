from pathlib import Path

import pytest

from voicegame.cli import best_voice, models
from voicegame.cli.best_voice import BestVoice
from voicegame.errors import Problem


class Engine:
    """Gives its first voice's name in place of a sound."""

    def __init__(self, *names):
        self.names, self.is_broken, self.asked = list(names), False, 0

    def render(self, text, rate, voice):
        self.asked += 1
        return self.voices()[0]

    def voices(self):
        if self.is_broken:
            raise Problem(f"{self.names[0]} gives no sound.")
        return self.names

    def has_voice(self, wanted):
        return wanted in self.names


@pytest.fixture
def engines(monkeypatch):
    engines = {"system": Engine("eSpeak", "Scottish"), "piper": Engine("Piper")}
    monkeypatch.setattr(
        best_voice, "open_engine", lambda piper_voice=None: engines["piper" if piper_voice else "system"]
    )
    monkeypatch.delenv("VOICEGAME_NO_PIPER")
    monkeypatch.setattr(models, "installed", lambda name: None)
    monkeypatch.setattr(models, "piper_voice", lambda announce: Path("voice.onnx"))
    return engines


@pytest.fixture
def voice(engines):
    voice = BestVoice()
    voice.fetch(print)
    return voice


def test_the_system_talks_until_piper_has_its_voice(engines):
    voice = BestVoice()
    assert voice.render("Hello.") == "eSpeak"
    voice.fetch(print)
    assert voice.render("Hello.") == "Piper"
    assert voice.voices() == ["Piper", "eSpeak", "Scottish"]


def test_piper_can_be_refused_although_it_is_installed(engines, monkeypatch):
    monkeypatch.setenv("VOICEGAME_NO_PIPER", "1")
    voice = BestVoice()
    voice.fetch(print)
    assert voice.voices() == ["eSpeak", "Scottish"]


@pytest.mark.parametrize(
    ("chosen", "speaks"), [("Scottish", "eSpeak"), ("Piper", "Piper"), ("en_US-ljspeech-medium", "Piper")]
)
def test_a_chosen_voice_is_kept_although_piper_is_there(voice, chosen, speaks):
    assert voice.render("Hello.", voice=chosen) == speaks


@pytest.mark.parametrize(("broken", "chosen", "speaks"), [("piper", None, "eSpeak"), ("system", "Scottish", "Piper")])
def test_the_other_engine_stands_in_for_one_that_fails(engines, voice, capsys, broken, chosen, speaks):
    engines[broken].is_broken = True
    assert [voice.render(text, voice=chosen) for text in ("One.", "Two.")] == [speaks, speaks]
    assert engines[broken].asked == 1
    assert capsys.readouterr().err.count("gives no sound. Another voice is standing in.") == 1


def test_when_both_fail_it_is_a_problem_and_piper_is_first_again_afterwards(engines, voice):
    engines["piper"].is_broken = engines["system"].is_broken = True
    with pytest.raises(Problem, match="gives no sound"):
        voice.render("One.")
    engines["piper"].is_broken = engines["system"].is_broken = False
    assert voice.render("Two.") == "Piper"


def test_a_voice_that_cannot_be_downloaded_is_mentioned_and_the_system_talks_on(engines, monkeypatch):
    def offline(announce):
        raise Problem("There is no network.")

    monkeypatch.setattr(models, "piper_voice", offline)
    voice, news = BestVoice(), []
    voice.fetch(news.append)
    assert news == ["There is no network. I'll use the system's voice for now."]
    assert voice.render("Hello.") == "eSpeak"
