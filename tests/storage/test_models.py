import dataclasses
import errno
import shutil
import stat
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.model_server import MODELS, VOSK_FILES, WEIGHTS, Hub, write_files, zipped
from voicegame.errors import Problem
from voicegame.hearing.whisper import layout
from voicegame.hearing.whisper.convert import SOURCE_FILES
from voicegame.storage import archives
from voicegame.storage.catalog import read_catalog
from voicegame.storage.models import ModelStore, Watcher

VOSK, WHISPER = "vosk-small-en-us", "whisper-base"
NOBODY = Watcher()


def convert(source, target, progress):
    (target / layout.MANIFEST).write_bytes((source / "model.safetensors").read_bytes()[:4])


@pytest.fixture
def hub():
    with Hub() as hub:
        yield hub


@pytest.fixture
def new_store(hub, tmp_path):
    return lambda convert=convert: ModelStore(
        convert, catalog=hub.catalog, cache=tmp_path / "cache", places=[tmp_path / "models"]
    )


@pytest.fixture
def store(new_store):
    return new_store()


def kept(store):
    return sorted(path.name for path in store.cache.iterdir() if path.suffix != ".lock")


def test_the_shipped_catalog_pins_every_file_and_has_what_the_converter_needs():
    catalog = read_catalog()
    assert {WHISPER, "whisper-small", VOSK, "en_US-ljspeech-medium"} <= set(catalog)
    for model in catalog.values():
        assert model.source.startswith("https://") and "/main/" not in model.source and model.licence
        assert all(len(bytes.fromhex(file.sha256)) == 32 and file.size > 0 for file in model.files)
        names = {file.name for file in model.files} - {"generation_config.json"}  # only the newer models need it
        assert model.kind != "whisper" or names == set(SOURCE_FILES)


@pytest.mark.parametrize(("text", "cause"), [("version = 2", "another version"), ("[", "damaged")])
def test_a_bad_catalog_is_explained(tmp_path, text, cause):
    (tmp_path / "catalog.toml").write_text(text)
    with pytest.raises(Problem, match=cause):
        read_catalog(tmp_path / "catalog.toml")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        (VOSK, "am/final.mdl"),
        (WHISPER, layout.MANIFEST),
        ("voice", "voice.onnx"),
        ("sentence-model", "onnx/model_quantized.onnx"),
    ],
)
def test_a_model_is_downloaded_once_and_leaves_nothing_else_behind(store, hub, name, file):
    assert store.find(name) is None
    folder = store.ensure(name, NOBODY)
    assert (folder / file).read_bytes()[:4] == WEIGHTS[:4]
    hub.requests.clear()
    assert store.ensure(name, NOBODY) == folder
    assert hub.requests == [] and kept(store) == [name]


def test_a_flaky_connection_is_resumed_for_as_long_as_it_gets_somewhere(store, hub):
    hub.cuts = [1000, 0, 1000, 1000, 1000]
    assert store.ensure(VOSK, NOBODY)
    assert hub.requests[-1] == ("vosk.zip", "bytes=4000-")


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_installs_nothing_and_the_next_run_finishes_it(store, hub, resumes):
    hub.cuts, hub.resumes = [1000, *[0] * 12], resumes
    with pytest.raises(Problem, match="broke off"):
        store.ensure(VOSK, NOBODY)
    assert store.find(VOSK) is None
    assert (store.ensure(VOSK, NOBODY) / "am/final.mdl").read_bytes() == WEIGHTS


def test_a_damaged_partial_download_is_started_afresh(store):
    write_files(store.cache / f".{VOSK}.download", {"vosk.zip": b"rubbish"})
    assert (store.ensure(VOSK, NOBODY) / "am/final.mdl").read_bytes() == WEIGHTS


