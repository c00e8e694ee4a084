"""The page in headless Chromium. Needs chromium on the PATH, and `npm ci --prefix tests/screen` for axe-core."""

import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.browser import LAPTOP, LAPTOP_AT_400_PERCENT, ZOOMED_400_PERCENT, missing
from tests.support.scenes import CAPTIONS, FLIP, FULL_TABLE, LIGHTNING, SCENES, TURN
from voicegame.screen.page import Page
from voicegame.screen.view import Caption, Card, Seat, View

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
LIVE_REGIONS = "[aria-live], [role=alert], [role=status], [role=log], output"

# axe gives up on text near a pattern or on a symbol, so contrast is also measured for every piece of text.
LEAST_CONTRAST = r"""() => {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const linear = (value) => (value <= 10 ? value / 3294 : (value / 269 + 0.0521) ** 2.4);
  const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((s, w, i) => s + w * linear(channels(colour)[i]), 0.05);
  const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  const shown = [...document.querySelectorAll("body :not(.unseen)")].filter((n) => hasText(n) && n.offsetParent);
  return Math.min(...shown.map((node) => {
    let ground = node;
    for (; channels(getComputedStyle(ground).backgroundColor)[3] === 0; ground = ground.parentElement) {
      if (getComputedStyle(ground).backgroundImage !== "none") return 0;
    }
    const ratio = light(getComputedStyle(node).color) / light(getComputedStyle(ground).backgroundColor);
    return Math.max(ratio, 1 / ratio);
  }));
}"""
SPILLING = """() => [...document.querySelectorAll("#stage > :not([hidden]), #main, .card, .seat, button")]
  .filter((node) => {
    const inner = node.getBoundingClientRect(), outer = node.closest("#card:has(#main) > *, #stage, body");
    const box = outer.getBoundingClientRect();
    return inner.left < box.left - 1 || inner.right > box.right + 1 || inner.top < box.top - 1
      || inner.bottom > box.bottom + 1;
  }).map((node) => node.textContent)"""
# Whether all of an element is inside the window, and inside any panel that scrolls.
IS_IN_VIEW = """(node) => new Promise((answer) => {
  new IntersectionObserver(([seen]) => answer(seen.intersectionRatio > 0.98)).observe(node);
})"""
MAIN_TYPE = """() => {
  const style = getComputedStyle(document.getElementById("main"));
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  return { size: parseFloat(style.fontSize), capital: pen.measureText("P").actualBoundingBoxAscent };
}"""


class Room:
    def __init__(self, tab):
        self.page, self.tab, self.requests = Page(), tab, []
        tab.on("request", lambda request: self.requests.append(request.url))
        for caption in CAPTIONS:
            self.page.caption(caption)
        tab.goto(self.page.url)
        self.shown = 0
        self.show(TURN)

    def show(self, view):
        self.shown += 1
        self.page.show(replace(view, title=f"{view.title} {self.shown}"))
        self.tab.get_by_role("heading", name=f"{view.title} {self.shown}", exact=True).wait_for()

    def take(self, count):
        entries, deadline = [], time.monotonic() + 30
        while len(entries) < count and time.monotonic() < deadline:
            self.tab.wait_for_timeout(20)
            entries += self.page.entries()
        return sorted((entry.text, entry.is_key) for entry in entries)

    def say(self, *captions):
        for caption in captions:
            self.page.caption(Caption(*caption))
        self.show(TURN)

    def sees(self, selector):
        return self.tab.locator(selector).last.evaluate(IS_IN_VIEW)

    def measure(self, expression):
        return self.tab.evaluate(f"document.documentElement.{expression}")


@pytest.fixture
def room(tab):
    room = Room(tab)
    yield room
    room.page.close()
    assert all(url.startswith(room.page.url) for url in room.requests)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_scene_passes_axe_and_has_seven_to_one_contrast(room, theme):
    if not AXE.is_file():
        missing("axe-core (npm ci --prefix tests/screen)")
    room.tab.emulate_media(color_scheme=theme)
    room.tab.reload()
    room.tab.evaluate(AXE.read_text(encoding="utf-8"))
    assert room.measure("dataset.theme") == theme
    rules = {"color-contrast-enhanced": {"enabled": True}, "target-size": {"enabled": True}}
    for name, view in SCENES.items():
        room.show(view)
        assert room.tab.evaluate(LEAST_CONTRAST) >= 7, name
        if name not in ("full table", "lightning", "flip", "wild", "win", "knockout", "together"):  # no new element
            continue
        violations = room.tab.evaluate("async (rules) => (await axe.run({ rules })).violations", rules)
        assert [(one["id"], one["nodes"][0]["html"]) for one in violations] == [], name


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1280, 720), (1440, 790), (1920, 950)])
def test_every_scene_fits_a_laptop_with_the_main_item_a_quarter_of_its_height(room, width, height):
    room.tab.set_viewport_size({"width": width, "height": height})
    for name, view in SCENES.items():
        room.show(view)
        assert (room.measure("scrollWidth"), room.measure("scrollHeight")) == (width, height), name
        assert room.tab.evaluate(SPILLING) == [], name
        assert room.tab.evaluate(MAIN_TYPE)["capital" if len(view.main) <= 4 else "size"] >= height / 4, name


