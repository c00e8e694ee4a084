// Puts a view on the page.

import { byId, element, keepInStep, setText } from "./dom.js";
import { fit } from "./fit.js";

const COLOURS = 6;
const LONGEST_ON_A_CARD = 3;
const HURRY_SECONDS = 5;

export function drawView(view) {
  document.title = view.title;
  setText(byId("title"), view.title || "voicegame");
  drawStage(view);
  drawTimer(view.seconds_left, view.seconds_total);
  drawTally(view.count ?? null, view.record);
  byId("hand").classList.toggle("crowded", view.hand.length > 8);
  keepInStep(byId("hand"), view.hand, cardKey, createCard);
  byId("seats").classList.toggle("with-hands", view.seats.some((seat) => seat.hand.length));
  keepInStep(byId("seats"), view.seats, (seat) => `${seat.key} ${seat.name}`, createSeat, updateSeat);
  const hasOwner = (key) => view.seats.some((seat) => seat.key?.toLowerCase() === key.toLowerCase());
  const isFlip = (key) => key === " " && view.commands.includes("flip");
  const buttons = [
    ...[...view.keys].filter((key) => !hasOwner(key) && !isFlip(key)).map((key) => ({ key })),
    ...view.commands.map((command) => ({ command })),
  ];
  keepInStep(byId("commands"), buttons, JSON.stringify, createButton);
  byId("keys-option").hidden = !view.keys && !view.seats.some((seat) => seat.key);
  drawChain(view.chain, view.main.length === 1 ? view.main : "");
  fit();
}

function drawStage(view) {
  const main = view.main || view.heading || view.title;
  const label = view.main_label.toLowerCase() === main.toLowerCase() ? "" : view.main_label;
  setText(byId("main"), main);
  setText(byId("heading"), view.heading === main ? "" : view.heading);
  byId("heading").dataset.standing = standing(view);
  setText(byId("main-label"), label);
  setText(byId("category"), view.category?.toLowerCase() === main.toLowerCase() ? "" : (view.category ?? ""));
  for (const node of [byId("heading"), byId("category")]) {
    const text = node.textContent;
    const perLine = Math.max(1, text.length / 3.5, ...text.split(" ").map((word) => word.length));
    node.style.setProperty("--letters-a-line", Math.min(perLine, 20));
  }
  // "4♣" is read badly, and its label says the same; a label that says something else is read as well.
  const isSymbol = [...main].length <= LONGEST_ON_A_CARD;
  byId("main").setAttribute("aria-hidden", isSymbol && Boolean(label));
  document.body.dataset.shape = main.length === 1 ? "card" : isSymbol ? "wide-card" : "banner";
  document.body.dataset.mood = view.mood;
}

// For a zoomed window, in which the players and the count are out of view.
function standing({ seats, count, record, mood }) {
  if (mood === "win") return "";
  if (typeof count === "number") return record ? ` · ${count}/${record}` : ` · ${count}`;
  const playing = seats.filter((seat) => seat.active);
  return playing.length === 1 && playing[0].lives ? ` ${"♥".repeat(playing[0].lives)}` : "";
}

function drawTimer(left, total) {
  const timer = byId("timer");
  timer.hidden = left === null;
  if (timer.hidden) return;
  setText(byId("seconds"), String(left));
  setText(byId("seconds-unit"), left === 1 ? "second" : "seconds");
  timer.classList.toggle("three-digits", left >= 100);
  timer.classList.toggle("hurry", left <= Math.min(HURRY_SECONDS, (total ?? Infinity) / 2));
  byId("ring").style.strokeDashoffset = total ? 1 - Math.min(1, left / total) : 0;
}

function drawTally(count, record) {
  byId("tally").hidden = count === null;
  if (count === null) return;
  const isBeaten = Boolean(record) && count > record;
  setText(byId("count"), String(count));
  setText(byId("count-unit"), count === 1 ? "word" : "words");
  setText(byId("record"), !record ? "No record yet" : isBeaten ? `New record! It was ${record}` : `Record ${record}`);
  byId("tally").classList.toggle("beaten", isBeaten);
  byId("bar").hidden = !record;
  byId("progress").style.width = `${100 * Math.min(1, count / (record || 1))}%`;
}

const cardKey = (card) => `${card.special} ${card.label}`;

function createCard(card) {
  const [, lightning, name] = card.label.match(/^(lightning )?(.*)/is);
  const node = element("li", card.special ? "card special" : "card");
  node.append(element("span"));
  node.firstChild.append(element("span", "kind", lightning), name);
  if (card.special && !lightning) node.append(element("span", "unseen", ", special"));
  node.dataset.colour = [...card.label].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 997, 0) % COLOURS;
  return node;
}

const keyCap = (key) => element("kbd", "", key === " " ? "Space" : key.toUpperCase());

function createSeat(seat) {
  const plate = element(seat.key ? "button" : "div", "seat");
  plate.append(element("b", "name", seat.name));
  for (const part of ["members", "lives", "lives-in-words unseen", "detail", "turn unseen"]) plate.append(" ", element("span", part));
  plate.querySelector(".lives").ariaHidden = true;
  if (seat.key) {
    plate.dataset.key = seat.key;
    plate.append(element("span", "unseen", " slap "), keyCap(seat.key));
  }
  const node = element("li");
  node.append(plate, element("ul", "held"));
  return node;
}

function updateSeat(node, seat, index) {
  node.dataset.colour = index % COLOURS;
  node.classList.toggle("active", seat.active);
  node.classList.toggle("out", seat.is_out);
  setText(node.querySelector(".members"), seat.members.join(", "));
  const lives = seat.is_out ? 0 : (seat.lives ?? 0);
  setText(node.querySelector(".lives"), "♥".repeat(lives));
  setText(node.querySelector(".lives-in-words"), lives ? `${lives} ${lives === 1 ? "life" : "lives"}` : "");
  setText(node.querySelector(".detail"), seat.detail || (seat.is_out ? "out" : ""));
  setText(node.querySelector(".turn"), seat.active ? "to play" : "");
  keepInStep(node.querySelector(".held"), seat.hand, cardKey, createCard);
}

function createButton({ key, command }) {
  const button = element("button", "", command);
  if (key) button.append(keyCap(key));
  Object.assign(button.dataset, key ? { key } : { command });
  return button;
}

function drawChain(words, letter) {
  const chain = byId("chain");
  const links = words.map((word, index) => ({ word, index, next: words[index + 1] ?? letter }));
  if (keepInStep(chain, links, ({ word, index }) => `${index} ${word}`, createLink, markLink).length) showLatestWord();
}

function createLink({ word }) {
  const letters = [...word];
  const node = element("li", "", letters.slice(0, -1).join(""));
  node.append(element("span", "", letters.at(-1)));
  return node;
}

// After a new letter, or a word such as "Rocky II", the last letter leads nowhere.
function markLink(node, { next }) {
  node.classList.toggle("leads-on", next.toLowerCase().startsWith(node.lastChild.textContent.toLowerCase()));
}

export function showLatestWord() {
  byId("chain").scrollLeft = byId("chain").scrollWidth;
}
