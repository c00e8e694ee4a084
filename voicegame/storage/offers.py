"""Which of the offers that are made only once the host has made."""

from pathlib import Path

from voicegame.storage.files import Damaged, is_text_list, locked, read_document, saving, write_document

_VERSION = 1
_WHAT = "list of offers"


class Offers:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "offers.json"

    def made(self) -> list[str]:
        """Their names. Raises Problem if the file cannot be read."""
        names: list[str] = read_document(self._path, _VERSION, _WHAT).get("made", [])
        if not is_text_list(names):
            raise Damaged(self._path, _WHAT)
        return names

    def note(self, name: str) -> None:
        with saving(_WHAT), locked(self._path):
            write_document(self._path, {"version": _VERSION, "made": sorted({*self.made(), name})})
