// The captions. They follow the game until someone scrolls back.

import { byId, element, keepInStep } from "./dom.js";

const SPEAKERS = { host: "Host", heard: "Heard", cue: "Sound", notice: "Note" };
const LINES_THAT_A_VERDICT_OUTLASTS = 2; // the next prompt, and the warning of time
const panel = byId("captions");
const catchUp = byId("catch-up");
let placedAt = 0;

// Returns the text of the captions that are new.
export function drawCaptions(captions) {
  const added = keepInStep(byId("lines"), captions, (caption) => caption.id, createCaption);
  const nodes = [...byId("lines").children];
  const spoken = nodes.filter((node) => node.matches(".host, .notice"));
  const afterNotices = spoken.slice(spoken.findLastIndex((node) => node.matches(".notice")) + 1); // such as "Slap!"
  const recent = afterNotices.slice(-1 - LINES_THAT_A_VERDICT_OUTLASTS);
  const verdict = recent.findLast((node) => node.matches(":is(.heard, .player, .cue) + *")) ?? spoken.at(-1);
  for (const node of nodes) {
    node.hidden = node.matches(".cue") && node.textContent === node.previousSibling?.textContent; // ticks
    node.classList.toggle("latest", node === spoken.at(-1));
    node.classList.toggle("verdict", node === verdict);
  }
  measureLatest();
  if (added.length) follow();
  return added.map((node) => node.textContent);
}

// After a game, the panel grows to hold all from the verdict on.
export function measureLatest() {
  const start = panel.querySelector(".verdict")?.offsetTop ?? 0;
  byId("talk").style.setProperty("--latest-height", `${byId("lines").offsetTop + byId("lines").offsetHeight - start}px`);
}

function createCaption({ kind, text }) {
  const node = element("li", kind);
  if (SPEAKERS[kind]) node.append(element("b", "speaker", `${SPEAKERS[kind]} `));
  node.append(element("span", "", kind === "heard" ? `“${text}”` : text));
  return node;
}

// As far down as the panel goes, short of hiding the start of the verdict.
function latestPlace() {
  const first = panel.querySelector(".verdict") ?? byId("lines").lastElementChild;
  return Math.min((first?.offsetTop ?? 0) - 2, panel.scrollHeight - panel.clientHeight);
}

function follow() {
  if (catchUp.hidden) panel.scrollTop = latestPlace();
  placedAt = panel.scrollTop;
}

export function followAgain() {
  catchUp.hidden = true;
  follow();
}

panel.addEventListener("scroll", () => {
  if (panel.scrollTop !== placedAt) catchUp.hidden = panel.scrollTop >= latestPlace() - 2;
  placedAt = panel.scrollTop;
});
panel.addEventListener("keydown", (event) => event.key === "Escape" && followAgain());
catchUp.addEventListener("click", () => {
  panel.focus();
  followAgain();
});
new ResizeObserver(follow).observe(panel);