def test_at_400_percent_zoom_nothing_scrolls_sideways_or_is_cut_off(room):
    room.tab.set_viewport_size(ZOOMED_400_PERCENT)
    for name, view in SCENES.items():
        room.show(view)
        assert room.measure("scrollWidth") == 320 and room.tab.evaluate(SPILLING) == [], name


@pytest.mark.parametrize("window", [LAPTOP, ZOOMED_400_PERCENT])
def test_very_long_names_stay_inside_the_page(room, window):
    room.tab.set_viewport_size(window)
    name = "Wolfeschlegelsteinhausenberger"
    for main in ("P", f"{name} wins!"):
        room.show(replace(FULL_TABLE, heading=f"{name}'s turn", main=main, seats=(Seat(name),) * 8, hand=(Card(name),)))
        assert room.measure("scrollWidth") == window["width"] and room.tab.evaluate(SPILLING) == []


def test_markup_is_shown_as_text(room):
    markup = '<i class="injected">&amp;</i>'
    cards = (Card(markup),)
    room.page.caption(Caption("host", markup))
    room.show(
        View(
            markup,
            markup + "!",
            markup,
            markup + "?",
            hand=cards,
            seats=(Seat(markup, markup, hand=cards),),
            chain=(markup,),
        )
    )
    assert room.tab.locator(".injected").count() == 0
    assert room.tab.inner_text("body").count(markup) == 10


def test_the_keyboard_alone_reaches_every_control_and_keeps_its_place(room):
    stops = []
    while "dark" not in stops and len(stops) < 20:
        room.tab.keyboard.press("Tab")
        stops.append(room.tab.evaluate("document.activeElement.id || document.activeElement.textContent"))
        assert room.tab.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
        if stops[-1] == "hint":
            room.show(replace(TURN, seconds_left=13))
            room.tab.keyboard.press("Enter")
        elif stops[-1] == "line":
            room.tab.keyboard.type("polar bear\n")
    assert stops == ["captions", "line", "Send", *TURN.commands, "chain", "announce", "dark"]
    assert room.take(2) == [("hint", False), ("polar bear", False)]


def test_keys_slap_once_each_except_in_the_box(room):
    room.tab.focus("#line")
    room.show(FLIP)
    keyboard = room.tab.keyboard
    keyboard.type("xL")
    keyboard.down("a")
    keyboard.down("a")
    keyboard.up("a")
    keyboard.type("/pause\nq")
    room.tab.get_by_role("button", name="undo").focus()
    keyboard.press("Space")
    assert room.take(5) == [(" ", True), ("a", True), ("l", True), ("pause", False), ("q", True)]


def test_a_seat_is_a_slap_button_even_with_the_keys_turned_off(room):
    room.show(FLIP)
    room.tab.get_by_label("Slap keys").uncheck()
    room.tab.keyboard.press("q")
    room.tab.get_by_role("button", name="Bob").click()
    room.tab.get_by_role("button", name="Ann").press("Enter")
    assert room.take(2) == [("a", True), ("l", True)]


def test_a_screen_reader_gets_words_and_is_silent_unless_asked(room):
    room.show(FLIP)
    spoken = room.tab.locator("main").aria_snapshot()
    assert "ten of hearts" in spoken and "♥" not in spoken and "Ann 7 cards to play slap A" in spoken
    assert room.tab.locator(LIVE_REGIONS).count() == 0
    room.tab.get_by_label("Captions to screen reader").check()
    room.tab.reload()
    room.show(FLIP)
    room.page.caption(Caption("host", "Two of clubs."))
    room.show(FLIP)
    assert room.tab.locator(LIVE_REGIONS).all_text_contents() == ["Host Two of clubs."]


def test_a_closed_page_says_so_keeps_what_was_typed_and_finds_the_next_game(room):
    room.tab.get_by_label("Type").fill("pig")
    room.page.close()
    room.tab.get_by_text("The evening is over.").wait_for()
    room.page = Page(urlsplit(room.page.url).port, room.page.secret)
    room.say(("host", "Welcome back."))
    assert room.tab.inner_text("#heading") == TURN.heading
    assert room.tab.input_value("#line") == "pig"
    assert room.tab.locator("#lines li").all_text_contents() == ["Host Welcome back."]


