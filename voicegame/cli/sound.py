"""Putting a device, a voice and a recogniser together."""

from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

from voicegame.audio.device import Device, Sound
from voicegame.audio.soundcard import SoundCard
from voicegame.cli.best_voice import BestVoice
from voicegame.cli.recogniser_loader import RecogniserLoader
from voicegame.errors import Problem
from voicegame.hearing.listener import Listener
from voicegame.hearing.recogniser import Recogniser
from voicegame.host.presenter import speakable
from voicegame.host.room_stage import RoomStage
from voicegame.host.stage import Screens
from voicegame.storage.files import home
from voicegame.storage.options import Values
from voicegame.storage.settings import Settings
from voicegame.voice.engines import Engine
from voicegame.voice.speaker import HostVoice
from voicegame.workers import InlineExecutor

_SIMULATED_RECOGNITION_SECONDS = 0.15
_LONGEST_MESSAGE_SECONDS = 30


@contextmanager
def worker() -> Iterator[Executor]:
    """Not waited for at the end: a hung engine must not keep the game from closing."""
    executor = ThreadPoolExecutor(max_workers=1)
    try:
        yield executor
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def live_stage(
    values: Values, screens: Screens, stack: ExitStack, problems: list[Problem]
) -> tuple[RoomStage, RecogniserLoader]:
    """What the table should be told about the devices is added to `problems`."""
    voice = stack.enter_context(closing(BestVoice()))
    card = stack.enter_context(closing(SoundCard(values.input or None, values.output or None)))
    if not values.input and (advice := card.headset_advice()):
        problems.append(Problem(advice))
    loader = RecogniserLoader(values, voice, stack.enter_context(worker()))
    speaker = HostVoice(card, voice, stack.enter_context(worker()))
    stage = RoomStage(card, speaker, loader.new_listener, screens, voices=voice.voices, key_time=card.clock_time)
    return stage, loader


def simulated_stage(room: Device, engine: Engine, recogniser: Recogniser, screens: Screens) -> RoomStage:
    loaded: Future[Recogniser] = Future()
    loaded.set_result(recogniser)
    return RoomStage(
        room,
        HostVoice(room, engine, InlineExecutor()),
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
