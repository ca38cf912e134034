// The coach, for one seat: what the last ask revealed, and a hint when it is wanted.

import { element, fill, paragraphs } from "../../components/dom.js";
import { get } from "./api.js";
import { button } from "./parts.js";

export function coachPanel(path) {
  const [hints, lesson] = [0, 1].map(() => element("div", { "aria-live": "polite" }));
  const on = element("input", { type: "checkbox", checked: true, onchange: () => show(latest) });
  const ask = button("Hint", () => tell(hints, "hint"));
  const wanted = new Map();
  let latest;

  /** A reply is dropped if the table has moved on meanwhile. */
  async function tell(node, what) {
    const moment = wanted.get(node);
    fill(node, element("p", { class: "faint" }, "Thinking…"));
    const said = await get(`${path}/${what}`).catch((error) => [error.message]);
    if (moment === wanted.get(node)) fill(node, paragraphs(said.map((one) => one.text ?? one)));
  }

  function movedOn(node, moment) {
    if (moment === wanted.get(node)) return false;
    wanted.set(node, moment);
    fill(node);
    return true;
  }

  function show(view) {
    latest = view;
    ask.hidden = !(on.checked && view.may.includes("hint"));
    movedOn(hints, on.checked && `${view.game} ${view.next}`);
    const taught = on.checked && view.last_ask && `${view.game} ${view.last_ask}`;
    if (movedOn(lesson, taught) && taught) tell(lesson, "lesson");
  }

  const heading = element("div", { class: "heading" }, element("label", { class: "switch" }, on, "Coach"), ask);
  return { node: element("section", { class: "panel coach", "aria-label": "Coach" }, heading, hints, lesson), show };
}
