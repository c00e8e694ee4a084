"""`voicegame doctor --table`: each seat says a few words and slaps, and is judged as in a game."""

import argparse
import platform
from contextlib import ExitStack, closing

from voicegame import __version__
from voicegame.audio.device import Block
from voicegame.audio.levels import Levels
from voicegame.audio.soundcard import cure
from voicegame.cli import models
from voicegame.cli.choices import chosen_settings
from voicegame.cli.log_path import log_path
from voicegame.cli.output import show
from voicegame.cli.runtimes import LISTENING, require_runtimes
from voicegame.cli.sound import live_stage
from voicegame.cli.table_findings import Findings, Seat
from voicegame.errors import Problem
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.games.race.wording import SOUNDS
from voicegame.hearing.heard import Heard
from voicegame.hearing.slaps.enrolment import Take, enrol
from voicegame.host.log import Log
from voicegame.host.party import Party
from voicegame.host.questions import ask_yes_or_no
from voicegame.host.room_stage import RoomStage
from voicegame.host.session import Session
from voicegame.host.stage import Screens
from voicegame.host.waiting import Flow
from voicegame.screen.terminal import Terminal
from voicegame.storage.files import home
from voicegame.talk.answers import Kind, Turn
from voicegame.talk.expecting import expectation_for
from voicegame.talk.weighing import weigh
from voicegame.voice.cues import Cue

_INVITATION = "Table check. Put the laptop where it will stand, and sit where you will play."
_BROKEN_OFF = "My voice or my hearing has failed; run voicegame doctor without --table to find out why."
_CARDS = ("animals", "food", "household")
_WORDS = (("tiger", "banana", "pillow"), ("rabbit", "lemon", "window"), ("monkey", "carrot", "sofa"))  # by seats
_SLAPS = 4
_MOST_SEATS = 8
_MOST_SLAPS_MISSED = 2
_WORD_SECONDS = 5
_SLAP_SECONDS = 3


class TableCheck:
    def __init__(self, party: Party, stage: RoomStage) -> None:
        self._party, self._session, self._stage = party, party.session, stage
        self.seats: list[Seat] = []
        self.levels = Levels()
        self._seat_levels = Levels()
        stage.taps.append(self._measure)

    async def go_round(self) -> None:
        session = self._session
        for number in range(1, _MOST_SEATS + 1):
            if number > 1 and not await ask_yes_or_no(self._party, "Is there another seat?"):
                return
            seat = await self._check_seat(number)
            self.seats.append(seat)
            session.say(seat.summary, *seat.advice)

    def _measure(self, block: Block) -> None:
        self.levels.feed(block)
        self._seat_levels.feed(block)

    async def _check_seat(self, number: int) -> Seat:
        self._session.say(f"Seat {number}, say each word after me.")
        await self._session.finish_speaking()
        levels = self._seat_levels = Levels()
        words = _WORDS[(number - 1) % len(_WORDS)]
        tries = [await self._hear_word(word) for word in words]
        self._seat_levels = Levels()  # slaps would pass for a loud voice
        kinds = [kind for kind, _ in tries]
        amid_talk = any(each.amid_talk for _, heard in tries for each in heard)
        self._session.say(f"Now slap once after each beep. Try {SOUNDS[(number - 1) % len(SOUNDS)]}.")
        enrolment = enrol(await self._takes(number))
        accepted, asked = kinds.count(Kind.ACCEPTED), kinds.count(Kind.ASK)
        return Seat(number, len(words), accepted, asked, amid_talk, levels, _SLAPS, enrolment)

    async def _hear_word(self, word: str) -> tuple[Kind, list[Heard]]:
        """What a turn on the word's letter would have made of the word, and all that was heard meanwhile."""
        session, turn = self._session, Turn(self._party.lexicon, _CARDS, word[0].upper(), commands=IN_A_TURN)
        expectation, heard = expectation_for(turn), list[Heard]()
        self._stage.expect(expectation)
        session.say(f"{word.title()}.")
        await session.finish_speaking()
        began = session.now
        while item := await session.listen(expectation, unless=lambda: session.has_heard_up_to(began + _WORD_SECONDS)):
            if isinstance(item, Heard) and not item.typed and item.end > began:
                heard.append(item)
                verdict = weigh(item, turn)
                if verdict.kind in (Kind.ACCEPTED, Kind.ASK):
                    is_right = turn.lexicon.same_word(verdict.word or "", word)
                    return verdict.kind if is_right else Kind.IGNORED, heard
        return Kind.IGNORED, heard

    async def _takes(self, number: int) -> list[Take]:
        self._stage.expect(None)
        takes: list[Take] = []
        for asked in range(1, _SLAPS + 1):
            if take := await self._take(number):
                takes.append(take)
            elif asked - len(takes) >= _MOST_SLAPS_MISSED:
                break
        return takes

    async def _take(self, number: int) -> Take | None:
        session, ear = self._session, self._stage.slaps
        beep = session.say(Cue.READY)
        session.log_at_end(beep, "enrol", player=f"Seat {number}")
        await session.finish_speaking()
        since = beep.end or session.now
        await session.until(lambda: ear.take(since) is not None or session.has_reached(since + _SLAP_SECONDS))
        return ear.take(since)


def run(arguments: argparse.Namespace) -> int:
    settings, problems = chosen_settings(arguments)
    require_runtimes(LISTENING)
    with ExitStack() as stack:
        screens = Screens(stack.enter_context(closing(Terminal())))
        stage, loader = live_stage(settings.table, screens, stack, problems)
        session = Session(stage, screens, stack.enter_context(closing(Log(log_path(arguments)))))
        party = Party(session, home(), settings)
        check = TableCheck(party, stage)

        async def begin() -> None:
            session.say(Cue.HELLO, _INVITATION, *map(str, problems))
            loader.start(session)
            party.open()
            if problem := await loader.wait_until_ready(session):
                raise problem
            await check.go_round()

        _run_unless_troubled(session, stage, begin())
        findings = Findings(check.seats, check.levels, models.better_size(loader.model_name))
        _say_last(session, findings.conclusion)
        delay = stage.device.echo_delay
        set_up = [
            f"voicegame {__version__}, Python {platform.python_version()}, {platform.platform()}",
            stage.device.describe() + ("" if delay is None else f", echo after {delay * 1000:.0f} ms"),
            f"Model {loader.model_name}",
        ]
    for line in ("", *findings.report(set_up)):
        show(line)
    return 0


def _run_unless_troubled(session: Session, stage: RoomStage, flow: Flow) -> None:
    """A game would wait for a fault to be mended, but a check ends on it."""
    try:
        for _ in session.steps(flow):
            if stage.trouble is not None and stage.trouble.stops_play:
                raise Problem(cure(stage.device.fault) if stage.device.fault else _BROKEN_OFF)
    except Problem as problem:
        session.hush()
        _say_last(session, str(problem))
        raise


def _say_last(session: Session, text: str) -> None:
    session.warn(text)
    for _ in session.steps(session.finish_speaking()):
        pass
