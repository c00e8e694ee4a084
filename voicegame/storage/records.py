"""The table's records, which last from one evening to the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from voicegame.storage.files import Damaged, locked, read_document, saving, write_document

VERSION = 1
_WHAT = "records"


@dataclass(frozen=True)
class Feat:
    """A person's best at something in one game. It describes itself, so that it can be told without its game."""

    kind: str  # what it competes with
    player: str
    score: int  # the higher the better
    title: str  # as in "Longest word"
    result: str  # as in "giraffe, seven letters"


class Records:
    """Works from memory when the file cannot be read or written, and then never overwrites it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "records.json"
        self._best: dict[str, Feat] = {}
        self._latest: Sequence[Feat] = ()  # the last game's feats
        self._before_latest: dict[str, Feat] = {}

    @property
    def all(self) -> list[Feat]:
        return list(self._best.values())

    def load(self) -> None:
        self._best = self._read()

    def beaten_by(self, feat: Feat) -> Feat | None:
        """The record that this feat would take. Neither an equal feat nor the first of its kind takes one."""
        record = self._best.get(feat.kind)
        return record if record is not None and feat.score > record.score else None

    def enter(self, feats: Sequence[Feat]) -> None:
        """Keep those of a game's feats that are the best yet."""
        self._latest, self._before_latest = feats, self._best
        self._best = _best_of([*self.all, *feats])
        if feats:
            with self._stored() as stored:
                self._before_latest = _best_of([*stored, *self._before_latest.values()])
                self._best = _best_of([*stored, *self.all])

    def withdraw(self) -> None:
        """Forget the feats last entered, because that game is not over after all."""
        withdrawn, self._latest = self._latest, ()
        if withdrawn:
            self._best = self._before_latest
            with self._stored() as stored:
                self._best = _best_of([*self.all, *(feat for feat in stored if feat not in withdrawn)])

    def clear(self) -> None:
        self._best, self._latest = {}, ()
        with self._stored():
            pass

    @contextmanager
    def _stored(self) -> Iterator[list[Feat]]:
        """Gives the records on disk, which another running copy may have bettered, and then writes ours over them."""
        with saving(_WHAT), locked(self._path):
            yield list(self._read().values())
            write_document(self._path, {"version": VERSION, "records": [asdict(feat) for feat in self.all]})

    def _read(self) -> dict[str, Feat]:
        stored = read_document(self._path, VERSION, _WHAT).get("records", [])
        if not isinstance(stored, list):
            raise Damaged(self._path, _WHAT)
        return _best_of([self._read_feat(item) for item in stored])

    def _read_feat(self, stored: object) -> Feat:
        match stored:
            case {
                "kind": str(kind),
                "player": str(player),
                "score": int(score),
                "title": str(title),
                "result": str(result),
            }:
                return Feat(kind, player, score, title, result)
        raise Damaged(self._path, _WHAT)


def _best_of(feats: Sequence[Feat]) -> dict[str, Feat]:
    """For each kind, the earliest of the best."""
    best: dict[str, Feat] = {}
    for feat in feats:
        if feat.kind not in best or feat.score > best[feat.kind].score:
            best[feat.kind] = feat
    return best
