// The evening's tally: who won each game, who pays whom, and settling up. `table` is a `LiveTable`.

import { counted, element, figures, signed } from "../../components/dom.js";
import { confirmed } from "../../components/sheet.js";
import { button, panel } from "./parts.js";
import { addressOf } from "./rematch.js";

const debt = ({ from, to, chips }, verb) => `${from} ${verb} ${to} ${counted(chips, "chip")}`;

const recordPaid = (table, payments) => table.send("settle", { payments }, "Recording the payment");

/** Ask whether everyone has paid, and record that. If the debts change meanwhile, the server refuses. */
export async function offerSettlingUp(table) {
  const { settlement } = table.view;
  const debts = settlement.map((one) => element("li", {}, debt(one, "pays")));
  const content = element("ul", { class: "plain debts" }, debts);
  if (await confirmed("Settle up?", content, { yes: "That is paid" })) recordPaid(table, settlement);
}

function gameRow(table, { game, title, result, caveat, chips }) {
  const moved = Object.entries(chips).filter(([, net]) => net !== 0);
  const isShown = game === table.view.game;
  const open = { class: "button", href: addressOf(table, game), "aria-label": `Open game ${game}` };
  return element(
    "li",
    { "aria-current": isShown && "true" },
    element(
      "div",
      {},
      element("p", {}, element("b", {}, `${game}. ${title ?? "A game"}: `), result),
      moved.length > 0 &&
        element("p", { class: "faint" }, moved.map(([who, net]) => `${who} ${signed(net)}`).join(", ")),
      caveat && element("p", { class: "caveat" }, caveat),
    ),
    title && !isShown && element("a", open, "Open"),
  );
}

function totalsTable(totals, hasChips) {
  const rows = totals.map(({ player, wins, chips }) => [player, wins, ...(hasChips ? [signed(chips)] : [])]);
  return figures("The evening's totals", hasChips ? ["", "Games won", "Chips"] : ["", "Games won"], rows);
}

function debts(table, settlement, settled, maySettle) {
  const row = (text, label, name, onclick) =>
    element(
      "li",
      {},
      element("p", {}, text),
      maySettle && button(label, onclick, { "aria-label": `${label}: ${name}` }),
    );
  const owed = (one) =>
    row(element("b", {}, debt(one, "pays")), "Paid", debt(one, "pays"), () => recordPaid(table, [one]));
  const paid = ({ game, move, payment }) => {
    const takeBack = () => table.send("unsettle", { game, move }, "Taking the payment back");
    return row(debt(payment, "paid"), "Take back", debt(payment, "paid"), takeBack);
  };
  const nothing = settled.length > 0 ? "All settled up. Nobody owes anything." : "Nobody owes anything.";
  return [
    element("h3", {}, "Who pays whom"),
    settlement.length > 0 ? element("ul", { class: "plain rows" }, settlement.map(owed)) : element("p", {}, nothing),
    maySettle && settlement.length > 1 && button("Everyone has paid", () => offerSettlingUp(table)),
    settled.length > 0 && [
      element("h3", {}, "Paid already"),
      element("ul", { class: "plain rows" }, settled.map(paid)),
    ],
  ];
}

export function tally(table) {
  const draw = ({ games, totals, settlement }, maySettle) => {
    const settled = games.flatMap((game) => game.settled);
    const hasChips = settled.length > 0 || games.some(({ chips }) => Object.values(chips).some(Boolean));
    if (games.length === 1 && !hasChips) return [];
    const rows = games.map((game) => gameRow(table, game));
    return panel(
      "The evening",
      element("ol", { class: "plain rows", "aria-label": "The games" }, rows),
      totalsTable(totals, hasChips),
      hasChips && debts(table, settlement, settled, maySettle),
    );
  };
  return table.part({ class: "tally" }, (view) => [view.evening, view.may.includes("settle")], draw);
}
