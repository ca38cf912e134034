// A claim as it is being made: each card that is placed lies with its holder, and the others wait below.

import { card } from "../../components/cards.js";
import { classes, element } from "../../components/dom.js";

/** Nothing, for a form that places no cards. */
export function placedCards({ made, blanks }, deck) {
  const placed = made.filter(({ blank }) => blank.card);
  const waiting = blanks.filter((blank) => blank.card);
  if (placed.length + waiting.length === 0) return false;

  const row = (name, cards) => element("li", {}, element("b", {}, name), element("div", { class: "cards" }, cards));
  const heldBy = (holder) =>
    placed.filter(({ tap }) => tap.label === holder).map(({ blank }) => card(deck, blank.card));
  const holders = [...new Set(placed.map(({ tap }) => tap.label))];
  const unplaced = waiting.map((blank, at) =>
    element("span", { class: classes(at === 0 && "next") }, card(deck, blank.card)),
  );
  return element(
    "ul",
    { class: "plain placed", "aria-label": "Your claim so far" },
    holders.map((holder) => row(holder, heldBy(holder))),
    unplaced.length > 0 && row("To place", unplaced),
  );
}
