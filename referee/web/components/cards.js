// Cards, hands and books. `deck` is what `referee.web.card_data.deck_data` gives.

import { classes, counted, element } from "./dom.js";

/**
 * One card face up, by its name in a log. A bare rank is a card of that rank whose suit is not known.
 * With `onclick` it is a button, which may be `chosen`. With `guess` ("62%") it is drawn as an estimate.
 */
export function card(deck, name, { onclick, chosen, guess, under = deck.cards[name].under, ...attributes } = {}) {
  const { face, spoken, red } = deck.cards[name];
  const hasSuit = red !== undefined;
  return element(
    onclick ? "button" : "span",
    {
      class: classes("card", red && "red", face.length > 3 && "titled", guess && "guess"),
      "aria-label": guess ? `${spoken}, ${guess}` : spoken,
      ...(onclick ? { type: "button", onclick, "aria-pressed": `${Boolean(chosen)}` } : { role: "img" }),
      ...attributes,
    },
    element("b", {}, hasSuit ? [face.slice(0, -1), element("span", { class: "suit" }, face.slice(-1))] : face),
    under && element("small", {}, under),
    guess && element("small", {}, guess),
  );
}

/** The backs of so many cards, as one pile. The number may be "?". */
export function backs(number) {
  const label = `${number === "?" ? "cards" : counted(number, "card")} not known`;
  return element(
    "span",
    { class: "card back", role: "img", "aria-label": label, title: label },
    number === "?" ? number : `+${number}`,
  );
}

/** Cards in the deck's order, then the backs of `hidden` more. `options(name)` gives each card's options. */
export function hand(deck, names, { hidden = 0, options = () => ({}) } = {}) {
  const sorted = [...names].sort((one, other) => deck.cards[one].order - deck.cards[other].order);
  return element(
    "div",
    { class: "cards" },
    sorted.map((name) => card(deck, name, { ...(deck.cards[name].rank === name && { under: "?" }), ...options(name) })),
    hidden > 0 && backs(hidden),
  );
}

/** Books as small piles, by their ranks. A book of unknown rank is null. */
export function books(deck, ranks) {
  const book = (rank) => {
    const { face, many } = deck.cards[rank] ?? { face: "?", many: "unknown rank" };
    const kind = classes("card book", face.length > 3 && "titled");
    return element("span", { class: kind, role: "img", "aria-label": `book of ${many}` }, element("b", {}, face));
  };
  return element("div", { class: "cards" }, ranks.map(book));
}
