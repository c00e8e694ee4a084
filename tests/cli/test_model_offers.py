"""What the host says and asks about models as a live evening begins."""

from types import SimpleNamespace

import pytest

from tests.support.table import TalkingTable
from voicegame.cli import ears, models
from voicegame.cli.ears import Ears
from voicegame.cli.model_offers import offer_another_model
from voicegame.cli.models import BASE, SENTENCE_MODEL, SMALL
from voicegame.hearing.heard import Heard
from voicegame.workers import InlineExecutor


class Start:
    """One start of the game, up to where the lobby would open."""

    def __init__(self, home, *, may_ask=True, **flags):
        self.table = table = TalkingTable(home, **flags)
        self.ears = Ears(table.settings.table, SimpleNamespace(fetch=lambda _: None), InlineExecutor())

        async def begin():
            self.ears.new_listener()
            self.ears.start(table.session)
            await self.ears.wait_until_ready(table.party)
            await offer_another_model(table.party, self.ears, may_ask=may_ask)
            await table.session.finish_speaking()

        table.begin(begin())

    def answer(self, prompt, reply, *, typed=False):
        while not self.table.has_said(prompt):
            assert not self.table.is_over, self.table.lines
            self.table.step()
        now = self.table.stage.now
        if typed:
            self.table.stage.coming.append((now, Heard(now, now, reply, 1.0, (), typed=True)))
            self.table.settle()
        else:
            self.table.say(reply)
        return self

    def finish(self):
        while not self.table.is_over:
            self.table.step()
        return self


@pytest.fixture(autouse=True)
def has_sentence_model(laptop):
    laptop.install(SENTENCE_MODEL)


@pytest.fixture
def slow(laptop, monkeypatch):
    monkeypatch.setattr(ears, "_SLOW_WORD_SECONDS", 0.01)
    laptop.small_seconds = 0.01
    laptop.install(SMALL)


def test_typing_smaller_during_the_first_download_takes_base_for_good(laptop, home):
    laptop.hub.may_answer.clear()
    start = Start(home).answer("type smaller", "smaller", typed=True)
    laptop.hub.may_answer.set()
    assert start.finish().ears.model_name == BASE
    assert models.installed(SMALL) is None
    assert 'model = "base"' in (home / "settings.toml").read_text()


def test_a_better_model_is_fetched_on_a_yes_and_hears_at_once(laptop, home):
    laptop.install_as_first_released(BASE)
    assert Start(home).answer("2 megabytes. Shall I", "yes").finish().ears.model_name == SMALL


def test_a_better_model_is_offered_once_and_a_no_downloads_nothing(laptop, home):
    laptop.install_as_first_released(BASE)
    Start(home).answer("hears better", "no").finish()
    assert not Start(home).finish().table.has_said("hears better")
    assert laptop.hub.requests == []


def test_a_yes_without_a_network_leaves_the_old_model_hearing(laptop, home):
    laptop.install_as_first_released(BASE)
    laptop.go_offline()
    start = Start(home).answer("hears better", "yes").finish()
    assert start.ears.model_name == BASE
    assert start.table.has_said("cannot be reached")


def test_a_game_started_without_the_lobby_is_told_and_not_asked(laptop, home):
    laptop.install_as_first_released(BASE)
    table = Start(home, may_ask=False).finish().table
    assert "run voicegame models download" in table.last_line
    assert not table.has_said("?")


def test_a_chosen_model_that_cannot_be_had_gives_way_to_the_installed_one(laptop, home):
    laptop.install(BASE)
    laptop.go_offline()
    assert Start(home, second_opinion=True).finish().ears.model_name == BASE


def test_a_slow_laptop_is_offered_base_and_keeps_it(slow, home):
    assert Start(home).answer("is slow", "yes").finish().ears.model_name == BASE
    assert Start(home).finish().ears.model_name == BASE


def test_a_slow_laptop_that_says_no_is_not_asked_again(slow, home):
    Start(home).answer("is slow", "no").finish()
    again = Start(home).finish()
    assert again.ears.model_name == SMALL
    assert not again.table.has_said("is slow")


def test_a_quick_laptop_with_a_current_model_is_offered_nothing(laptop, home):
    laptop.install(SMALL)
    assert not Start(home).finish().table.has_said("Shall I")


def test_a_sentence_model_that_cannot_be_had_is_no_fault(laptop, run, capsys):
    run("models remove", SENTENCE_MODEL)
    laptop.go_offline()
    models.fetch_sentence_model()
    assert models.installed(SENTENCE_MODEL) is None
    assert capsys.readouterr().err == ""


def test_the_sentence_model_is_fetched_with_one_line_about_it(laptop, run, capsys):
    run("models remove", SENTENCE_MODEL)
    models.fetch_sentence_model()
    assert models.installed(SENTENCE_MODEL)
    assert capsys.readouterr().err.count("Downloading the sentence model") == 1


def test_a_typed_game_downloads_nothing(laptop, run):
    run("models remove", SENTENCE_MODEL)
    assert run("play chain --players Ann,Bob --typed", given="pass\n").status == 0
    assert laptop.hub.requests == []
