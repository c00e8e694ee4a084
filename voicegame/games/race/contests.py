"""Timing slaps: the race after a wild's call, and the slap-off."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from voicegame.games.race import commands as own
from voicegame.games.race import wording as lines
from voicegame.games.race.slappers import Slappers, Times
from voicegame.hearing.heard import Heard
from voicegame.host import wording as common
from voicegame.host.questions import pause
from voicegame.host.stage import Input, Key, Line
from voicegame.rules.timing import slowest
from voicegame.screen.view import Caption
from voicegame.talk import commands
from voicegame.talk.menu import Menu, means
from voicegame.talk.requests import Request
from voicegame.voice.cues import Cue

_URGENT = (commands.PAUSE, commands.UNDO, commands.QUIT, commands.END_GAME)
_SLAP_OFF_WAIT = (1.0, 2.5)
_SLAP_OFF_TIE = 0.003  # an onset is not timed more exactly
_ECHO_SECONDS = 0.25
_ONSET_LAG_SECONDS = 0.25  # it takes this long to tell a lone slap from a voice
_LAST_SLAP_SECONDS = 0.1  # for a slap at the very end to be heard whole
_BOT_REACTIONS = {"easy": 0.75, "medium": 0.55, "hard": 0.4}  # seconds, on average
_QUICKEST_BOT = 0.18


class BrokenOff(Exception):
    """A command came that cannot wait. After it a race is run again, and a slap-off goes on."""

    def __init__(self, request: Request) -> None:
        self.request = request


@dataclass(frozen=True)
class Outcome:
    times: Times  # None for a player who did not slap
    last: Sequence[str]  # one name, or those for a slap-off; none if nobody slapped


@dataclass
class SlapOff:
    names: Sequence[str]
    tries: Times = field(default_factory=dict)  # of this round


class Contests:
    def __init__(self, slappers: Slappers, menu: Callable[[], Menu]) -> None:
        self._slappers, self._menu = slappers, menu
        self._party, self._game, self._session = slappers.party, slappers.game, slappers.party.session
        self._deferred: list[Heard] = []
        self._given: Times = {}
        self.open_call: Line | None = None  # while slaps answer it
        self.slapping_alone = ""  # whose go it is in a slap-off

    def close(self) -> None:
        """Note that nobody is being called to slap any more."""
        self.open_call, self.slapping_alone = None, ""

    def call(self, at: float | None = None) -> Line:
        """Play the wild's call. The screen shows it only once it can be heard."""
        session = self._session
        line = self.open_call = session.say(Cue.WILD, at=at)
        caption = Caption("notice", lines.WILD_CAPTION)
        session.when(lambda: session.has_begun(line), lambda: session.screens.caption(caption))
        return line

    async def call_after_a_while(self) -> Line:
        await self._session.finish_speaking()
        await self._wait_to_call("", self._session.now)
        return self.call()

    async def _wait_to_call(self, name: str, since: float) -> bool:
        """Wait a random while, and afresh after any typing. False if `name` slaps meanwhile, which is too early."""
        session, is_typing = self._session, self._session.screens.is_typing
        while await self._slap_of(name, since, max(since, session.now) + self._suspense()) is None:
            if not is_typing():
                return True
            while item := await session.listen(self._menu().expectation, unless=lambda: not is_typing()):
                self._slaps_in(item, since)  # only for a request
            since = session.now
        return False

    async def race(self, call: Line) -> Outcome:
        session, slappers, ear = self._session, self._slappers, self._slappers.ear
        await session.until(lambda: session.has_begun(call))
        opened, by_sound = call.start or session.now, slappers.by_sound
        limit = self._party.settings.table.race_seconds
        known: Times = {name: self._bot_time() for name in self._game.seated if name in self._game.bots}
        expected = [name for name in self._game.people if name not in by_sound]

        def have_all_slapped() -> bool:
            has_sounds = ear is None or not by_sound or ear.all_slapped(opened, by_sound)
            return has_sounds and all(name in known for name in expected)

        closes = opened + limit + (_LAST_SLAP_SECONDS if by_sound else 0.0)
        while item := await session.listen(self._menu().expectation, closes, have_all_slapped):
            slaps = self._slaps_in(item, opened)
            known = {name: time for name, time in slaps.items() if 0 <= time <= limit} | known
            if slaps and isinstance(item, Heard):
                break  # one line gives the whole race
        self._release()
        self.close()
        known = {name: known.get(name) for name in self._game.seated if name in known or name not in by_sound}
        by_sound = [name for name in by_sound if name not in known]
        if ear is not None and by_sound:
            verdict = ear.judge(opened, session.now, by_sound, known=known, head_starts=slappers.head_starts)
            return Outcome(verdict.times, [verdict.last] if verdict.last else verdict.between)
        is_empty = all(time is None for time in known.values())
        return Outcome(known, [] if is_empty else slowest(known, slappers.head_starts))

    async def slap_off(self, progress: SlapOff) -> Outcome:
        while True:
            self._given, tries = {}, progress.tries
            for name in self._game.seated:
                if name in progress.names and name not in tries:
                    tries[name] = await self._slap_alone(name)
            self._release()
            self.close()
            times = {name: None if time is None or time < 0 else time for name, time in tries.items()}
            last = slowest(times, self._slappers.head_starts, _SLAP_OFF_TIE)
            if len(last) == 1:
                return Outcome(times, last)
            progress.names, progress.tries = last, {}
            if all(time is None for time in tries.values()):
                await pause(self._party, lines.STILL_THERE, yes_resumes=True)
            else:
                self._session.say(lines.tie(last))

    async def _slap_alone(self, name: str) -> float | None:
        """Their time: None if they were silent, and negative if they were early."""
        session = self._session
        if name in self._game.bots:
            bot_time = self._bot_time()
            session.say(Cue.BOT_SLAP, lines.reaction(self._party.variety, bot_time, name))
            return bot_time
        self.open_call, self.slapping_alone = None, name
        named = session.say(f"{name}.")
        await session.finish_speaking()
        since = (named.end or session.now) + session.for_effect(_ECHO_SECONDS)
        time: float | None = -1.0
        if name in self._given or await self._wait_to_call(name, since):
            call = self.call()
            session.log_at_start(call, "slap_off", player=name)
            await session.until(lambda: session.has_begun(call))
            opened = call.start or session.now
            at = await self._slap_of(name, since, opened + self._party.settings.table.race_seconds, opened)
            time = None if at is None else at - opened
        session.say(
            lines.NO_SLAP
            if time is None
            else lines.TOO_EARLY
            if time < 0
            else lines.reaction(self._party.variety, time)
        )
        return time

    async def _slap_of(self, name: str, since: float, until: float, opened: float | None = None) -> float | None:
        """When they first slapped between those moments."""
        session, ear, origin = self._session, self._slappers.ear, opened or since
        is_heard = ear is not None and name in self._slappers.by_sound

        def onset() -> float | None:
            return ear.first_onset(since, name if name in ear.sounds else None) if ear and is_heard else None

        listens_until = until + _ONSET_LAG_SECONDS if is_heard else until
        while name not in self._given:
            item = await session.listen(self._menu().expectation, listens_until, lambda: onset() is not None)
            if item is None:
                return onset()
            if isinstance(item, Key):
                if self._slappers.owner_of(item.key) == name and item.at >= since:
                    return item.at
            else:
                self._given |= self._slaps_in(item, origin)  # from a pipe, one line may serve the whole slap-off
        time = self._given.pop(name)
        return None if time is None or origin + time > until else origin + time

    def _slaps_in(self, item: Input, opened: float) -> dict[str, float]:
        """The slaps in an input. Raises BrokenOff for a request that cannot wait."""
        if (slaps := self._slappers.slaps_in(item, opened)) is not None or isinstance(item, Key):
            return slaps or {}
        # A race is full of shouts, so what is spoken in one is not guessed at.
        request = self._session.reply_to(item, self._menu()) if item.typed else self._menu().meaning(item)
        if isinstance(request, Request) and request.command is not own.FLIP:
            if item.typed or means(request, *_URGENT):
                self._release()
                raise BrokenOff(request)
            self._deferred.append(item)
        elif item.typed:
            self._session.say(common.joined(lines.RACE_IS_OPEN, lines.SLAP_LINE_HELP))
        return {}

    def _suspense(self) -> float:
        return self._session.for_effect(self._party.luck.uniform(*_SLAP_OFF_WAIT))

    def _release(self) -> None:
        self._session.put_back(self._deferred)
        self._deferred = []

    def _bot_time(self) -> float:
        table = self._party.settings.table
        usual = _BOT_REACTIONS[table.bot_level]
        return min(max(_QUICKEST_BOT, self._party.luck.gauss(usual, usual / 4)), table.race_seconds)
