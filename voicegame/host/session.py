"""The one loop. Flows are coroutines that run on it: each wait of theirs lets the stage take a step."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import wording as common
from voicegame.host.fault_dialogue import FaultDialogue
from voicegame.host.log import Log
from voicegame.host.presenter import Presenter
from voicegame.host.stage import Input, Screens, Stage
from voicegame.host.waiting import Flow, Goodbye, Interrupted, Step
from voicegame.screen.line_editor import LONGEST_LINE, TOO_LONG
from voicegame.screen.view import Caption
from voicegame.talk import sureness
from voicegame.talk.menu import Menu, Reply

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

_MOST_WORDS_CAPTIONED = 6


class Session(Presenter):
    """A presenter that can also wait and listen."""

    def __init__(self, stage: Stage, screens: Screens, log: Log) -> None:
        super().__init__(stage, screens, log)
        self.sentences: SentenceModel | None = None  # without it, only the templates are understood
        self.is_unfit: Callable[[str], bool] = lambda text: False
        self.identified: Callable[[Heard], Heard] = lambda heard: heard  # adds who may have said it
        self.quit_question = common.CONFIRM_GOODNIGHT  # it says what becomes of a game in progress
        self.end_question = ""  # it says who would win
        self.end_game: Callable[[], object] | None = None  # set while a game is being played
        self._inbox: deque[Input] = deque()
        self._faults = FaultDialogue(self, self._inbox)

    def steps(self, flow: Flow) -> Iterator[None]:
        """Run a flow to its end, handing back control after each step of the stage."""
        try:
            for until in flow.__await__():
                self._take(self.stage.step(until))
                self.redraw()
                yield
        except Goodbye:
            pass
        finally:
            flow.close()
        self.redraw()

    @property
    def has_microphone(self) -> bool:
        return self.stage.slaps is not None

    @property
    def has_input(self) -> bool:
        """Whether something is waiting for whoever listens next."""
        return bool(self._inbox)

    def reply_to(self, heard: Heard, menu: Menu) -> Reply | None:
        return menu.meaning(heard, self.sentences)

    def for_effect(self, seconds: float) -> float:
        """The length of a pause in which no person has to act: `seconds`, or none where only `wait` moves the clock."""
        return 0.0 if self.stage.scripted else seconds

    def put_back(self, inputs: Iterable[Input]) -> None:
        """Leave inputs that were meant for another moment to whoever listens next."""
        self._inbox.extendleft(reversed(list(inputs)))

    async def until(self, has_happened: Callable[[], bool]) -> None:
        """Wait for something that needs nobody's input; what comes in meanwhile is kept."""
        while not has_happened():
            await Step()

    async def breathe(self) -> None:
        """Let the stage take one step. Between pieces of slow work, that keeps the sound flowing."""
        await Step()

    async def finish_speaking(self) -> None:
        await self.until(lambda: self.is_quiet)

    async def sleep(self, seconds: float) -> None:
        end = self.now + self.for_effect(seconds)
        await self.until(lambda: self.has_reached(end))

    async def listen(
        self,
        expectation: Expectation | None,
        until: float | None = None,
        unless: Callable[[], bool] = lambda: False,
    ) -> Input | None:
        """The next input, or None once `until` is reached or `unless` holds. Raises Interrupted or Goodbye."""
        self.stage.expect(self.spoken_names.expected(expectation))
        while True:
            if await self._faults.sit_out():
                raise Interrupted
            if self._inbox:
                return self._inbox.popleft()
            if self.has_reached(until) or unless():
                return None
            if self.stage.ended:
                raise Goodbye
            await Step(until)

    def is_hearing_from_before(self, moment: float) -> bool:
        """Whether speech that began by then is still going on or being recognised."""
        return self.stage.busy_since is not None and self.stage.busy_since <= moment

    def has_heard_up_to(self, moment: float | None) -> bool:
        """Whether that moment has come, and all speech begun by then is recognised: an answer begun in time counts."""
        return moment is not None and self.has_reached(moment) and not self.is_hearing_from_before(moment)

    def _take(self, inputs: list[Input]) -> None:
        self._fire()
        for item in inputs:
            if isinstance(item, Heard):
                item = self.identified(item)
                if not (item.text.strip() or item.candidates) or (not item.typed and self._own_voice.is_echo(item)):
                    continue
                if item.typed and len(item.text) > LONGEST_LINE:
                    self.warn(TOO_LONG)
                    continue
                item = self.spoken_names.as_written(item)
                self._caption_speech(item)
            self._inbox.append(item)
        self._faults.watch()

    def _caption_speech(self, heard: Heard) -> None:
        """Show a short utterance. The table's conversation is none of the screen's business."""
        guesses = [(heard.confidence, heard.text), *((each.confidence, each.phrase) for each in heard.candidates[:1])]
        confidence, text = max(guesses, key=lambda guess: guess[0])
        is_short = 0 < len(text.split()) <= _MOST_WORDS_CAPTIONED
        if not heard.typed and is_short and confidence >= sureness.CLEAR and not self.is_unfit(text):
            self.screens.caption(Caption("heard", text.strip()))
