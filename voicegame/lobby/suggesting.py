"""What the host notices over an evening, and suggests after a game: one thing at most, and each only once."""

from collections.abc import Sequence

from voicegame.host.adjusting import adjust
from voicegame.host.obeying import settled
from voicegame.host.party import Party
from voicegame.host.questions import Question
from voicegame.host.spec import GameSpec
from voicegame.lobby import wording as lines
from voicegame.storage.options import LEVELS
from voicegame.storage.save_format import Game
from voicegame.talk import adjustments
from voicegame.talk.requests import Request, Targets


class Suggestions:
    def __init__(self, party: Party, ways: Sequence[GameSpec]) -> None:
        self._party, self._ways = party, ways
        self._against_computers: list[Game] = []  # since their level was last brought up
        self._levels_offered: set[str] = set()
        self._has_named_a_way = False

    async def after(self, game: Game) -> None:
        party = self._party
        if game.bots and game.codec.is_contest(game) and all(game is not other for other in self._against_computers):
            self._against_computers.append(game)
        harder = next(iter(LEVELS[LEVELS.index(party.settings.table.bot_level) + 1 :]), None)
        if harder and harder not in self._levels_offered and self._have_people_won_twice():
            self._against_computers.clear()
            self._levels_offered.add(harder)
            wish = Request(adjustments.HARDER, Targets(computers=True), is_guess=True)
            if request := await settled(party, wish, like=Question(lines.harder_computer(len(game.bots) > 1, harder))):
                adjust(party, request)
        elif not self._has_named_a_way and (reason := self._way_that_suits(game)):
            self._has_named_a_way = True
            party.session.say(party.variety.once(reason))

    def _have_people_won_twice(self) -> bool:
        latest = self._against_computers[-2:]
        return len(latest) == 2 and all(game.winners and set(game.winners).isdisjoint(game.bots) for game in latest)

    def _way_that_suits(self, game: Game) -> str:
        """Of the ways that someone here has never played."""
        known = [self._party.players.of(name).knows for name in game.people]
        new = (way for way in self._ways if any(way.mode not in each for each in known))
        return next(filter(None, (way.suits(self._party, game) for way in new)), "")
