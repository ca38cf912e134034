// A proof: a list of reasons, each `{text, line, label, step, gist}` as `referee.Reason` has them.
//
// `link(line, label)` makes the element that leads to a line of the log. Without it, lines are plain text.

import { element } from "./dom.js";

/** A reason's text. If it opens with the label of a line, as in "Line 5" or "At line 5", that is made a link. */
export function cited({ text, line, label }, link) {
  return link && label ? [link(line, label), text.slice(label.length)] : text;
}

const list = (items) => element("ol", { class: "proof" }, items);
const item = (reason, link) => element("li", { "data-line": reason.line }, cited(reason, link));
const fold = (summary, items) =>
  element("li", {}, element("details", {}, element("summary", {}, summary), list(items)));

/** The reasons of a named step fold away under its name and its last reason, which says what follows from them. */
function byNamedSteps(reasons, link) {
  const groups = [];
  reasons.forEach((reason, at) => {
    if (reason.step && reasons[at - 1]?.step === reason.step) groups[groups.length - 1].push(reason);
    else groups.push([reason]);
  });
  return groups.map((group) => {
    const last = group.pop();
    if (!last.step) return item(last, link);
    const summary = [element("b", {}, `${last.step}: `), last.text];
    const grounds = group.map((reason) => item(reason, link));
    return grounds.length > 0 ? fold(summary, grounds) : element("li", {}, summary);
  });
}

/** A short proof is shown whole. In a long one, a reason has the `gist` of all so far, and those fold under it. */
export function proof(reasons, { link } = {}) {
  const folded = reasons.findIndex((reason) => reason.gist) + 1;
  const shown = reasons.slice(folded).map((reason) => item(reason, link));
  if (!folded) return shown.length > 0 && list(shown);
  const summary = [reasons[folded - 1].gist, " ", element("span", { class: "faint" }, "Show the steps")];
  return list([fold(summary, byNamedSteps(reasons.slice(0, folded), link)), shown]);
}
