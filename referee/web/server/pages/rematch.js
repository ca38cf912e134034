// Going on to an evening's next game, and from one of its games to another. `table` is a `LiveTable`.

import { button, element, fill } from "../../components/dom.js";
import { openSheet } from "../../components/sheet.js";
import { get, post } from "./api.js";
import { GameChoice, picksFor } from "./game_choice.js";
import { complaint } from "./parts.js";

const CONFLICT = 409;

/** The address of one game's screen. */
export const addressOf = (table, game) => `#table/${table.id}/${game}`;

/** Ask what is to be played next. Nothing changes until that is confirmed, and then only this screen moves on. */
export async function offerRematch(table) {
  const games = await get("/games", "Fetching the games").catch((error) => table.complain(error.message));
  if (!games) return;
  const { about, view, path } = table;
  const problem = complaint();
  const choice = new GameChoice(games, picksFor(about.choices, games), {
    dealt: Boolean(about.dealt),
    describe: (choices) => post(`${path}/rules`, choices, "Checking the choices"),
    complain: (text) => fill(problem, text),
  });

  const starter = element("button", { class: "primary" }, `Start game ${view.game + 1}`);
  async function start(event) {
    event.preventDefault();
    starter.disabled = true;
    try {
      const wanted = { game: view.game + 1, choices: choice.choices };
      const next = await post(`${path}/rematch`, wanted, "Starting the next game");
      await sheet.close();
      location.hash = addressOf(table, next.game);
    } catch (error) {
      starter.disabled = false;
      if (error.status === CONFLICT) fill(problem, "Someone else has started the next game. Close this to go to it.");
      else choice.refuse(error);
    }
  }

  const unfinished = `Game ${view.game} is not finished. It will have no winner, but the chips that it has moved stand.`;
  const form = element(
    "form",
    { class: "stack rematch", onsubmit: start },
    element("h2", {}, "What shall we play next?"),
    !view.finished && element("p", { class: "callout doubt" }, unfinished),
    choice.main,
    choice.folds,
    problem,
    element("div", { class: "taps" }, [button("Not now", () => sheet.close()), starter]),
  );
  const sheet = openSheet("The next game", form);
  choice.check();
}
