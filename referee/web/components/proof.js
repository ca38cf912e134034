// A proof: a list of reasons, each `{text, line, step}` as `referee.Reason` has them.
//
// `link(line, label)` makes the element that leads to a line of the log. Without it, lines are plain text.

import { element } from "./dom.js";

/** A sentence that opens with its line, as in "Line 5" or "At line 5", with those words made a link. */
export function cited({ text, line }, link) {
  if (!link || !line) return text;
  const end = text.indexOf(line) + `${line}`.length;
  return [link(line, text.slice(0, end)), text.slice(end)];
}

/** The reasons of a named step fold away under its name and its last reason, which says what follows from them. */
export function proof(reasons, { link } = {}) {
  const item = (reason) => element("li", { "data-line": reason.line }, cited(reason, link));
  const folded = (group) => {
    const { step, text } = group.at(-1);
    const summary = [element("b", {}, `${step}: `), text];
    if (group.length === 1) return element("li", {}, summary);
    const grounds = element("ol", { class: "proof" }, group.slice(0, -1).map(item));
    return element("li", {}, element("details", {}, element("summary", {}, summary), grounds));
  };
  const groups = [];
  for (const reason of reasons) {
    if (reason.step && groups.at(-1)?.[0].step === reason.step) groups.at(-1).push(reason);
    else groups.push([reason]);
  }
  const items = groups.map((group) => (group[0].step ? folded(group) : item(group[0])));
  return items.length > 0 && element("ol", { class: "proof" }, items);
}
