// The connection to the game, and the page's options.

import { drawCaptions, measureLatest } from "./captions.js";
import { byId, element } from "./dom.js";
import { drawView, showLatestWord } from "./draw.js";
import { fit } from "./fit.js";
import { isTyping, reportTyping, takeState } from "./input.js";

const RETRY_MS = 500;
const ANNOUNCEMENTS_KEPT = 10;
const OVER = "The evening is over. You can close this page.";
const LOST = "The game has ended, or is out of reach. Reconnecting…";
const HOLDING = "The cards wait while you type. Escape goes back.";
let stream, retry;
let view = { title: "voicegame", heading: "", main: "", main_label: "", mood: "plain", seats: [], chain: [] };
let absence = ""; // OVER or LOST, while there is no game to play
let caughtUp = false;

function connect() {
  clearTimeout(retry);
  stream?.close();
  // A browser allows six connections to one address, so forgotten tabs must not hold any.
  if (document.hidden) return;
  stream = new EventSource("events");
  stream.onmessage = (message) => receive(JSON.parse(message.data));
  stream.onerror = () => {
    stream.close();
    if (!absence) draw(LOST);
    retry = setTimeout(connect, RETRY_MS);
  };
}

function receive(state) {
  view = state.view;
  takeState(state);
  draw(state.closed ? OVER : "");
  const added = drawCaptions(state.captions);
  if (view.mood === "win") fit(); // the captions may have taken room from the winner
  if (caughtUp) added.forEach(announce);
  caughtUp = true;
}

function draw(newAbsence = absence) {
  if (newAbsence && newAbsence !== absence) announce(newAbsence);
  absence = newAbsence;
  byId("typing").hidden = absence === OVER;
  const isHolding = view.keys && view.mood !== "alert" && isTyping();
  drawView(absence ? stilled() : isHolding ? { ...view, heading: HOLDING } : view);
}

// The view with nothing left in it that looks live. A winner stays.
function stilled() {
  const still = { ...view, heading: absence, seconds_left: null, hand: [], commands: [], keys: "" };
  if (view.mood === "win") return still;
  const seats = view.seats.map((seat) => ({ ...seat, active: false, key: null, hand: [] }));
  return { ...still, main: absence === OVER ? "Goodnight!" : "No game", main_label: "", category: "", mood: "plain", seats };
}

function announce(text) {
  if (!byId("announce").checked) return;
  const announcer = byId("announcer");
  announcer.append(element("p", "", text));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstChild.remove();
}

function option(id, initially, apply = () => {}) {
  const box = byId(id);
  box.checked = initially;
  try {
    box.checked = JSON.parse(localStorage.getItem(`v1.${id}`)) ?? initially;
  } catch {
    // With storage blocked, a choice lasts until the page is closed.
  }
  apply(box.checked);
  box.addEventListener("change", () => {
    apply(box.checked);
    localStorage.setItem(`v1.${id}`, box.checked);
  });
}

option("keys-on", true);
option("dark", matchMedia("(prefers-color-scheme: dark)").matches, (dark) => {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
});
option("announce", false, (wanted) => {
  byId("announcer").replaceChildren();
  if (wanted) byId("announcer").setAttribute("aria-live", "polite");
  else byId("announcer").removeAttribute("aria-live");
});

addEventListener("resize", measureLatest);
addEventListener("resize", fit);
new ResizeObserver(showLatestWord).observe(byId("chain"));
document.addEventListener("visibilitychange", connect);
reportTyping(draw);
connect();
