"""Telling the table of a fault, and waiting until play can go on."""

from collections import deque

from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import wording as common
from voicegame.host.presenter import Presenter
from voicegame.host.stage import Input, Trouble
from voicegame.host.waiting import Goodbye, Step
from voicegame.talk import commands
from voicegame.talk.menu import means
from voicegame.talk.templates import understand
from voicegame.voice.cues import Cue

_EXPECTATION = Expectation({"resume": 1.0, "continue": 0.3, "carry on": 0.3, "quit": 0.1, "help": 0.1})
_COMMANDS = (commands.RESUME, commands.QUIT, commands.HELP, commands.REPEAT)
_REMINDER_SECONDS = 30
_PATIENT_REMINDER_SECONDS = 300  # when only "resume" is missing


class FaultDialogue:
    def __init__(self, presenter: Presenter, inbox: deque[Input]) -> None:
        self._presenter, self._stage, self._inbox = presenter, presenter.stage, inbox
        self._pending: Trouble | None = None
        self._tolerated: Trouble | None = None
        self._remind_at = 0.0

    def watch(self) -> None:
        """Note the stage's trouble after a step. One that does not stop play is said at once."""
        trouble = self._stage.trouble
        if trouble == self._tolerated:
            return
        if trouble is None or trouble.stops_play:
            self._tolerated, self._pending = None, self._pending or trouble
        else:
            self._tolerated = trouble
            self._presenter.say(trouble.cure)

    async def sit_out(self) -> bool:
        """Whether there was a fault. If so, this has waited until it was gone or the table chose to play on."""
        presenter, trouble = self._presenter, self._pending
        if trouble is None:
            return False
        self._announce(trouble)
        while self._lasts(trouble):
            with presenter.pausing(trouble.cure, ("resume",), is_fault=True):
                await Step()
            while self._inbox and self._lasts(trouble):
                if self._plays_on_after(self._inbox.popleft()):
                    self._tolerated, self._pending = self._stage.trouble, None
                    presenter.hush()
                    return True
            if presenter.has_reached(self._remind_at) and presenter.is_quiet:
                seconds = _PATIENT_REMINDER_SECONDS if trouble.waits_for_table else _REMINDER_SECONDS
                self._remind_at = presenter.now + seconds
                presenter.say(trouble.cure)
        self._pending = None
        if not trouble.is_already_mended:
            presenter.hush()
            presenter.say(Cue.RESUME, common.MENDED)
        return True

    def _announce(self, trouble: Trouble) -> None:
        presenter = self._presenter
        presenter.hush()
        presenter.log("fault", text=trouble.cure)
        self._stage.expect(_EXPECTATION)
        presenter.say(Cue.FAULT, trouble.cure)
        self._remind_at = presenter.now + _REMINDER_SECONDS

    def _lasts(self, trouble: Trouble) -> bool:
        return trouble.waits_for_table or self._stage.trouble == trouble

    def _plays_on_after(self, item: Input) -> bool:
        if not isinstance(item, Heard):
            return False
        request = understand(item.text, _COMMANDS)
        if request is None:
            if item.typed:  # whoever types needs no microphone, so a typed answer both resumes play and counts
                self._inbox.appendleft(item)
            return item.typed
        self._presenter.log("command", name=request.name)
        if means(request, commands.QUIT) and item.typed:
            raise Goodbye
        self._remind_at = self._presenter.now
        return means(request, commands.RESUME)
