// What is said of a move from its mover's seat. What would have been better stays hidden until it is asked for.

import { element, paragraphs } from "../components/dom.js";
import { capitalised, inBooks } from "./game.js";
import { answered, go } from "./state.js";

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const gradeSign = ({ grade }) => grade && (SIGNS[grade] ?? "?");

export function gradeOf({ grade, loss }) {
  const cost = loss > 0 && `: about ${inBooks(loss)} behind the best move`;
  return [element("b", { class: grade && "grade" }, capitalised(grade ?? "a small loss")), cost, "."];
}

export function tryAgain(lesson, attributes = {}) {
  const onclick = () => go({ retry: lesson }, { push: true });
  return element(
    "button",
    { type: "button", class: "primary", "data-retry": lesson.step, onclick, ...attributes },
    "Try again",
  );
}

/** The answer, or a button that gives way to it. */
export function answer(lesson) {
  const shown = element("div", { class: "answer", tabindex: -1 }, paragraphs(lesson.answer));
  const onclick = ({ currentTarget }) => {
    answered.add(lesson.step);
    currentTarget.replaceWith(shown);
    shown.focus({ preventScroll: true });
  };
  return answered.has(lesson.step) ? shown : element("button", { type: "button", onclick }, "Show the answer");
}

export function ownLesson(lesson) {
  if (!lesson.options) return paragraphs(lesson.said);
  return element(
    "div",
    { class: "callout lesson" },
    element("p", {}, gradeOf(lesson)),
    paragraphs([...new Set([...(lesson.said ?? []), lesson.reason])]),
    element("div", { class: "actions" }, tryAgain(lesson), answer(lesson)),
  );
}
