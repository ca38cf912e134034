// What the referee has found at a table, with the host's buttons that settle a doubt, or waive or restore a fine.

import { button, element, paragraphs } from "../../components/dom.js";
import { finding } from "../../components/verdict.js";
import { panel } from "./parts.js";

const accusation = ({ heading, suspects }) => JSON.stringify([heading, suspects]);

/**
 * The newest comes first. A doubt that is being `asked` about is left out, since the question shows it. Without
 * `actions`, there are no buttons.
 */
function refereePanel({ findings, rulings, unpinned, waivers, reversals, asked = [] }, actions) {
  const doubts = findings.filter(({ kind }) => kind === "doubt");
  const formButton = (form) => actions && form && button(form.label, () => actions.begin(form));
  const action = ({ label, sentence }) => actions && button(label, () => actions.enter(sentence));

  function shown(found, at) {
    if (found.kind !== "doubt") return [finding(found, { action }), formButton(waivers[at])];
    if (asked.map(accusation).includes(accusation(found))) return [];
    return [
      finding({ ...found, remedies: [] }),
      actions && button(`Settle the doubt about ${found.where}`, () => actions.settle(doubts.indexOf(found))),
    ];
  }

  const ruled = rulings.map(({ text }, at) => [element("p", {}, text), formButton(reversals[at])]);
  const said = [ruled.reverse(), paragraphs(unpinned), findings.map(shown).reverse()].flat(2);
  if (actions && doubts.length > 1 && asked.length === 0) {
    const confirmAll = button(`It all happened: confirm ${doubts.length} doubts`, () => actions.enter("confirm all"));
    said.push(element("div", { class: "actions" }, confirmAll));
  }
  return said.length > 0 && panel("The referee", said);
}

/** `table` is a `LiveTable`. The host has the `actions`, unless an entry is held back. */
export function refereeAt(table, actions) {
  return table.part(
    { "aria-live": "polite" },
    ({ verdict: { findings, rulings, unpinned }, waivers, reversals, question }) => [
      { findings, rulings, unpinned, waivers, reversals, asked: question?.findings },
      table.role === "host" && !question?.holds,
    ],
    (said, mayAct) => refereePanel(said, mayAct && actions),
  );
}
