"""Characters in, slap keys and typed lines out."""

import re

from voicegame.screen.text import printable
from voicegame.screen.view import Entry

LONGEST_LINE = 500
TOO_LONG = f"That line is too long, so none of it counts; type at most {LONGEST_LINE} characters."
_ABANDONED_SECONDS = 2
_LATE_SLAP_SECONDS = 1.5
# An arrow key sends ESC [ A, which must not count as a slap with the A key.
_KEYSTROKE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|.", re.DOTALL)
_ESCAPE, _CTRL_D, _CTRL_U = "\x1b", "\x04", "\x15"


class LineEditor:
    def __init__(self) -> None:
        self.keys = ""
        self.draft = ""  # the line being typed, as it stands on the screen
        self.ended = False
        self.touched_at = 0.0
        self._old_keys, self._old_keys_until = "", 0.0
        self._late_since: float | None = None  # when a late draft was last touched

    def set_keys(self, keys: str, at: float) -> None:
        """Change the slap keys. For a moment the old ones begin no line, since a slap may be on its way."""
        self._old_keys, self._old_keys_until, self.keys = self.keys, at + _LATE_SLAP_SECONDS, keys

    def wants_keystrokes(self, at: float) -> bool:
        """Whether each key must be seen as it is pressed."""
        return bool(self.keys or self.draft or self._late_slaps(at))

    def _late_slaps(self, at: float) -> str:
        return self._old_keys.lower() if at < self._old_keys_until else ""

    def outdate(self, at: float) -> None:
        self._late_since = at if self.draft else None

    def drop_if_abandoned(self, at: float) -> bool:
        """Clear a late draft that has been left alone, and tell whether there was one."""
        if self._late_since is None or at < self._late_since + _ABANDONED_SECONDS:
            return False
        self.draft, self._late_since = "", None
        return True

    def feed(self, text: str, at: float, *, keys_count: bool = True) -> tuple[list[Entry], str]:
        """The entries that this text completes, and what to echo for it."""
        entries, echo, self.touched_at = [], "", at
        for stroke in _KEYSTROKE.findall(text):
            if stroke == _CTRL_D and not self.draft:
                self.ended = True
            elif self.keys and keys_count and not self.draft and stroke != "/":
                entries += [Entry(key, True, at) for key in self.keys if key.lower() == stroke.lower()][:1]
            elif keys_count and not self.draft and stroke.lower() in self._late_slaps(at):
                continue
            elif stroke in ("\r", "\n"):
                entries += typed_line(self.draft, at, is_late=self._late_since is not None)
                self.draft, echo = "", echo + "\n"
            else:
                echo += self._edit(stroke)
            if self._late_since is not None:
                self.outdate(at)
        return entries, echo

    def _edit(self, stroke: str) -> str:
        before = self.draft
        if stroke in ("\x7f", "\b"):
            self.draft = before[:-1]
        elif stroke in (_ESCAPE, _CTRL_U):
            self.draft = ""
        elif not stroke.startswith(_ESCAPE):
            self.draft = (before + printable(stroke))[: LONGEST_LINE + 1]
        return self.draft[len(before) :] + "\b \b" * (len(before) - len(self.draft))


def typed_line(line: str, at: float, *, is_late: bool = False) -> list[Entry]:
    """The entry for a finished line; none for a blank one. One over the limit is cut, but stays over it."""
    text = printable(line[:LONGEST_LINE]).strip().removeprefix("/").strip()
    if len(line.rstrip("\r\n")) > LONGEST_LINE:
        text = text.ljust(LONGEST_LINE) + "…"
    return [Entry(text, False, at, is_late)] if text else []
