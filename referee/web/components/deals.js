// The deals of a match, from what `referee.web.verdict_data.verdict_data` gives.

import { element, figures, paragraphs } from "./dom.js";

/** How one deal came out: every hand of its showdown with what it is worth, who lost, and what each has left. */
export function dealResult({ label, hands, text, tie_break, after }) {
  const rows = hands.map(({ player, cards, worth }) => [player, cards, worth]);
  return [
    rows.length > 0 && figures(`The hands of ${label}`, ["", "Hand", "Worth"], rows, 3),
    paragraphs([text, tie_break].filter(Boolean)),
    paragraphs(after, { class: "faint" }),
  ];
}

/** Every deal. `link(line, label)` makes the element that leads to its end, where the hands are shown. */
export function deals(verdict, { link } = {}) {
  const deal = (one) =>
    element(
      "li",
      {},
      element("p", {}, element("b", {}, link?.(one.shown_at, one.label) ?? one.label), `, played out at ${one.where}`),
      dealResult(one),
    );
  return verdict.deals.length > 0 && element("ol", { class: "plain" }, verdict.deals.map(deal));
}
