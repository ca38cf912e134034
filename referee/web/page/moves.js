// The list of moves, numbered as rulings number them. It is one Tab stop; ↑ and ↓ move within it.

import { byId, element, fill } from "../components/dom.js";
import { SIGNS } from "../components/verdict.js";
import { focusInPlace } from "./focus.js";
import { capitalised, findingsAt, lessonsAt, lineOf, steps, told } from "./game.js";
import { gradeSign } from "./lesson.js";
import { go, linkTo, state } from "./state.js";
import { isCited } from "./why.js";

const list = byId("moves");
let links = [];

/** The marks that the view puts on a step, each `{kind, sign, label}`. */
export function marksAt(step) {
  const found = findingsAt(step, state.view).map(({ kind, label }) => ({ kind, sign: SIGNS[kind], label }));
  const graded = lessonsAt(step, state.view).filter((lesson) => lesson.grade);
  return [...found, ...graded.map((one) => ({ kind: "graded", sign: gradeSign(one), label: capitalised(one.grade) }))];
}

/** A move's number, its text with any marks, and its line. */
export function moveRow(step, view, marks = []) {
  const tag = ({ kind, sign, label }) => [" ", element("b", { class: `tag sign ${kind}` }, `${sign} ${label}`)];
  return [
    element("span", { class: "number" }, step ? `${steps[step].move}` : ""),
    element("span", {}, told(step, view), marks.map(tag)),
    element("span", { class: "line" }, lineOf(step)),
  ];
}

const choose = (step) => go({ step }, { anchor: list });

export function buildMoves() {
  links = steps.map((_, step) =>
    linkTo({ tab: "game", step }, moveRow(step, state.view, marksAt(step)), {
      class: "row",
      follow: () => choose(step),
    }),
  );
  fill(
    list,
    links.map((link) => element("li", {}, link)),
  );
}

export function drawMoves() {
  const hadFocus = list.contains(document.activeElement);
  for (const [step, link] of links.entries()) {
    link.tabIndex = step === state.step ? 0 : -1;
    link.setAttribute("aria-current", step === state.step);
    link.classList.toggle("cited", isCited(step));
  }
  const { offsetTop, offsetHeight } = links[state.step];
  if (offsetTop < list.scrollTop || offsetTop + offsetHeight > list.scrollTop + list.clientHeight) {
    list.scrollTop = offsetTop - (list.clientHeight - offsetHeight) / 2;
  }
  if (hadFocus) focusInPlace(links[state.step]);
}

list.addEventListener("keydown", (event) => {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  choose(state.step + by);
});
