"""What the screens show of Wild Race."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegame.games.race import wording as lines
from voicegame.games.race.slappers import Slappers
from voicegame.rules import race
from voicegame.screen.view import Seat, View

_COMMANDS = ("score", "undo", "pause", "help")


class RaceViews:
    def __init__(self, title: str, slappers: Slappers, seats: Callable[[Sequence[str]], tuple[Seat, ...]]) -> None:
        self._title, self._slappers, self._seats = title, slappers, seats
        self._game = slappers.game

    def pile(self) -> View:
        """The plain card that is showing, if any, and who flips next."""
        state: race.State = self._game.history.state
        heading = lines.whose_flip(self._game.players[state.turn])
        if not state.flipped or state.pile[-1].is_wild:
            return self.notice(heading, lines.READY_FACE)
        card = state.pile[-1]
        view = self.notice(heading, lines.card_face(card))
        return replace(view, main_label=lines.card_name(card), mood="red" if card.colour == "red" else "black")

    def wild(self) -> View:
        return replace(self.notice(lines.SLAP_NOW, lines.WILD_FACE), mood="alert")

    def enrolment(self, name: str, count: str, commands: tuple[str, ...]) -> View:
        return View(self._title, lines.enrol_heading(name), count, count, commands=commands)

    def notice(self, heading: str, face: str) -> View:
        """`face` in place of a card."""
        keys, is_manual = self._slappers.keys, self._slappers.party.settings.table.flip == "manual"
        flipper = self._game.players[self._game.history.state.turn]
        return View(
            title=self._title,
            heading=heading,
            main=face,
            main_label=face.lower(),
            seats=tuple(replace(seat, key=keys.get(seat.name)) for seat in self._seats([flipper])),
            commands=("flip", *_COMMANDS) if is_manual else _COMMANDS,
            keys="".join(keys.values()) + (" " if is_manual else ""),
        )
