"""A stand-in for the vosk module. It is told what is said, and answers in Vosk's format, with Vosk's bad habits.

vosk = FakeVosk()
recogniser = vosk.recogniser()
vosk.say("ship")  # every utterance is "ship" until the next `say`
"""

import json
import re
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from voicegame.hearing.vosk import VoskRecogniser

NATS_A_LETTER = 4.0


class FakeVosk:
    def __init__(self, vocabulary=None, listen=None):
        """Without a vocabulary it knows every plain word. `listen` is asked what was said, in place of `say`."""
        self.vocabulary = vocabulary
        self.listen = listen
        self.grammars = []
        self.model_path = None
        self.say("")

    def say(self, text, *, misheard_as=None, sounds_like=None):
        """The free pass reports `misheard_as`, which sounds a little different, or `sounds_like`, which does not."""
        self.said = " ".join(re.findall(r"[\w']+", text.lower()))
        self.free_text = misheard_as or sounds_like or self.said
        self.homophone = sounds_like

    def recogniser(self):
        return VoskRecogniser(Path("vosk-model"), library=self)

    def SetLogLevel(self, level):  # noqa: N802
        pass

    def Model(self, model_path):  # noqa: N802
        self.model_path = model_path
        settings = Path(model_path, "conf/model.conf")
        beams = re.findall(r"--lattice-beam=(\S+)", settings.read_text()) if settings.exists() else []
        self.lattice_beam = float(beams[-1]) if beams else 6.0
        return self

    def vosk_model_find_word(self, word):
        known = re.fullmatch(r"[a-z']+", word) if self.vocabulary is None else word in self.vocabulary
        return 1 if known or word == "[unk]" else -1

    def KaldiRecognizer(self, model, rate, grammar=None):  # noqa: N802
        if grammar is not None:
            self.grammars.append(json.loads(grammar))
        return FakeKaldiRecognizer(self, rate, None if grammar is None else self.grammars[-1])


class FakeKaldiRecognizer:
    def __init__(self, vosk, rate, grammar):
        self.vosk, self.rate, self.grammar = vosk, rate, grammar
        self.most_alternatives, self.with_words = 0, False
        self.start = self.end = 0.0

    def SetMaxAlternatives(self, count):  # noqa: N802
        self.most_alternatives = count

    def SetWords(self, wanted):  # noqa: N802
        self.with_words = wanted

    def AcceptWaveform(self, data):  # noqa: N802
        self.end += len(data) / 2 / self.rate
        return 0

    def FinalResult(self):  # noqa: N802
        if self.vosk.listen:
            self.vosk.say(self.vosk.listen())
        scores = self.scores()
        best = sorted(scores, key=scores.get, reverse=True)
        best = [text for text in best if scores[text] >= scores[best[0]] - self.vosk.lattice_beam]
        if self.most_alternatives:
            alternatives = [{"confidence": scores[text], **self.spelled_out(text)} for text in best]
            result = {"alternatives": alternatives[: self.most_alternatives]}
        else:
            result = self.spelled_out(best[0], conf=1.0)
        self.start = self.end
        return json.dumps(result, indent=2)

    def scores(self):
        if self.grammar is None or not self.vosk.said:
            return {self.vosk.free_text: 200.0}
        # Unknown words vanish from a sentence, and [unk] never wins: something in the grammar always does.
        sentences = [
            " ".join(word for word in sentence.split() if self.vosk.vosk_model_find_word(word) >= 0)
            for sentence in self.grammar
            if sentence != "[unk]"
        ]
        return {sentence: 200.0 - NATS_A_LETTER * self.distance(sentence) for sentence in sentences}

    def distance(self, sentence):
        return 0 if sentence == self.vosk.homophone else Levenshtein.distance(sentence, self.vosk.said)

    def spelled_out(self, text, **extra):
        words = text.split()
        if not (words and self.with_words):
            return {"text": text}
        margin = min(0.3, (self.end - self.start) / 3)
        start, step = self.start + margin, (self.end - self.start - 2 * margin) / len(words)
        timed = [
            {**extra, "end": start + (index + 1) * step, "start": start + index * step, "word": word}
            for index, word in enumerate(words)
        ]
        return {"result": timed, "text": " " + text if self.most_alternatives else text}
