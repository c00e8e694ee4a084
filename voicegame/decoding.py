"""Bytes into text, for whatever people write: word lists, settings and piped input."""

from dataclasses import dataclass
from math import inf

from charset_normalizer import from_bytes

from voicegame.errors import Problem

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]  # what English-language laptops write
_UNMARKED = ["utf_16_le", "utf_16_be"]  # UTF-16 without its byte-order mark, which a lone "café" may pass for
_NOT_UNICODE = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str

    def notice(self, source: object) -> str | None:
        """What to tell the user if the text is not Unicode, since then its accents are a guess."""
        name = _NOT_UNICODE.get(self.encoding)
        return name and f"{source} is not Unicode, so I read it as {name}; if its accents look wrong, save it as UTF-8."


def decoded(data: bytes, source: object = "The input", *, is_a_list: bool = False) -> Decoded:
    """Takes bytes and gives their text, without a byte-order mark. Raises Problem if no encoding makes sense of it."""
    encodings = _ENCODINGS + _UNMARKED if is_a_list else _ENCODINGS
    # None of this is prose, so its likeness to a language says nothing; and any garbling rules an encoding out.
    best = from_bytes(data, cp_isolation=encodings, threshold=0.01, language_threshold=inf).best()
    if best is None:
        raise Problem(f"{source} is binary, or text in an encoding that I cannot tell; save it as UTF-8 text.")
    return Decoded(str(best), best.encoding)
