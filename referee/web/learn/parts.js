// Small pieces that the course's screens share.

import { byId, classes, element, fill } from "../components/dom.js";

const SUITS = ["♠", "♥", "♣", "♦"];
const CONFETTI = 28;

export const link = (href, label, kind) => element("a", { class: classes("button", kind), href }, label);

/** The top of a screen: a way `back`, the title with a line `above` it, and something `beside` it. */
export function top(title, { back, above, beside } = {}) {
  return element(
    "header",
    { class: "top" },
    back && element("a", { class: "button quiet back", href: back.href, "aria-label": back.label }, "‹"),
    element("h1", { tabindex: -1 }, above && element("small", {}, `${above} `), title),
    beside,
  );
}

/** Put a screen up, and start the reader and the keyboard at its title. */
export function show(...screen) {
  const title = fill(byId("screen"), screen).querySelector("h1");
  document.title = title.textContent;
  scrollTo(0, 0);
  title.focus({ preventScroll: true });
}

/** The buttons that lead on, which stay at the foot of the window. */
export const foot = (...content) => element("div", { class: "foot" }, content);

export function stars(won, of) {
  const star = (_, place) => element("span", { class: place < won && "won" }, place < won ? "★" : "☆");
  const label = `${Math.min(won, of)} of ${of} stars`;
  return element("span", { class: "stars", role: "img", "aria-label": label }, Array.from({ length: of }, star));
}

/** The playing card that a step wins, from the ace up. It lies face down until it is `won`. */
export function trophy(place, won) {
  const suit = SUITS[place % SUITS.length];
  const face = won ? [element("b", {}, place === 0 ? "A" : place + 1), suit] : element("b", {}, place + 1);
  const kind = classes("trophy", won ? "won" : "to-win", place % 2 === 1 && "red");
  return element("span", { class: kind, "aria-hidden": "true" }, face);
}

/** Cards, held in a fan. */
export function fan(cards) {
  for (const [place, card] of cards.entries()) card.style.setProperty("--turn", place - (cards.length - 1) / 2);
  return element("div", { class: "fan", style: { "--cards": cards.length } }, cards);
}

export function confetti() {
  const piece = (_, number) => {
    const style = { left: `${(number * 37) % 97}%`, "animation-delay": `${(number * 130) % 900}ms` };
    return element("span", { style }, SUITS[number % SUITS.length]);
  };
  return element("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, piece));
}
