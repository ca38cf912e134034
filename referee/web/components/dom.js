// Building the page. Whatever comes from a log is put in as text nodes, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const DRAWN = new Set(["svg", "g", "line", "polyline", "path", "circle", "text", "title"]);

export const byId = (id) => document.getElementById(id);

/**
 * A new element. An attribute that is false, null or undefined is left out, `onclick` and its like are listeners,
 * and `style` is an object of properties, which a content security policy allows where it forbids the attribute.
 */
export function element(tag, attributes = {}, ...children) {
  const node = DRAWN.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const property of Object.entries(value)) node.style.setProperty(...property);
    else node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replace a node's children. Arrays are flattened, and what is false, null, undefined or "" is dropped. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** A class attribute from those of the names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** The last of a list. Safari 15 has no `at`. */
export const last = (items) => items[items.length - 1];

export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

export const paragraphs = (texts, attributes = {}) => (texts ?? []).map((text) => element("p", attributes, text));

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** A table whose first cell heads each row. Its first `left` columns are text, and the others numbers. */
export function figures(label, columns, rows, left = 1) {
  const side = (column) => column < left && "left";
  const head = columns.map((name, column) =>
    name ? element("th", { scope: "col", class: side(column) }, name) : element("td"),
  );
  const body = rows.map(([name, ...values]) => [
    element("th", { scope: "row", class: "left" }, name),
    values.map((value, column) => element("td", { class: side(column + 1) }, value)),
  ]);
  const row = (cells) => element("tr", {}, cells);
  return element(
    "div",
    { class: "wide", role: "group", tabindex: 0, "aria-label": label },
    element("table", { class: "figures" }, element("thead", {}, row(head)), element("tbody", {}, body.map(row))),
  );
}

/** Put text on the clipboard, and say whether that worked. Plain HTTP on a home network has only the older way. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}

/** Safari 15 copies nothing unless something is selected, so the text is, for a moment and out of sight. */
function copyBySelecting(text) {
  const style = { position: "fixed", top: 0, opacity: 0, "white-space": "pre" };
  const holder = element("span", { style }, text);
  document.body.append(holder);
  getSelection().selectAllChildren(holder);
  const copied = document.execCommand("copy");
  getSelection().removeAllRanges();
  holder.remove();
  return copied;
}

/** A button that copies the text, and a note beside it that says what came of that. */
export function copier(label, text, attributes = {}) {
  const note = element("span", { class: "faint", role: "status" });
  const onclick = async () => fill(note, (await copy(text)) ? "Copied." : `Copy this by hand: ${text}`);
  return [button(label, onclick, attributes), note];
}

/** Offer text as a file to save. */
export function save(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
