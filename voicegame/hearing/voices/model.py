"""The shipped voice model: from speech to a voiceprint, and the figures that were fitted with it."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from voicegame.audio.device import RATE, Samples
from voicegame.errors import Problem
from voicegame.hearing.voices.features import log_features, mel_power, power_spectra
from voicegame.hearing.voices.scoring import Calibration, sameness
from voicegame.hearing.voices.voice import Voice, Voiceprint
from voicegame.onnx_runtime import load_onnxruntime
from voicegame.resources import shipped

FILE = "voices.onnx"
VERSION = "1"
_LONGEST = 3 * RATE  # more tells little more


class VoiceModel:
    def __init__(self, path: Path) -> None:
        onnxruntime = load_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # every utterance has another length
        try:
            self._network = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
        except Exception as error:  # the library has no narrower base for its errors
            raise Problem(f"The voice model {path} cannot be read; install voicegame again.") from error
        notes = self._network.get_modelmeta().custom_metadata_map
        if notes.get("version") != VERSION:
            raise Problem(f"The voice model {path} belongs to another release; install voicegame again.")
        self.calibration = Calibration(**json.loads(notes["calibration"]))

    def voiceprint(self, speech: Samples) -> Voiceprint:
        """Of an utterance at RATE, with little silence around it."""
        speech = speech[-_LONGEST:]
        features = log_features(mel_power(power_spectra(speech)))
        [vectors] = self._network.run(None, {"features": features[None]})
        return Voiceprint(np.asarray(vectors[0], np.float64), len(speech) / RATE)

    def are_two_people(self, first: Voice, second: Voice) -> bool:
        """Whether that is plain. Without both voiceprints it never is."""
        if first.print is None or second.print is None:
            return False
        return -sameness(first.print, second.print, self.calibration) > self.calibration.different


@cache
def voice_model() -> VoiceModel:
    """Loaded at first use. Raises Problem if the installation is damaged."""
    return VoiceModel(shipped("models") / FILE)


def are_two_people(first: Voice, second: Voice) -> bool:
    """Whether that is plain, from who they are taken for or from how they sound."""
    if first.speaker and second.speaker:
        return first.speaker != second.speaker
    return first.print is not None and voice_model().are_two_people(first, second)
