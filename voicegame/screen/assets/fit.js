// Sizes that CSS cannot work out.

import { byId, isOneColumn } from "./dom.js";

const NARROWINGS = [1, 0.88, 0.76];
const SQUEEZES = [1, 0.92, 0.84, 0.77, 0.7, 0.6];
const SMALLEST_MAIN_PX = 14;
const CAPITAL_HEIGHT = 0.7;
const LONGEST_IN_CAPITALS = 4;

export function fit() {
  fitTable();
  fitMain();
}

// Shrinks the players and the cards until a crowded table fits the window.
function fitTable() {
  const page = document.documentElement;
  for (const squeeze of SQUEEZES) {
    page.style.setProperty("--squeeze", squeeze);
    if (isOneColumn() || page.scrollHeight <= page.clientHeight) return;
  }
}

// Sets the main item as large as its card allows. Long text is narrowed a little if that keeps it a quarter of the
// window high, and breaks inside a word only as a last resort.
function fitMain() {
  const frame = byId("frame");
  const main = byId("main");
  const wanted = `${frame.clientWidth} ${frame.clientHeight} ${innerHeight} ${main.textContent}`;
  if (frame.dataset.fitted === wanted) return;
  frame.dataset.fitted = wanted;
  main.classList.toggle("descends", /[JQgjpqy]/.test(main.textContent));
  const sizes = NARROWINGS.map((narrowing) => setLargestType(main, frame, narrowing, "normal"));
  const isShort = main.textContent.length <= LONGEST_IN_CAPITALS; // then the capitals themselves can be that high
  const goal = Math.min(innerHeight / 4 / (isShort ? CAPITAL_HEIGHT : 1), Math.max(...sizes));
  const chosen = sizes.findIndex((size) => size >= goal);
  if (sizes[chosen] < SMALLEST_MAIN_PX) setLargestType(main, frame, 1, "anywhere");
  else setLargestType(main, frame, NARROWINGS[chosen], "normal");
}

function setLargestType(main, frame, narrowing, overflowWrap) {
  const room = frame.clientWidth / narrowing;
  Object.assign(main.style, { overflowWrap, maxWidth: `${room}px`, scale: `${narrowing} 1` });
  let [fits, tooBig] = [8, Math.min(frame.clientHeight * 1.2, innerHeight / 2)];
  while (tooBig - fits > 1) {
    const size = (fits + tooBig) / 2;
    main.style.fontSize = `${size}px`;
    if (main.offsetWidth <= Math.ceil(room) && main.offsetHeight <= frame.clientHeight) fits = size;
    else tooBig = size;
  }
  main.style.fontSize = `${fits}px`;
  return fits;
}
