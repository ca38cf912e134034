// A move, tried again. It takes the place of the rest of the page, which is left just as it was.

import { books, hand } from "../components/cards.js";
import { byId, classes, element, fill, paragraphs } from "../components/dom.js";
import { focusInPlace } from "./focus.js";
import { capitalised, data, deck, latest, people, placeOf, steps, told, views } from "./game.js";
import { answer, caveat } from "./lesson.js";
import { moveRow } from "./moves.js";
import { numbers } from "./numbers.js";
import { leaveRetry, state } from "./state.js";

const panel = byId("retry");
let scroll = 0;

const THAN = { Better: "than", Worse: "than", "About the same": "as" };

/** It leads with how the try stands beside the move that was made. */
function outcome(lesson, { comparison, plain, figures }) {
  const made = `${state.view.seat === lesson.seat ? "your" : people[lesson.seat].whose} move`;
  const tone = { Better: "better", Worse: "worse" }[comparison];
  const then = lesson.numbers && `${capitalised(made)}. ${lesson.numbers.join(" ")}`;
  return element(
    "div",
    { class: classes("callout", tone) },
    element("p", {}, element("b", { class: "comparison" }, comparison), ` ${THAN[comparison]} ${made}.`),
    element("p", {}, plain),
    numbers([paragraphs([`This try. ${figures}`, then].filter(Boolean)), caveat()]),
  );
}

function forms(lesson, tried) {
  const options = lesson.options.map(([target, what, comparison, plain, figures]) => {
    return { target, what, comparison, plain: data.reasons[plain].text, figures: data.reasons[figures].text };
  });
  const [asks, claims] = [options.filter((one) => one.target !== null), options.filter((one) => one.target === null)];
  const menu = (id, label, values, name) =>
    element(
      "select",
      { id, "aria-label": label },
      [...new Set(values)].map((value) => element("option", { value }, name(value))),
    );
  // Not a real form, which a sandboxed frame would refuse to submit.
  const form = (chosen, ...fields) => {
    const onclick = () => tried.prepend(outcome(lesson, chosen()));
    const button = element("button", { type: "button", class: "primary try", onclick }, "Try it");
    return element("div", { class: "actions" }, fields, button);
  };
  const whom = menu(
    "whom",
    "Whom to ask",
    asks.map((one) => one.target),
    (seat) => people[seat].name,
  );
  const what = menu(
    "what",
    "What to ask for",
    asks.map((one) => one.what),
    String,
  );
  const claim = menu(
    "claim",
    "What to claim",
    claims.map((one) => one.what),
    String,
  );
  const asked = () => asks.find((one) => one.target === +whom.value && one.what === what.value);
  return [
    asks.length > 0 && form(asked, "Ask", whom, "for", what),
    claims.length > 0 && form(() => claims.find((one) => one.what === claim.value), claim),
  ];
}

function draw(lesson) {
  const seat = views.find((view) => view.seat === lesson.seat);
  const tried = element("div", { id: "outcome", "aria-live": "polite" });
  const made = latest("books", lesson.step - 1).flat();
  const earlier = steps.slice(0, lesson.step).map((_, step) => element("li", { class: "row" }, moveRow(step, seat)));
  const leave = element(
    "button",
    { type: "button", id: "leave", onclick: leaveRetry, title: "Back (Esc)" },
    "Back to the review",
  );
  const title = `Before ${placeOf(lesson.step)}. You have ${people[lesson.seat].whose} cards. What do you play?`;
  fill(
    panel,
    element(
      "section",
      { class: "panel" },
      element("h2", { tabindex: -1 }, title),
      element("p", { class: "faint" }, `In the game: ${told(lesson.step, seat)}`),
      hand(deck, lesson.hand ?? []),
      forms(lesson, tried),
      tried,
      element("div", { class: "actions" }, leave, answer(lesson)),
    ),
    element(
      "section",
      { class: "panel" },
      made.length > 0 && [element("h2", {}, "Out of play"), books(deck, made)],
      element("h2", {}, "The moves so far, latest first"),
      element("ol", { class: "plain moves" }, earlier.reverse()),
    ),
  );
}

/** To be called before the rest of the page is hidden or shown. Gives what to do after. */
export function turnToRetry(before) {
  if (state.retry === before.retry) return null;
  if (state.retry) {
    scroll = scrollY;
    draw(state.retry);
    return () => {
      scrollTo(0, 0);
      panel.querySelector("h2").focus();
    };
  }
  fill(panel);
  return () => {
    focusInPlace(byId(state.tab).querySelector(`[data-retry="${before.retry.step}"]`));
    scrollTo(0, scroll);
  };
}
