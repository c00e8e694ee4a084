// What people type and press.

import { followAgain } from "./captions.js";
import { byId, isOneColumn } from "./dom.js";

const TYPING_REMINDER_MS = 1000;
const ABANDONED_MS = 2000;
const FRESH_DRAFT_MS = 10000;
const LATE_SLAP_MS = 1500;
const SECOND_PRESS_MS = 800;
const line = byId("line");
let keys = "";
let cutoffs = 0; // how many turns have ended on people who might be typing
let draftCutoffs = 0; // that count as the draft was begun
let abandoning;
let touchedAt = 0; // when the draft last changed
let oldKeys = { keys: "", until: 0 }; // a slap may be on its way as the keys go
let lastPress = { command: "", at: 0 };

export function takeState(state) {
  if (state.view.keys && !keys && document.activeElement === line && !line.value) leaveTheBox();
  if (keys !== state.view.keys) oldKeys = { keys, until: performance.now() + LATE_SLAP_MS };
  keys = state.view.keys;
  if (cutoffs !== state.cutoffs) {
    cutoffs = state.cutoffs;
    watchDraft();
  }
}

async function post(route, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    return (await fetch(route, { method: "POST", headers, body: JSON.stringify(body) })).ok;
  } catch {
    return false;
  }
}

function send(text, isKey, event, cutoffsAtStart = cutoffs) {
  const age = (performance.now() - event.timeStamp) / 1000;
  if (!isKey) followAgain();
  return post("entry", { text, is_key: isKey, age, cutoffs: cutoffsAtStart });
}

// The box

const hasFreshDraft = () => Boolean(line.value) && performance.now() - touchedAt < FRESH_DRAFT_MS;
export const isTyping = () => document.hasFocus() && document.activeElement === line && Boolean(keys || hasFreshDraft());

// Tells the game, and `onChange`, while keys go into the box: Wild Race holds its cards meanwhile. The game also
// learns how long ago a draft was touched, so that a question waits for it.
export function reportTyping(onChange) {
  let wasTyping = false;
  const report = () => {
    const isNews = isTyping() !== wasTyping;
    wasTyping = isTyping();
    const draftAge = line.value ? (performance.now() - touchedAt) / 1000 : null;
    if (isNews || wasTyping) post("typing", { is_typing: wasTyping, draft_age: draftAge });
    if (isNews) onChange();
  };
  line.addEventListener("input", () => (touchedAt = performance.now()));
  for (const type of ["focus", "blur", "input"]) line.addEventListener(type, () => setTimeout(report));
  setInterval(report, TYPING_REMINDER_MS);
}

// A draft whose turn has ended may be finished, for it could be a command. Left alone, it makes way for the next.
function watchDraft() {
  const isLate = Boolean(line.value) && draftCutoffs !== cutoffs;
  line.classList.toggle("late", isLate);
  clearTimeout(abandoning);
  if (isLate) abandoning = setTimeout(clearDraft, ABANDONED_MS);
}

function clearDraft() {
  line.value = "";
  watchDraft();
}

// Both show the top of a page that scrolls, where the answer will appear.
function enterTheBox() {
  line.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function leaveTheBox() {
  byId("stage").focus({ preventScroll: true });
  scrollTo(0, 0);
}

line.addEventListener("beforeinput", (event) => {
  const beginsAfresh = line.selectionEnd - line.selectionStart === line.value.length;
  if (beginsAfresh && !event.inputType.startsWith("history")) draftCutoffs = cutoffs;
});
line.addEventListener("input", watchDraft);

byId("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = line.value;
  clearDraft();
  (keys ? leaveTheBox : enterTheBox)();
  if (text.trim() && !(await send(text, false, event, draftCutoffs))) line.value ||= text;
});

// Keys

function slap(key, event) {
  send(key, true, event);
  if (isOneColumn()) scrollTo(0, 0);
  for (const button of document.querySelectorAll("[data-key]")) {
    if (button.dataset.key.toLowerCase() !== key.toLowerCase()) continue;
    button.classList.add("pressed");
    setTimeout(() => button.classList.remove("pressed"), 400);
  }
}

const isOutsideTheBox = (event) => event.target !== line && !(event.ctrlKey || event.altKey || event.metaKey);
const keysSlap = () => Boolean(keys) && byId("keys-on").checked;

function isSlap(event) {
  if (event.key === " " && event.target.type === "checkbox") return false; // no other key can tick one
  return isOutsideTheBox(event) && keysSlap() && [...keys.toLowerCase()].includes(event.key?.toLowerCase());
}

function isLateSlap(event) {
  const wasKey = [...oldKeys.keys.toLowerCase()].includes(event.key?.toLowerCase());
  return wasKey && isOutsideTheBox(event) && byId("keys-on").checked && performance.now() < oldKeys.until;
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target === line) {
    leaveTheBox();
  } else if (event.key === "Enter" && event.repeat) {
    event.preventDefault(); // a key held down is one press
  } else if (event.key === "/" && isOutsideTheBox(event) && byId("keys-on").checked) {
    event.preventDefault();
    enterTheBox();
  } else if (isSlap(event)) {
    event.preventDefault();
    if (!event.repeat) slap(event.key, event);
  } else if (isLateSlap(event)) {
    event.preventDefault();
  } else if (/^\S$/u.test(event.key) && isOutsideTheBox(event) && !keys) {
    enterTheBox(); // the character follows the focus
  }
});
// Or a slap with the space bar would also press the button that has the focus.
addEventListener("keyup", (event) => (isSlap(event) || isLateSlap(event)) && event.preventDefault());

// Buttons

// A slap counts as the finger lands. The click that follows is the same slap; a click alone is a key or a switch.
let touched = null;
addEventListener("pointerdown", (event) => {
  touched = event.button === 0 ? event.target.closest("[data-key]") : null;
  if (touched) slap(touched.dataset.key, event);
});
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.command) press(button.dataset.command, event);
  if (button?.dataset.key && (button !== touched || event.detail === 0)) slap(button.dataset.key, event);
  touched = null;
});

// `detail` counts the clicks of a double click. It is 0 for a key or a switch, whose user keeps their place unless
// that would leave the game off screen.
function press(command, event) {
  const isHardOnTheLast = command === lastPress.command && performance.now() - lastPress.at < SECOND_PRESS_MS;
  if (event.detail === 1 || (event.detail === 0 && !isHardOnTheLast)) {
    lastPress = { command, at: performance.now() };
    send(command, false, event);
  }
  if (event.detail > 0 || isOneColumn()) (keys ? leaveTheBox : enterTheBox)();
}
