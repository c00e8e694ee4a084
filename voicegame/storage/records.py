"""The table's records, which last from one evening to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path

from voicegame.storage.store import json_store

VERSION = 2  # version 1 reads as it is: it has no runners-up, and names no games
_KEPT_OF_A_KIND = 4  # a runner-up has the record again when a win is undone
_GAMES_REMEMBERED = 20


@dataclass(frozen=True)
class Feat:
    """A person's best at something in one game. It describes itself, so that it can be told without its game."""

    kind: str  # what it competes with
    player: str
    score: int  # the higher the better
    title: str  # as in "Longest word"
    result: str  # as in "giraffe, seven letters"
    game: str = ""  # the name of its save, once it is entered


@dataclass
class _Book:
    records: list[Feat] = field(default_factory=list)
    entered: list[str] = field(default_factory=list)  # the latest games, so that none is entered twice
    days: list[date] = field(default_factory=list)  # the latest unbroken run of days whose own deal was played

    def ranked(self) -> dict[str, list[Feat]]:
        """For each kind, the best first, and of equals the earliest."""
        kinds: dict[str, list[Feat]] = {feat.kind: [] for feat in self.records}
        for feat in sorted(self.records, key=lambda feat: -feat.score):
            kinds[feat.kind].append(feat)
        return kinds


class Records:
    def __init__(self, folder: Path) -> None:
        self.store = json_store(folder / "records.json", "records", _Book, VERSION)

    @property
    def all(self) -> list[Feat]:
        """The best feat of each kind."""
        return [feats[0] for feats in self.store.latest().ranked().values()]

    def beaten_by(self, feat: Feat) -> Feat | None:
        """The record that this feat would take. Neither an equal feat nor the first of its kind takes one."""
        return next((record for record in self.all if record.kind == feat.kind and feat.score > record.score), None)

    def days_running(self, day: str) -> int:
        """On how many days in a row the day's own deal has been played, counting that one."""
        return len(_run_up_to(date.fromisoformat(day), self.store.latest().days))

    def enter(self, game: str, feats: Sequence[Feat], day: str = "") -> None:
        """Let a game's feats compete, and count the `day` whose deal it was. Entering it again changes nothing."""

        def enter(book: _Book) -> None:
            if day:
                book.days = _run_up_to(
                    max([date.fromisoformat(day), *book.days]), [*book.days, date.fromisoformat(day)]
                )
            if game not in book.entered:
                book.entered = [*book.entered, game][-_GAMES_REMEMBERED:]
                book.records += [replace(feat, game=game) for feat in feats]
                book.records = [feat for ranked in book.ranked().values() for feat in ranked[:_KEPT_OF_A_KIND]]

        if feats or day:
            self.store.change(enter)

    def withdraw(self, game: str) -> None:
        """Forget a game's feats, because it is not over after all."""

        def withdraw(book: _Book) -> None:
            book.entered = [other for other in book.entered if other != game]
            book.records = [feat for feat in book.records if feat.game != game]

        self.store.change(withdraw)

    def clear(self) -> None:
        """Wipe the records that there are now."""
        wiped = self.store.latest().records

        def clear(book: _Book) -> None:
            book.records = [feat for feat in book.records if feat not in wiped]

        self.store.change(clear)

    def rename(self, old: str, new: str) -> None:
        def rename(book: _Book) -> None:
            book.records = [
                replace(feat, player=new) if feat.player.casefold() == old.casefold() else feat for feat in book.records
            ]

        self.store.change(rename)


def _run_up_to(last: date, days: Sequence[date]) -> list[date]:
    run, known = [last], set(days)
    while (before := run[-1] - timedelta(days=1)) in known:
        run.append(before)
    return run[::-1]
