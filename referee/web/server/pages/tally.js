// The evening's tally: each player's chips over all its games, and who pays whom. `table` is a `LiveTable`.

import { element, figures, signed } from "../../components/dom.js";
import { panel } from "./parts.js";

function ledger(players, game, settling) {
  const rows = players.map(({ name, chips, total }) => [name, ...[total - chips, chips, total].map(signed)]);
  return [
    figures("The evening's chips", ["", "Before", `Game ${game}`, "Total"], rows),
    element("p", { class: "consequence" }, settling || "Nobody owes anything."),
  ];
}

export function tally(table) {
  return table.part(
    {},
    (view) => [view.players.map(({ name, chips, total }) => ({ name, chips, total })), view.game, view.settling],
    (players, game, settling) => (game > 1 || settling) && panel("The evening", ledger(players, game, settling)),
  );
}
