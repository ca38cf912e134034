// The tabs, the menu of views, the buttons that step and jump, and their keys.

import { byId, element, fill } from "../components/dom.js";
import { capitalised, LAST, lessonsOf, nameOf, placeOf, steps, stepsOf, told, verdictOf, views } from "./game.js";
import { leave } from "./host.js";
import { go, leaveRetry, linkTo, state } from "./state.js";
import { back } from "./why.js";

const TABS = { summary: "Summary", game: "Moves", verdict: "Verdict" };
const KEYS = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  m: "next-mistake",
  i: "next-infraction",
};

const mistakes = () => lessonsOf(state.view).flatMap((lesson) => (lesson.grade ? lesson.step : []));
const findings = () => verdictOf(state.view).findings.flatMap((found) => stepsOf(found, state.view));

/** Go to the next of these steps, or round to the first, and bring what is said of it into sight. */
function jump(targets, selector) {
  const sorted = [...targets].sort((one, other) => one - other);
  if (!sorted.length) return;
  go({ tab: "game", step: sorted.find((step) => step > state.step) ?? sorted[0], proof: null });
  byId("move").querySelector(selector).scrollIntoView({ block: "nearest" });
  byId("place").scrollIntoView({ block: "nearest" });
}

/** What is at the top of the screen stays there, though the panels above it change their height. */
function step(to) {
  const isCutByTheTop = (panel) => panel.getBoundingClientRect().top < 0 && panel.getBoundingClientRect().bottom > 0;
  const anchor = ["record", "bits", "knowledge", "hands"].map(byId).find(isCutByTheTop);
  go({ tab: "game", step: to }, { anchor });
}

const ACTIONS = {
  first: () => step(0),
  previous: () => step(state.step - 1),
  next: () => step(state.step + 1),
  last: () => step(LAST),
  "next-mistake": () => jump(mistakes(), ".lesson"),
  "next-infraction": () => jump(findings(), "article"),
};

function onKey(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (state.retry && event.key === "Escape") return leaveRetry();
  if (state.retry || modified || event.defaultPrevented || event.target.closest("select, .wide:not(.block)")) return;
  if (event.key === "Escape") return state.proof && state.tab === "game" ? back() : leave();
  const letter = KEYS[event.key.toLowerCase()];
  const action = ACTIONS[letter ?? (state.tab === "game" && !event.shiftKey && KEYS[event.key])];
  if (!action) return;
  event.preventDefault();
  action();
}

export function buildControls() {
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
  document.addEventListener("keydown", onKey);
  byId("slider").addEventListener("input", ({ target }) => step(+target.value));
  byId("view").addEventListener("change", ({ target }) => go({ view: views[target.selectedIndex] }));
  fill(
    byId("view"),
    views.map((view) => element("option", {}, nameOf(view))),
  );
}

/** Whether the game's verdict would tell a seat, at the move in hand, of something that it could not know yet. */
function givesAway() {
  const isAtTheTable = state.tab === "game" && state.view.seat !== null;
  return isAtTheTable && verdictOf(state.view).findings.some((found) => found.known > state.step);
}

export function drawControls() {
  const { status, summary } = verdictOf(state.view);
  const focused = [...byId("tabs").children].indexOf(document.activeElement);
  const tab = ([name, label]) =>
    linkTo({ tab: name }, label, { class: "button", "aria-current": name === state.tab && "page" });
  fill(byId("tabs"), Object.entries(TABS).map(tab)).children[focused]?.focus();
  fill(byId("status"), !givesAway() && summary).className = status;
  fill(byId("caption"), state.step > 0 && `${steps[state.step].move}. `, told(state.step, state.view));
  byId("view").selectedIndex = views.indexOf(state.view);
  byId("slider").value = state.step;
  byId("slider").setAttribute("aria-valuetext", capitalised(placeOf(state.step)));
  const usable = {
    first: state.step > 0,
    previous: state.step > 0,
    next: state.step < LAST,
    last: state.step < LAST,
    "next-infraction": findings().length > 0,
  };
  // A button that is really disabled would drop the keyboard's focus.
  for (const [id, yes] of Object.entries(usable)) byId(id).setAttribute("aria-disabled", !yes);
  byId("next-mistake").hidden = !mistakes().length;
}