def test_a_page_that_has_lost_its_game_offers_no_commands_and_keeps_a_line_that_it_cannot_send(room):
    room.tab.route("**/{events,entry}", lambda route: route.abort())
    room.tab.reload()
    room.tab.get_by_text("Reconnecting").wait_for()
    with room.tab.expect_event("requestfailed", lambda request: request.method == "POST"):
        room.tab.keyboard.type("pig\n")
    room.tab.wait_for_function("() => document.getElementById('line').value === 'pig'")
    assert room.tab.get_by_role("button").all_inner_texts() == ["Send"]


@pytest.mark.parametrize("window", [ZOOMED_400_PERCENT, LAPTOP_AT_400_PERCENT])
def test_at_400_percent_zoom_the_letter_timer_verdict_and_box_are_in_one_view(room, window):
    room.tab.set_viewport_size(window)
    room.tab.get_by_role("button", name="hint").click()
    prompt = "Bartholomew, W as in Whiskey. Animals, food, tools, music, sports, weather, lightning space."
    room.say(("player", "> kiwi"), ("cue", "buzz"), ("host", "Kiwi starts with K, not W."), ("host", prompt))
    room.show(FULL_TABLE)
    parts = ("#card", "#timer", "#heading", "text=Kiwi starts with K", "#line")
    assert [part for part in parts if not room.sees(part)] == []


def test_a_lightning_round_shows_each_hand_beside_its_name(room):
    room.show(LIGHTNING)
    rows = [row.locator(".name, .card").all_text_contents() for row in room.tab.locator("#seats > li").all()]
    assert rows == [[seat.name, *(card.label for card in seat.hand)] for seat in LIGHTNING.seats]


def test_a_long_chain_shows_its_latest_word(room):
    room.show(FULL_TABLE)
    assert room.tab.locator("#chain li").all_text_contents() == list(FULL_TABLE.chain)
    assert room.sees("#chain li")


@pytest.mark.parametrize("way", ["click", "dblclick", "key"])
def test_a_button_acts_once_and_what_is_typed_next_goes_to_the_box(room, way):
    button = room.tab.get_by_role("button", name="pass")
    if way == "key":
        button.focus()
        room.tab.keyboard.down("Enter")
        room.tab.keyboard.down("Enter")
        room.tab.keyboard.up("Enter")
    else:
        getattr(button, way)()
    room.tab.keyboard.type("polar bear\n")
    assert room.take(2) == [("pass", False), ("polar bear", False)]


def test_after_a_click_in_a_race_the_keys_still_slap(room):
    room.show(FLIP)
    room.tab.get_by_role("button", name="score").click()
    room.tab.keyboard.press("a")
    assert room.take(2) == [("a", True), ("score", False)]


def test_captions_go_on_following_after_a_click(room):
    room.tab.click("#captions")
    room.say(*[("host", f"Line {number}.") for number in range(30)])
    assert room.sees("text=Line 29.")


def test_captions_that_are_scrolled_back_stay_put_and_offer_a_way_back(room):
    room.say(*[("host", f"Line {number}.") for number in range(30)])
    room.tab.locator("#captions").press("Home")
    way_back = room.tab.get_by_role("button", name="Back to the latest")
    way_back.wait_for()
    room.say(("host", "Time!"))
    assert not room.sees("text=Time!")
    way_back.click()
    assert room.sees("text=Time!")
    assert way_back.is_hidden()


def test_at_400_percent_zoom_a_button_pressed_by_keyboard_brings_the_game_into_view(room):
    room.tab.set_viewport_size(LAPTOP_AT_400_PERCENT)
    room.tab.get_by_role("button", name="hint").press("Enter")
    assert [part for part in ("#card", "#captions", "#line") if not room.sees(part)] == []


def test_a_long_answer_after_a_win_can_be_read_whole(room):
    answer = "Say rematch to play again, or name another game. " * 5
    for caption in (("player", "> help"), ("host", answer), ("host", "Rematch, or goodnight?")):
        room.page.caption(Caption(*caption))
    room.show(SCENES["win with highlights"])
    room.tab.wait_for_timeout(100)
    assert room.sees(".verdict") and room.sees(".latest") and room.measure("scrollHeight") == LAPTOP["height"]


def test_lives_teams_the_category_and_the_count_are_there_in_words(room):
    spoken = ""
    for scene in ("knockout", "together", "teams"):
        room.show(SCENES[scene])
        spoken += room.tab.locator("main").aria_snapshot()
    wanted = ("3 lives", "1 life", "Zoë out", "transportation", "12 words", "Record 31", "Priya, Grandma Jo")
    assert [text for text in wanted if text not in spoken] == [] and "♥" not in spoken
