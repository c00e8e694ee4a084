# ruff: noqa: N802
"""Runs the speech child against stand-ins for Windows: `python stand_ins.py CHILD ...`.

pyttsx3's own SAPI driver runs over a stand-in for COM. Each voice speaks for as many tenths of a second as it says.
"""

import runpy
import sys
import wave
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pyttsx3.engine


class COMError(Exception):
    pass


class Token:
    def __init__(self, name, tenths, **attributes):
        self.Id, self.tenths, self._attributes = name, tenths, attributes

    def GetDescription(self):
        return f"Microsoft {self.Id}"

    def GetAttribute(self, name):
        if name not in self._attributes:
            raise COMError("SPERR_NOT_FOUND")
        return self._attributes[name]


TOKENS = [
    Token("Hedda", 2, Language="407", Gender="Female", Age="Adult"),
    Token("Sam", 3, Language="409;9", Gender="Male", Age="Adult"),
    Token("Zira", 4, Language="409", Gender="Female", Age="Adult"),
    Token("Ageless", 5, Language="809"),
    Token("Uninstalled", 0, Language="409", Gender="Male", Age="Adult"),
    Token("Tongueless", 6),
]


def write_tone(file, tenths):
    file.setparams((1, 2, 16000, 0, "NONE", ""))
    file.writeframes(bytes(range(200)) * 16 * tenths)


class SpVoice:
    Voice, AudioOutputStream = TOKENS[0], None

    def GetVoices(self):
        return TOKENS

    def Speak(self, text):
        with wave.open(self.AudioOutputStream.path, "wb") as file:
            write_tone(file, self.Voice.tenths)
        if not self.Voice.tenths:
            raise COMError("REGDB_E_CLASSNOTREG")


class SpFileStream:
    def Open(self, path, mode):
        self.path = path

    def close(self):
        pass


class PiperVoice:
    def __init__(self, session, config, espeak_data_dir=None):
        """Piper hands eSpeak the folder's name in UTF-8, which Windows reads in its own code page."""
        folder = espeak_data_dir or Path(sys.modules["piper"].__file__).with_name("espeak-ng-data")
        if not Path(str(folder).encode().decode("cp1252"), "phontab").is_file():
            sys.exit(1)

    def synthesize_wav(self, text, file, settings):
        write_tone(file, 7)


if __name__ == "__main__":
    client = SimpleNamespace(
        CreateObject=lambda name: {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream}[name.lower()](),
        GetEvents=lambda source, sink: None,
    )
    sys.modules.update(
        {
            "comtypes": SimpleNamespace(client=client, COMError=COMError),
            "comtypes.client": client,
            "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
            "pythoncom": SimpleNamespace(PumpWaitingMessages=lambda: None),
        }
    )
    pyttsx3.engine.default_engine_by_sys_platform = lambda: "sapi5"
    del sys.argv[0]
    if voice := sys.argv[1:]:  # Piper is installed beside its voice
        home = str(Path(voice[0]).with_name("__init__.py"))
        sys.modules["piper"] = Mock(__file__=home, PiperVoice=PiperVoice)
        sys.modules["onnxruntime"] = Mock()
    runpy.run_path(sys.argv[0], run_name="__main__")
