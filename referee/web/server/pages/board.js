// The record of a game that everyone at its table can read: the moves, and the books. `table` is a `LiveTable`.

import { books } from "../../components/cards.js";
import { button, element, fill } from "../../components/dom.js";
import { panel } from "./parts.js";

/** The newest first. With `edit`, each is a button, and that gets its place. */
function moveList(moves, edit) {
  const item = ({ move, place, text }) => {
    const told = [element("span", { class: "faint" }, `Move ${move} `), element("span", {}, text)];
    return element("li", {}, edit ? button(told, () => edit(place)) : told);
  };
  return element("ol", { class: "plain moves" }, moves.map(item).reverse());
}

/** The last few, and all of them on request. `edit(place)` opens one, where that may be done. */
export function movesMade(table, edit) {
  const draw = (latest, mayEdit) => {
    const listed = (moves) => moveList(moves, mayEdit && edit);
    const showAll = () =>
      table.get("moves", "Fetching the moves").then(
        (all) => fill(list, listed(all)),
        (error) => table.complain(error.message),
      );
    const list = element("div", {}, listed(latest), button("All moves", showAll));
    const hint = mayEdit && element("p", { class: "faint" }, "Tap a move to put it right.");
    return latest.length > 0 && panel("Moves", hint, list);
  };
  return table.part({}, (view) => [view.moves, view.may.includes("edit") && !view.question?.holds], draw);
}

export function booksMade(table) {
  const row = ([name, ranks]) =>
    element("div", { class: "made" }, element("b", {}, name), books(table.about.deck, ranks));
  return table.part(
    {},
    ({ players }) => players.filter((player) => player.books?.length > 0).map((player) => [player.name, player.books]),
    (...made) => made.length > 0 && panel("Laid down", made.map(row)),
  );
}
