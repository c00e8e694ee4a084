"""Putting a device, a voice and a recogniser together."""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

from voicegame.audio.device import Device, Sound
from voicegame.audio.soundcard import SoundCard
from voicegame.cli import models
from voicegame.cli.best_voice import BestVoice
from voicegame.errors import Problem
from voicegame.hearing.listener import Listener
from voicegame.hearing.recogniser import Recogniser
from voicegame.host.presenter import speakable
from voicegame.host.room_stage import RoomStage
from voicegame.host.session import Session
from voicegame.host.stage import Screens
from voicegame.lobby import wording as lobby
from voicegame.storage.files import home
from voicegame.storage.options import Values
from voicegame.storage.settings import Settings
from voicegame.voice.engines import Engine
from voicegame.voice.speaker import Speaker
from voicegame.workers import InlineExecutor

_SIMULATED_RECOGNITION_SECONDS = 0.15
_LONGEST_MESSAGE_SECONDS = 30
_SLOW_LOADING_SECONDS = 4


class Ears:
    """Loads the recogniser in the background, first and after every crash."""

    def __init__(self, values: Values, voice: BestVoice, executor: Executor) -> None:
        self._values, self._voice, self._executor = values, voice, executor
        self._news: deque[str] = deque()
        self._loading: Future[Recogniser] = Future()
        self._has_been_ready = False
        self._may_load = threading.Event()

    def new_listener(self) -> Listener:
        if self._loading.done() and not self._has_been_ready:  # a first load is not tried again, but reported
            return Listener(self._loading, self._executor)
        loading = self._loading = Future()

        def load() -> None:
            self._may_load.wait()
            try:
                self._voice.fetch(self._news.append)
                engine, second_opinion = self._values.engine, self._values.second_opinion
                loading.set_result(
                    models.load_recogniser(engine, second_opinion=second_opinion, announce=self._news.append)
                )
            except Exception as error:
                loading.set_exception(error)

        threading.Thread(target=load, name="loading", daemon=True).start()  # a daemon, so Ctrl-C ends a download
        return Listener(loading, self._executor)

    def start(self) -> None:
        """Held back until the first words are rendered, which would otherwise wait their turn for the processor."""
        self._may_load.set()
        threading.Thread(target=models.fetch_sentence_model, name="sentence model", daemon=True).start()

    async def wait_until_ready(self, session: Session) -> None:
        """Pass on a download's progress meanwhile. Raises whatever keeps the model from loading."""
        slow_at: float | None = session.now + _SLOW_LOADING_SECONDS
        while not self._loading.done():
            await session.until(lambda: self._loading.done() or bool(self._news) or session.has_reached(slow_at))  # noqa: B023
            if not self._loading.done():
                session.warn(self._news.popleft() if self._news else lobby.STILL_LOADING)
                slow_at = None
        self._loading.result()
        self._has_been_ready = True


@contextmanager
def worker() -> Iterator[Executor]:
    """Not waited for at the end: a hung engine must not keep the game from closing."""
    executor = ThreadPoolExecutor(max_workers=1)
    try:
        yield executor
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def live_stage(values: Values, screens: Screens, stack: ExitStack) -> tuple[RoomStage, Ears]:
    voice = stack.enter_context(closing(BestVoice()))
    card = stack.enter_context(closing(SoundCard(values.input or None, values.output or None)))
    ears = Ears(values, voice, stack.enter_context(worker()))
    speaker = Speaker(card, voice, stack.enter_context(worker()))
    return RoomStage(card, speaker, ears.new_listener, screens, voices=voice.voices, key_time=card.clock_time), ears


def simulated_stage(room: Device, engine: Engine, recogniser: Recogniser, screens: Screens) -> RoomStage:
    loaded: Future[Recogniser] = Future()
    loaded.set_result(recogniser)
    return RoomStage(
        room,
        Speaker(room, engine, InlineExecutor()),
        lambda: Listener(loaded, InlineExecutor(), delay=_SIMULATED_RECOGNITION_SECONDS),
        screens,
        voices=engine.voices,
    )


def say_aloud(text: str, device: Device, engine: Engine, values: Values) -> None:
    """Returns when it has been said. Raises Problem if the engine fails."""
    sound = engine.render(speakable(text), values.speech_rate, values.voice or None)
    playback = device.play(Sound(sound.samples * (values.speech_volume / 100), sound.rate))
    while device.now < min(playback.end, playback.start + _LONGEST_MESSAGE_SECONDS):
        device.read()


def say_once(message: str) -> None:
    """Speak an error that has been printed, if there is anything to speak with."""
    settings = Settings(home())
    settings.load()
    with suppress(Problem), closing(SoundCard()) as card, closing(BestVoice()) as voice:
        say_aloud(message, card, voice, settings.table)
