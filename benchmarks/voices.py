"""Whose voice? Speakers on whom nothing was trained or fitted, through the live listener.

python -m benchmarks.voices SPEAKERS...
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.voices_games import strangers_talk, whole_games
from scripts.tuning.recordings import Part
from scripts.voices.speakers import ONE_MICROPHONE, Speaker, speakers
from scripts.voices.tables import Voices, tables
from scripts.voices.words import talkers_among, voices_at_seats, words_of
from voicegame.audio.device import RATE
from voicegame.audio.room import Room
from voicegame.cli.models import load_recogniser
from voicegame.hearing.voices.book import VoiceBook, likeliest
from voicegame.hearing.voices.model import voice_model
from voicegame.hearing.voices.voice import Voice

_TABLES = 150
_TALK_SECONDS, _SHORTEST_SENTENCE = 600, 1.2
_BURST_SECONDS = 2  # what the host says or does within this is one interruption
_ROWS = (  # who, room, players, words learnt
    ("everyone", "Table", 4, 3),
    ("adults", "Table", 4, 3),
    ("children", "Table", 4, 3),
    ("one microphone", "Table", 4, 3),
    ("everyone", "Table", 6, 3),
    ("everyone", "Table", 4, 1),
    ("everyone", "Table", 4, 6),
    ("everyone", "Party", 4, 3),
    ("one microphone", "Party", 4, 3),
)
_MEMORY = """
import numpy, psutil
from voicegame.hearing.activity import Activity
from voicegame.hearing.voices.model import voice_model
activity, before = Activity(), psutil.Process().memory_info().rss
for length in range(4000, 48000, 500):
    voice_model().voiceprint(numpy.random.default_rng(0).standard_normal(length, numpy.float32))
print((psutil.Process().memory_info().rss - before) / 1e6)
"""


def groups(voices: Mapping[Speaker, Sequence[Voice]]) -> dict[str, Voices]:
    """The adults and the children are each of one source, so that their recordings do not give them away."""
    chosen = {
        "everyone": lambda speaker: True,
        "adults": lambda speaker: speaker.source == "speechocean" and not speaker.is_child,
        "children": lambda speaker: speaker.is_child,
        "one microphone": lambda speaker: speaker.source == ONE_MICROPHONE,
    }
    return {who: {each.name: voices[each] for each in voices if is_in(each)} for who, is_in in chosen.items()}


def figures(voices: Voices, players: int, words: int) -> list[str]:
    drawn = tables(voices, players, words, _TABLES, Random(0))
    results = [result for table in drawn for result in table.identified(voice_model().calibration)]
    own = [(name, voice) for name, voice in results if name]
    shares = (
        [likeliest(voice.likelihoods, dict.fromkeys(voice.likelihoods, 1.0)).name == name for name, voice in own],
        [voice.speaker is not None for _, voice in own],
        [voice.speaker != name for name, voice in own if voice.speaker],
        [len(voice.not_from - {name}) / (players - 1) for name, voice in own],
        [name in voice.not_from for name, voice in own],
        [len(voice.not_from) / players for name, voice in results if name is None],
        [voice.is_stranger for name, voice in results if name is None],
    )
    return [f"{100 * np.mean(each):.1f}" if each else "" for each in shares]


def milliseconds_a_word(speaker: Speaker, voices: Voices) -> float:
    """Processor time to take a voiceprint, say whose it is, and learn it, at a table of four with full books."""
    model, words = voice_model(), words_of(speaker, 100, Random(0))
    book = VoiceBook(model.calibration)
    book.seat(names := list(voices)[:4])
    for name in names:
        for voice in voices[name]:
            book.learn(name, voice)
    began = time.process_time()
    for word in words:
        book.learn(names[0], book.identify(Voice(model.voiceprint(word))))
    return 1000 * (time.process_time() - began) / len(words)


def games_line(heard: Mapping[str, Voices], count: int) -> str:
    counts = whole_games([heard[who] for who in ("adults", "children", "one microphone")], count)
    shares = (
        f"{what} {100 * counts[part] / max(counts[whole], 1):.1f}% of {counts[whole]}"
        for what, part, whole in (
            ("cards to the wrong player", "wrong cards", "cards"),
            ("own words asked about", "own asked", "own"),
            ("blurted words asked about", "blurted asked", "blurted"),
            ("Lightning words asked about", "shouted asked", "shouted"),
        )
    )
    return f"{counts['games']} whole games: {'; '.join(shares)}"


def strangers_line(tested: Sequence[Speaker], seated: Voices, model: str) -> str:
    """Those who are not seated take turns at sentences from an empty seat, a second apart."""
    said = [clip for each in tested if each.name not in seated and each.source != "commands" for clip in each.clips(20)]
    said = [clip for clip in said if len(clip) > _SHORTEST_SENTENCE * RATE]
    Random(0).shuffle(said)
    talk = np.concatenate([Room().table(clip, 5) for clip in said])[: _TALK_SECONDS * RATE]
    events = strangers_talk(seated, talk, load_recogniser("whisper", model))
    times = [event["t"] for event in events if event["event"] in ("said", "missed")]
    interruptions = int(np.sum(np.diff([-np.inf, *times]) > _BURST_SECONDS))
    cards = sum(event["event"] in ("played", "drew") for event in events)
    return f"{len(talk) / RATE / 60:.1f} minutes of strangers' talk: {cards} cards, {interruptions} interruptions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("speakers", type=Path, nargs="+", help="the folders that the model was trained with")
    parser.add_argument("--words", type=int, default=30, help="of each speaker")
    parser.add_argument("--games", type=int, default=90)
    parser.add_argument("--model", default="auto", help="the Whisper that hears the strangers")
    arguments = parser.parse_args()
    tested = speakers(arguments.speakers, Part.TESTING)
    talkers = {"Table": [], "Party": talkers_among(speakers(arguments.speakers, Part.FITTING))}
    heard = {
        room: groups(voices_at_seats(tested, arguments.words, talk, voice_model(), Random(0)))
        for room, talk in talkers.items()
    }
    print("| Who | Room | Players | Words | Best guess right | Named | of those, wrongly | Another's word asked about "
          "| Own word asked about | A stranger's asked about | A stranger known as one |")  # fmt: skip
    print("|---" * 11 + "|")
    for who, room, players, words in _ROWS:
        voices = {name: said for name, said in heard[room][who].items() if len(said) >= words + 6}
        cells = (f"{who} ({len(voices)})", room, players, words, *figures(voices, players, words))
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    timed = next(speaker for speaker in tested if speaker.source == ONE_MICROPHONE)
    megabytes = float(subprocess.run([sys.executable, "-c", _MEMORY], capture_output=True, check=True).stdout)
    print(f"\nAdded: {milliseconds_a_word(timed, heard['Table']['everyone']):.1f} ms a word, and {megabytes:.0f} MB")
    print(games_line(heard["Table"], arguments.games), flush=True)
    print(strangers_line(tested, heard["Table"]["one microphone"], arguments.model))


if __name__ == "__main__":
    main()
