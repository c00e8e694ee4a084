from concurrent.futures import Executor, Future

import numpy as np
import pytest

from voicegame.audio.device import RATE, Sound
from voicegame.audio.simulated import SimulatedRoom
from voicegame.errors import Problem
from voicegame.voice.cues import Cue
from voicegame.voice.speaker import Brisk, HostVoice
from voicegame.workers import InlineExecutor


class Host(Executor):
    """A speaker in a room, with an engine that takes a tenth of a second a letter and may be held up or broken."""

    def __init__(self):
        self.room, self.rendered, self.held, self.error = SimulatedRoom(record=True), [], None, None
        self.speaker = HostVoice(self.room, self, self)

    def render(self, text, rate=1.0, voice=None):
        if self.error:
            raise self.error
        self.rendered.append(text)
        return Sound(np.sin(np.arange(round(len(text) * RATE / 10 / rate), dtype=np.float32)) / 5, RATE)

    def submit(self, work, *arguments):
        if self.held is None:
            return InlineExecutor().submit(work, *arguments)
        self.held.append((future := Future(), work, arguments))
        return future

    def finish_one(self):
        future, work, arguments = self.held.pop(0)
        future.set_result(work(*arguments))

    def wait(self, seconds):
        until = self.room.now + seconds
        while self.room.now < until:
            self.room.read()
            self.speaker.pump()

    def is_audible(self, start, end):
        return np.abs(self.room.recording().samples[round(start * RATE) : round(end * RATE)]).max() > 0.01


@pytest.fixture
def host():
    return Host()


def test_lines_follow_one_another_with_short_gaps(host):
    first, second = host.speaker.say(["Ship.", "Bob."]), host.speaker.say(["Go."])
    assert 0.9 < first.end - first.start < 1.2
    assert 0 < second.start - first.end < 0.3
    host.wait(second.end - 0.1)
    assert host.speaker.busy
    host.wait(0.2)
    assert not host.speaker.busy and not second.cut


def test_a_brisk_part_is_a_quarter_faster_than_the_same_words_said_plainly(host):
    plain, brisk = host.speaker.say(["Food, toys"]), host.speaker.say([Brisk("Food, toys")])
    assert plain.end - plain.start == pytest.approx(1.0)
    assert brisk.end - brisk.start == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("kind", "pause", "left"), [(str, 0.4, 0.12), (Brisk, 0.4, 0.07), (str, 0.05, 0.05), (Brisk, 0.05, 0.05)]
)
def test_only_a_long_pause_is_shortened(host, kind, pause, left):
    word = host.render("Ship.").samples
    host.render = lambda *_: Sound(np.concatenate([word, np.zeros(round(pause * RATE), np.float32), word]), RATE)
    line = host.speaker.say([kind("Ship, ship.")])
    assert line.end - line.start == pytest.approx(1 + left)


def test_a_cue_and_the_first_sentence_do_not_wait_for_what_follows(host):
    host.held = []
    line = host.speaker.say([Cue.ACCEPT, "Ship.", "Bob."])
    host.wait(0.8)
    assert host.is_audible(line.start, line.start + 0.1)
    host.finish_one()
    host.wait(1)
    assert host.is_audible(1.1, 1.2) and line.end is None and host.speaker.busy
    host.finish_one()
    host.wait(0.1)
    assert line.end > host.room.now


def test_a_timed_line_is_audible_at_its_time(host):
    line = host.speaker.say([Cue.WILD], at=0.5)
    host.wait(1)
    assert line.start == pytest.approx(0.5)
    assert not host.is_audible(0, 0.5) and host.is_audible(0.5, 0.503)


def test_hush_cuts_the_line_and_drops_the_queue(host):
    over, playing, queued = (host.speaker.say([text]) for text in ("Go", "Animals, foods and tools.", "Ten."))
    host.held = []
    unrendered = host.speaker.say(["Five."])
    host.wait(1)
    host.speaker.hush()
    assert [line.cut for line in (over, playing, queued, unrendered)] == [False, True, True, True]
    assert playing.start < playing.end < host.room.now + 0.15
    assert queued.start is None and unrendered.start is None and queued.end == unrendered.end == host.room.now
    assert not host.speaker.busy
    host.wait(3)
    assert not host.is_audible(1.5, 4)
    host.held = None
    assert host.speaker.say(["Five."]).start < host.room.now + 0.15


def test_a_cue_sounds_over_a_line_without_moving_it(host):
    line = host.speaker.say(["Animals and tools."])
    end = line.end
    assert host.speaker.cue(Cue.TICK).end < end == line.end


def test_prepared_text_is_rendered_once_and_gives_way_to_a_line(host):
    host.held = []
    host.speaker.prepare(["One.", "Two."])
    host.wait(0.1)
    host.speaker.say(["Now."])
    for _ in range(3):
        host.finish_one()
        host.wait(0.1)
    assert host.speaker.say(["Two."]).end is not None
    assert host.rendered == ["One.", "Now.", "Two."]


def test_rate_and_the_two_volumes_can_be_changed(host):
    host.speaker.rate, host.speaker.speech_volume = 2.0, 0.0
    line = host.speaker.say(["Ten letter"])
    host.speaker.say([Cue.GO])
    host.wait(1)
    assert line.end - line.start == pytest.approx(0.5)
    assert not host.is_audible(0, line.end) and host.is_audible(line.end, 1)


@pytest.mark.parametrize("error", [Problem("No voice; install one."), MemoryError()])
def test_while_the_engine_fails_lines_keep_their_cues_and_times_and_it_recovers_unasked(host, error):
    host.error = error
    cued, bare = host.speaker.say([Cue.ACCEPT, "Ship."]), host.speaker.say(["Bob."])
    assert isinstance(host.speaker.failure, Problem)
    assert cued.start < cued.end == bare.start == bare.end
    host.error = None
    host.wait(6)
    assert host.speaker.failure is None
    again = host.speaker.say(["Bob."])
    assert again.end > again.start


def test_an_engine_that_has_failed_is_not_waited_for(host):
    host.error = Problem("No voice; install one.")
    host.speaker.say(["Ship."])
    host.held = []
    line = host.speaker.say(["Bob."])
    host.wait(1)
    assert line.end is not None


@pytest.mark.parametrize("call", [Cue.WILD, Cue.DECOY])
def test_the_wild_call_and_its_decoy_are_heard_with_the_cues_turned_off(host, call):
    host.speaker.cue_volume = 0.0
    line = host.speaker.say([call])
    host.wait(1)
    assert host.is_audible(line.start, line.end)
