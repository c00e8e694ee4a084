"""The players' voices that `voicegame hear --enrol` is given."""

from collections.abc import Sequence
from pathlib import Path

from voicegame.audio.recordings import read_recording
from voicegame.errors import Problem
from voicegame.hearing.heard import Heard
from voicegame.hearing.voices.book import VoiceBook
from voicegame.hearing.voices.enrolment import utterances_in
from voicegame.hearing.voices.model import voice_model
from voicegame.hearing.voices.voice import Voice
from voicegame.host.roster import checked_names
from voicegame.rules.seats import MOST_SEATS

_USED_SECONDS = 60  # of each file, which is more words than the book keeps


class EnrolledVoices:
    def __init__(self, given: Sequence[str]) -> None:
        """Each of `given` is NAME=FILE. Raises Problem."""
        pairs = [text.partition("=")[::2] for text in given]
        if not all(file for _, file in pairs) or len(pairs) > MOST_SEATS:
            raise Problem(
                f"Give --enrol NAME=FILE once for each of up to {MOST_SEATS} players, as in --enrol Ann=ann.wav."
            )
        self.model = voice_model()
        self._names = checked_names([name for name, _ in pairs])
        self._book = VoiceBook(self.model.calibration)
        self._book.seat(self._names)
        for name, (_, file) in zip(self._names, pairs, strict=True):
            if not (words := utterances_in([read_recording(Path(file), _USED_SECONDS)], self.model)):
                raise Problem(f"No voice can be heard in {file}; record a few words by {name}, a second apart.")
            for word in words:
                self._book.learn(name, word.voice)

    def fields(self, heard: Heard | None) -> dict[str, object]:
        """What a result gains."""
        voice = self._book.identify(heard.voice) if heard else Voice()
        return {"speaker": voice.speaker, "not_from": [name for name in self._names if name in voice.not_from]}
