"""Each player shows the host their slap, and the table runs a practice race."""

from collections.abc import Callable

from voicegame.games.race import commands as own
from voicegame.games.race import wording as lines
from voicegame.games.race.contests import BrokenOff, Contests
from voicegame.games.race.slappers import Slappers
from voicegame.hearing.heard import Heard
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.slaps.enrolment import Take, enrol
from voicegame.hearing.slaps.sounds import alike_groups
from voicegame.host import setting_wording
from voicegame.host import wording as common
from voicegame.host.adjusting import adjust
from voicegame.host.obeying import settled
from voicegame.host.questions import ask_yes_or_no, offer_to_quit, pause
from voicegame.host.waiting import Interrupted
from voicegame.rules import timing
from voicegame.talk import commands
from voicegame.talk.menu import Menu, means
from voicegame.talk.requests import Request, Targets
from voicegame.voice.cues import Cue

_TAKES = 5
_MOST_MISSED = 2
_TAKE_SECONDS = 4
_FAR_BEHIND_SECONDS = 0.25
_MENU = Menu(
    (own.USE_KEY, own.BARE_HANDS, commands.PAUSE, commands.QUIT, commands.HELP, commands.REPEAT),
    shown=("use a key", "bare hands", "pause", "quit"),
)


class EnrolmentFlow:
    def __init__(self, slappers: Slappers, contests: Contests, ear: SlapEar) -> None:
        self._slappers, self._contests, self._ear = slappers, contests, ear
        self._party, self._session = slappers.party, slappers.party.session

    async def run(self, names: list[str]) -> None:
        for name in names:
            if self._party.settings.table.slaps == "bare":
                return
            suggestion = lines.SOUNDS[self._slappers.by_sound.index(name) % len(lines.SOUNDS)]
            await self._enrol(name, lines.show_me(self._party.variety, name, suggestion))
        for group in alike_groups(self._slappers.sounds):
            newest = next((name for name in reversed(names) if name in group), None)
            if newest and await ask_yes_or_no(self._party, lines.sound_alike(group, newest)):
                await self._enrol(newest, lines.show_me(self._party.variety, newest, "something different"))
        self._slappers.remember({})
        if not self._slappers.are_bare_handed:
            await self._practise()

    async def _enrol(self, name: str, invitation: str) -> None:
        session = self._session
        self._ear.sounds.pop(name, None)
        session.say(invitation)
        failures = 0
        while failures < 2:
            try:
                takes = await self._takes(name)
            except Interrupted:
                session.say(invitation)
                continue
            except BrokenOff as broken:
                if await self._obey(broken.request, name):
                    return
                session.say(invitation)
                continue
            result = enrol(takes)
            if result.sound is not None:
                self._ear.sounds[name] = result.sound
                warning = lines.CLIPPED if result.clipped else lines.FAINT if result.faint else ""
                session.say(warning or lines.enrolled(self._party.variety))
                return
            failures += 1
            if failures < 2:
                session.say(lines.try_again(name, heard_any=bool(takes)))
        if session.screens.has_keys:
            session.say(lines.unheard(name), setting_wording.changed("keys", self._slappers.lend_key(name), name))

    async def _takes(self, name: str) -> list[Take]:
        session = self._session
        takes: list[Take] = []
        missed = 0
        while len(takes) < _TAKES and missed < _MOST_MISSED:
            with session.asking(lines.enrol_heading(name, len(takes) + 1, _TAKES), _MENU.shown):
                take = await self._take(name)
            if take:
                takes.append(take)
            else:
                missed += 1
        # The last take may have been a spoken request, which is not recognised yet.
        ended = session.now
        with session.asking(lines.enrol_heading(name, max(len(takes), 1), _TAKES), _MENU.shown):
            await self._listen(ended + 1, lambda: not session.is_hearing_from_before(ended))
        return takes

    async def _take(self, name: str) -> Take | None:
        session = self._session
        beep = session.say(Cue.READY)
        session.log_at_end(beep, "enrol", player=name)
        await self._listen(None, lambda: session.has_ended(beep))
        since = beep.end or session.now
        await self._listen(session.now + _TAKE_SECONDS, lambda: self._ear.take(since) is not None)
        return self._ear.take(since)

    async def _listen(self, until: float | None, unless: Callable[[], bool]) -> None:
        while item := await self._session.listen(_MENU.expectation, until, unless):
            if isinstance(item, Heard) and isinstance(request := self._session.reply_to(item, _MENU), Request):
                self._session.hush()
                raise BrokenOff(request)

    async def _obey(self, request: Request, name: str) -> bool:
        """Carry out a request, and tell whether the player now needs no sound."""
        if not await settled(self._party, request):
            return False
        match request.command:
            case own.USE_KEY:
                adjust(self._party, Request(commands.OWN_KEY, Targets((name,)), text=self._slappers.lend_key(name)))
                return True
            case own.BARE_HANDS:
                self._party.settings.add_flags({"": {"slaps": "bare"}})
                self._slappers.game.flags = self._party.settings.flags
                return True
            case commands.HELP:
                self._session.say(common.say_one_of(_MENU.shown))
        await self._pause_or_quit(request)
        return False

    async def _pause_or_quit(self, request: Request) -> None:
        if means(request, commands.PAUSE):
            await pause(self._party)
        elif means(request, commands.QUIT):
            await offer_to_quit(self._party)

    async def _practise(self) -> None:
        session = self._session
        session.say(lines.THE_CALL)
        session.say(Cue.WILD)
        session.say(lines.PRACTICE)
        try:
            call = await self._contests.call_after_a_while()
            session.log_at_start(call, "practice")
            outcome = await self._contests.race(call)
        except Interrupted:
            return
        except BrokenOff as broken:
            await self._pause_or_quit(broken.request)
            return
        people = self._slappers.game.people
        unheard = [name for name in people if outcome.times.get(name) is None]
        session.say(lines.practised(outcome.last, unheard, everyone_unheard=len(unheard) == len(people)))
        self._slappers.remember(outcome.times)
        for name, lag in timing.lags(outcome.times).items():
            is_behind = name in people and lag > _FAR_BEHIND_SECONDS and not self._party.settings.of(name).head_start_ms
            head_start = Request(commands.HEAD_START, Targets((name,)))
            if is_behind and await ask_yes_or_no(self._party, lines.offer_head_start(name), head_start):
                adjust(self._party, head_start)
