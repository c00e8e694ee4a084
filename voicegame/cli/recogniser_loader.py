"""A live game's recogniser, which is fetched and loaded while the host talks."""

import threading
from collections import deque
from concurrent.futures import Executor, Future

from voicegame.audio.device import Samples
from voicegame.cli import models
from voicegame.cli.best_voice import BestVoice
from voicegame.cli.commentary import Commentary
from voicegame.errors import Problem
from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.listener import Listener
from voicegame.hearing.recogniser import Recogniser
from voicegame.host.session import Session
from voicegame.storage.options import Values

_SLOW_LOADING_SECONDS = 4
_STILL_LOADING = "One moment, while I get my ears on."


class _Deaf:
    """Takes the place of a model that cannot be had, so that the host still talks while the table types."""

    def recognise(self, samples: Samples, expectation: Expectation) -> Heard:
        return Heard(0, 0, "")

    def prepare(self, expectation: Expectation) -> None: ...


class RecogniserLoader:
    """Loads the recogniser in the background, at the start and after every crash."""

    def __init__(self, values: Values, voice: BestVoice, executor: Executor) -> None:
        self.model_name = ""  # of the one that is loaded
        self._engine, self._size = values.engine, values.model
        self._voice, self._executor = voice, executor
        self._news: deque[str] = deque()  # what the loading thread has for the host to say
        self._loading: Future[Recogniser] = Future()
        self._problem: Problem | None = None
        self._may_load = threading.Event()

    def new_listener(self) -> Listener:
        self._loading = Future()
        # A daemon, so that Ctrl-C ends a download.
        threading.Thread(target=self._load, args=(self._loading,), name="loading", daemon=True).start()
        return Listener(self._loading, self._executor)

    def start(self, session: Session) -> None:
        """Begins loading. Call it once the first words are rendered, or they wait their turn for the processor."""

        def load_sentences() -> None:
            models.fetch_sentence_model()
            session.sentences = models.load_sentence_model()

        self._may_load.set()
        threading.Thread(target=load_sentences, name="sentence model", daemon=True).start()

    async def wait_until_ready(self, session: Session) -> Problem | None:
        """Passes on a download's progress, and returns why there is no model, if so. Nothing is heard without one."""
        loading, slow_at = self._loading, session.now + _SLOW_LOADING_SECONDS
        has_spoken = False
        while not loading.done() or self._news:
            if self._news or (not has_spoken and session.has_reached(slow_at)):
                session.warn(self._news.popleft() if self._news else _STILL_LOADING)
                has_spoken = True
            else:
                await session.breathe()
        loading.result()
        return self._problem

    def _load(self, loading: Future[Recogniser]) -> None:
        self._may_load.wait()
        try:
            loading.set_result(self._recogniser())
        except Exception as error:
            loading.set_exception(error)

    def _recogniser(self) -> Recogniser:
        commentary = Commentary(self._news.append)
        if self.model_name:  # after a crash, where a failure is the stage's to report
            return models.load_first([self.model_name], commentary).recogniser
        if self._problem is None:
            self._voice.fetch(self._news.append)
            wanted = models.speech_models(self._engine, self._size)
            spares = [name for name in models.speech_models(self._engine, "auto") if name not in wanted]
            try:
                loaded = models.load_first([*wanted, *filter(models.is_present, spares)], commentary)
            except Problem as problem:
                self._problem = problem
            else:
                self.model_name = loaded.name
                return loaded.recogniser
        return _Deaf()
