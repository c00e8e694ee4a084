"""Whole games through the real command and real sounddevice, on a private PulseAudio with echo."""

import json
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from tests.support.pulse import private_pulse
from tests.support.table import CODECS, race_card
from voicegame.audio.device import RATE, Sound
from voicegame.audio.recordings import resample, write_recording
from voicegame.cli.actors import Actors
from voicegame.host.wording import SAY_AGAIN
from voicegame.storage.save_format import Game
from voicegame.storage.saves import Save

_LETTERS_A_SECOND = 14


class LiveTable:
    """Players who know the game only from its log, and reach it only through the microphone."""

    def __init__(self, pulse, folder, engine, names):
        self.pulse, self.folder, self.events, self._sounds = pulse, folder, [], []
        self.actors = Actors(names, engine, lambda sound, seat, at: self._sounds.append((at, sound)))

    def run(self, *arguments, follow):
        log, quiet_at, deadline = self.folder / "log", 0.0, time.monotonic() + 240
        log.touch()
        command = [sys.executable, "-m", "voicegame", *arguments, "--log", str(log)]
        with log.open() as lines, (self.folder / "out").open("w") as out:
            game = subprocess.Popen(command, env=self.pulse.env, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
            try:
                while game.poll() is None and (now := time.monotonic()) < deadline:
                    for record in map(json.loads, lines.readlines()):
                        self.events.append(record)
                        quiet_at = (
                            now + len(record["text"]) / _LETTERS_A_SECOND if record["event"] == "said" else quiet_at
                        )
                        quiet_at = now if record["event"] == "turn" else quiet_at
                        follow(record | {"t": now})
                    self.actors.act(now, now > quiet_at)
                    self._play(now)
                    time.sleep(0.01)
            finally:
                game.kill()
        self.transcript = (self.folder / "out").read_text()
        assert game.wait() == 0, self.transcript

    def logged(self, event, field):
        return [record[field] for record in self.events if record["event"] == event]

    def _play(self, now):
        """Sounds due together go into one file, which keeps their order exact."""
        if not self._sounds:
            return
        clips = [(round(max(at - now, 0) * RATE), resample(sound, RATE)) for at, sound in self._sounds]
        self._sounds = []
        mix = np.zeros(max(start + len(clip) for start, clip in clips) + RATE // 10, np.float32)
        for start, clip in clips:
            mix[start : start + len(clip)] += 0.3 * clip / np.abs(clip).max()
        path = self.folder / f"{now}.wav"
        write_recording(path, Sound(mix, RATE))
        threading.Thread(target=self.pulse.play, args=(path,)).start()


@pytest.fixture
def pulse(whisper):
    with private_pulse(echo=True) as pulse:
        yield pulse


def test_word_chain_is_played_to_its_winner_with_a_lightning_round_and_a_time_out(pulse, tmp_path, engine):
    table = LiveTable(pulse, tmp_path, engine, ["Maria", "Emily"])

    def follow(record):
        is_dawdling = record["event"] == "turn" and record["letter"] and not table.logged("drew", "player")
        if not is_dawdling:
            table.actors.follow(record)

    # This seed deals both players two Lightning cards.
    flags = "--players Maria,Emily --hand-size 2 --turn-seconds 8 --seed 83 --announcements brief"
    table.run("play", "chain", *flags.split(), follow=follow)
    winners, turns = table.logged("won", "player"), table.logged("turn", "player")
    assert len(winners) == 1 and None in turns and table.logged("drew", "player"), table.transcript
    assert table.logged("played", "player").count(winners[0]) >= 2 and "Traceback" not in table.transcript


def test_wild_race_is_played_to_its_winner_by_claps_and_knocks(pulse, tmp_path, home, engine):
    names = ["Ann", "Bob", "Cy"]
    cards = "two clubs,wild hearts,six clubs,wild spades,ten clubs,ace clubs,two hearts,six hearts,ten hearts"
    save = Save.new(home, Game("race", CODECS["race"], names, [], 0, list(map(race_card, cards.split(",")))), {})
    save.write()
    save.close()
    table = LiveTable(pulse, tmp_path, engine, names)

    def follow(record):
        if record["event"] == "practice" or record.get("wild"):
            for name, reaction in zip(names, (0.3, 0.38, 0.55), strict=True):
                table.actors.slap(name, record["t"] + reaction)
        elif record["event"] == "said" and record["text"].endswith(("or goodnight?", SAY_AGAIN)):
            table.actors.say("Ann", "goodnight")
        else:
            table.actors.follow(record)

    table.run("resume", "--pace", "1.2", "--announcements", "brief", follow=follow)
    assert table.logged("won", "player") in (["Ann"], ["Bob"]), table.transcript
    assert set(table.logged("took", "player")) == {"Cy"} and len(table.logged("took", "player")) >= 2, table.transcript
