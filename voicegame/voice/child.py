"""The program in which a speech library runs, so that it can hang or crash without the game.

Run by path, with a Piper voice file or no argument, and imports nothing of the project. Requests are JSON lines.
Each reply is a four-byte length and that many bytes: first the list of voices, then one sound file a request.
"""

import contextlib
import io
import json
import os
import queue
import sys
import tempfile
import threading
import wave
from pathlib import Path
from typing import Any, BinaryIO

_WORDS_A_MINUTE = 185
_PRIMARY_LANGUAGE_BITS, _ENGLISH = 0x3FF, 9  # of a Windows language id


class _SystemVoices:
    def __init__(self) -> None:
        import pyttsx3

        self._open = pyttsx3.Engine
        self._engine = self._open()

    def voices(self) -> list[dict[str, str]]:
        if self._engine.driver_name == "sapi5":
            return _windows_voices()
        return [
            {"id": str(voice.id), "name": str(voice.name), "language": " ".join(map(str, voice.languages or ()))}
            for voice in self._engine.getProperty("voices")
        ]

    def render(self, text: str, rate: float, voice: str) -> bytes:
        if sys.platform == "linux":  # in memory, so that the host still speaks when the disk is full
            with os.fdopen(os.memfd_create("speech"), "rb") as file:
                self._save(text, rate, voice, f"/proc/self/fd/{file.fileno()}")
                return file.read()
        with tempfile.TemporaryDirectory(prefix="voicegame-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")
            self._save(text, rate, voice, str(path))
            return path.read_bytes()

    def _save(self, text: str, rate: float, voice: str, path: str) -> None:
        # The Windows and macOS drivers are sound only on their first run; eSpeak can have only one driver.
        is_espeak = self._engine.driver_name == "espeak"
        engine = self._engine if is_espeak else self._open()
        if voice:
            engine.setProperty("voice", voice)
        engine.setProperty("rate", round(_WORDS_A_MINUTE * rate))
        engine.save_to_file(text, path)
        if is_espeak:
            # Ends when the file is written. runAndWait cancels eSpeak's queue, losing the rate or all the sound.
            engine.proxy.startLoop(True)
        else:
            engine.runAndWait()


def _windows_voices() -> list[dict[str, str]]:
    """pyttsx3 lists none at all if one has two languages ("409;9") or lacks an age."""
    import comtypes.client

    def describe(token: Any) -> dict[str, str]:
        codes = [int(code, 16) for code in token.GetAttribute("Language").split(";") if code]
        is_english = any(code & _PRIMARY_LANGUAGE_BITS == _ENGLISH for code in codes)
        return {"id": token.Id, "name": token.GetDescription(), "language": "en" if is_english else "other"}

    voices = []
    for token in comtypes.client.CreateObject("SAPI.SpVoice").GetVoices():
        with contextlib.suppress(comtypes.COMError, ValueError):
            voices.append(describe(token))
    return voices


class _PiperVoice:
    def __init__(self, path: Path) -> None:
        import onnxruntime  # noqa: TID251
        import piper

        onnxruntime.disable_telemetry_events()
        # Left to spin, idle threads take as much of the processor again, and take it from the recogniser.
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        config = piper.PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
        # Its eSpeak cannot open a path that is long or, on Windows, not ASCII; so the path is a relative one.
        os.chdir(Path(piper.__file__).parent)
        self._voice = piper.PiperVoice(session, config, espeak_data_dir=Path("espeak-ng-data"))
        self._settings = piper.SynthesisConfig

    def voices(self) -> list[dict[str, str]]:
        return [{"id": "piper", "name": "Piper", "language": "en"}]

    def render(self, text: str, rate: float, voice: str) -> bytes:
        encoded = io.BytesIO()
        with wave.open(encoded, "wb") as file:
            self._voice.synthesize_wav(text, file, self._settings(length_scale=0.85 / rate))
        return encoded.getvalue()


def _read_until_the_parent_is_gone(pipe: BinaryIO, requests: queue.SimpleQueue[bytes]) -> None:
    try:
        for line in pipe:
            requests.put(line)
    finally:
        os._exit(0)


def _serve(arguments: list[str]) -> None:
    # The libraries print; and on Windows a thread that waits on standard input blocks the loading of DLLs.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_until_the_parent_is_gone, args=(incoming, requests), daemon=True).start()

    library = _PiperVoice(Path(arguments[0])) if arguments else _SystemVoices()
    reply = json.dumps(library.voices()).encode()
    while True:
        outgoing.write(len(reply).to_bytes(4) + reply)
        outgoing.flush()
        reply = library.render(**json.loads(requests.get()))


if __name__ == "__main__":
    try:
        _serve(sys.argv[1:])
    finally:
        os._exit(1)  # an orderly exit would wait for the reading thread
