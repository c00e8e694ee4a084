"""A game of Wild Race: flips, races, false slaps, and the commands between flips."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from voicegame.games.race import commands as own
from voicegame.games.race import wording as lines
from voicegame.games.race.contests import BrokenOff, Contests, Outcome, SlapOff
from voicegame.games.race.enrolment import EnrolmentFlow
from voicegame.games.race.moves import RaceMoves
from voicegame.games.race.views import race_view
from voicegame.hearing.heard import Heard
from voicegame.hearing.slaps.ear import FalseSlap
from voicegame.host import setting_wording
from voicegame.host import wording as common
from voicegame.host.game_flow import Described
from voicegame.host.obeying import settled
from voicegame.host.party import Party
from voicegame.host.questions import Question, pause, which_player
from voicegame.host.stage import Input, Key, Line
from voicegame.rules import race, timing
from voicegame.screen.view import View
from voicegame.storage.saves import Save
from voicegame.talk import commands
from voicegame.talk.menu import Menu
from voicegame.talk.requests import Command, Request
from voicegame.voice.cues import Cue

_DISPUTES = frozenset({commands.WHY, commands.CHALLENGE, commands.CREDIT})
_UNEVENNESS = 0.2
_BREATH_SECONDS = 0.3
_WAIT_FOR_SPEECH_SECONDS = 1.5  # a flip holds back for a command being said, but not for chatter
_READING_SECONDS = 5  # with no voice, the keys and rules are there all at once
_UNANSWERED_RACES = 3
_CALL_LEAD_SECONDS = 0.06  # wild or plain, a call is scheduled this far ahead, so its timing tells nothing


@lru_cache(maxsize=4)
def _menu(players: tuple[str, ...], timely: frozenset[Command] = frozenset()) -> Menu:
    return Menu(own.BETWEEN_FLIPS, players=players, shown=("flip", "pause", "score", "undo"), timely=timely)


class _Next(Enum):
    """What follows an input between flips."""

    FLIP = auto()
    WAIT = auto()
    START_OVER = auto()  # the game has moved


@dataclass(frozen=True)
class _Undecided:
    state: race.State
    outcome: Outcome
    slap_off: SlapOff


class RaceFlow(RaceMoves):
    def __init__(self, spec: Described, party: Party, save: Save) -> None:
        super().__init__(spec, party, save)
        self._contests = Contests(self.slappers, self._menu)
        self._slaps_count_from = 0.0
        self._false_slap: FalseSlap | None = None
        self._is_bare_handed = self._has_begun = False
        self._to_enrol: list[str] = []
        self._undecided: _Undecided | None = None
        self._first_flip_at = 0.0
        self._unanswered = 0  # races in a row in which only computers slapped

    async def get_ready(self) -> None:
        slappers, session = self.slappers, self.session
        for name in self.game.people:
            wants_key = slappers.ear is None or self.party.settings.of(name).keys
            if wants_key and name not in slappers.keys:
                slappers.lend_key(name)
        slappers.recall_sounds()
        if slappers.keys and session.screens.has_keys:
            session.say(lines.keys(slappers.keys), self.party.variety.once(lines.SLASH_FIRST))
        if self.party.settings.table.slaps != "bare":
            self._to_enrol = [name for name in slappers.by_sound if name not in slappers.sounds]
        if slappers.sounds and not self._to_enrol:
            session.say(self.party.variety.once(lines.SAME_SOUNDS, later=lines.GET_READY))
        elif slappers.ear is not None and not self._to_enrol:
            session.say(lines.THE_CALL)
            session.say(Cue.WILD)

    def _begin(self) -> None:
        """Start flipping, as it is now known how everyone slaps."""
        slappers, session, first = self.slappers, self.session, self.game.players[self.state.turn]
        self._is_bare_handed, self._has_begun = slappers.are_bare_handed, True
        session.say(
            self.party.variety.once(lines.BARE_HANDS, later=lines.ALL_SLAP_OFFS) if self._is_bare_handed else "",
            lines.flips_first(first, self.waits_for_flip, by_key=not slappers.by_sound and session.screens.has_keys),
        )
        if self.game.people and not session.has_microphone:
            self._first_flip_at = session.now + session.for_effect(_READING_SECONDS)
        if self.game.people:
            self.last_minute.start_counting(len(self.game.history.moves))

    def view(self) -> View:
        return race_view(self, self._contests)

    def _menu(self) -> Menu:
        return _menu(self.party.table.names)

    async def _step(self) -> None:
        await self.session.until(lambda: self.call is None or self.session.has_begun(self.call))
        call, self.call = self.call, None
        self.slappers.drop_unused_sounds()
        for name, key in self.slappers.replace_lost_keys().items():
            self.session.say(setting_wording.changed("keys", key, name))
        if call is None:
            self._slaps_count_from = self.session.now
            self._contests.close()
        try:
            if self._to_enrol and (ear := self.slappers.ear):
                names, self._to_enrol = self._to_enrol, []
                await EnrolmentFlow(self.slappers, self._contests, ear).run(names)
            elif await self.decoys.teach():
                self.slappers.remember({})
            elif not self._has_begun:
                self._begin()
            elif self._undecided is not None and self._undecided.state is self.state:
                self.session.say(lines.SLAP_OFF_AGAIN)
                await self._run_slap_off(self._undecided)
            elif self.state.racing:
                await self._run_race(call)
            elif self._is_time_up():
                await self._end_or_offer_to()
            elif await self._wait_for_flip(call):
                self._flip()
        except BrokenOff as broken:
            self._contests.close()
            self.session.hush()
            await self.obey(broken.request)

    def _flip(self) -> None:
        was_harmless = not self.state.punishes_slaps
        (flipped,) = self.move(race.Flip())
        at = self.session.now + _CALL_LEAD_SECONDS
        card = flipped.card
        decoy = self.decoys.call(card, at)
        self.call = decoy or (self._contests.call(at) if card.is_wild else self.session.say(lines.call(card), at=at))
        if was_harmless:
            self._slaps_count_from = self.call.start or at
        self.announce_flip(flipped, self.call, is_decoy=decoy is not None)

    def _is_time_up(self) -> bool:
        return self.session.has_reached(self.last_minute.due) and not self.session.screens.is_typing()

    async def _end_or_offer_to(self) -> None:
        if not self.last_minute.is_running:
            await self.last_minute.offer()
            return
        self.last_minute.put_off()  # in case the ending is taken back
        self.move(race.EndEarly())
        self.session.say(Cue.TIME_UP, lines.TIME_UP, common.score(self.card_counts()))

    async def _wait_for_flip(self, call: Line | None) -> bool:
        """Whether the next card is due. False if something else happened first."""
        session = self.session
        upcoming = self.state.decks[self.state.turn][0]
        session.prepare(lines.call(upcoming) if not upcoming.is_wild else "")
        if session.stage.scripted and (not self.game.people or (self.is_manual and not self.waits_for_flip)):
            return True
        pace = timing.quickened(self.party.settings.table.pace, self.flips_in_a_row)
        gap = pace * self.party.luck.uniform(1 - _UNEVENNESS, 1 + _UNEVENNESS)
        due: float | None = None

        def has_work() -> bool:
            if self._hears_false_slap() or self._is_time_up():
                return True
            if due is None:
                return session.is_quiet and not self.waits_for_flip
            is_free = session.stage.busy_since is None or session.has_reached(due + _WAIT_FOR_SPEECH_SECONDS)
            is_free &= not session.screens.is_typing()  # or a wild would find everyone's keys going into the line
            return session.has_reached(due) and is_free

        while True:
            coming = [at for at in (due, self.last_minute.due) if at is not None and not session.has_reached(at)]
            item = await session.listen(self._menu().expectation, min(coming, default=None), has_work)
            if item is not None:
                following = await self._react(item)
                if following is _Next.FLIP and session.screens.is_typing():
                    due = session.now
                elif following is not _Next.WAIT:
                    return following is _Next.FLIP
            elif self._false_slap is not None:
                first, self._false_slap = self._false_slap.first, None
                if await self._punish_false_slap(first, self.slappers.by_sound) is _Next.START_OVER:
                    return False
            elif self._is_time_up():
                return False
            elif due is None and has_work():
                began = call.start if call is not None and call.start is not None else session.now - gap / 4
                due = max(began + gap, session.now + _BREATH_SECONDS, self._first_flip_at)
            elif due is not None and has_work():
                return True

    def _hears_false_slap(self) -> bool:
        ear = self.slappers.ear
        if self._false_slap is None and ear is not None and self.slappers.by_sound and self.state.punishes_slaps:
            self._false_slap = ear.false_slap(self._slaps_count_from)
        return self._false_slap is not None

    async def _react(self, item: Input) -> _Next:
        slaps = self.slappers.slaps_in(item, self._slaps_count_from)
        if slaps and self.state.punishes_slaps:
            liable = {name: time for name, time in slaps.items() if not self.decoys.lets_off(name)} or slaps
            first = [name for name, time in liable.items() if time == min(liable.values())]
            return await self._punish_false_slap(first[0] if len(first) == 1 else None, first)
        if isinstance(item, Key):
            return _Next.FLIP if item.key == " " and self.session.is_quiet else _Next.WAIT
        if slaps:
            self.session.say(lines.NOTHING_TO_SLAP)
        return await self._hear_command(item) if slaps is None else _Next.WAIT

    async def _hear_command(self, heard: Heard) -> _Next:
        is_sore = self.flips_since_penalty() is not None
        menu = _menu(self.party.table.names, _DISPUTES | {commands.UNDO}) if is_sore else self._menu()
        request = self.session.reply_to(heard, menu)
        if not isinstance(request, Request):
            if heard.typed:
                self.session.say(self.party.variety.not_understood(lines.WHAT_TO_SAY))
            return _Next.WAIT
        if request.command is own.FLIP:
            if not await settled(self.party, request):
                return _Next.START_OVER
            await self.session.finish_speaking()
            return _Next.FLIP
        is_mere_outcry = request.command in _DISPUTES and not heard.typed and self.flips_since_penalty() is None
        if is_mere_outcry or self.is_chorus(request, heard):
            return _Next.WAIT
        raise BrokenOff(request)

    def help(self) -> str:
        has_keys = self.session.screens.has_keys and bool(self.view().keys)
        scripted = lines.SLAP_LINE_HELP if self.session.stage.scripted else ""
        return common.joined(lines.flip_help(self.is_manual, has_keys), scripted)

    def status(self, *, with_next: bool = False) -> str:
        return lines.whose_flip(self.game.players[self.state.turn])

    def last_move(self) -> str:
        return lines.why(self.last_reason)

    async def carry_out(self, request: Request) -> None:
        say = self.session.say
        match request.command:
            case commands.CARDS | commands.SCORE:
                say(common.score(self.card_counts()), lines.pile(len(self.state.pile)))
            case commands.CHALLENGE | commands.CREDIT:
                await self.dispute(request)
            case commands.EXPLAIN:
                keys, by_sound = self.slappers.keys, self.slappers.by_sound
                say(lines.keys(keys) if keys else "", lines.YOUR_SOUND if by_sound else "", lines.JUST_LISTEN)
                await self.decoys.play_the_calls()
            case own.LAST_MINUTE if (left := self.last_minute.seconds_left) is not None:
                say(lines.seconds_left(left))
            case own.LAST_MINUTE:
                await self.last_minute.begin()
            case own.NEW_SOUNDS:
                self._to_enrol, self._has_begun = self.slappers.by_sound, False
            case command if command is not own.FLIP:
                await super().carry_out(request)
        self._is_bare_handed = self.slappers.are_bare_handed

    async def _punish_false_slap(self, first: str | None, suspects: Sequence[str]) -> _Next:
        """The table is asked who was `first` if that is not known, unless every suspect would be let off."""
        session, lets_off, suspects = self.session, self.decoys.lets_off, [first] if first else suspects
        if all(map(lets_off, suspects)):
            if session.last_said != lines.let_off(suspects):
                session.say(lines.let_off(suspects))
            return _Next.WAIT
        session.hush()
        name = first or await which_player(self.party, Question(lines.WHO_SLAPPED, Menu(())), self.game.people)
        if isinstance(name, str) and not lets_off(name):
            self.penalise(name, lines.false_slap(name))
        else:
            session.say(lines.NO_PENALTY)
        return _Next.START_OVER

    async def _run_race(self, call: Line | None) -> None:
        session, wild = self.session, lines.which_wild(self.state.pile[-1])
        if self._is_bare_handed:
            await session.finish_speaking()
            await session.sleep(0.8)  # the table slaps at the call whatever it knows
            outcome = Outcome({}, self.game.seated)
        else:
            if call is None:
                session.say(lines.RACE_AGAIN)
                call = await self._contests.call_after_a_while()
            outcome = await self._contests.race(call)
        if not outcome.last:
            await pause(self.party, lines.STILL_THERE, yes_resumes=True)
            return
        if any(name in self.game.bots for name in outcome.times):
            session.say(Cue.BOT_SLAP)
        silent = [name for name in outcome.last if outcome.times.get(name) is None]
        if len(outcome.last) == 1:
            (loser,) = outcome.last
            reason = common.joined(wild, lines.was_last(loser, self._margin(outcome), silent=bool(silent)))
            briefly = common.joined(wild, lines.was_last(loser, None, silent=bool(silent)))
            self.penalise(loser, reason, self.slappers.fastest(outcome.times), briefly=briefly)
            await self._learn_from(outcome)
        else:
            why = lines.unheard_in_race(silent) if len(silent) == len(outcome.last) else lines.too_close(outcome.last)
            session.say(
                wild, lines.SLAP_OFF if self._is_bare_handed else why, self.party.variety.once(lines.HOW_TO_SLAP_OFF)
            )
            self._undecided = _Undecided(self.state, outcome, SlapOff(outcome.last))
            await self._run_slap_off(self._undecided)

    async def _run_slap_off(self, undecided: _Undecided) -> None:
        decider = await self._contests.slap_off(undecided.slap_off)
        self._undecided = None
        (loser,) = decider.last
        raced = decider if self._is_bare_handed else undecided.outcome
        self.penalise(loser, lines.lost_slap_off(loser), self.slappers.fastest(raced.times, decider.times))
        await self._learn_from(raced)

    async def _learn_from(self, outcome: Outcome) -> None:
        """Remember how each player slapped, and pause if only computers have been slapping."""
        self.slappers.remember(outcome.times)
        has_answered = any(outcome.times.get(name) is not None for name in self.game.people)
        self._unanswered = 0 if has_answered else self._unanswered + 1
        if self._unanswered >= _UNANSWERED_RACES and self.game.people and not self.session.stage.scripted:
            self._unanswered = 0
            await pause(self.party, lines.ONLY_COMPUTERS, yes_resumes=True)

    def _margin(self, outcome: Outcome) -> float | None:
        head_starts = self.slappers.head_starts
        times = {name: time - head_starts.get(name, 0) for name, time in outcome.times.items() if time is not None}
        last = times.pop(outcome.last[0], None)
        return last - max(times.values()) if last is not None and times else None
