"""All that the host gives out: lines, cues, views and log events, each at the moment that it can be heard."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from voicegame.host.log import Log
from voicegame.host.own_voice import OwnVoice
from voicegame.host.spoken_names import SpokenNames
from voicegame.host.stage import Line, Screens, Stage
from voicegame.screen.view import Caption, Mood, View
from voicegame.voice.cues import Cue
from voicegame.words.aloud import aloud

_EARLY = 1e-6  # a deadline counts as reached this much before, which absorbs rounding


def sentences(text: str) -> list[str]:
    """Those of `Brisk` text are brisk too."""
    return [type(text)(sentence) for sentence in re.split(r"(?<=[.!?]) +", text)]


def speakable(message: str) -> str:
    """A message with each path cut down to its last name."""
    return re.sub(r"(?<!\S)(?:[A-Za-z]:)?[/\\](?:[^/\\,;]+[/\\])*(?=\w)", "", message)


class Presenter:
    def __init__(self, stage: Stage, screens: Screens, log: Log) -> None:
        self.stage = stage
        self.screens = screens
        self.last_said = ""
        self.seconds_paused = 0.0  # in the pauses that have ended
        self.spoken_names = SpokenNames({})
        self.agreeing: Callable[[str], str] = lambda text: text  # with the names of teams
        self._log = log
        self._watches: list[tuple[Callable[[], bool], Callable[[], None]]] = []
        self._last_line: Line | None = None
        self._own_voice = OwnVoice()
        self._scene: Callable[[], View] = View
        self._layers: list[Callable[[View], View]] = []

    @property
    def now(self) -> float:
        return self.stage.now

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
        parts = tuple(self.agreeing(part) if isinstance(part, str) else part for part in parts if part)
        text = " ".join(part for part in parts if isinstance(part, str))
        spoken = [piece for part in parts for piece in (self._aloud(part) if isinstance(part, str) else (part,))]
        line = self._last_line = self.stage.say(spoken, at)
        self.last_said = text or self.last_said

        def caption() -> None:
            if line.start is None:
                return
            for cue in (part for part in parts if isinstance(part, Cue)):
                self.screens.caption(Caption("cue", cue.caption))
            if text:
                self._own_voice.note(line, self.spoken_names.aloud(text))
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
        self.stage.prepare([sentence for text in texts if text for sentence in self._aloud(self.agreeing(text))])

    def draw(self, scene: Callable[[], View]) -> None:
        """Draw the screens from `scene` from now on. It is called after every step, so it must be quick and pure."""
        self._scene = scene

    def asking(self, text: str, buttons: Sequence[str]) -> AbstractContextManager[None]:
        """Lay a question and its buttons over the scene, or beside a winner, for the length of a `with` block."""

        def over(scene: View) -> View:
            view = replace(scene, heading=text, commands=tuple(buttons), seconds_left=None, keys="")
            return view if view.mood == "win" else replace(view, heading="", main=text, main_label=text, mood="plain")

        return self._laid_over(over)

    @contextmanager
    def pausing(self, reason: str, buttons: Sequence[str], is_fault: bool = False) -> Iterator[None]:
        """Show "Paused" in place of the scene, for the length of a `with` block."""
        mood: Mood = "alert" if is_fault else "plain"
        played = self.now - self.seconds_paused
        try:
            with self._laid_over(lambda it: View(it.title, reason, "Paused", "Paused", mood, commands=(*buttons,))):
                yield
        finally:
            self.seconds_paused = self.now - played

    def redraw(self) -> None:
        """Show the scene as it is now, under the innermost open question or pause."""
        view, agreeing = self._scene(), self.agreeing
        view = replace(
            view, heading=agreeing(view.heading), main=agreeing(view.main), main_label=agreeing(view.main_label)
        )
        self.screens.show(self._layers[-1](view) if self._layers else view)

    @contextmanager
    def _laid_over(self, layer: Callable[[View], View]) -> Iterator[None]:
        self._layers.append(layer)
        try:
            yield
        finally:
            self._layers.remove(layer)

    def when(self, has_happened: Callable[[], bool], action: Callable[[], None]) -> None:
        """Do `action` once, as soon as `has_happened` holds."""
        self._watches.append((has_happened, action))
        self._fire()

    def log(self, event: str, **fields: object) -> None:
        self._log.write(self.now, event, **fields)

    def log_at_start(self, line: Line, event: str, **fields: object) -> None:
        self.when(lambda: self.has_begun(line), lambda: self._log.write(line.start or self.now, event, **fields))

    def log_at_end(self, line: Line, event: str, **fields: object) -> None:
        self.when(lambda: self.has_ended(line), lambda: self.log(event, **fields))

    def _aloud(self, text: str) -> list[str]:
        return sentences(type(text)(aloud(self.spoken_names.aloud(text))))

    def _fire(self) -> None:
        while due := next((watch for watch in self._watches if watch[0]()), None):
            self._watches.remove(due)
            due[1]()
