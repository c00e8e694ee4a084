"""Opening a list's file, whatever its kind, as lines and tables."""

import re
from pathlib import Path

from voicegame.decoding import decoded
from voicegame.errors import Problem
from voicegame.words.reading.columns import text_parts
from voicegame.words.reading.json_lists import json_parts
from voicegame.words.reading.markdown import RULE, markdown_parts
from voicegame.words.reading.office import LARGEST_UNPACKED_MB, office_parts
from voicegame.words.reading.parts import Part, Reading

LARGEST_TEXT_MB = 5
_ZIP = b"PK\x03\x04"
_UNREAD_KINDS = (
    (b"\xd0\xcf\x11\xe0", "an old Word or Excel file, or one with a password"),
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text"),
)
_MARKUP = re.compile(r"\s*(<[!?]|<html)", re.IGNORECASE)
_JSON = re.compile(r"""\s*(\{\s*"|\[\s*["{])""")
_AROUND_JSON = re.compile(r"^(?:```|[ \t]*//).*", re.MULTILINE)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f\ufffd]")


def parts_of(reading: Reading) -> list[Part]:
    """The lines and tables of the file. Its contents tell its kind, since Windows hides a file's ending."""
    path = reading.path
    data = _read(path)
    if data.startswith(_ZIP):
        return office_parts(data, reading)
    for start, kind in _UNREAD_KINDS:
        if data.startswith(start):
            raise _unread(path, kind)
    written = decoded(data, path, is_a_list=True)
    lines = written.text.replace("\0", "").splitlines()
    text = "\n".join(lines)
    if len(_CONTROL.findall(text)) > max(2, len(text) // 50):
        raise _unread(path, "binary")
    if _MARKUP.match(text) and path.suffix.lower() != ".md":
        raise _unread(path, "HTML or XML")
    if notice := written.notice(path.name):
        reading.notices.append(notice)
    unfenced = _AROUND_JSON.sub("", text)
    if _JSON.match(unfenced) or (path.suffix.lower() == ".json" and text.strip()):
        return json_parts(unfenced, reading)
    reading.limit("rows", sum(map(bool, lines)))
    if path.suffix.lower() in (".md", ".markdown") or RULE.search(text):
        return markdown_parts(text, reading)
    return text_parts(text, reading)


def _unread(path: Path, kind: str) -> Problem:
    return Problem(f"{path} is {kind}, which I cannot read; save it as a .txt, .csv, .docx or .xlsx file.")


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise Problem(f"The word list {path} {cause}; name a file or a folder of them.")
        with path.open("rb") as file:
            data = file.read(LARGEST_UNPACKED_MB * 2**20 + 1)
    except OSError as error:
        raise Problem(f"{path} cannot be read ({error.strerror}); close it or check its permissions.") from error
    largest = LARGEST_UNPACKED_MB if data.startswith(_ZIP) else LARGEST_TEXT_MB
    if len(data) > largest * 2**20:
        raise Problem(f"{path} is larger than {largest} MB, the most for a word list; shorten it.")
    return data
