import sys
import time

import numpy as np
import pytest

from tests.support.fake_portaudio import MME, WASAPI, FakePortAudio, device
from voicegame.audio import default_speaker, portaudio, pulse, soundcard
from voicegame.audio.device import RATE, Fault, Sound
from voicegame.audio.soundcard import SoundCard, cure, device_names
from voicegame.errors import Problem

MICROPHONE, SPEAKER = device("USB Microphone", inputs=1), device("Laptop Speakers", outputs=2)
ARRAY = device("Microphone Array (Realtek High Definition Audio)", inputs=2, rate=44_100)
WINDOWS = (MME, WASAPI)
HUM = Sound(np.full(RATE // 10, 0.5, np.float32), RATE)


def default_of(plugged):
    return next((each["name"] for each in list(plugged) if each["max_output_channels"]), None)


@pytest.fixture
def system(monkeypatch, request):
    fake = FakePortAudio(MICROPHONE, SPEAKER, hosts=getattr(request, "param", ("ALSA",)))
    monkeypatch.setattr(portaudio, "_library", lambda: fake)
    monkeypatch.setattr(pulse, "records_own_speaker", lambda: False)
    monkeypatch.setattr(pulse, "records_bluetooth", lambda: False)
    monkeypatch.setattr(default_speaker, "identify", lambda: default_of(fake.plugged))
    monkeypatch.setattr(portaudio, "_STARVED_CHUNKS", 10)
    for name in ("_STALL_SECONDS", "_RETRY_SECONDS", "_SILENT_SECONDS", "_ROUTE_SECONDS"):
        monkeypatch.setattr(soundcard, name, 0.2)
    return fake


@pytest.fixture
def card(system):
    card = SoundCard()
    yield card
    card.close()


def read_until(card, condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        expected = round(card.now * RATE)
        block = card.read()
        assert block.start == expected and len(block.raw)


@pytest.mark.parametrize("system", [("ALSA",), ("Core Audio",), WINDOWS], indirect=True)
def test_without_the_microphone_the_cure_can_still_be_spoken_and_it_is_found_again(system, card):
    system.plugged.remove(MICROPHONE)
    read_until(card, lambda: card.fault is Fault.MICROPHONE_GONE)
    card.play(HUM)
    read_until(card, lambda: system.loudest_played > 0.4)
    system.plugged.append(MICROPHONE)
    read_until(card, lambda: card.fault is None and card.read().raw.any())


def test_without_the_speaker_it_still_hears_and_lines_still_end(system, card):
    system.plugged.remove(SPEAKER)
    read_until(card, lambda: card.fault is Fault.SPEAKER_GONE)
    playback = card.play(HUM)
    read_until(card, lambda: card.now > playback.end and card.read().raw.any())
    system.plugged.append(SPEAKER)
    read_until(card, lambda: card.fault is None)


def test_with_nothing_left_the_clock_runs_on_until_other_devices_come_at_another_rate(system, card):
    system.plugged.clear()
    read_until(card, lambda: card.fault is Fault.MICROPHONE_GONE)
    later = card.now + 0.3
    read_until(card, lambda: card.now > later)
    assert not card.read().raw.any()
    system.plugged.append(device("Headset", 1, 1, rate=16_000))
    read_until(card, lambda: card.fault is None)
    assert card.describe() == 'Microphone "Headset", speaker "Headset", at 16000 Hz'
    assert card.play(HUM).start == pytest.approx(card.now, abs=1)


def test_digital_silence_is_a_fault_until_any_signal_comes(system):
    system.level = 0
    card = SoundCard()
    read_until(card, lambda: card.fault is Fault.MICROPHONE_SILENT)
    assert not card.has_heard_anything
    system.level = 1e-4
    read_until(card, lambda: card.has_heard_anything)
    assert card.fault is None
    card.close()


def test_waking_from_sleep_shows_for_one_read_and_the_clock_skips_nothing(card, monkeypatch):
    card.read()
    before, calendar = card.now, time.time
    monkeypatch.setattr(time, "time", lambda: calendar() + 3_600)
    card.read()
    assert card.fault is Fault.SLEPT
    card.read()
    assert card.fault is None
    assert card.now < before + 10


def test_a_late_reader_gets_all_that_has_piled_up_and_a_key_keeps_its_time(coarse_clock, card):
    card.read()
    pressed, before = time.perf_counter(), card.now
    time.sleep(0.6)
    read_until(card, lambda: card.now > before + 0.6)
    assert card.fault is None
    assert before < card.clock_time(pressed) < card.now - 0.2


def test_devices_are_chosen_by_any_part_of_their_name(system):
    system.listed.append(device("Webcam Microphone", inputs=1))
    system.plugged = system.listed
    assert device_names() == {"input": ["USB Microphone", "Webcam Microphone"], "output": ["Laptop Speakers"]}
    card = SoundCard("WEBCAM", "laptop")
    card.close()
    assert "Webcam Microphone" in card.describe()
    with pytest.raises(Problem, match=r'More than one microphone .* "USB Microphone", "Webcam Microphone"'):
        SoundCard("micro")
    with pytest.raises(Problem, match='No speaker is called "TV"; choose one of "Laptop Speakers"'):
        SoundCard(None, "TV")


@pytest.mark.parametrize("system", [WINDOWS], indirect=True)
@pytest.mark.parametrize("name", [None, "Definition Audio", ARRAY["name"][:31]])
def test_windows_gives_the_raw_microphone_under_its_whole_name(system, name):
    system.listed = system.plugged = [ARRAY, SPEAKER]
    card = SoundCard(name)
    card.close()
    assert ARRAY["name"] in card.describe()
    assert [extra._streaminfo.streamOption for extra in system.streams[-1].extras] == [1, 0]


@pytest.mark.parametrize("system", [WINDOWS], indirect=True)
def test_windows_falls_back_on_mme_where_wasapi_will_not_open(system):
    system.listed = system.plugged = [ARRAY, SPEAKER]
    system.broken_hosts.add(WASAPI)
    card = SoundCard("Definition Audio")
    card.close()
    assert card.fault is None
    assert system.streams[-1].host == MME


@pytest.mark.parametrize("system", [WINDOWS], indirect=True)
def test_wasapi_is_given_a_cushion_and_a_stall_that_outlasts_it_is_noticed(system, card, monkeypatch):
    stream, gaps = system.streams[-1], []
    monkeypatch.setattr(card._canceller, "note_dropout", gaps.append)
    card.read()
    assert stream.lateness[0] >= 0.03
    assert card._last.longest_harmless_gap < 0.06 < stream.latency
    stream.stalls.append(0.05)
    read_until(card, lambda: gaps)
    assert gaps[0] > 0.05


@pytest.mark.parametrize("system", [("Core Audio",)], indirect=True)
def test_the_hardware_block_on_a_mac_is_far_from_passing_for_a_dropout(system, card):
    assert 2 * system.streams[-1].hardware_block < card._last.longest_harmless_gap


@pytest.mark.parametrize("system", [("Core Audio",), WINDOWS], indirect=True)
def test_a_speaker_that_is_connected_later_is_followed_and_the_microphone_stays(system, card):
    system.plugged.insert(0, device("Kitchen Speaker", inputs=1, outputs=2))
    read_until(card, lambda: 'speaker "Kitchen Speaker"' in card.describe())
    assert 'Microphone "USB Microphone"' in card.describe()
    assert card.fault is None


def test_a_speaker_that_was_chosen_by_name_is_kept(system):
    card = SoundCard(None, "Laptop")
    system.plugged.insert(0, device("Kitchen Speaker", outputs=2))
    read_until(card, lambda: card.now > 0.7)
    card.close()
    assert len(system.streams) == 1


@pytest.mark.parametrize(("rate", "is_told"), [(8_000, True), (16_000, True), (24_000, True), (44_100, False)])
def test_a_headsets_microphone_is_named_as_the_cause_of_poor_sound(system, rate, is_told):
    system.listed = system.plugged = [device("Earbuds", 1, 1, rate=rate)]
    card = SoundCard()
    card.close()
    assert ("laptop's own microphone" in (card.headset_advice() or "")) == is_told


def test_a_microphone_that_gives_only_zeros_for_long_is_looked_for_again(system, card, monkeypatch):
    monkeypatch.setattr(soundcard, "_LONG_SILENCE_SECONDS", 0.2)
    system.level = 0
    system.plugged.insert(0, device("Headset", inputs=1))
    read_until(card, lambda: "Headset" in card.describe())


def test_a_computer_with_only_a_speaker_starts_with_that_fault(system):
    system.listed = system.plugged = [SPEAKER]
    card = SoundCard()
    card.close()
    assert "plug one in" in cure(card.fault)
    assert card.fault is Fault.MICROPHONE_GONE


def test_no_device_at_all_is_explained(system):
    system.listed = []
    with pytest.raises(Problem, match="plug them in"):
        SoundCard()


def test_a_missing_portaudio_is_explained(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr(portaudio, "_library", portaudio._library.__wrapped__)
    with pytest.raises(Problem, match="PortAudio is missing"):
        SoundCard()
