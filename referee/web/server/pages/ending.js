// The end of a game: its result, the rematch, and what can be had of it afterwards. `table` is a `LiveTable`.

import { element } from "../../components/dom.js";
import { confirmed } from "../../components/sheet.js";
import { get } from "./api.js";
import { button, save } from "./parts.js";
import { showTableReview } from "./review.js";

const offer = (may, what, label, onclick, attributes) => may.includes(what) && button(label, onclick, attributes);

async function rematch(table) {
  const { finished, game } = table.view;
  if (finished || (await confirmed("This game is not finished.", [], { yes: "Start the next all the same" }))) {
    table.send("rematch", { game: game + 1 }, "Starting the next game");
  }
}

function saveLog(table) {
  get(`${table.path}/log`, "Fetching the log").then(
    (log) => save(`${table.id}-${table.view.game}.jsonl`, log, "text/plain"),
    (error) => table.complain(error.message),
  );
}

/**
 * What is shown above the pad once the game is over, as `node`. `nextGame(view)` is told of each view of a later game,
 * and `reopen()` draws the whole screen anew for the game in hand.
 */
export function ending(table, reopen) {
  const node = table.part(
    {},
    (view) => [view.finished && view.headline, view.settling, view.verdict.waiting, view.may],
    (result, settling, waiting, may) =>
      result &&
      element(
        "section",
        { class: "panel ending" },
        element("h2", { class: "result" }, result),
        element("p", {}, settling),
        waiting && element("p", { class: "callout doubt" }, waiting),
        element(
          "div",
          { class: "taps" },
          offer(may, "rematch", "Rematch", () => rematch(table), { class: "primary" }),
          offer(may, "review", "Review", () => showTableReview(table, table.view.game)),
        ),
      ),
  );
  return { node, nextGame: () => reopen() };
}

/** The buttons at the foot of the page. */
export function extras(table) {
  const quiet = { class: "quiet" };
  const review = (game) => () => showTableReview(table, game);
  return table.part(
    { class: "actions" },
    (view) => [view.may, view.game, view.finished],
    (may, game, finished) => [
      !finished && offer(may, "rematch", "Next game", () => rematch(table), quiet),
      !finished && offer(may, "review", "Review so far", review(game), quiet),
      game > 1 && table.role !== "onlooker" && button("Review the last game", review(game - 1), quiet),
      offer(may, "log", "Save the log", () => saveLog(table), quiet),
    ],
  );
}