def test_ctrl_c_during_conversion_installs_nothing_and_keeps_the_download(new_store, hub):
    def interrupted(source, target, progress):
        (target / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        new_store(interrupted).ensure(WHISPER, NOBODY)
    hub.requests.clear()
    assert new_store().find(WHISPER) is None
    assert not (new_store().ensure(WHISPER, NOBODY) / "half").exists()
    assert hub.requests == []


@pytest.mark.parametrize("tamper", [lambda data: data[::-1], lambda data: b"<h1>Sign in</h1>", lambda data: data * 3])
def test_a_download_that_is_not_the_pinned_file_is_thrown_away(store, hub, tamper):
    hub.files["vosk.zip"] = tamper(hub.files["vosk.zip"])
    with pytest.raises(Problem, match="checksum"):
        store.ensure(VOSK, NOBODY)
    assert store.find(VOSK) is None and not list(store.cache.rglob("*.zip"))


def test_a_refusal_and_a_missing_network_are_explained(store, hub):
    hub.refusals = [404]
    with pytest.raises(Problem, match="error 404"):
        store.ensure(VOSK, NOBODY)
    hub.server_close()
    with pytest.raises(Problem, match="connect to the internet"):
        store.ensure(VOSK, NOBODY)


@pytest.mark.parametrize(
    ("headers", "waited"),
    [
        ({}, [1, 2]),
        ({"Retry-After": "7"}, [7, 7]),
        ({"Retry-After": "86400"}, [300, 300]),
        ({"RateLimit": '"resolvers";r=0;t=143'}, [143, 2]),
    ],
)
def test_a_busy_server_is_tried_again_after_as_long_as_it_asks(store, hub, download_waits, headers, waited):
    hub.refusals, hub.refusal_headers = [429, 503], headers
    assert store.ensure(VOSK, NOBODY)
    assert download_waits == waited


def test_a_server_that_stays_busy_is_given_up_on(store, hub):
    hub.refusals = [429] * 9
    with pytest.raises(Problem, match="error 429; try again later"):
        store.ensure(VOSK, NOBODY)


def test_a_mirror_of_the_hub_is_used_when_one_is_set(store, hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", hub.url + "/")
    hub.catalog["voice"] = dataclasses.replace(hub.catalog["voice"], source="https://huggingface.co/")
    assert store.ensure("voice", NOBODY) and len(hub.requests) == 2


def test_a_full_disk_is_noticed_before_the_download(store, hub, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(Problem, match=r"too full.*2 megabytes"):
        store.ensure(VOSK, NOBODY)
    assert hub.requests == []


def test_a_disk_that_fills_up_later_installs_nothing(new_store):
    def overflowing(source, target, progress):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Problem, match="too full"):
        new_store(overflowing).ensure(WHISPER, NOBODY)
    assert new_store().find(WHISPER) is None


def test_a_cache_that_cannot_be_written_is_explained(store):
    store.cache.touch()
    with pytest.raises(Problem, match="could not be stored"):
        store.ensure(VOSK, NOBODY)


def test_a_second_copy_waits_for_the_first_and_downloads_nothing(new_store, hub):
    first_began, second_waits = threading.Event(), threading.Event()

    class Turns(Watcher):
        def downloading(self, model, flaw):
            first_began.set()
            assert second_waits.wait(30)

        def waiting(self, model):
            second_waits.set()

    with ThreadPoolExecutor() as pool:
        first = pool.submit(new_store().ensure, VOSK, Turns())
        assert first_began.wait(30)
        assert new_store().ensure(VOSK, Turns()) == first.result()
    assert len(hub.requests) == 1


@pytest.mark.parametrize("where", ["", "vosk-model-small-en-us-0.15", "unzipped/vosk-model-small-en-us-0.15"])
def test_a_vosk_model_put_in_the_models_folder_is_found(store, tmp_path, where):
    write_files(tmp_path / "models/vosk-model-de", VOSK_FILES if "/" not in where else {})
    folder = write_files(tmp_path / "models" / where, VOSK_FILES)
    assert store.ensure(VOSK, NOBODY) == folder
    assert not store.cache.exists()


@pytest.mark.parametrize("name", [VOSK, WHISPER])
def test_published_files_put_in_the_models_folder_are_set_up_offline(store, hub, tmp_path, name):
    write_files(tmp_path / "models", MODELS[name][1])
    assert store.ensure(name, NOBODY) == store.cache / name
    assert hub.requests == [] and all((tmp_path / "models" / file).exists() for file in MODELS[name][1])


@pytest.mark.parametrize("folder", ["", "any-name/"])
def test_a_vosk_zip_is_adopted(store, tmp_path, folder):
    (tmp_path / "mine.zip").write_bytes(zipped(VOSK_FILES, folder))
    assert store.adopt(tmp_path / "mine.zip", NOBODY).name == VOSK
    assert (store.find(VOSK) / "am/final.mdl").read_bytes() == WEIGHTS
    assert store.adopted_from(VOSK) == "mine.zip" and kept(store) == [VOSK]


@pytest.mark.parametrize(("name", "files"), [(VOSK, VOSK_FILES), *((n, MODELS[n][1]) for n in (WHISPER, "voice"))])
def test_a_folder_is_adopted_as_a_copy(store, tmp_path, name, files):
    folder = write_files(tmp_path / "mine", files)
    assert store.adopt(folder, NOBODY).name == name
    assert store.find(name) == store.cache / name and all((folder / file).exists() for file in files)


def test_adopted_whisper_files_must_match_their_checksums(store, tmp_path):
    folder = write_files(tmp_path / "mine", {"config.json": b"{}", "model.safetensors": WEIGHTS[::-1]})
    with pytest.raises(Problem, match="checksum"):
        store.adopt(folder, NOBODY)


def test_a_model_that_does_not_load_never_replaces_one_that_does(store, tmp_path):
    good = store.ensure(VOSK, NOBODY)
    folder = write_files(tmp_path / "mine", VOSK_FILES | {"am/final.mdl": b""})
    with pytest.raises(Problem, match="damaged"):
        store.adopt(folder, NOBODY, loads=lambda model, copy: False)
    assert (good / "am/final.mdl").read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *((zipped(VOSK_FILES | {name: b""}), "lead out") for name in ("../out", "/out", "C:/out", "a\\..\\..\\out")),
        (zipped({"holiday.jpg": b""}), "no complete model"),
        (zipped(VOSK_FILES)[:5000], "not a zip"),
        (zipped(VOSK_FILES).replace(WEIGHTS[:8], bytes(8)), "damaged"),
        (zipped({"am": b""} | VOSK_FILES), "oddly packed"),
        (zipped(VOSK_FILES | {"am": b""}), "oddly packed"),
        (zipped(VOSK_FILES | {"x" * 300: b""}), "oddly packed"),
        (b"", "not a zip"),
    ],
    ids=range(11),
)
def test_a_bad_zip_is_refused_and_leaves_nothing(store, tmp_path, data, cause):
    (tmp_path / "bad.zip").write_bytes(data)
    with pytest.raises(Problem, match=cause):
        store.adopt(tmp_path / "bad.zip", NOBODY)
    assert kept(store) == []


def test_a_zip_with_a_link_or_of_absurd_size_is_refused(store, tmp_path, monkeypatch):
    link = zipfile.ZipInfo("am")
    link.external_attr = stat.S_IFLNK << 16
    with zipfile.ZipFile(tmp_path / "link.zip", "w") as archive:
        archive.writestr(link, "elsewhere")
    with pytest.raises(Problem, match="links"):
        store.adopt(tmp_path / "link.zip", NOBODY)
    monkeypatch.setattr(archives, "_MOST_BYTES", 1000)
    (tmp_path / "big.zip").write_bytes(zipped(VOSK_FILES))
    with pytest.raises(Problem, match="far more"):
        store.adopt(tmp_path / "big.zip", NOBODY)


def test_removing_deletes_only_the_named_model(store):
    store.ensure(VOSK, NOBODY)
    store.ensure("voice", NOBODY)
    assert store.remove(VOSK, NOBODY) and not store.remove(VOSK, NOBODY)
    with pytest.raises(Problem, match="no model called"):
        store.remove("..", NOBODY)
    assert kept(store) == ["voice"]
