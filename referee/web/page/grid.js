// Who can hold which card. The grid is built once and is one Tab stop; the arrows move within it.

import { byId, classes, element, fill } from "../components/dom.js";
import { cells, claimOf, data, deck, isHindsight, isProof, people, position } from "./game.js";
import { state } from "./state.js";
import { explainCell } from "./why.js";

const grid = byId("grid");
const nodes = cells.map((_, cell) => element("td", { role: "gridcell", tabindex: -1, "data-cell": cell }));
let stop = 0;

const blocks = (() => {
  const unplaced = [...nodes];
  const row = ({ name, label }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", class: deck.cards[name].red && "red" }, label),
      unplaced.splice(0, people.length),
    );
  return data.blocks.map(({ title, heading, rows }) => {
    const names = people.map(({ name }) => element("th", { scope: "col" }, name));
    const table = element(
      "table",
      { role: "grid", "aria-label": title || "Ranks" },
      heading && element("caption", {}, heading),
      element("thead", {}, element("tr", {}, element("td"), names)),
      element("tbody", {}, rows.map(row)),
    );
    const own = [...table.querySelectorAll("[data-cell]")].map((node) => +node.dataset.cell);
    return { title, cells: own, node: element("div", { class: "block wide" }, table) };
  });
})();

const shownCells = () => blocks.filter((block) => !block.node.hidden).flatMap((block) => block.cells);

function makeStop(cell) {
  nodes[stop].tabIndex = -1;
  stop = cell;
  nodes[stop].tabIndex = 0;
}

function choose(event) {
  const node = event.target.closest("[data-cell]");
  if (node?.matches(".yes, .no")) explainCell(+node.dataset.cell, node);
}

function onKey(event) {
  if (!event.target.dataset.cell || event.altKey || event.ctrlKey || event.metaKey) return;
  const [shown, across] = [shownCells(), people.length];
  const at = shown.indexOf(stop);
  const moves = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -across,
    ArrowDown: across,
    Home: -at,
    End: shown.length - 1 - at,
  };
  if (event.key === "Enter" || event.key === " ") choose(event);
  else if (event.key in moves) nodes[shown[at + moves[event.key]]]?.focus();
  else return;
  event.preventDefault();
}

export function buildGrid() {
  const longest = (texts) => Math.max(...texts.map((text) => text.length));
  const labels = data.blocks.flatMap((block) => block.rows.map((row) => row.label));
  grid.style.setProperty("--label", `${Math.min(0.8 + 0.45 * longest(labels), 7.5)}rem`);
  grid.style.setProperty("--name", `${Math.min(0.42 * longest(people.map(({ name }) => name)), 3.6)}rem`);
  grid.style.setProperty("--seats", people.length);
  fill(
    grid,
    blocks.map((block) => block.node),
  );
  grid.addEventListener("click", choose);
  grid.addEventListener("keydown", onKey);
  grid.addEventListener("focusin", ({ target }) => target.dataset.cell && makeStop(+target.dataset.cell));
}

function look(cell, code) {
  if (isProof(code)) return [code ? "yes" : "no", code ? "✓" : "–", `Proven: ${claimOf(cell, code)}`];
  if (code === data.codes.open) return ["open", "?", `Not shown whether ${claimOf(cell, true)}`];
  const percent = { 1: "<1", [data.codes.certain - 1]: ">99" }[code] ?? `${code - 1}`;
  return ["chance", percent, `${percent}% ${data.labels.chance} that ${claimOf(cell, true)}`];
}

function drawCell(node, cell, code, was) {
  const [kind, text, label] = look(cell, code);
  node.className = classes("cell", kind, isProof(code) && code !== was && "changed");
  node.style.setProperty("--chance", (code - 1) / 100);
  node.setAttribute("aria-label", label);
  node.setAttribute("aria-selected", state.proof?.cell === cell);
  node.textContent = text;
}

export function drawGrid() {
  const { view, step } = state;
  const { missing, codes = [], error } = position(step, view);
  const before = (step && position(step - 1, view).codes) || codes;
  const title = isHindsight(view)
    ? "Where the cards were, as the whole log shows"
    : `What ${people[view.seat]?.subject ?? "everyone"} can know`;
  fill(
    byId("grid-title"),
    title,
    error && element("span", { class: "faint" }, ` sampled, ±${(100 * error).toFixed(1)}%`),
  );
  for (const [cell, node] of nodes.entries()) {
    if (missing) fill(node).removeAttribute("aria-label");
    else drawCell(node, cell, codes[cell], before[cell]);
  }
  const matters = (cell) => codes[cell] || before[cell] || cell === state.proof?.cell;
  for (const block of blocks) block.node.hidden = Boolean(missing || (block.title && !block.cells.some(matters)));
  const gone = blocks.filter((block) => block.node.hidden).map((block) => block.title);
  fill(byId("grid-note"), missing ?? [gone.length > 0 && `In nobody's hand: ${gone.join(", ")}. `, data.ignored]);
  byId("legend").hidden = gone.length === blocks.length;
  byId("legend-open").hidden = !codes.includes(data.codes.open);
  byId("legend-chance").hidden = !grid.querySelector(".chance");
  const shown = shownCells();
  makeStop(shown.includes(stop) ? stop : (shown[0] ?? 0));
}
