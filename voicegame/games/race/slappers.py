"""How each player of Wild Race slaps, and with what head start."""

import re
from collections.abc import Mapping

from voicegame.errors import Problem
from voicegame.games.race import wording as lines
from voicegame.hearing.slaps.sounds import SlapSound, alike_groups
from voicegame.host.party import Party
from voicegame.host.stage import Input, Key
from voicegame.rules import race, timing
from voicegame.storage.save_format import Game
from voicegame.talk.text import plain

# Spread over the keyboard, so that hands do not collide.
_SPARE_KEYS = "alvqpmz1t0yhgncx"
_QUICKEST_REACTION = 0.1  # seconds; a quicker slap was a lucky guess, and would be a record for ever

Times = dict[str, float | None]


class Slappers:
    def __init__(self, party: Party, game: Game) -> None:
        self.party, self.game = party, game
        self.ear = party.session.stage.slaps
        self._lent_keys: dict[str, str] = {}

    @property
    def keys(self) -> dict[str, str]:
        """Each key by its player's name. A key of one's own outranks a lent one, and then the first seated has it."""
        people, keys = self.game.people, dict[str, str]()
        own = {name: self.party.settings.of(name).keys for name in people}
        for name, key in (*own.items(), *self._lent_keys.items()):
            if key and name not in keys and name in people and key not in keys.values():
                keys[name] = key
        return {name: keys[name] for name in people if name in keys}

    @property
    def by_sound(self) -> list[str]:
        return [name for name in self.game.people if name not in self.keys] if self.ear else []

    @property
    def sounds(self) -> dict[str, SlapSound]:
        return {name: self.ear.sounds[name] for name in self.by_sound if name in self.ear.sounds} if self.ear else {}

    @property
    def are_bare_handed(self) -> bool:
        """Whether no race can be judged by ear, so that each is a slap-off from the start."""
        if not self.by_sound:
            return False
        if self.party.settings.table.slaps == "bare" or len(self.sounds) < len(self.by_sound):
            return True
        return any(len(group) == len(self.game.people) for group in alike_groups(self.sounds))

    @property
    def head_starts(self) -> dict[str, float]:
        settings, players = self.party.settings, self.party.players
        return {
            name: timing.head_start(settings.of(name).head_start_ms, players.of(name).lags) for name in self.game.people
        }

    def owner_of(self, key: str) -> str | None:
        return next((name for name, own in self.keys.items() if own == key), None)

    def lend_key(self, name: str) -> str:
        self._lent_keys[name] = next(key for key in _SPARE_KEYS if key not in self.keys.values())
        return self._lent_keys[name]

    def replace_lost_keys(self) -> dict[str, str]:
        """Lend another key to each player whose lent key has been given to someone else, and return those."""
        losers = [name for name in self._lent_keys if name in self.game.people and name not in self.keys]
        return {name: self.lend_key(name) for name in losers}

    def fastest(self, *races: Mapping[str, float | None]) -> race.Slap | None:
        """The quickest reaction of a person among these times."""
        slaps = [
            race.Slap(self.game.players.index(name), round(time * 1000))
            for times in races
            for name, time in times.items()
            if name in self.game.people and time is not None and time >= _QUICKEST_REACTION
        ]
        return min(slaps, key=lambda slap: slap.milliseconds, default=None)

    def recall_sounds(self) -> None:
        if self.ear is None:
            return
        self.ear.sounds.clear()
        for name in self.by_sound:
            if stored := self.party.players.of(name).sound:
                with self.party.reporting_file_errors():
                    self.ear.sounds[name] = SlapSound.from_json(stored)

    def drop_unused_sounds(self) -> None:
        """Forget the sounds of players who have left or taken a key, so that nobody is blamed for one."""
        if self.ear is not None:
            for name in set(self.ear.sounds) - set(self.by_sound):
                del self.ear.sounds[name]

    def remember(self, times: Mapping[str, float | None]) -> None:
        """Store what a race has taught: who lags, and the sounds as the ear now knows them."""
        players = self.party.players
        for name, lag in timing.lags(times).items():
            if name in self.game.people:
                players.of(name).lags = timing.with_lag(players.of(name).lags, lag)
        for name, sound in self.sounds.items():
            players.of(name).sound = sound.to_json()
        with self.party.reporting_file_errors():
            players.remember([name for name in self.game.players if name not in self.game.bots], len(self.game.bots))

    def slaps_in(self, item: Input, opened: float) -> dict[str, float] | None:
        """Who slapped, how long after `opened`; None if it is neither a key nor a line of slaps."""
        if isinstance(item, Key):
            owner = self.owner_of(item.key)
            return {owner: item.at - opened} if owner and item.at >= opened else {}
        try:
            slaps = self._read_slap_line(item.text) if item.typed else None
        except Problem as problem:
            self.party.session.say(str(problem))
            return {}
        if slaps is None:
            return None
        return {name: item.start - opened if time is None else time for name, time in slaps.items()}

    def _read_slap_line(self, text: str) -> Times | None:
        """The seconds in "slap Ann 300, Bob 450", None for a name alone; or None if it is no such line."""
        line = re.fullmatch(r"\s*slaps?\b[\s:,]*(.*)", text, re.IGNORECASE)
        if line is None:
            return None
        names = {plain(name): self.party.table.seat_of(name) for name in self.party.table.names}
        slaps: Times = {}
        for part in filter(str.strip, re.split(r"[,;]", line[1])):
            timed = re.fullmatch(r"(.+?)[\s=]+(-?\d{1,9}(?:\.\d+)?)\s*(?:ms)?\s*", part)
            if plain(part) in names:
                slaps.setdefault(names[plain(part)], None)
            elif timed and plain(timed[1]) in names:
                slaps.setdefault(names[plain(timed[1])], float(timed[2]) / 1000)
            else:
                raise Problem(lines.bad_slap(part.strip(), self.game.seated))
        if not slaps and len(self.game.people) != 1:
            raise Problem(lines.bad_slap(text.strip(), self.game.seated))
        return slaps or {self.game.people[0]: None}
