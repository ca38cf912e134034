// Where the reader is. The address holds the tab, the step and the view, so any of them can be linked to.

import { element } from "../components/dom.js";
import { data, LAST, stepAt, steps, views } from "./game.js";

const FIRST_VIEW = views.find((view) => view.seat !== null && view.seat === data.only) ?? views[0];
// The browser's history outlasts a reload, and by then the file may be of a mended log, with other proofs.
const LOADED = Date.now();

/**
 * `proof` is null, or `{cell}` or `{finding}` with the `tab`, `step` and `scroll` that it was opened from.
 * `retry` is null, or the lesson of the move that is being tried again.
 */
export const state = { tab: "summary", step: 0, view: FIRST_VIEW, proof: null, retry: null };

/** The steps whose answers the reader has asked for. */
export const answered = new Set();

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

export function addressOf(changes = {}) {
  const { tab, step, view } = { ...state, ...changes };
  const query = new URLSearchParams();
  if (tab === "game") query.set("move", steps[step].move);
  // A correction can put several steps in the place of one move.
  const part = step - steps.findIndex((other) => other.move === steps[step].move);
  if (tab === "game" && part) query.set("part", part + 1);
  if (tab === "verdict") query.set("tab", tab);
  if (view !== views[0] || view !== FIRST_VIEW) query.set("view", view.key);
  return `#${query}`;
}

function stepIn(query) {
  if (query.has("line")) return stepAt("line", +query.get("line"));
  const last = stepAt("move", +query.get("move"));
  const first = steps.findIndex((step) => step.move === steps[last].move);
  return Math.min(first + Math.max(Math.trunc(+query.get("part")) - 1 || 0, 0), last);
}

export function followAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const tab = query.has("move") || query.has("line") ? "game" : "summary";
  change({
    tab: query.get("tab") === "verdict" ? "verdict" : tab,
    step: tab === "game" ? stepIn(query) : state.step,
    view: views.find((view) => view.key === query.get("view")) ?? FIRST_VIEW,
    proof: history.state?.loaded === LOADED ? history.state.proof : null,
    retry: null,
  });
}

const clamped = (step) => Math.min(Math.max(step, 0), LAST);

function change(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  state.step = clamped(state.step);
  for (const listener of listeners) listener(before);
}

/** Safari refuses to change the history more than 100 times in 30 seconds, and so may a frame. The page goes on. */
function record(method, entry) {
  try {
    history[method](entry, "", addressOf());
  } catch {
    // Only the address and the browser's Back are left behind.
  }
}

/**
 * With `push`, the browser's Back returns from there. `anchor` is an element that must stay where it is on screen.
 * Another view or step closes the proof, unless the changes name one.
 */
export function go(changes, { push = false, anchor = null } = {}) {
  const top = anchor?.getBoundingClientRect().top;
  const { view, step } = { ...state, ...changes };
  if (push) record("pushState", null);
  change(view === state.view && clamped(step) === state.step ? changes : { proof: null, ...changes });
  if (anchor?.offsetParent) scrollBy(0, anchor.getBoundingClientRect().top - top);
  record("replaceState", { proof: state.proof, loaded: LOADED });
}

export const leaveRetry = () => go({ retry: null });

/** A link that keeps the view. A plain click is left to `follow`, which by default goes to the top of that place. */
export function linkTo(changes, label, { follow, ...attributes } = {}) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (follow) return follow(event.currentTarget);
    go(changes, { push: true });
    scrollTo(0, 0);
  };
  return element("a", { href: addressOf(changes), onclick, ...attributes }, label);
}

/** For components: a link to a line of the log. */
export const lineLink = (line, label) => linkTo({ tab: "game", step: stepAt("line", line) }, label, { class: "jump" });
