// What the page opens on: a seat to choose, that seat's costliest moves, and the result.

import { chart } from "../components/chart.js";
import { byId, element, figures, fill, paragraphs } from "../components/dom.js";
import { aboutBits } from "./bits.js";
import { focusInPlace } from "./focus.js";
import { data, isHindsight, LAST, lessonsAt, nameOf, people, steps, told, verdictOf, views } from "./game.js";
import { caveat, fault, gradeSign, tryAgain } from "./lesson.js";
import { numbers } from "./numbers.js";
import { puzzleOffer } from "./puzzles.js";
import { go, linkTo, state } from "./state.js";

const AT_FIRST = 3;

const panel = (id, title, ...content) => element("section", { class: "panel", id }, element("h2", {}, title), content);

function seats() {
  const button = (view) => {
    const onclick = () => {
      go({ view });
      focusInPlace(byId("seats").querySelector("[aria-pressed=true]"));
    };
    return element("button", { type: "button", "aria-pressed": `${view === state.view}`, onclick }, nameOf(view));
  };
  const note =
    data.only === null
      ? "A seat shows only what that player could know. Hindsight shows every hand."
      : `This page holds ${people[data.only].whose} hand, and no other.`;
  return panel(
    "seats",
    "Choose your seat",
    element("div", { class: "actions" }, [...views.slice(1), views[0]].map(button)),
    element("p", { class: "faint" }, note),
  );
}

const lessonOf = (seat, step) => lessonsAt(step, state.view).find((lesson) => lesson.seat === seat);

function costly(lesson) {
  const { step } = lesson;
  const move = `Move ${steps[step].move}`;
  return element(
    "li",
    { class: "callout lesson" },
    element("p", {}, linkTo({ tab: "game", step }, move, { class: "jump" }), `: ${told(step, state.view)}`),
    fault(lesson),
    element("div", { class: "actions" }, tryAgain(lesson, { "aria-label": `Try again: ${move}` })),
  );
}

function costliest(worst) {
  const list = (some) => element("ol", { class: "plain" }, some.map(costly));
  const [first, rest] = [worst.slice(0, AT_FIRST), worst.slice(AT_FIRST)];
  return [
    first.length > 0 && [element("h3", {}, "The costliest moves"), list(first)],
    rest.length > 0 && element("details", {}, element("summary", {}, `${rest.length} more`), list(rest)),
  ];
}

/** A chart of what the coach expected the seat to make, at each of its moves. */
function expected(seat) {
  const lessons = steps.map((_, step) => lessonOf(seat, step));
  const values = lessons.map((lesson) => lesson?.expected);
  if (values.filter((value) => value !== undefined).length < 2) return null;
  const title = `Expected ${data.unit}s`;
  return [
    element("h3", {}, title),
    chart(title, values, {
      ends: ["The deal", `Move ${steps[LAST].move}`],
      marks: lessons.map((lesson) => lesson?.grade && { kind: "graded", sign: gradeSign(lesson) }),
      onpick: (step) => go({ tab: "game", step }, { push: true }),
    }),
    element("p", { class: "faint" }, "?! marks an inaccuracy, ? a mistake and ?? a blunder."),
  ];
}

function coaching(seat) {
  const summary = data.summaries[seat];
  if (!summary) return null;
  const worst = summary.costliest.map((step) => lessonOf(seat, step));
  const each = worst
    .filter((one) => one.numbers)
    .map((one) => `Move ${steps[one.step].move}. ${one.numbers.join(" ")}`);
  const sentences = [summary.numbers, ...each].filter(Boolean);
  return element(
    "section",
    { class: "panel coaching" },
    element("h2", {}, isHindsight(state.view) ? `To ${people[seat].whom}` : "Your game"),
    element("p", {}, summary.plain),
    costliest(worst),
    numbers([paragraphs(sentences), expected(seat), sentences.length > 0 && caveat()]),
  );
}

function result() {
  const verdict = verdictOf(state.view);
  const link = (changes, label) => linkTo(changes, label, { class: "button" });
  return panel(
    "result",
    verdict.result,
    paragraphs([...verdict.teams, verdict.settlement, `Verdict: ${verdict.summary}.`].filter(Boolean)),
    element(
      "div",
      { class: "actions" },
      link({ tab: "verdict" }, "Who pays, and why"),
      link({ tab: "game", step: 0 }, "Step through the game"),
    ),
  );
}

export function buildSummary() {
  const coached = people.map((_, seat) => seat).filter((seat) => isHindsight(state.view) || seat === state.view.seat);
  const asking = figures("The asking", ["", "Asks", "Hits", "Bits given away"], data.play);
  fill(
    byId("summary"),
    seats(),
    coached.map(coaching),
    result(),
    puzzleOffer(),
    data.play.length > 0 &&
      element("section", { class: "panel", id: "play" }, numbers([asking, aboutBits()], "Everyone's asks, in numbers")),
  );
}
