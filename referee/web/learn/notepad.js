// The detective's notepad: players down the side, cards along the top, and a tick or a cross where they meet.
// A worked example fills it in. Beside a puzzle the learner does, and nothing checks it.

import { card } from "../components/cards.js";
import { button, classes, counted, element, fill } from "../components/dom.js";
import { token } from "./table.js";

const MARKS = new Map([
  [undefined, { sign: "", kind: "open", words: "not known", next: false }],
  [false, { sign: "✗", kind: "lacks", words: "no", next: true }],
  [true, { sign: "✓", kind: "has", words: "yes", next: undefined }],
]);

function grid(position, deck, names, cell, sizes = {}) {
  const heading = (name) => {
    const under = deck.cards[name].rank === name && { under: "any" };
    return element("th", { scope: "col" }, card(deck, name, { ...under }));
  };
  const row = (player) => {
    const size = player in sizes && element("small", {}, ` ${counted(sizes[player], "card")}`);
    const who = element("span", { class: "who" }, token(position, player), element("span", {}, player, size));
    const cells = names.map((name) => element("td", {}, cell(player, name)));
    return element("tr", {}, element("th", { scope: "row" }, who), cells);
  };
  return element(
    "table",
    { class: classes("notepad", names.length > 4 && "crowded") },
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Who has"), names.map(heading))),
    element("tbody", {}, position.players.map(row)),
  );
}

/** The notepad with these `marks`. Those that differ from the ones `before` stand out. */
export function filledNotepad(position, deck, names, { marks, before, sizes }) {
  const cell = (player, name) => {
    const holds = marks[player]?.[name];
    const { sign, kind, words } = MARKS.get(holds);
    const fresh = holds !== before[player]?.[name] && "fresh";
    return element("span", { class: classes("mark", kind, fresh), role: "img", "aria-label": words }, sign);
  };
  return grid(position, deck, names, cell, sizes);
}

/** A notepad to tap, with one of the puzzle's `pages` for each rank. It opens at the first. */
export function blankNotepad(puzzle, deck) {
  const marks = new Map();
  const cell = (player, name) => {
    const key = JSON.stringify([player, name]);
    const draw = () => {
      const { sign, kind, words } = MARKS.get(marks.get(key));
      square.className = `mark ${kind}`;
      square.setAttribute("aria-label", `${player}, ${deck.cards[name].spoken}: ${words}`);
      return fill(square, sign);
    };
    const square = button("", () => {
      marks.set(key, MARKS.get(marks.get(key)).next);
      draw();
    });
    return draw();
  };
  const sheet = element("div", { class: "wide" });
  const turnTo = (page) => {
    for (const [place, tab] of tabs.entries()) tab.setAttribute("aria-pressed", puzzle.pages[place] === page);
    fill(sheet, grid(puzzle, deck, page.cards, cell));
  };
  const tabs = puzzle.pages.map((page) => button(page.title, () => turnTo(page)));
  turnTo(puzzle.pages[0]);
  return element(
    "details",
    { class: "panel jotter" },
    element("summary", {}, "My notepad"),
    tabs.length > 1 && element("div", { class: "actions" }, tabs),
    sheet,
    element("p", { class: "faint" }, "Tap a square once for ✗, and again for ✓."),
  );
}
