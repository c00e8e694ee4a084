"""A live game's recogniser, which is fetched and loaded while the host talks."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress

import numpy as np

from voicegame.audio.device import RATE
from voicegame.cli import models
from voicegame.cli.best_voice import BestVoice
from voicegame.cli.commentary import Commentary
from voicegame.errors import Problem
from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.listener import Listener
from voicegame.hearing.recogniser import Recogniser
from voicegame.host.party import Party
from voicegame.host.session import Session
from voicegame.host.stage import Input
from voicegame.host.waiting import Interrupted
from voicegame.lobby import wording as lobby
from voicegame.storage.catalog import Model
from voicegame.storage.options import Values

_SLOW_LOADING_SECONDS = 4
_SLOW_WORD_SECONDS = 1.0  # of recognition, beyond which a table starts to repeat itself
_TIMINGS = 3
_SMALLER = ("smaller", "base")


class _SmallerWanted(Exception):
    pass


class _News(Commentary):
    """Keeps what the loading thread has to say for the host, and lets the table break off a large download."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque()
        self.offers_smaller = self.wants_smaller = False
        super().__init__(self.lines.append)

    def downloading(self, model: Model, smaller: Model | None) -> None:
        self.offers_smaller, self.wants_smaller = smaller is not None, False
        super().downloading(model, smaller)

    def how_to_take(self) -> str:
        return "To take it, type smaller and press Enter, or start with --model base."

    def progress(self, model: Model, done: int) -> None:
        if self.wants_smaller:
            raise _SmallerWanted
        super().progress(model, done)

    def preparing(self, model: Model) -> None:
        self.offers_smaller = False
        super().preparing(model)


class Ears:
    """Loads the recogniser in the background: first, after every crash, and when the table changes model."""

    def __init__(self, values: Values, voice: BestVoice, executor: Executor) -> None:
        self.engine, self.size = values.engine, values.whisper_size
        self.model_name = ""  # of the one that is loaded
        self.is_outdated = self.is_slow = False
        self.renew_listener: Callable[[], object] = self.new_listener  # the stage's, once there is one
        self._voice, self._executor = voice, executor
        self._news = _News()
        self._loading: Future[Recogniser] = Future()
        self._has_been_ready = self._must_update = False
        self._may_load = threading.Event()

    def new_listener(self) -> Listener:
        if not self._loading.done() or self._has_been_ready:  # a first load is not tried again, but reported
            self._loading = Future()
            # A daemon, so that Ctrl-C ends a download.
            threading.Thread(target=self._load, args=(self._loading,), name="loading", daemon=True).start()
        return Listener(self._loading, self._executor)

    def start(self, session: Session) -> None:
        """Held back until the first words are rendered, which would otherwise wait their turn for the processor."""

        def load_sentences() -> None:
            models.fetch_sentence_model()
            session.sentences = models.load_sentence_model()

        self._may_load.set()
        threading.Thread(target=load_sentences, name="sentence model", daemon=True).start()

    async def change(self, party: Party, size: str, *, update: bool) -> None:
        """Goes over to another value of the `model` setting. With `update`, that model is first brought up to date."""
        self.size, self._must_update = size, update
        self.renew_listener()
        await self.wait_until_ready(party)

    async def wait_until_ready(self, party: Party) -> None:
        """Passes on a download's progress meanwhile. Raises whatever keeps the model from loading."""
        session, news, early = party.session, self._news.lines, list[Input]()
        slow_at: float | None = session.now + _SLOW_LOADING_SECONDS
        while not self._loading.done():
            if news or session.has_reached(slow_at):
                session.warn(news.popleft() if news else lobby.STILL_LOADING)
                slow_at = None
            elif not self._news.offers_smaller:
                await session.breathe()
            elif await self._is_asked_for_smaller(session, early):
                session.hush()
                self._news.wants_smaller = True
                with party.surviving():
                    party.settings.keep("model", "base")
        session.put_back(early)
        self._loading.result()
        self._has_been_ready = True
        while news:
            session.warn(news.popleft())

    async def _is_asked_for_smaller(self, session: Session, early: list[Input]) -> bool:
        """Listens until there is news. What else is typed is added to `early`."""
        with suppress(Interrupted):
            item = await session.listen(None, unless=lambda: self._loading.done() or bool(self._news.lines))
            if isinstance(item, Heard) and item.text.strip().lower() in _SMALLER:
                return True
            early += [item] if item else []
        return False

    def _load(self, loading: Future[Recogniser]) -> None:
        self._may_load.wait()
        try:
            self._voice.fetch(self._news.announce)
            try:
                loaded = self._best_at_hand()
            except _SmallerWanted:
                self.size = "base"
                loaded = self._best_at_hand()
            self.model_name, self.is_outdated = loaded.name, models.is_outdated(loaded.name)
            self.is_slow = loaded.name == models.SMALL and _is_slow(loaded.recogniser)
            loading.set_result(loaded.recogniser)
        except Exception as error:
            loading.set_exception(error)

    def _best_at_hand(self) -> models.Loaded:
        """The chosen model, or any Whisper that is installed if that cannot be had."""
        must_update, self._must_update = self._must_update, False
        try:
            if must_update:
                models.update(models.fresh_model(self.engine, self.size), self._news)
            return models.load_speech_model(self.engine, self.size, self._news)
        except Problem as problem:
            spare = models.speech_models(self.engine, "auto")[0]
            has_tried_spare = not must_update and spare in models.speech_models(self.engine, self.size)
            if has_tried_spare or not models.is_present(spare):
                raise
            self._news.announce(f"{problem} For now I'll use the speech model that I have.")
            self.size = "auto"
            return models.load_speech_model(self.engine, self.size, self._news)


def _is_slow(recogniser: Recogniser) -> bool:
    """Whether a hum as long as a word takes too long every time. The quickest counts, since starting up is busy."""
    hum = (np.arange(RATE) * 120 / RATE % 1 - 0.5).astype(np.float32) * np.hanning(RATE).astype(np.float32)
    for _ in range(_TIMINGS):
        began = time.perf_counter()
        recogniser.recognise(hum, Expectation())
        if time.perf_counter() - began < _SLOW_WORD_SECONDS:
            return False
    return True
