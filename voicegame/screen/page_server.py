"""The page's web server: its files, a stream of states, and places to post what is typed."""

import contextlib
import errno
import json
import socketserver
import sys
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from voicegame.errors import Problem

_ASSETS = Path(__file__).parent / "assets"
_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/stage.css": ("stage.css", "text/css"),
    "/layout.css": ("layout.css", "text/css"),
    "/dom.js": ("dom.js", "text/javascript"),
    "/page.js": ("page.js", "text/javascript"),
    "/draw.js": ("draw.js", "text/javascript"),
    "/captions.js": ("captions.js", "text/javascript"),
    "/fit.js": ("fit.js", "text/javascript"),
    "/input.js": ("input.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LONGEST_BODY = 8192
_OLDEST_KEYSTROKE_SECONDS = 1.0


@dataclass(frozen=True)
class Posted:
    text: str
    is_key: bool
    age: float  # how many seconds ago it was pressed
    cutoffs: int | None  # the state's, as the line was begun


class PageServer(socketserver.ThreadingTCPServer):
    """Not an HTTPServer, which looks up the computer's name as it starts and can take seconds over that."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would let two games share a port
    request_queue_size = 64  # a whole table slaps at once

    def __init__(
        self,
        port: int,
        states: Callable[[], Generator[str, None, None]],
        enter: Callable[[Posted], None],
        note_typing: Callable[[bool, float | None], None],
    ) -> None:
        if not 0 <= port <= 65535:
            raise Problem(f"There is no port {port}; give --port a number from 1024 to 65535.")
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            cause = "is in use by another program" if error.errno == errno.EADDRINUSE else "may not be opened"
            raise Problem(f"Port {port} {cause}; choose another with --port, or leave --port out.") from error
        self.states, self.enter, self.note_typing = states, enter, note_typing
        self.port: int = self.socket.getsockname()[1]
        self.hosts = {f"{name}:{self.port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        threading.Thread(target=self.serve_forever, args=(0.1,), name="page", daemon=True).start()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 10  # a browser that stops reading is dropped, and reconnects
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(OSError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if not self._is_from_the_page():
            self._begin(HTTPStatus.FORBIDDEN)
        elif path == "/events":
            self._stream()
        elif path in _FILES:
            name, kind = _FILES[path]
            self._begin(HTTPStatus.OK, kind)
            self.wfile.write((_ASSETS / name).read_bytes())
        else:
            self._begin(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        body = self._read_json()
        self._begin(self._take(body) if self._is_from_the_page() else HTTPStatus.FORBIDDEN)

    def _take(self, body: object) -> HTTPStatus:
        match self.path, body:
            case "/entry", {"text": str(text), "is_key": bool(is_key), "age": int(age) | float(age), **rest}:
                age = min(age, _OLDEST_KEYSTROKE_SECONDS) if age > 0 else 0.0
                cutoffs = rest.get("cutoffs")
                self.server.enter(Posted(text, is_key, age, cutoffs if isinstance(cutoffs, int) else None))
            case "/typing", {"is_typing": bool(is_typing), **rest}:
                idle = rest.get("draft_age")
                self.server.note_typing(is_typing, idle if isinstance(idle, int | float) and 0 <= idle < 1e6 else None)
            case "/entry" | "/typing", _:
                return HTTPStatus.BAD_REQUEST
            case _:
                return HTTPStatus.NOT_FOUND
        return HTTPStatus.NO_CONTENT

    def _is_from_the_page(self) -> bool:
        """Host stops a site that points its own name at loopback; the rest stops one that calls loopback outright."""
        host = self.headers.get("Host", "").lower()
        followed_link = self.command == "GET" and self.path == "/" and self.headers["Sec-Fetch-Dest"] == "document"
        return (
            host in self.server.hosts
            and self.headers["Origin"] in (None, f"http://{host}")
            and (followed_link or self.headers["Sec-Fetch-Site"] in (None, "none", "same-origin"))
        )

    def _read_json(self) -> object:
        with contextlib.suppress(ValueError, RecursionError):
            length = int(self.headers.get("Content-Length", ""))
            body = json.loads(self.rfile.read(length)) if 0 < length <= _LONGEST_BODY else None
            if self.headers.get_content_type() == "application/json":  # which no form of another site can send
                return body
        return None

    def _stream(self) -> None:
        self._begin(HTTPStatus.OK, "text/event-stream")
        with contextlib.closing(self.server.states()) as states:
            for state in states:
                self.wfile.write(f"data: {state}\n\n".encode())

    def _begin(self, status: HTTPStatus, kind: str = "text/plain") -> None:
        self.send_response(status)
        for name, value in {"Content-Type": f"{kind}; charset=utf-8", **_HEADERS}.items():
            self.send_header(name, value)
        self.end_headers()
