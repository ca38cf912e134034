// The page's data, as `referee.web.page_data` gives it, and what one view may see of it.

import { byId } from "../components/dom.js";

export const data = JSON.parse(byId("data").textContent);
export const { people, steps, views, deck } = data;
export const LAST = steps.length - 1;

/** Fill an outline in from the whole page's data. Other modules hold on to the steps and the views, so those stay. */
export function takeOver(whole) {
  for (const [number, step] of steps.entries()) Object.assign(step, whole.steps[number]);
  for (const [number, view] of views.entries()) Object.assign(view, whole.views[number]);
  Object.assign(data, whole, { steps, views, way_back: data.way_back });
}

export const isHindsight = (view) => view.key === "hindsight";
export const nameOf = (view) => people[view.seat]?.name ?? (isHindsight(view) ? "Hindsight" : "Everyone");
export const verdictOf = (view) => data.verdicts[view.verdict];
export const told = (step, view) => steps[step].seen?.[view.key] ?? steps[step].text;
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** The index of the last item that passes the test, or -1. Safari 15 has no `findLastIndex`. */
export const lastWhere = (items, test) => items.map((item, at) => Boolean(test(item, at))).lastIndexOf(true);

/** The last step whose `line` or `move` is no higher than this. */
export function stepAt(field, number) {
  const last = lastWhere(steps, (step) => step[field] <= number);
  return Math.max(last, 0);
}

/** The review of a table's game has no lines, since nobody there sees the file. */
export const lineOf = (step) => step > 0 && data.verdicts[0].unit === "line" && `line ${steps[step].line}`;

export function placeOf(step) {
  return step ? [`move ${steps[step].move}`, lineOf(step)].filter(Boolean).join(", ") : "the deal";
}

/** The latest value, as far as a step, of a field that steps have only when it changes. */
export const latest = (field, step) => steps[lastWhere(steps, (one, at) => at <= step && one[field])]?.[field];

/** The lessons of a step that rest on a mover's cards, for those movers whose cards the view sees. */
export function lessonsAt(step, view) {
  const all = Object.entries(steps[step].own ?? {}).map(([seat, lesson]) => ({ ...lesson, seat: +seat, step }));
  return all.filter((lesson) => isHindsight(view) || lesson.seat === view.seat);
}

export const lessonsOf = (view) => steps.flatMap((_, step) => lessonsAt(step, view));

/** A seat learns of a finding at the step that proves it. The other views mark the moves that it is about. */
export const stepsOf = (found, view) => (view.seat === null ? found.steps : [found.known]);
export const findingsAt = (step, view) => verdictOf(view).findings.filter((one) => stepsOf(one, view).includes(step));

/** Deltas hold only what changed, so a position is all the deltas up to it laid over each other. */
export function position(step, view) {
  const delta = view.deltas[step];
  if (data.outline) return { missing: "This is still being worked out." };
  if (!delta || "missing" in delta) {
    return { missing: data.reasons[delta?.missing]?.text ?? "No deal fits the log from here on." };
  }
  const merged = (part) => Object.assign({}, ...view.deltas.slice(0, step + 1).map((one) => one[part]));
  const codes = Object.values(merged("blocks")).flatMap((block) => block.match(/../g).map((hex) => parseInt(hex, 16)));
  return { ...delta, codes, why: merged("why"), hands: merged("hands"), likely: merged("likely") };
}

/** The cells of the grid, in the order in which deltas number them. */
export const cells = data.blocks.flatMap((block) =>
  block.rows.flatMap((row) => people.map((person) => ({ person, shown: deck.cards[row.name].shown }))),
);

export const isProof = (code) => code === 0 || code === data.codes.certain;
export const claimOf = (cell, holds) => `${cells[cell].person[holds ? "has" : "lacks"]} ${cells[cell].shown}`;
