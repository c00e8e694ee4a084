"""Plain cards whose call and picture begin like a wild's."""

from random import Random

from voicegame.games.race import wording as lines
from voicegame.host.party import Party
from voicegame.host.stage import Line
from voicegame.rules import race
from voicegame.storage.save_format import Game
from voicegame.voice.cues import Cue

_TAUGHT = "decoys"  # among what a player knows
_FLASH_SECONDS = 0.1
_LOOK_SECONDS = 1.5
_WILD, _PLAIN = race.Card(race.WILD), race.Card("two", "clubs", "black")


class Decoys:
    def __init__(self, party: Party, game: Game) -> None:
        self._party, self._session, self._game = party, party.session, game
        self._random = Random(repr(game.deck))  # its own, so that a seed plays alike with decoys and without
        # Being dealt in is what makes a player know the game, so in a resumed one that tells nothing.
        needed = _TAUGHT if game.history.moves else game.kind
        self._is_first_game = not game.people or not self._all_know(needed)
        self._are_taught = False
        self._call: Line | None = None
        self._state: race.State | None = None  # in which the latest was on top
        self.example: race.Card | None = None  # on show while the host teaches

    @property
    def are_on(self) -> bool:
        return self._party.settings.table.decoys and not self._is_first_game

    @property
    def is_flashing(self) -> bool:
        """Whether the screens have the wild's colours behind a plain card."""
        session, start = self._session, self._call.start if self._call else None
        return start is not None and start <= session.now < start + session.for_effect(_FLASH_SECONDS)

    async def teach(self) -> bool:
        """Play both calls, if it is time to, and tell whether it was. There are no decoys until then."""
        if self._are_taught or not self.are_on:
            return False
        if self._party.variety.once(lines.DECOYS) or not self._all_know(_TAUGHT):
            self._session.say(lines.DECOYS)
            await self.play_the_calls()
        for profile in map(self._party.players.of, self._game.people):
            profile.knows = list(dict.fromkeys([*profile.knows, _TAUGHT]))
        self._are_taught = True
        return True

    async def play_the_calls(self) -> None:
        """Play and show the wild's call, and the decoy's if there are any."""
        session = self._session
        for card in (_WILD, _PLAIN) if self.are_on else (_WILD,):
            session.say(lines.THE_CALL if card.is_wild else lines.THE_DECOY)
            await session.finish_speaking()
            self.example = card
            self._call = None if card.is_wild else session.say(Cue.DECOY, lines.call(card))
            if card.is_wild:
                session.say(Cue.WILD)
            await session.sleep(_LOOK_SECONDS)
            self.example = None
        session.say(lines.GET_READY)
        await session.finish_speaking()  # slaps at the examples are free

    def call(self, card: race.Card, at: float) -> Line | None:
        """Call the card just flipped as a decoy, if chance makes it one."""
        state = self._game.history.state
        if not (self._are_taught and self.are_on and race.is_decoy(state, self._random)):
            return None
        self._state, self._call = state, self._session.say(Cue.DECOY, lines.call(card), at=at)
        return self._call

    def lets_off(self, name: str) -> bool:
        """Whether that player may slap now for nothing."""
        is_on_top = self._state is self._game.history.state
        return is_on_top and name in self._game.people and self._party.settings.of(name).level == "easy"

    def _all_know(self, what: str) -> bool:
        return all(what in self._party.players.of(name).knows for name in self._game.people)
