"""Downloads on the networks that laptops really meet."""

import os
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.model_server import WEIGHTS, Hub
from voicegame.cli.commentary import Commentary
from voicegame.errors import Problem
from voicegame.storage import download
from voicegame.storage.models import ModelStore, Watcher


def fetch(hub, folder, watcher=None):
    store = ModelStore(None, catalog=hub.catalog, cache=folder, places=[])
    return (store.ensure("voice", watcher or Watcher()) / "voice.onnx").read_bytes()


@pytest.mark.parametrize(("down_after", "seconds"), [(0, 1), (2, 1), (1000, 1), (1000, 100)])
def test_an_outage_is_ridden_out_before_between_and_within_files(tmp_path, monkeypatch, down_after, seconds):
    said, waits = [], []
    with ExitStack() as stack:
        hub = stack.enter_context(Hub())
        hub.cuts = [2, 1000]

        class Unplugging(Commentary):
            def progress(self, model, done):
                if done >= down_after and not waits:
                    hub.server_close()

        def sleep(more):
            if sum(waits) < seconds <= sum(waits) + more:
                stack.enter_context(Hub(hub.server_port))
            waits.append(more)

        monkeypatch.setattr(download, "time", SimpleNamespace(sleep=sleep))
        if not down_after:
            hub.server_close()
        assert fetch(hub, tmp_path, Unplugging(said.append)) == WEIGHTS
    assert sum(waits) >= seconds
    assert sum("held up" in line for line in said) == (seconds > 10)


def test_a_computer_that_is_offline_is_told_so_within_seconds(tmp_path, download_waits):
    with Hub() as hub:
        pass
    with pytest.raises(Problem, match="connect to the internet"):
        fetch(hub, tmp_path)
    assert sum(download_waits) <= 3


@pytest.fixture
def proxied(tmp_path):
    """A hub behind a company's own authority, whose certificates lack the extensions that strict checking wants."""
    if not shutil.which("openssl"):
        pytest.skip("needs the openssl program")
    if sys.platform == "win32" and "WINEPREFIX" in os.environ:
        pytest.skip("Wine's check of certificates takes no extra authority, and matches no IP address")
    (tmp_path / "ca.cnf").write_text("[req]\ndistinguished_name=name\n[name]\n[ca]\nbasicConstraints=CA:TRUE\n")
    (tmp_path / "hub.cnf").write_text("subjectAltName=IP:127.0.0.1\n")
    new_key = "-config ca.cnf -newkey rsa:2048 -nodes"
    for command in (
        f"req -x509 {new_key} -extensions ca -subj /CN=Company -keyout ca.key -out ca.pem",
        f"req {new_key} -subj /CN=hub -keyout hub.key -out hub.csr",
        "x509 -req -in hub.csr -CA ca.pem -CAkey ca.key -set_serial 2 -extfile hub.cnf -out hub.pem",
    ):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "hub.pem", tmp_path / "hub.key")
    with Hub(tls=tls) as hub:
        yield hub


def test_a_companys_certificate_counts_once_the_system_trusts_it_and_not_before(proxied, tmp_path, monkeypatch):
    with pytest.raises(Problem, match="could not be verified"):
        fetch(proxied, tmp_path / "cache")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert fetch(proxied, tmp_path / "cache") == WEIGHTS
    assert not download._trust().verify_flags & ssl.VERIFY_X509_STRICT
