// The evening's tally: who won each game, who pays whom, and settling up. `table` is a `LiveTable`.

import { button, element, figures, signed } from "../../components/dom.js";
import { confirmed } from "../../components/sheet.js";
import { panel } from "./parts.js";
import { addressOf } from "./rematch.js";

const recordPaid = (table, payments) => table.send("settle", { payments }, "Recording the payment");

/** Ask whether everyone has paid, and record that. If the debts change meanwhile, the server refuses. */
export async function offerSettlingUp(table) {
  const { settlement, debts } = table.view.evening;
  const items = debts.map((debt) => element("li", {}, debt));
  const content = element("ul", { class: "plain debts" }, items);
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

function whoPaysWhom(table, { settlement, debts }, settled, maySettle) {
  const row = (text, content, label, onclick) => {
    const action = maySettle && button(label, onclick, { "aria-label": `${label}: ${text}` });
    return element("li", {}, element("p", {}, content), action);
  };
  const owed = debts.map((debt, at) => {
    const pay = () => recordPaid(table, [settlement[at]]);
    return row(debt, element("b", {}, debt), "Paid", pay);
  });
  const paid = settled.map(({ game, move, text }) => {
    const takeBack = () => table.send("unsettle", { game, move }, "Taking the payment back");
    return row(text, text, "Take back", takeBack);
  });
  const rows = (items) => element("ul", { class: "plain rows" }, items);
  return [
    element("h3", {}, "Who pays whom"),
    owed.length > 0 ? rows(owed) : element("p", {}, "Nobody owes anything."),
    maySettle && owed.length > 1 && button("Everyone has paid", () => offerSettlingUp(table)),
    paid.length > 0 && [element("h3", {}, "Paid already"), rows(paid)],
  ];
}

export function tally(table) {
  const draw = (evening, maySettle) => {
    const { games, totals } = evening;
    const settled = games.flatMap((game) => game.settled);
    const hasChips = settled.length > 0 || games.some(({ chips }) => Object.values(chips).some(Boolean));
    if (games.length === 1 && !hasChips) return [];
    const rows = games.map((game) => gameRow(table, game));
    return panel(
      "The evening",
      element("ol", { class: "plain rows", "aria-label": "The games" }, rows),
      totalsTable(totals, hasChips),
      hasChips && whoPaysWhom(table, evening, settled, maySettle),
    );
  };
  return table.part({ class: "tally" }, (view) => [view.evening, view.may.includes("settle")], draw);
}
