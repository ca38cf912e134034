// Cards that visibly pass from one spot of the table to another. They only show what the screen says in words too.

import { card } from "../../components/cards.js";
import { element } from "../../components/dom.js";

/** Milliseconds that a card is in the air, at a steady pace and at the quickest, and between two that go together. */
const [SLOWEST, QUICKEST, STAGGER] = [750, 250, 90];
/** A phone that wakes may have missed a whole round. So many of its last moves are shown. */
const MOST_SHOWN = 3;

/** A seat's cards are in its hand, if that is on the screen, and otherwise at its tile. */
function centreOf(spot, root) {
  const node = root.querySelector(`[data-spot="${spot}"]`) ?? root.querySelector(`[data-seat="${spot}"]`);
  // The stock is no longer drawn once its last card has gone.
  const box = (node ?? root.querySelector(".middle")).getBoundingClientRect();
  return `translate(${box.left + box.width / 2}px, ${box.top + box.height / 2}px) translate(-50%, -50%)`;
}

function fly(face, from, to, timing) {
  const flying = element("div", { class: "flying", "aria-hidden": "true" }, face);
  document.body.append(flying);
  const path = [
    { transform: `${from} scale(0.7)`, opacity: 0 },
    { transform: `${from} scale(1.15) rotate(-6deg)`, opacity: 1, offset: 0.15 },
    { transform: `${to} scale(1.15) rotate(5deg)`, opacity: 1, offset: 0.8 },
    { transform: `${to} scale(0.7)`, opacity: 0 },
  ];
  flying.animate(path, { ...timing, easing: "ease-in-out", fill: "both" }).onfinish = () => flying.remove();
}

/** Show the passages of the moves that are new in a view, one move after another. `root` holds the spots. */
export function showFlights(root, deck, view, before) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const moves = view.recap.happenings.filter(({ move, passages }) => move >= before.next && passages?.length > 0);
  const duration = Math.max(QUICKEST, Math.min(SLOWEST, 600 * (view.pace?.seconds ?? Infinity)));
  for (const [order, { passages }] of moves.slice(-MOST_SHOWN).entries()) {
    for (const { from, to, cards } of passages.filter((passage) => passage.from !== passage.to)) {
      for (const [at, name] of cards.entries()) {
        const face = name ? card(deck, name, { under: false }) : element("span", { class: "card back" });
        fly(face, centreOf(from, root), centreOf(to, root), { duration, delay: order * duration + at * STAGGER });
      }
    }
  }
}
