"""The one loop. Flows are coroutines that run on it: each wait of theirs lets the stage take a step."""

import re
from collections import deque
from collections.abc import Callable, Coroutine, Generator, Iterable, Iterator
from dataclasses import replace
from typing import Any

from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import faults
from voicegame.host import wording as common
from voicegame.host.log import Log
from voicegame.host.own_voice import OwnVoice
from voicegame.host.stage import Input, Line, Screens, Stage, Trouble
from voicegame.screen.view import Caption, View
from voicegame.talk.intents import understand
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue

Flow = Coroutine[Any, None, None]
_MOST_WORDS_CAPTIONED = 6
_WORTH_CAPTIONING = 0.3  # a confidence below this may be the recogniser making words of a noise
_REMINDER_SECONDS = 30
_EARLY = 1e-6  # a deadline counts as reached this much before, which absorbs rounding


class Goodbye(Exception):
    """The table has quit, or the input has ended."""


class Interrupted(Exception):
    """Play stood still for a fault and can go on: whatever was being asked must be asked again."""


class _Step:
    def __init__(self, until: float | None) -> None:
        self._until = until

    def __await__(self) -> Generator[float | None, None, None]:
        yield self._until


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) +", text)


def speakable(message: str) -> str:
    """A message with each path cut down to its last name."""
    return re.sub(r"(?<!\S)(?:[A-Za-z]:)?[/\\](?:[^/\\,;]+[/\\])*(?=\w)", "", message)


