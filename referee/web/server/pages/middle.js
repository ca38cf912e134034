// The middle of the table: the stock and the spare.

import { card } from "../../components/cards.js";
import { button, classes, counted, element } from "../../components/dom.js";

const faceDown = () => element("span", { class: "card back", role: "img", "aria-label": "a card, face down" });

function pile(spot, name, cards, offers) {
  return element(
    "div",
    { class: classes("pile", offers.some(({ wanted }) => wanted) && "wanted"), role: "group", "aria-label": name },
    element("div", { class: "cards", "data-spot": spot }, cards),
    element("small", { "aria-hidden": "true" }, name),
  );
}

/** `offers` has what can be tapped on the `stock` and in the `spare`, and `tap(spot, name)` is told. */
export function piles(deck, { stock, spare, spare_name }, offers, tap) {
  const [draw] = offers.stock;
  const top = draw
    ? button(stock, () => tap("stock", draw.name), { class: "card back", "aria-label": `${draw.label} of ${stock}` })
    : element("span", { class: "card back", role: "img", "aria-label": counted(stock, "card") }, stock);

  function inTheSpare(name) {
    const offer = offers.spare.find((one) => one.name === name);
    return name
      ? card(deck, name, { onclick: offer && (() => tap("spare", name)), chosen: offer?.chosen })
      : faceDown();
  }

  const laidOut = spare.length > 0 ? spare.map(inTheSpare) : element("span", { class: "place" });
  return [
    stock > 0 && pile("stock", "Stock", top, offers.stock),
    spare_name && pile("spare", spare_name, laidOut, offers.spare),
  ];
}
