import http.client
import json
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from voicegame.errors import Problem
from voicegame.screen import page as page_module
from voicegame.screen.page import Page
from voicegame.screen.view import Caption, View

TYPING = json.dumps({"is_typing": True})


@pytest.fixture
def page():
    page = Page()
    yield page
    page.close()


def port_of(page):
    return urlsplit(page.url).port


def ask(page, method, path, body=None, headers=()):
    connection = http.client.HTTPConnection("127.0.0.1", port_of(page), timeout=30)
    connection.request(method, f"/{page.secret}{path}", body, {"Content-Type": "application/json", **dict(headers)})
    return connection.getresponse()


def entry(text, is_key=False, age=0):
    return json.dumps({"text": text, "is_key": is_key, "age": age})


def next_state(stream):
    state = json.loads(stream.readline().removeprefix(b"data: "))
    stream.readline()
    return state


def test_it_listens_on_loopback_only(page):
    assert page._server.socket.getsockname()[0] == urlsplit(page.url).hostname == "127.0.0.1"


def test_a_taken_or_impossible_port_is_explained(page):
    with pytest.raises(Problem, match="in use"):
        Page(port_of(page))
    with pytest.raises(Problem, match="no port 70000"):
        Page(70000)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example:{port}"},
        {"Host": "other.example:{port}", "Origin": "http://other.example:{port}"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_can_neither_read_nor_play(page, headers):
    headers = {name: value.format(port=port_of(page)) for name, value in headers.items()}
    for method, path, body in [
        ("GET", "/", None),
        ("GET", "/events", None),
        ("POST", "/entry", entry("quit")),
        ("POST", "/typing", TYPING),
    ]:
        with ask(page, method, path, body, headers) as response:
            assert response.status == 403
    assert page.entries() == []


def test_localhost_and_a_followed_link_are_welcome(page):
    host = f"localhost:{port_of(page)}"
    assert ask(page, "POST", "/entry", entry("hint"), {"Host": host, "Origin": f"http://{host}"}).status == 204
    response = ask(page, "GET", "/", None, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert response.status == 200 and "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/../page.py", "/page.py", "/assets/index.html", "/entry"])
def test_only_the_pages_own_files_are_served(page, path):
    assert ask(page, "GET", path).status == 404


@pytest.mark.parametrize("body", ["", "hint", "[]", '{"text": 1}', entry(None), b"\xff", "[" * 5000], ids=range(7))
def test_a_malformed_entry_is_refused_quietly(page, body, capfd):
    assert ask(page, "POST", "/entry", body).status == 400
    assert page.entries() == [] and capfd.readouterr() == ("", "")


def test_only_the_views_keys_count_and_they_are_dated_back_to_the_press(coarse_clock, page):
    page.show(View(keys="al"))
    before = time.perf_counter()
    for body in (entry("x", True), entry("al", True), entry("A", True, float("nan")), entry("l", True, 10**400)):
        assert ask(page, "POST", "/entry", body).status == 204
    early, late = page.entries()
    assert (early.text, late.text) == ("l", "a")
    assert before - 1 <= early.at <= time.perf_counter() - 1 and before <= late.at <= time.perf_counter()


def test_a_line_begun_before_a_cutoff_is_late_and_one_that_does_not_say_is_not(page):
    page.outdate_draft()
    for more in ({"cutoffs": 0}, {"cutoffs": 1}, {}):
        ask(page, "POST", "/entry", json.dumps({"text": "tiger", "is_key": False, "age": 0, **more}))
    assert [line.is_late for line in page.entries()] == [True, False, False]


@pytest.mark.parametrize(("lasts", "is_typing"), [(60, True), (0, False)])
def test_typing_lapses_unless_the_browser_keeps_reporting_it(page, monkeypatch, lasts, is_typing):
    monkeypatch.setattr(page_module, "_TYPING_LASTS_SECONDS", lasts)
    ask(page, "POST", "/typing", TYPING)
    assert page.is_typing() == is_typing


def test_a_newcomer_gets_the_present_state_and_then_each_change(page):
    page.show(View(main="\u202eP\x07"))
    page.caption(Caption("host", "Bob, P."))
    with ask(page, "GET", "/events") as stream:
        state = next_state(stream)
        assert state["view"]["main"] == "P" and state["captions"][0]["text"] == "Bob, P."
        page.show(View(main="WILD"))
        assert next_state(stream)["view"]["main"] == "WILD"
        page.close()
        assert next_state(stream)["closed"] and stream.read() == b""


def test_a_browser_that_stops_reading_holds_up_neither_the_game_nor_other_browsers(page):
    with socket.create_connection(("127.0.0.1", port_of(page))), ask(page, "GET", "/events") as stalled:
        next_state(stalled)
        for number in range(300):  # far more than a socket holds
            page.show(View(main=str(number), heading="x" * 100_000))
            time.sleep(0.001)
        page.show(View(main="WILD"))
        with ask(page, "GET", "/events") as stream:
            assert next_state(stream)["view"]["main"] == "WILD"
        page.close()


def get(page, path):
    connection = http.client.HTTPConnection("127.0.0.1", port_of(page), timeout=30)
    connection.request("GET", path)
    return connection.getresponse()


@pytest.mark.parametrize("wrong", ["", "123456789012", "%C3%A9"])
def test_without_the_secret_nothing_is_read_or_played(page, wrong):
    page.secret = wrong  # as the visitor believes it to be
    for method, path, body in [("GET", "/", None), ("GET", "/events", None), ("POST", "/entry", entry("quit"))]:
        assert ask(page, method, path, body).status == 403
    assert get(page, "/events").status == 403 and b"show the screen" in get(page, "/").read()
    assert page.entries() == []


def test_the_address_may_be_typed_without_its_last_slash(page):
    assert get(page, f"/{page.secret}").headers["Location"] == urlsplit(page.url).path


def test_the_address_that_a_browser_is_started_with_works_once(page):
    invitation = urlsplit(page.invitation()).path
    assert page.secret not in invitation
    assert get(page, invitation).headers["Location"] == urlsplit(page.url).path
    assert get(page, invitation).status == 403


def test_forgotten_pages_are_capped_and_keep_no_slap_out(page):
    streams = [ask(page, "GET", "/events") for _ in range(40)]
    assert [stream.status for stream in streams] == [200] * 16 + [503] * 24
    assert ask(page, "POST", "/entry", entry("hint")).status == 204


def test_idle_connections_are_capped(page):
    with ExitStack() as stack:
        for _ in range(65):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", port_of(page)), timeout=5))
        assert last.recv(1) == b""
