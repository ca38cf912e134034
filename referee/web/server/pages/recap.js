// What has happened since a seat's last turn. `referee.live.recap` says what a recap holds.

import { card } from "../../components/cards.js";
import { classes, element, last } from "../../components/dom.js";

/**
 * The last move that someone chose, and what followed from it. The next deal begins at once, so the result of the last
 * stays until the viewer has moved in it. Once the game is `finished`, that has a place of its own.
 */
export function lastMove({ happenings }, finished) {
  const start = happenings.map(({ leads }) => Boolean(leads)).lastIndexOf(true);
  const rest = happenings.slice(start + 1).filter(({ tone }) => tone !== "result");
  const isBrief = start >= 0 && rest.length <= 2;
  const result = !finished && last(happenings.filter(({ tone }) => tone === "result"));
  const told = [happenings[start], ...(isBrief ? rest : rest.filter(({ tone }) => tone)), result].filter(Boolean);
  if (told.length === 0) return element("p", {}, "Nobody has moved yet.");
  return told.map(({ text, tone }) => element("p", { class: tone }, text));
}

/** The cards that have come to a seat. */
export const cardsGot = ({ happenings }, seat) =>
  happenings.flatMap(({ passages = [] }) => passages.filter(({ to }) => to === seat).flatMap(({ cards }) => cards));

/** `names` are the players', by seat. */
export function takenPanel(deck, taken, names) {
  if (taken.length === 0) return false;
  const byTaker = (seat) => {
    const cards = taken.filter(({ to }) => to === seat).flatMap((passage) => passage.cards);
    const drawn = cards.map((name) => card(deck, name, { under: false }));
    return element("li", {}, element("div", { class: "cards" }, drawn), element("span", {}, `by ${names[seat]}`));
  };
  const takers = [...new Set(taken.map(({ to }) => to))];
  return element(
    "section",
    { class: "panel taken" },
    element("h2", {}, "Taken from you"),
    element("ul", { class: "plain" }, takers.map(byTaker)),
  );
}

function happening(deck, { text, tone, leads, wrong = [] }) {
  const misplaced = wrong.map((name) => card(deck, name, { under: false }));
  return element(
    "li",
    { class: classes(tone, !leads && "follows") },
    tone === "loss" && element("span", { class: "unseen" }, "Taken from you: "),
    text,
    wrong.length > 0 && element("div", { class: "cards wrong", role: "group", "aria-label": "Wrong" }, misplaced),
  );
}

export function recapPanel(deck, { happenings }) {
  if (!happenings.some(({ leads }) => leads)) return false;
  return element(
    "section",
    { class: "panel recap", "aria-label": "Since your last turn" },
    element("h2", {}, "Since your last turn"),
    element(
      "ol",
      { class: "plain" },
      happenings.map((one) => happening(deck, one)),
    ),
  );
}
