"""`voicegame doctor`: each finding is printed, and spoken if anything can speak."""

import argparse
import tempfile
import time
from contextlib import ExitStack, closing, suppress

import numpy as np

from voicegame.audio.device import RATE, Fault, Samples
from voicegame.audio.soundcard import SoundCard, cure, device_names
from voicegame.cli import models, table_check
from voicegame.cli.best_voice import BestVoice
from voicegame.cli.choices import chosen_settings
from voicegame.cli.commentary import Commentary
from voicegame.cli.output import show
from voicegame.cli.runtimes import ENGINES, require_runtimes
from voicegame.cli.sound import say_aloud
from voicegame.errors import Problem
from voicegame.hearing.heard import Expectation
from voicegame.hearing.listener import hear_recording
from voicegame.hearing.recogniser import Recogniser
from voicegame.storage.files import home, make_folder, saving
from voicegame.storage.options import Values
from voicegame.voice.cues import Cue

_LISTENING_SECONDS = 4
_QUIET_DB = -45
_CLIPPING = 0.98
_SLOW_WORD_SECONDS = 1.0  # of recognition, beyond which a table starts to repeat itself
_TIMINGS = 3


class _Doctor:
    def __init__(self, values: Values) -> None:
        self.values = values
        self.faults: list[str] = []
        self.card: SoundCard | None = None
        self.voice: BestVoice | None = None

    def report(self, finding: str, *, is_fault: bool = False) -> None:
        show(f"{'Problem' if is_fault else 'OK'}: {finding}")
        self.faults += [finding] * is_fault
        self.say(finding)

    def say(self, text: str) -> None:
        if self.card is not None and self.voice is not None:
            with suppress(Problem):
                say_aloud(text, self.card, self.voice, self.values)

    def check_devices(self, stack: ExitStack) -> None:
        try:
            for kind, names in device_names().items():
                show(f"For --{kind}: {'; '.join(names) or 'nothing'}")
            self.card = stack.enter_context(closing(SoundCard(self.values.input or None, self.values.output or None)))
        except Problem as problem:
            self.report(str(problem), is_fault=True)
            return
        fault = self.card.fault
        self.report(cure(fault) if fault else f"{self.card.describe()}.", is_fault=fault is not None)
        if advice := self.card.headset_advice():
            self.report(advice)

    def check_voice(self, voice: BestVoice) -> None:
        try:
            voice.render("Ready.", self.values.speech_rate, self.values.voice or None)
            show(f"For --voice: {'; '.join(voice.voices())}")
        except Problem as problem:
            self.report(str(problem), is_fault=True)
        else:
            self.voice = voice
            self.report("The voice works.")

    def check_model(self) -> Recogniser | None:
        engine, size = self.values.engine, self.values.model
        try:
            require_runtimes(ENGINES[engine])
            if not models.is_present(name := models.speech_models(engine, size)[0]):
                raise Problem(f"The speech model is not installed; run voicegame models download {name}.")
            loaded = models.load_speech_model(engine, size, Commentary(show))
        except Problem as problem:
            self.report(str(problem), is_fault=True)
            return None
        self.report(f"The speech model, {loaded.name}, loads.")
        self.check_speed(loaded)
        return loaded.recogniser

    def check_speed(self, loaded: models.Loaded) -> None:
        seconds = _seconds_for_a_word(loaded.recogniser)
        finding = f"Recognising a word takes {seconds:.2f} seconds."
        if seconds >= _SLOW_WORD_SECONDS:
            lighter = models.lighter_size(loaded.name)
            advice = (
                f"For a lighter model, run voicegame settings model {lighter}." if lighter else "Close other programs."
            )
            finding += f" That is slow. {advice}"
        elif better := models.better_size(loaded.name):
            finding += f" For a model that hears better, run voicegame settings model {better}."
        self.report(finding)

    def check_folder(self) -> None:
        try:
            with saving("game"):
                make_folder(home())
                with tempfile.TemporaryFile(dir=home(), buffering=0) as file:
                    file.write(b"test")
        except Problem as problem:
            self.report(str(problem), is_fault=True)
        else:
            self.report(f"Games can be saved in {home()}.")

    def check_microphone(self, card: SoundCard, recogniser: Recogniser | None) -> None:
        invitation = "After the beep, say elephant, from where you will sit."
        show(invitation)
        self.say(invitation)
        raw, speech = _listen(card)
        peak = float(np.abs(raw).max())
        decibels = round(20 * np.log10(max(peak, 1e-9)))
        if not card.has_heard_anything:
            self.report(cure(Fault.MICROPHONE_SILENT), is_fault=True)
        elif peak > _CLIPPING:
            self.report("The microphone overloads; turn its level down in the sound settings.", is_fault=True)
        elif decibels < _QUIET_DB:
            self.report("The microphone works, but its level was very low; if you spoke, turn it up or sit closer.")
        else:
            self.report(f"The microphone's level is good, peaking at {decibels} decibels.")
        if recogniser is not None and (heard := hear_recording(recogniser, speech, Expectation({"elephant": 1.0}))):
            self.report(f"I heard: {' '.join(each.text for each in heard)}")
        delay = card.echo_delay
        self.report(
            "I hear no echo, as with headphones."
            if delay is None
            else f"The echo's delay is {delay * 1000:.0f} milliseconds."
        )


def _seconds_for_a_word(recogniser: Recogniser) -> float:
    """The quickest of a few tries on a one-second hum, since other programs can only add to the time."""
    hum = (np.arange(RATE) * 120 / RATE % 1 - 0.5).astype(np.float32) * np.hanning(RATE).astype(np.float32)
    timings = []
    for _ in range(_TIMINGS):
        began = time.perf_counter()
        recogniser.recognise(hum, Expectation())
        timings.append(time.perf_counter() - began)
    return min(timings)


def _listen(card: SoundCard) -> tuple[Samples, Samples]:
    beep = card.play(Cue.READY.sound)
    while card.now < beep.end + 0.2:
        card.read()
    blocks = [card.read()]
    while card.now < beep.end + _LISTENING_SECONDS:
        blocks.append(card.read())
    return np.concatenate([block.raw for block in blocks]), np.concatenate([block.speech for block in blocks])


def run(arguments: argparse.Namespace) -> int:
    if arguments.table:
        return table_check.run(arguments)
    settings, problems = chosen_settings(arguments)
    doctor = _Doctor(settings.table)
    with ExitStack() as stack:
        doctor.check_voice(stack.enter_context(closing(BestVoice())))
        doctor.check_devices(stack)
        for problem in problems:
            doctor.report(str(problem), is_fault=True)
        doctor.check_folder()
        recogniser = doctor.check_model()
        if doctor.card is not None and doctor.card.fault is not Fault.MICROPHONE_GONE:
            doctor.check_microphone(doctor.card, recogniser)
        if doctor.faults:
            doctor.say(f"To mend first: {doctor.faults[0]}")
            raise Problem(f"To mend first: {doctor.faults[0]}")
        doctor.report("All is well. Have fun!")
    return 0
