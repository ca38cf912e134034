// What the page opens on: a seat to choose, that seat's costliest moves, and the result.

import { chart } from "../components/chart.js";
import { byId, element, figures, fill, paragraphs } from "../components/dom.js";
import { aboutBits } from "./bits.js";
import {
  data,
  inBooks,
  isHindsight,
  LAST,
  lessonsOf,
  nameOf,
  people,
  position,
  steps,
  told,
  verdictOf,
  views,
} from "./game.js";
import { gradeOf, gradeSign, tryAgain } from "./lesson.js";
import { puzzleOffer } from "./puzzles.js";
import { go, linkTo, state } from "./state.js";

const AT_FIRST = 5;

const panel = (id, title, ...content) => element("section", { class: "panel", id }, element("h2", {}, title), content);

function seats() {
  const button = (view) => {
    const onclick = () => {
      go({ view });
      byId("seats").querySelector("[aria-pressed=true]").focus({ preventScroll: true });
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

function costly(lesson) {
  const { step, reason } = lesson;
  const move = `Move ${steps[step].move}`;
  return element(
    "li",
    { class: "callout lesson" },
    element("p", {}, linkTo({ tab: "game", step }, move, { class: "jump" }), `: ${told(step, state.view)}`),
    element("p", {}, gradeOf(lesson), ` ${reason}`),
    element("div", { class: "actions" }, tryAgain(lesson, { "aria-label": `Try again: ${move}` })),
  );
}

function costliest(lessons, most) {
  const worst = lessons.filter((one) => one.options).sort((one, other) => (other.loss ?? 9) - (one.loss ?? 9));
  const list = (some) => element("ol", { class: "plain" }, some.map(costly));
  if (!worst.length) return element("p", {}, "The coach finds no move that cost anything to speak of.");
  const rest =
    worst.length > most &&
    element("details", {}, element("summary", {}, `${worst.length - most} more`), list(worst.slice(most)));
  return [list(worst.slice(0, most)), rest];
}

function luckOf(seat) {
  const { made, luck, side } = data.luck[seat] ?? {};
  if (!side) return "";
  const cause = side.length > 1 ? "Luck and the partners' play" : "Luck";
  return ` ${cause} ${luck < 0 ? "lost" : "won"} about ${inBooks(Math.abs(luck))}, and the game ended with ${made}.`;
}

function expected(lessons, seat) {
  const known = lessons.filter((one) => "expected" in one);
  if (known.length < 2) return null;
  const at = (step) => known.find((one) => one.step === step);
  const title = `Expected ${data.unit}s`;
  const lost = lessons.reduce((sum, { loss = 0 }) => sum + loss, 0);
  const first = inBooks(known[0].expected);
  const words = `At the first move the coach expected ${first}. The moves cost about ${inBooks(lost)} in all.${luckOf(seat)}`;
  return [
    element("h3", {}, title),
    chart(
      `${title}. ${words}`,
      steps.map((_, step) => at(step)?.expected),
      {
        ends: ["The deal", `Move ${steps[LAST].move}`],
        marks: steps.map((_, step) => at(step)?.grade && { kind: "graded", sign: gradeSign(at(step)) }),
        onpick: (step) => go({ tab: "game", step }, { push: true }),
      },
    ),
    element(
      "p",
      { class: "faint" },
      `${words} These are estimates. ?! marks an inaccuracy, ? a mistake and ?? a blunder.`,
    ),
  ];
}

function coaching(seat) {
  const own = lessonsOf(state.view).filter((lesson) => lesson.seat === seat && ("loss" in lesson || lesson.options));
  const title = isHindsight(state.view) ? `${people[seat].name}: costliest moves` : "Your costliest moves";
  const { missing } = position(
    0,
    views.find((view) => view.seat === seat),
  );
  const content = own.length
    ? [
        element("div", {}, costliest(own, isHindsight(state.view) ? 2 : AT_FIRST)),
        element("div", {}, expected(own, seat)),
      ]
    : element("p", {}, missing ?? "There is no move to judge yet.");
  return element(
    "section",
    { class: "panel coaching" },
    element("h2", {}, title),
    element("div", { class: "columns" }, content),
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
  const asking = data.asking;
  fill(
    byId("summary"),
    seats(),
    asking && coached.map(coaching),
    !asking &&
      coached.length > 0 &&
      element(
        "p",
        { class: "panel" },
        "The coach grades only games of asking. Step through this one to see what each move gave away.",
      ),
    result(),
    puzzleOffer(),
    data.play.length > 0 &&
      panel(
        "play",
        "The asking",
        figures("The asking", ["", "Asks", "Hits", "Bits given away"], data.play),
        aboutBits(),
      ),
  );
}
