import json
import os
import subprocess
import sys

import pytest

from tests.support import faulty_disk, killer

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and kill -9")

# The evening of `faulty_disk`: the event that announces each stage, and what is stored by then.
STAGES = [
    (None, {"wins": {}, "words": [], "moves": []}),
    ("turn", {"wins": {}, "words": [], "moves": [0]}),
    ("drew", {"wins": {}, "words": [], "moves": [1]}),
    ("played", {"wins": {"Bob": 1}, "words": ["aroma"], "moves": []}),
    ("turn", {"wins": {"Bob": 1}, "words": ["aroma"], "moves": [0]}),
    ("drew", {"wins": {"Bob": 1}, "words": ["aroma"], "moves": [1]}),
    ("played", {"wins": {"Bob": 1, "Ann": 1}, "words": ["arcadia", "aroma"], "moves": []}),
    ("undone", {"wins": {"Bob": 1}, "words": ["aroma"], "moves": [1]}),
    ("played", {"wins": {"Bob": 1, "Ann": 1}, "words": ["amoeba", "aroma"], "moves": []}),
]


def outcomes_of(program, folder, *arguments):
    without_models = os.environ | {"HOME": str(folder), "XDG_CACHE_HOME": str(folder)}  # they only slow each start
    command = [sys.executable, program.__file__, str(folder), *arguments]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    subprocess.run(command, env=without_models, check=True, timeout=500, **quiet)
    return json.loads((folder / "outcomes.json").read_text())


def stage_announced(events):
    stage = 0
    for event in events:
        stage += stage + 1 < len(STAGES) and event == STAGES[stage + 1][0]
    return stage


def test_a_kill_at_any_write_loses_nothing_that_was_announced_and_counts_nothing_twice(tmp_path):
    outcomes = [(stage_announced(events), found) for events, found in outcomes_of(faulty_disk, tmp_path, "kill")]
    for stage, found in outcomes:
        assert found in [stored for _, stored in STAGES[stage : stage + 2]], stage
    assert {stage for stage, _ in outcomes} == set(range(len(STAGES)))


def test_a_disk_that_is_full_from_any_write_until_goodnight_loses_nothing(tmp_path):
    outcomes = outcomes_of(faulty_disk, tmp_path, "full")
    assert len(outcomes) > len(STAGES)
    assert [found for _, found in outcomes] == [STAGES[-1][1]] * len(outcomes)


def test_two_hundred_kills_at_random_moments_lose_no_announced_move(tmp_path):
    outcomes = outcomes_of(killer, tmp_path)
    assert len(outcomes) == 200
    for before, announced, after in outcomes:
        assert after[: len(before) + len(announced)] == before + announced
    assert any(before and announced for before, announced, _ in outcomes)
