"""Each player shows the host their slap, and the table runs a practice race."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from voicegame.games.race import commands as own
from voicegame.games.race import wording as lines
from voicegame.games.race.contests import Contests
from voicegame.games.race.slappers import Slappers
from voicegame.hearing.slaps.ear import SlapEar
from voicegame.hearing.slaps.enrolment import Take, enrol
from voicegame.hearing.slaps.sounds import alike_groups
from voicegame.host import setting_wording
from voicegame.host.adjusting import adjust
from voicegame.host.obeying import settled
from voicegame.host.questions import Policy, Question, ask, ask_yes_or_no
from voicegame.host.stage import Line
from voicegame.host.waiting import Interrupted
from voicegame.rules import timing
from voicegame.talk import adjustments
from voicegame.talk.menu import Menu
from voicegame.talk.requests import Request, Targets
from voicegame.voice.cues import Cue

_TAKES = 5
_MOST_MISSED = 2
_TRIES = 2
_FAR_BEHIND_SECONDS = 0.25
_MENU = Menu((own.USE_KEY, own.BARE_HANDS), shown=("use a key", "bare hands", "pause", "quit"))
_A_TAKE = Policy(4, is_put_again=False, asks_again=False)  # a slap may be a shout that sounds like a reply


class EnrolmentFlow:
    def __init__(self, slappers: Slappers, contests: Contests, ear: SlapEar) -> None:
        self._slappers, self._contests, self._ear = slappers, contests, ear
        self._party, self._session = slappers.party, slappers.party.session

    async def run(self, names: list[str]) -> None:
        """Raises BrokenOff or Interrupted if the practice race is broken off, or the game ended."""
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
        for _ in range(_TRIES):
            takes = await self._takes(name, invitation)
            if isinstance(takes, Request):
                self._do_without_a_sound(name, takes)
                return
            if (result := enrol(takes)).sound is not None:
                self._ear.sounds[name] = result.sound
                warning = lines.CLIPPED if result.clipped else lines.FAINT if result.faint else ""
                session.say(warning or lines.enrolled(self._party.variety))
                return
            invitation = lines.try_again(name, heard_any=bool(takes))
        if session.screens.has_keys:
            session.say(lines.unheard(name), setting_wording.changed("keys", self._slappers.lend_key(name), name))

    async def _takes(self, name: str, invitation: str) -> list[Take] | Request:
        """Their slaps, or their request to do without. They start over after any other: it may have passed for one."""
        while not self._slappers.game.winners:
            self._session.say(invitation)
            with suppress(Interrupted):
                return await self._takes_in_a_row(name)
        raise Interrupted

    async def _takes_in_a_row(self, name: str) -> list[Take] | Request:
        session, takes, missed = self._session, list[Take](), 0
        asking = Question("", _MENU, _A_TAKE, opening=(), since=session.now)
        while len(takes) < _TAKES and missed < _MOST_MISSED:
            beep = session.say(Cue.READY)
            session.log_at_end(beep, "enrol", player=name)
            take = partial(self._take_after, beep)
            asking = replace(asking, text=lines.enrol_heading(name, len(takes) + 1, _TAKES))
            if request := await self._request_at(replace(asking, unless=take)):
                return request
            takes += filter(None, [take()])
            missed += take() is None
        # The last take may have been a spoken request, which is not recognised yet.
        return await self._request_at(replace(asking, policy=replace(_A_TAKE, seconds=0))) or takes

    def _take_after(self, beep: Line) -> Take | None:
        return self._ear.take(beep.end) if beep.end is not None and self._session.has_ended(beep) else None

    async def _request_at(self, question: Question) -> Request | None:
        if (answer := await ask(self._party, question)) is None:
            return None
        if not isinstance(answer.reply, Request) or not (request := await settled(self._party, answer.reply)):
            raise Interrupted
        return request

    def _do_without_a_sound(self, name: str, request: Request) -> None:
        if request.command is own.USE_KEY:
            adjust(self._party, Request(adjustments.OWN_KEY, Targets((name,)), text=self._slappers.lend_key(name)))
        else:
            self._party.settings.add_flags({"": {"slaps": "bare"}})
            self._slappers.game.flags = self._party.settings.flags

    async def _practise(self) -> None:
        session = self._session
        session.say(lines.THE_CALL)
        session.say(Cue.WILD)
        session.say(lines.PRACTICE)
        call = await self._contests.call_after_a_while()
        session.log_at_start(call, "practice")
        outcome = await self._contests.race(call)
        people = self._slappers.game.people
        unheard = [name for name in people if outcome.times.get(name) is None]
        session.say(lines.practised(outcome.last, unheard, everyone_unheard=len(unheard) == len(people)))
        self._slappers.remember(outcome.times)
        for name, lag in timing.lags(outcome.times).items():
            is_behind = name in people and lag > _FAR_BEHIND_SECONDS and not self._party.settings.of(name).head_start_ms
            head_start = Request(adjustments.HEAD_START, Targets((name,)))
            if is_behind and await ask_yes_or_no(self._party, lines.offer_head_start(name), head_start):
                adjust(self._party, head_start)
