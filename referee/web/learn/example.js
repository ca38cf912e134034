// The start of a step: its idea, and then its worked example, a remark at a time.

import { button, element, fill } from "../components/dom.js";
import { filledNotepad } from "./notepad.js";
import { foot, link, show, top, trophy } from "./parts.js";
import { after, moveList, ownHand } from "./table.js";

export const TO_THE_MAP = { href: "#", label: "All the steps" };

export const stepTop = (course, step, beside) =>
  top(step.title, { back: TO_THE_MAP, above: `Step ${course.steps.indexOf(step) + 1}`, beside });

export function showIdea(course, step, progress) {
  const { passed } = progress.records[step.name];
  const aim = passed ? "You have won this card." : `Solve ${course.in_a_row} puzzles in a row to win this card.`;
  show(
    stepTop(course, step),
    element(
      "section",
      { class: "hero" },
      trophy(course.steps.indexOf(step), passed),
      element("p", { class: "idea" }, step.idea),
      element("p", {}, aim),
    ),
    step.rules && element("section", { class: "panel" }, element("h2", {}, "The rules"), element("p", {}, step.rules)),
    foot(
      link(`#solve/${step.name}`, "Skip to the puzzles", "quiet"),
      link(`#example/${step.name}`, "Show me how", "primary"),
    ),
  );
}

export function showExample(course, step) {
  const { example } = step;
  const { moments } = example;
  const deck = course.decks[step.game];
  const notepad = element("section", { class: "panel", "aria-label": "Notepad" });
  const table = element("section", { class: "table" });
  const speech = element("p", { class: "speech paper", "aria-live": "polite" });
  let at = 0;

  function turnTo(place) {
    if (place < 0 || place === moments.length) {
      location.hash = `${place < 0 ? "step" : "solve"}/${step.name}`;
      return;
    }
    at = place;
    const { say, moves, marks } = moments[at];
    const before = moments[at - 1]?.marks ?? {};
    fill(notepad, filledNotepad(example, deck, example.notepad, { marks, before, sizes: after(example, moves).sizes }));
    const waiting = moves === 0 && element("p", {}, "The cards are dealt. Nobody has asked yet.");
    fill(table, ownHand(example, deck, moves), waiting || moveList(example, deck, moves));
    table.classList.toggle("moving", moves > (moments[at - 1]?.moves ?? 0));
    fill(speech, say);
    fill(next, at === moments.length - 1 ? "Now you try" : "Next");
    fill(count, `${at + 1} of ${moments.length}`);
    // The newest move is the last thing above the remark, which would otherwise cover it on a small screen.
    if (at > 0) scrollTo(0, document.documentElement.scrollHeight);
  }

  const next = button("", () => turnTo(at + 1), { class: "primary" });
  const count = element("span", { class: "faint count" });
  const back = button("Back", () => turnTo(at - 1), { class: "quiet" });
  turnTo(0);
  show(stepTop(course, step), notepad, table, foot(speech, back, count, next));
}
