"""Watches a real process and all its children with strace. It only observes."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest

_NETWORK = "connect bind sendto sendmsg sendmmsg"
_OPENING = "execve ?open openat ?openat2"
_CHANGING = (
    "?creat ?mkdir mkdirat ?rename ?renameat renameat2 ?unlink unlinkat ?rmdir ?link linkat ?symlink symlinkat "
    "truncate ?chmod fchmodat ?mknod mknodat"
)
_CALL = re.compile(r"\d+ +(\w+)\((.*)")
_PATH = re.compile(r'(?:<([^<>]*)>, )?"((?:[^"\\]|\\.)*)"')  # with the folder that it is relative to
_ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\).*?"([^"]+)"')


@dataclass
class Seen:
    """What was tried, whether or not it worked."""

    contacted: set = field(default_factory=set)  # (host, port), on this computer too: a name server or proxy may be
    listened_on: set = field(default_factory=set)
    changed: set = field(default_factory=set)
    read: set = field(default_factory=set)

    def has_read(self, name):
        return any(name in str(path) for path in self.read)


class Watched(subprocess.Popen):
    def __init__(self, command, trace, *, cwd, **options):
        if not shutil.which("strace"):
            pytest.skip("needs strace")
        self._trace, self._cwd = trace, cwd
        calls = ",".join(f"{_NETWORK} {_OPENING} {_CHANGING}".split())
        # Any filter on the status keeps each call on one line.
        strace = ["strace", "-f", "-qq", "-y", "--seccomp-bpf", f"--trace={calls}", "--status=!detached", "-o", trace]
        # A test run in the background would otherwise hand down its ignoring of Ctrl-C.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        super().__init__([*strace, *command], cwd=cwd, start_new_session=True, **options)

    def __exit__(self, *error):
        self.tell(signal.SIGKILL)
        super().__exit__(*error)

    def tell(self, number):
        """Signal strace and the command together, as a terminal would."""
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, number)

    def seen(self):
        seen = Seen()
        for line in self._trace.read_text(errors="replace").splitlines():
            if call := _CALL.match(line):
                self._note(seen, *call.groups())
        return seen

    def _note(self, seen, call, arguments):
        if call in _NETWORK.split():
            addresses = {(host, int(port)) for port, host in _ADDRESS.findall(arguments)}
            (seen.listened_on if call == "bind" else seen.contacted).update(addresses)
            return
        paths = [Path(os.path.normpath(Path(at or self._cwd, name))) for at, name in _PATH.findall(arguments)]
        if call in _OPENING.replace("?", "").split() and not re.search("O_WRONLY|O_RDWR|O_CREAT", arguments):
            seen.read.update(paths[:1])
        elif "EEXIST" not in arguments:
            seen.changed.update(paths[-1:] if "link" in call else paths)
