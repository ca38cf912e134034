// A seat's own hand, in the groups that the server makes of it. An ask or a swap begins with a tap here.

import { card } from "../../components/cards.js";
import { button, classes, element } from "../../components/dom.js";

/**
 * `offers` are what can be tapped, as `Filling.offersAt` gives them: cards, or whole ranks. `tap(name)` is told.
 * The `fresh` cards have come since the last turn. In a game that is played `byRank`, a group's cards overlap.
 */
export function ownHand(deck, groups, { offers, fresh, tap, byRank }) {
  if (groups.length === 0) return element("p", { class: "empty-hand" }, "You have no cards.");
  const offerOf = (name) => offers.find((offer) => offer.name === name);

  function drawn(name) {
    const offer = offerOf(name);
    const node = card(deck, name, { under: false, onclick: offer && (() => tap(name)), chosen: offer?.chosen });
    node.classList.toggle("fresh", fresh.includes(name));
    return node;
  }

  function group(names) {
    const { rank } = deck.cards[names[0]];
    const offer = offerOf(rank);
    const isNamed = deck.cards[rank].face.length > 2 && names.every((name) => deck.cards[name].rank === rank);
    const content = [
      element("span", { class: "fan" }, names.map(drawn)),
      isNamed && element("small", {}, deck.cards[rank].face),
    ];
    if (!offer) return element("div", { class: "group" }, content);
    return button(content, () => tap(rank), { class: "group", "aria-pressed": `${offer.chosen}` });
  }

  const wanted = offers.some((offer) => offer.wanted);
  return element("div", { class: classes("groups", byRank && "by-rank", wanted && "wanted") }, groups.map(group));
}
