"""Each line of wordings.txt, typed at its moment, with and without the sentence model."""

import re
from pathlib import Path

import pytest

from scripts.meaning.examples import EVERY_COMMAND
from tests.support.table import Table

BEFORE = {
    "first": [],
    "names": ["Ann", "Bob"],
    "choose": ["Ann, Bob, Carol", "that's everyone"],
    "won": ["Ann, Bob, Carol", "word chain", "end the game", "yes"],
}
_, *SECTIONS = re.split(r"^\[(\w+): (.*)\]$", Path(__file__).with_name("wordings.txt").read_text("utf-8"), flags=re.M)
KINDS = list(zip(SECTIONS[::3], SECTIONS[1::3], SECTIONS[2::3], strict=True))


def wordings_in(text):
    return [wording.strip() for wording in re.split(r"[|\n]", text.strip())]


def outcome(folder, moment, wording, sentences=None):
    table = Table(folder, sentences=sentences)
    table.open_lobby()
    table.say(*BEFORE[moment])
    table.events.clear()
    table.say(wording)
    table.close()
    tables, commands = table.logged("seated", "players"), table.logged("command", "name")
    return ", ".join(tables[-1]) if tables else commands[0] if commands else "nothing"


@pytest.mark.parametrize(("moment", "meant", "text"), KINDS, ids=[f"{moment}: {meant}" for moment, meant, _ in KINDS])
def test_each_wording_comes_to_what_was_meant(tmp_path_factory, moment, meant, text):
    outcomes = {wording: outcome(tmp_path_factory.mktemp("home"), moment, wording) for wording in wordings_in(text)}
    assert {wording: got for wording, got in outcomes.items() if got != meant} == {}


@pytest.mark.parametrize(("moment", "meant", "text"), KINDS, ids=[f"{moment}: {meant}" for moment, meant, _ in KINDS])
def test_the_sentence_model_reads_them_alike(tmp_path_factory, sentences, moment, meant, text):
    """Every fourth wording, for speed. In talk the model may guess at a command, but not about seats or games."""
    others = {each.name for each in EVERY_COMMAND} - {"join", "leave", "add_bot", "i_said", "teams"}
    tried, fair = wordings_in(text)[::4], {meant, *(others if meant == "nothing" else ())}
    outcomes = {wording: outcome(tmp_path_factory.mktemp("home"), moment, wording, sentences) for wording in tried}
    assert {wording: got for wording, got in outcomes.items() if got not in fair} == {}
