"""Tables drawn from real speakers, whose words a voice book learns and is then asked about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from voicegame.hearing.voices.book import VoiceBook
from voicegame.hearing.voices.scoring import Calibration
from voicegame.hearing.voices.voice import Voice

Voices = Mapping[str, Sequence[Voice]]  # each speaker's words
_ASKED = 3  # words of each speaker at each table


@dataclass(frozen=True)
class Table:
    learnt: Voices
    asked: Voices
    strangers: Sequence[Voice]

    def identified(self, calibration: Calibration) -> Iterator[tuple[str | None, Voice]]:
        """Who said each word that is asked about, None being a stranger, and what the book makes of it."""
        book = VoiceBook(calibration)
        book.seat(list(self.learnt))
        for lap in zip(*self.learnt.values(), strict=True):
            for name, voice in zip(self.learnt, lap, strict=True):
                book.learn(name, voice)
        yield from ((name, book.identify(voice)) for name, voices in self.asked.items() for voice in voices)
        yield from ((None, book.identify(voice)) for voice in self.strangers)


def tables(voices: Voices, players: int, words: int, count: int, chance: Random) -> Iterator[Table]:
    """Each of that many players has `words` learnt. If a speaker is left over, one of them is the stranger."""
    for _ in range(count):
        names = chance.sample(sorted(voices), min(players + 1, len(voices)))
        drawn = {name: chance.sample(voices[name], words + _ASKED) for name in names}
        yield Table(
            {name: drawn[name][:words] for name in names[:players]},
            {name: drawn[name][words:] for name in names[:players]},
            [voice for name in names[players:] for voice in drawn[name][words:]],
        )
