// The card table of a puzzle or a worked example: who sits there, your own hand, and the moves.
// A `position` is what `referee.web.learn.data` gives for either.

import { card, hand } from "../components/cards.js";
import { button, classes, counted, element, fill } from "../components/dom.js";

const COLOURS = 6;
const LONGEST_FACE = 3;

/** A player's initial, in a colour that stays with the name from puzzle to puzzle. The name is always beside it. */
export function token(position, player) {
  const others = position.players.filter((one) => one !== position.viewer).sort();
  const colour = player === position.viewer ? "viewer" : `colour-${others.indexOf(player) % COLOURS}`;
  return element("span", { class: `token ${colour}`, "aria-hidden": "true" }, [...player][0]);
}

/** The card that a sentence beside it speaks of. Several cards, or a long name, would only crowd the words. */
export function picture(deck, names) {
  const fits = names.length === 1 && deck.cards[names[0]].face.length <= LONGEST_FACE;
  return fits && card(deck, names[0], { "aria-hidden": "true" });
}

/** The `sizes` of the hands and the viewer's `hand`, after so many moves. */
export const after = (position, moves) => position.moves[moves - 1] ?? position.start;

export function seats(position, moves) {
  const { sizes } = after(position, moves);
  const seat = (player) =>
    element(
      "li",
      {},
      token(position, player),
      element("b", {}, player),
      Number.isInteger(sizes[player]) && element("small", {}, counted(sizes[player], "card")),
      position.partners.includes(player) && element("small", { class: "partner" }, "partner"),
    );
  return element("ul", { class: "plain seats", "aria-label": "Players" }, position.players.map(seat));
}

export function ownHand(position, deck, moves) {
  const cards = after(position, moves).hand;
  return cards.length > 0 && element("div", { class: "own" }, element("b", {}, "Your hand"), hand(deck, cards));
}

/** The first so many moves. Those whose lines are among the `clues` are marked; others are `skipped` at the start. */
export function moveList(position, deck, moves, { clues = [], skipped = 0 } = {}) {
  const item = ({ move, line, text, player, cards, hit }) => {
    const isClue = clues.includes(line);
    const outcome = hit !== null && element("span", { class: classes("outcome", hit && "hit") }, hit ? "yes" : "no");
    return element(
      "li",
      { class: classes("move paper", isClue && "clue"), "data-line": line, tabindex: -1 },
      element("span", { class: "number" }, move, isClue && element("small", {}, " clue")),
      player && token(position, player),
      element("span", { class: "told" }, text),
      element("span", { class: "pictured", "aria-hidden": "true" }, picture(deck, cards), outcome),
    );
  };
  const listed = position.moves.slice(0, moves).filter(({ line }, place) => place >= skipped || clues.includes(line));
  return element("ol", { class: "plain moves", "aria-label": "Moves" }, listed.map(item));
}

/** A made-up deal, with the cards that matter picked out. It shows the hands now, and at a tap as they were dealt. */
export function deal(position, deck, { caption, dealt, hands, marked }) {
  const options = (name) => ({ "data-marked": marked.includes(name) });
  const rows = element("ul", { class: "plain" });
  let shown;

  function draw(which) {
    shown = which;
    const row = (player) =>
      element(
        "li",
        {},
        element("span", { class: "who" }, token(position, player), player),
        shown[player].length > 0 ? hand(deck, shown[player], { options }) : "no cards",
      );
    fill(rows, position.players.map(row));
    toggle.setAttribute("aria-pressed", shown === dealt);
  }

  const toggle = button("At the start", () => draw(shown === hands ? dealt : hands));
  const hasChanged = position.players.some((player) => `${dealt[player]}` !== `${hands[player]}`);
  draw(hands);
  const heading = element("figcaption", {}, element("span", {}, caption), hasChanged && toggle);
  return element("figure", { class: "deal" }, heading, rows);
}
