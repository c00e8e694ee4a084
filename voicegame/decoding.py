"""Bytes into text, for whatever people write: word lists, settings and piped input."""

import re
from dataclasses import dataclass
from math import inf

# What English-language laptops write, the likeliest first.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman", "utf_16_le", "utf_16_be"]
_NOT_UNICODE = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
_NOT_ENGLISH = re.compile(r"[\x00ƒ\u2c00-\uefff\u0530-\u1dff]|(?<!M)[a-z][À-ÞŠŽŸ‡ˆ‰]|[A-Za-z][ŸŽÕ‡ˆ‰‹›][A-Z]?[a-z]")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str

    def notice(self, source: object) -> str | None:
        """What to tell the user if the text is not Unicode, since then its accents are a guess."""
        name = _NOT_UNICODE.get(self.encoding)
        return name and f"{source} is not Unicode, so I read it as {name}; if its accents look wrong, save it as UTF-8."


def decoded(data: bytes) -> Decoded:
    """Takes any bytes and gives their text, without a byte-order mark. Mac Roman has a reading for every byte."""
    if data.isascii() and b"\0" not in data:
        return Decoded(data.decode(), "utf_8")  # nothing to detect, and the import would delay every start
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    names = [name for match in matches for name in match.could_be_from_charset]
    # The library's own ranking needs prose: it takes a lone "café" for Chinese, and "piñata" for "piÒata".
    return min((Decoded(data.decode(name).removeprefix("\ufeff"), name) for name in names), key=_unlikeliness)


def _unlikeliness(reading: Decoded) -> tuple[int, int]:
    is_by_chance = reading.encoding not in ("utf_8", "utf_16", "utf_32") or "\0" in reading.text
    return len(_NOT_ENGLISH.findall(reading.text)) if is_by_chance else 0, _ENCODINGS.index(reading.encoding)
