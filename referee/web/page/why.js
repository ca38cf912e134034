// The proof that is being followed: of a cell of the grid, or of a finding. It stays open while its links are followed.

import { byId, element, fill } from "../components/dom.js";
import { proof } from "../components/proof.js";
import { finding } from "../components/verdict.js";
import { focusInPlace } from "./focus.js";
import { claimOf, data, lastWhere, placeOf, position, stepAt, steps, verdictOf } from "./game.js";
import { go, lineLink, linkTo, state } from "./state.js";

const NARROW = matchMedia("(max-width: 56rem)");
const panel = byId("why");
let opener = null;

function open(about, changes, from) {
  opener = from;
  go(
    { ...changes, proof: { ...about, tab: state.tab, step: state.step, scroll: scrollY } },
    { push: true, anchor: from },
  );
  focusInPlace(panel);
  panel.scrollIntoView({ block: "nearest" });
}

export const explainCell = (cell, node) => open({ cell }, {}, node);

/** For components: a link to a line. From a finding, it takes the finding along. */
export function evidenceLink(line, label, found) {
  if (!found) return lineLink(line, label);
  const to = { tab: "game", step: stepAt("line", line) };
  const follow = (link) => open({ finding: verdictOf(state.view).findings.indexOf(found) }, to, link);
  return linkTo(to, label, { class: "jump", follow });
}

function ownLink(line, label) {
  const to = { tab: "game", step: stepAt("line", line) };
  return linkTo(to, label, {
    class: "jump",
    follow: (anchor) => go({ ...to, proof: state.proof }, { push: true, anchor }),
  });
}

/** Close the proof, and return to where it was opened. */
export function back() {
  const { tab, step, scroll } = state.proof;
  go({ tab, step, proof: null });
  scrollTo(0, scroll);
  focusInPlace(opener?.isConnected ? opener : byId("told"));
}

function content() {
  const { cell, step, finding: number } = state.proof;
  if (cell === undefined) {
    const found = verdictOf(state.view).findings[number];
    return { title: "The proof", lines: found.evidence, body: finding(found, { link: ownLink }) };
  }
  const { codes, why } = position(step, state.view);
  const reasons = why[cell].map((reason) => data.reasons[reason]);
  const since = lastWhere(state.view.deltas, (delta, at) => at <= step && delta.why?.[cell]);
  const carried = since < step &&
    reasons.some((reason) => reason.step || reason.gist) && { text: "No move since changes that." };
  return {
    title: `Why ${claimOf(cell, codes[cell])}`,
    lines: reasons.map((reason) => reason.line),
    body: [
      element("p", { class: "faint" }, `After ${placeOf(step)}.`),
      proof([...reasons, carried].filter(Boolean), { link: ownLink }),
    ],
  };
}

let cited = [];
export const isCited = (step) => cited.includes(steps[step].line);

/** On a phone, the proof of a cell goes under that cell's block, and otherwise beside the grid. */
function place() {
  const block = NARROW.matches && document.querySelector(`[data-cell="${state.proof?.cell}"]`)?.closest(".block");
  if (block) block.after(panel);
  else byId("reading").prepend(panel);
}
NARROW.addEventListener("change", place);

export function drawProof(before) {
  if (JSON.stringify(before.proof) !== JSON.stringify(state.proof)) {
    const { title, lines = [], body } = state.proof ? content() : {};
    const button = element("button", { type: "button", id: "back", title: "Back (Esc)", onclick: back }, "Back");
    const heading = element("div", { class: "heading" }, element("h2", { id: "why-title" }, title), button);
    fill(panel, state.proof && [heading, body]).hidden = !state.proof;
    cited = lines;
    place();
  }
  for (const item of panel.querySelectorAll("[data-line]")) {
    item.classList.toggle("current", +item.dataset.line === steps[state.step].line);
  }
}
