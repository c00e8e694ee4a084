"""A model hub on loopback that can be told to misbehave, and small models for it to serve."""

import contextlib
import hashlib
import io
import random
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from voicegame.storage.catalog import Model, ModelFile

WEIGHTS = random.Random(1).randbytes(600_000)
VOSK_FILES = {"am/final.mdl": WEIGHTS, "conf/mfcc.conf": b"--use-energy=false"}


def zipped(files, folder=""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(folder + name), data)
    return buffer.getvalue()


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


MODELS = {
    "vosk-small-en-us": ("vosk", {"vosk.zip": zipped(VOSK_FILES, "vosk-model-small-en-us-0.15/")}),
    "whisper-base": ("whisper", {"config.json": b"{}", "model.safetensors": WEIGHTS}),
    "whisper-small": ("whisper", {"config.json": b"{}", "small.safetensors": WEIGHTS * 4}),
    "whisper-large": ("whisper", {"config.json": b"{}", "large.safetensors": WEIGHTS * 5}),
    "sentence-model": ("sentence", {"tokenizer.json": b"{}", "onnx/model_quantized.onnx": WEIGHTS}),
    "voice": ("piper", {"voice.onnx.json": b"{}", "voice.onnx": WEIGHTS}),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, wanted = self.server, self.headers.get("Range")
        hub.requests.append((self.path[1:], wanted))
        if hub.refusals:
            self.send_response(hub.refusals.pop(0))
            for header in hub.refusal_headers.items():
                self.send_header(*header)
            self.end_headers()
            return
        data = hub.files[self.path[1:]]
        offset = int(wanted[6:-1]) if wanted and hub.resumes else 0
        self.send_response(206 if offset else 200)
        self.send_header("Content-Length", str(len(data) - offset))
        if offset:
            self.send_header("Content-Range", f"bytes {offset}-{len(data) - 1}/{len(data)}")
        self.end_headers()
        with contextlib.suppress(OSError):
            self.wfile.write(data[offset:][: hub.cuts.pop(0) if hub.cuts else None])

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    def __init__(self, port=0, tls=None):
        super().__init__(("127.0.0.1", port), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.files = {name: data for _, files in MODELS.values() for name, data in files.items()}
        self.catalog = {
            name: Model(name, kind, "for tests", "MIT", self.url + "/", tuple(map(described, files.items())))
            for name, (kind, files) in MODELS.items()
        }
        self.requests = []
        self.cuts = []  # the next responses break off after this many bytes each
        self.resumes = True
        self.refusals = []  # the statuses of the next responses
        self.refusal_headers = {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


def described(file):
    name, data = file
    return ModelFile(name, len(data), hashlib.sha256(data).hexdigest())
