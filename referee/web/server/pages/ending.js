// The end of a deal and of a game: the result, the rematch, and what can be had afterwards. `table` is a `LiveTable`.

import { button, element, last, save } from "../../components/dom.js";
import { showTablePuzzles } from "./puzzles.js";
import { addressOf, offerRematch } from "./rematch.js";
import { showTableReview } from "./review.js";
import { offerSettlingUp } from "./tally.js";

const offer = (may, what, label, onclick, attributes) => may.includes(what) && button(label, onclick, attributes);

function saveLog(table) {
  table.get("log", "Fetching the log").then(
    (log) => save(`${table.about.choices.game}-${table.id}-${table.view.game}.jsonl`, log, "text/plain"),
    (error) => table.complain(error.message),
  );
}

/** The screen stays with its game when the table goes on, until whoever holds it has seen enough. */
function wayOn(table) {
  return table.part(
    { role: "status" },
    ({ game, evening }) => [game, last(evening.games).game, last(evening.games).title],
    (game, latest, title) =>
      latest > game &&
      element(
        "section",
        { class: "panel way-on" },
        element("p", {}, `This is game ${game}. The table has gone on to ${title}.`),
        element("a", { class: "button primary", href: addressOf(table, latest) }, `Go to game ${latest}`),
      ),
  );
}

/** A dealer deals again at once, so there the deal's end is told among the moves, until the match is over. */
function lastDeal(table) {
  const isNews = ({ finished, headline, deal_ended: deal }) =>
    finished ? deal?.why || deal?.outcome !== headline : !table.about.dealt;
  return table.part(
    { role: "status" },
    (view) => [isNews(view) && view.deal_ended],
    (deal) =>
      deal &&
      element(
        "section",
        { class: "panel deal-ended" },
        element("h2", {}, `Deal ${deal.number}: ${deal.outcome}`),
        deal.why && element("p", {}, deal.why),
      ),
  );
}

function result(table) {
  const pick = (view) => {
    const { score } = view.evening.games.find(({ game }) => game === view.game);
    const several = view.evening.games.length > 1;
    const isSettled = !view.settling && view.evening.games.some(({ settled }) => settled.length > 0);
    const { settling, verdict, may } = view;
    return [view.finished && view.headline, { score, several, settling, isSettled, waiting: verdict.waiting, may }];
  };
  const draw = (headline, { score, several, settling, isSettled, waiting, may }) =>
    headline &&
    element(
      "section",
      { class: "panel ending" },
      element("h2", { class: "result" }, headline),
      score && element("p", { class: "faint" }, score),
      settling && element("p", {}, several && element("b", {}, "The whole evening. "), settling),
      isSettled && element("p", {}, "All settled up."),
      waiting && element("p", { class: "callout doubt" }, waiting),
      element(
        "div",
        { class: "taps" },
        offer(may, "rematch", "Rematch", () => offerRematch(table), { class: "primary" }),
        offer(may, "review", "Review", () => showTableReview(table, table.view.game)),
        table.view.verdict.has_puzzles &&
          offer(may, "review", "Puzzles", () => showTablePuzzles(table, table.view.game)),
        settling && offer(may, "settle", "Settle up", () => offerSettlingUp(table)),
      ),
    );
  return table.part({}, pick, draw);
}

/** What is shown above the pad once a deal or the game is over, as `node`. */
export function ending(table) {
  return { node: [wayOn(table), lastDeal(table), result(table)] };
}

/** The buttons at the foot of the page. */
export function extras(table) {
  const quiet = { class: "quiet" };
  return table.part(
    { class: "actions" },
    (view) => [view.may, view.game, view.finished],
    (may, game, finished) => [
      !finished && offer(may, "rematch", "Next game", () => offerRematch(table), quiet),
      !finished && offer(may, "review", "Review so far", () => showTableReview(table, game), quiet),
      offer(may, "log", "Save the log", () => saveLog(table), quiet),
    ],
  );
}