class Session:
    def __init__(self, stage: Stage, screens: Screens, log: Log) -> None:
        self.stage = stage
        self.screens = screens
        self._log = log
        self.is_unfit: Callable[[str], bool] = lambda text: False
        self._inbox: deque[Input] = deque()
        self._watches: list[tuple[Callable[[], bool], Callable[[], None]]] = []
        self._last_line: Line | None = None
        self._trouble: Trouble | None = None
        self._tolerated: Trouble | None = None
        self._own_voice = OwnVoice()
        self._view = View()
        self.last_said = ""
        self.quit_question = common.CONFIRM_GOODNIGHT  # it says what becomes of a game in progress

    def steps(self, flow: Flow) -> Iterator[None]:
        """Run a flow to its end, handing back control after each step of the stage."""
        try:
            for until in flow.__await__():
                self._take(self.stage.step(until))
                yield
        except Goodbye:
            pass
        finally:
            flow.close()

    @property
    def now(self) -> float:
        return self.stage.now

    @property
    def has_microphone(self) -> bool:
        return self.stage.slaps is not None

    def has_reached(self, moment: float | None) -> bool:
        return moment is not None and self.now >= moment - _EARLY

    @property
    def is_quiet(self) -> bool:
        return self._last_line is None or self.has_ended(self._last_line)

    def has_begun(self, line: Line) -> bool:
        return line.cut or self.has_reached(line.start)

    def has_ended(self, line: Line) -> bool:
        return line.cut or self.has_reached(line.end)

    def say(self, *parts: str | Cue, at: float | None = None) -> Line:
        """Queue a line. It is captioned and logged when it becomes audible."""
        parts = tuple(part for part in parts if part)
        text = " ".join(part for part in parts if isinstance(part, str))
        spoken = [piece for part in parts for piece in (sentences(part) if isinstance(part, str) else (part,))]
        line = self._last_line = self.stage.say(spoken, at)
        self.last_said = text or self.last_said

        def caption() -> None:
            if line.start is None:
                return
            for cue in (part for part in parts if isinstance(part, Cue)):
                self.screens.caption(Caption("cue", cue.caption))
            if text:
                self._own_voice.note(line, text)
                self.screens.caption(Caption("host", text))
                self._log.write(line.start, "said", text=text)

        self.when(lambda: self.has_begun(line), caption)
        return line

    def warn(self, message: str) -> None:
        """Say a message about a file. Its path is shown in full, but only its name is worth hearing."""
        if speakable(message) != message:
            self.screens.caption(Caption("notice", message))
        self.say(speakable(message))

    def cue(self, cue: Cue) -> None:
        self.stage.cue(cue)
        self.screens.caption(Caption("cue", cue.caption))

    def hush(self) -> None:
        self.stage.hush()
        self._fire()

    def prepare(self, *texts: str) -> None:
        self.stage.prepare([sentence for text in texts if text for sentence in sentences(text)])

    def show(self, view: View) -> None:
        self._view = view
        self.screens.show(view)

    def show_question(self, question: str, answers: tuple[str, ...]) -> None:
        """Put a question in place of whatever is showing, but beside a winner."""
        view = replace(self._view, heading=question, commands=answers, seconds_left=None, keys="")
        self.show(
            view if view.mood == "win" else replace(view, heading="", main=question, main_label=question, mood="plain")
        )

    def when(self, has_happened: Callable[[], bool], action: Callable[[], None]) -> None:
        self._watches.append((has_happened, action))
        self._fire()

    def log(self, event: str, **fields: object) -> None:
        self._log.write(self.now, event, **fields)

    def log_at_start(self, line: Line, event: str, **fields: object) -> None:
        self.when(lambda: self.has_begun(line), lambda: self._log.write(line.start or self.now, event, **fields))

    def log_at_end(self, line: Line, event: str, **fields: object) -> None:
        self.when(lambda: self.has_ended(line), lambda: self.log(event, **fields))

    def put_back(self, inputs: Iterable[Input]) -> None:
        self._inbox.extendleft(reversed(list(inputs)))

    async def until(self, has_happened: Callable[[], bool]) -> None:
        """Wait for something that needs nobody's input; what comes in meanwhile is kept."""
        while not has_happened():
            await _Step(None)

    async def breathe(self) -> None:
        """Between pieces of slow work, so that the sound keeps flowing."""
        await _Step(None)

    async def finish_speaking(self) -> None:
        await self.until(lambda: self.is_quiet)

    async def sleep(self, seconds: float) -> None:
        end = self.now + seconds
        await self.until(lambda: self.stage.scripted or self.has_reached(end))

    async def listen(
        self,
        expectation: Expectation | None,
        until: float | None = None,
        unless: Callable[[], bool] = lambda: False,
    ) -> Input | None:
        """The next input, or None once `until` is reached or `unless` holds. Raises Interrupted or Goodbye."""
        self.stage.expect(expectation)
        while True:
            if self._trouble is not None:
                await self._sit_out(self._trouble)
                raise Interrupted
            if self._inbox:
                return self._inbox.popleft()
            if self.has_reached(until) or unless():
                return None
            if self.stage.ended:
                raise Goodbye
            await _Step(until)

    def is_hearing_from_before(self, moment: float) -> bool:
        """Whether speech that began by then is still going on or being recognised."""
        return self.stage.busy_since is not None and self.stage.busy_since <= moment

    def _take(self, inputs: list[Input]) -> None:
        self._fire()
        for item in inputs:
            if isinstance(item, Heard):
                if not (item.text.strip() or item.candidates) or (not item.typed and self._own_voice.is_echo(item)):
                    continue
                self._caption_speech(item)
            self._inbox.append(item)
        trouble = self.stage.trouble
        if trouble == self._tolerated:
            return
        if trouble is None or trouble.stops_play:
            self._tolerated, self._trouble = None, self._trouble or trouble
        else:
            self._tolerated = trouble
            self.say(trouble.cure)

    def _caption_speech(self, heard: Heard) -> None:
        """Short utterances only: the table's conversation is none of the screen's business."""
        guesses = [(heard.confidence, heard.text), *((each.confidence, each.phrase) for each in heard.candidates[:1])]
        confidence, text = max(guesses, key=lambda guess: guess[0])
        is_short = 0 < len(text.split()) <= _MOST_WORDS_CAPTIONED
        if not heard.typed and is_short and confidence >= _WORTH_CAPTIONING and not self.is_unfit(text):
            self.screens.caption(Caption("heard", text.strip()))

    def _fire(self) -> None:
        while due := next((watch for watch in self._watches if watch[0]()), None):
            self._watches.remove(due)
            due[1]()

    async def _sit_out(self, trouble: Trouble) -> None:
        """Say the cure, and wait until the fault is gone or the table chooses to play on with it."""
        self.hush()
        self.log("fault", text=trouble.cure)
        self.show(View(heading=trouble.cure, main="Paused", main_label="Paused", mood="alert", commands=("resume",)))
        resume = Expectation({"resume": 1.0, "continue": 0.3, "carry on": 0.3, "quit": 0.1, "help": 0.1})
        self.stage.expect(resume)
        self.say(Cue.FAULT, trouble.cure)
        remind_at = self.now + _REMINDER_SECONDS
        while trouble.waits_for_table or self.stage.trouble == trouble:
            await _Step(None)
            while self._inbox and (trouble.waits_for_table or self.stage.trouble == trouble):
                item = self._inbox.popleft()
                if not isinstance(item, Heard):
                    continue
                command = understand(item.text, (Intent.RESUME, Intent.QUIT, Intent.HELP, Intent.REPEAT))
                if command is not None and command.intent is Intent.QUIT and item.typed:
                    raise Goodbye
                if command is not None and command.intent is not Intent.RESUME:
                    remind_at = self.now
                elif item.typed or command is not None:
                    # Whoever types needs no microphone, so a typed answer both resumes play and counts.
                    self.put_back([item] if command is None else [])
                    self._tolerated, self._trouble = self.stage.trouble, None
                    self.hush()
                    return
            if self.has_reached(remind_at) and self.is_quiet:
                remind_at = self.now + _REMINDER_SECONDS * (10 if trouble.waits_for_table else 1)
                self.say(trouble.cure)
        self._trouble = None
        if trouble.cure != faults.HEARING_RESTARTED:
            self.hush()
            self.say(Cue.RESUME, common.MENDED)
