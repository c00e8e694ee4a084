"""Bytes into text, for whatever people write: word lists, settings and piped input."""

from dataclasses import dataclass
from math import inf
from string import ascii_letters

from charset_normalizer import from_bytes

# What English-language laptops write, the likeliest first.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman", "utf_16_le", "utf_16_be"]
_NOT_UNICODE = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}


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
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    names = [name for match in matches for name in match.could_be_from_charset]
    # The library's own ranking needs prose: it takes a lone "café" for Chinese.
    return min((Decoded(data.decode(name).removeprefix("\ufeff"), name) for name in names), key=_rank)


def _rank(reading: Decoded) -> tuple[bool, bool, int]:
    """English has letters, and text has no zeros. That sorts out UTF-16 with no byte-order mark."""
    return set(reading.text).isdisjoint(ascii_letters), "\0" in reading.text, _ENCODINGS.index(reading.encoding)
