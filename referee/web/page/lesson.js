// What is said of a move from its mover's seat. What would have been better stays hidden until it is asked for.

import { element, paragraphs } from "../components/dom.js";
import { focusInPlace } from "./focus.js";
import { capitalised, data, people } from "./game.js";
import { answered, go, state } from "./state.js";

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const gradeSign = ({ grade }) => grade && (SIGNS[grade] ?? "?");

/** The coach says "you" to the mover, who with hindsight is not the reader. */
const toWhom = ({ seat }) => seat !== state.view.seat && `To ${people[seat].whom}: `;

/** The grade, and what was wrong, after any words that say who is spoken to. */
export function fault(lesson, address = "") {
  const grade = element("b", { class: "grade" }, `${capitalised(lesson.grade)}.`);
  return element("p", {}, grade, " ", lesson.fault && [address, lesson.fault]);
}

export const caveat = () => data.caveat && element("p", { class: "faint" }, data.caveat);

export function tryAgain(lesson, attributes = {}) {
  const onclick = () => go({ retry: lesson }, { push: true });
  const button = { type: "button", class: "primary", "data-retry": lesson.step, onclick, ...attributes };
  return lesson.options && element("button", button, "Try again");
}

/** The answer, or a button that gives way to it. */
export function answer(lesson) {
  const shown = element("div", { class: "answer", tabindex: -1 }, paragraphs(lesson.answer));
  const onclick = ({ currentTarget }) => {
    answered.add(lesson.step);
    currentTarget.replaceWith(shown);
    focusInPlace(shown);
  };
  return answered.has(lesson.step) ? shown : element("button", { type: "button", onclick }, "Show the answer");
}

/** In plain words, all that rests on the mover's cards. */
export function ownLesson(lesson) {
  const actions = lesson.options && element("div", { class: "actions" }, tryAgain(lesson), answer(lesson));
  return [
    (lesson.plain ?? []).map((text) => element("p", {}, toWhom(lesson), text)),
    lesson.grade && element("div", { class: "callout lesson" }, fault(lesson, toWhom(lesson)), actions),
  ];
}
