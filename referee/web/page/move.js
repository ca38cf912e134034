// The move in hand: what happened, what the referee found, and its lesson.

import { dealResult } from "../components/deals.js";
import { byId, copier, element, fill, paragraphs } from "../components/dom.js";
import { finding } from "../components/verdict.js";
import { aboutBits } from "./bits.js";
import {
  capitalised,
  data,
  findingsAt,
  isHindsight,
  lessonsAt,
  placeOf,
  stepAt,
  steps,
  told,
  verdictOf,
} from "./game.js";
import { isFramed } from "./host.js";
import { caveat, ownLesson } from "./lesson.js";
import { numbers } from "./numbers.js";
import { addressOf, state } from "./state.js";
import { evidenceLink } from "./why.js";

/** What the verdict says of this step besides its findings: rulings, wrong claims, the end of a deal, and payments. */
function scoring(verdict, step) {
  const here = ({ line }) => line && stepAt("line", line) === step;
  const ended = verdict.deals.filter((deal) => here({ line: deal.shown_at }));
  return [
    paragraphs([...verdict.rulings, ...verdict.claims].filter(here).map(({ text }) => text)),
    ended.map((deal) => [element("h3", {}, `The end of ${deal.label.toLowerCase()}`), dealResult(deal)]),
    paragraphs(verdict.paid[step], { class: "faint" }),
  ];
}

/** Said in place of what a move seemed to show, where a later line proves that it broke a rule. */
function believed(found) {
  const proven = `${found.unit} ${found.proven_at}`;
  const text = `The table could not know this until ${proven}, so the odds here take the move as fair.`;
  return !isHindsight(state.view) && element("p", { class: "faint" }, text);
}

/** What the table learned, to the mover if that is the reader; and what others could tell from their own cards. */
function whatItTold(now, own, view) {
  // A page for one seat has only what that seat could tell. Otherwise it takes every hand.
  const others = (isHindsight(view) || (data.only !== null && view.seat === data.only)) && now.others;
  const toMover = own.find((lesson) => lesson.seat === view.seat)?.told;
  return {
    plain: [...(toMover ?? now.public?.plain ?? []), ...(others?.plain ?? [])],
    figures: [...(now.public?.numbers ?? []), ...(others?.numbers ?? [])],
  };
}

export function drawMove() {
  const { step, view, proof } = state;
  const [verdict, now, findings] = [verdictOf(view), steps[step], findingsAt(step, view)];
  const own = lessonsAt(step, view);
  const lie = findings.find((found) => found.proven_at && found.known > step);
  const { plain, figures } = whatItTold(lie ? {} : now, lie ? [] : own, view);
  const ownFigures = own.flatMap((lesson) => lesson.numbers ?? []);
  fill(
    byId("move"),
    element("p", { class: "faint", id: "place" }, capitalised(placeOf(step)), now.corrected && ", as corrected"),
    element("h2", { id: "told", tabindex: -1 }, told(step, view)),
    !step && element("p", {}, "Step with the buttons, the slider, or the ← and → keys."),
    findings
      .filter((found) => found !== verdict.findings[proof?.finding])
      .map((found) => finding(found, { link: evidenceLink })),
    lie && believed(lie),
    paragraphs(plain),
    own.map(ownLesson),
    scoring(verdict, step),
    numbers([
      paragraphs([...ownFigures, ...figures]),
      figures.length > 0 && now.bits > 0 && aboutBits(),
      ownFigures.length > 0 && caveat(),
    ]),
    // In a frame, the page has no address of its own.
    !isFramed &&
      element(
        "div",
        { class: "actions" },
        copier("Link to this move", new URL(addressOf(), location).href, { id: "link" }),
      ),
  );
}
