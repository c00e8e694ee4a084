"""The page's web server: its files, a stream of states, and places to post what is typed."""

import contextlib
import errno
import json
import secrets
import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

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
_WRONG_ADDRESS = b'This is not the game\'s whole address. Say or type "show the screen" to get it.'
_MOST_CONNECTIONS = 64
_MOST_STREAMS = 16  # well below that, so that forgotten pages never keep a slap out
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
        secret: str,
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
        self.secret = secret
        self.tickets: set[str] = set()  # each leads to the secret address, once
        self.streams = threading.BoundedSemaphore(_MOST_STREAMS)
        self._connections = threading.BoundedSemaphore(_MOST_CONNECTIONS)
        self.port: int = self.socket.getsockname()[1]
        self.hosts = {f"{name}:{self.port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        threading.Thread(target=self.serve_forever, args=(0.1,), name="page", daemon=True).start()

    def verify_request(self, request: socket.socket | tuple[bytes, socket.socket], client_address: Any) -> bool:
        return self._connections.acquire(blocking=False)

    def finish_request(self, request: socket.socket | tuple[bytes, socket.socket], client_address: Any) -> None:
        try:
            super().finish_request(request, client_address)
        finally:
            self._connections.release()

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
        path = self._route()
        if not self._is_from_the_page():
            self._begin(HTTPStatus.FORBIDDEN)
        elif path == "" or self._takes_ticket():  # the page's own addresses are relative, and need the last slash
            self._begin(HTTPStatus.SEE_OTHER, Location=f"/{self.server.secret}/")
        elif path is None:
            self._begin(HTTPStatus.FORBIDDEN)
            self.wfile.write(_WRONG_ADDRESS)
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
        is_welcome = self._is_from_the_page() and self._route() is not None
        self._begin(self._take(body) if is_welcome else HTTPStatus.FORBIDDEN)

    def _route(self) -> str | None:
        """What follows the secret in the address, or None if the secret is not there."""
        given, slash, rest = self.path.partition("?")[0].removeprefix("/").partition("/")
        return slash + rest if secrets.compare_digest(given.encode(), self.server.secret.encode()) else None

    def _takes_ticket(self) -> bool:
        with contextlib.suppress(KeyError):
            self.server.tickets.remove(self.path.removeprefix("/"))
            return True
        return False

    def _take(self, body: object) -> HTTPStatus:
        match self._route(), body:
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
        followed_link = (
            self.command == "GET" and self._route() in (None, "", "/") and self.headers["Sec-Fetch-Dest"] == "document"
        )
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
        if not self.server.streams.acquire(blocking=False):
            self._begin(HTTPStatus.SERVICE_UNAVAILABLE)  # the page tries again
            return
        try:
            self._begin(HTTPStatus.OK, "text/event-stream")
            with contextlib.closing(self.server.states()) as states:
                for state in states:
                    self.wfile.write(f"data: {state}\n\n".encode())
        finally:
            self.server.streams.release()

    def _begin(self, status: HTTPStatus, kind: str = "text/plain", **headers: str) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": f"{kind}; charset=utf-8", **_HEADERS, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
