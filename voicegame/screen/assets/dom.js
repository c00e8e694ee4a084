// Everything from the game goes in as text, and only what changed is touched, so that focus and a screen reader's
// place survive.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
  node.hidden = !text;
}

// Makes the children match the items, keeping those that are there already. Returns the new ones.
export function keepInStep(parent, items, keyOf, create, update = () => {}) {
  const spare = [...parent.children];
  const added = [];
  const nodes = items.map((item, index) => {
    const key = keyOf(item);
    const found = spare.findIndex((node) => node.dataset.item === key);
    const node = found < 0 ? create(item) : spare.splice(found, 1)[0];
    if (found < 0) added.push(node);
    node.dataset.item = key;
    update(node, item, index);
    return node;
  });
  if (spare.some((node) => node.contains(document.activeElement))) byId("stage").focus({ preventScroll: true });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
  parent.hidden = !items.length;
  return added;
}

// Whether the window is too small, or zoomed in too far, to show everything at once. See layout.css.
export const isOneColumn = () => getComputedStyle(byId("essentials")).display !== "contents";
