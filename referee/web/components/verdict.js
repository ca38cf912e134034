// A verdict, from what `referee.web.verdict_data.verdict_data` gives. Every sentence is made there.
//
// `link(line, label, finding)` makes the element that leads to a line, and is told which finding cites it, if any.

import { deals } from "./deals.js";
import { copier, element, figures, paragraphs, signed } from "./dom.js";
import { cited, proof } from "./proof.js";

export const SIGNS = { infraction: "✕", dispute: "⇄", doubt: "◇", impossible: "⊘" };

/** The sign of a kind of finding, which tells it apart without colour. */
export function sign(kind, label) {
  return element("b", { class: `sign ${kind}`, role: "img", "aria-label": label, title: label }, SIGNS[kind]);
}

/**
 * An infraction, a dispute, a doubt or a clash: what happened, its proof, who pays, and how to settle or mend it.
 * `action(remedy)` may give a button that enters a remedy, whose sentence is then not shown. With `restsOn`, the
 * moves as they were written are shown, for people to hold against what they remember, and the proof is folded away.
 */
export function finding(found, { link, action, restsOn = [] } = {}) {
  const linked = link && ((line, label) => link(line, label, found));
  const remedy = (one) => {
    if (!one.sentence) return element("p", {}, one.text);
    if (action)
      return [paragraphs([one.before_a_button].filter(Boolean)), element("div", { class: "actions" }, action(one))];
    const copy = copier("Copy", one.sentence, { "aria-label": `Copy: ${one.sentence}` });
    return [element("p", {}, one.text), element("div", { class: "actions" }, element("code", {}, one.sentence), copy)];
  };
  const suspects = found.suspects.map((suspect) => element("li", {}, cited(suspect, linked)));
  // Where the log is cited by move, a heading names its move already.
  const where = found.unit === "line" || found.suspects.length > 0 ? found.where : "";
  const evidence = found.evidence.map((line, at) => [
    at > 0 && !link ? ", " : " ",
    linked?.(line, `${line}`) ?? `${line}`,
  ]);
  const reasons = proof(found.reasons, { link: linked });
  const written = restsOn.map((text) => element("li", {}, text));
  const grounds = [
    element("p", {}, "It rests on:"),
    element("ul", {}, written),
    reasons && element("details", {}, element("summary", {}, "The proof"), reasons),
  ];
  return element(
    "article",
    { class: `callout ${found.kind}` },
    element("p", { class: "kind" }, sign(found.kind, found.label), ` ${found.label}`, where && `, ${where}`),
    element("p", {}, element("b", {}, cited(found.heading, linked))),
    suspects.length > 0 && element("ul", {}, suspects),
    written.length > 0 ? grounds : reasons,
    paragraphs(found.consequences, { class: "consequence" }),
    found.remedies.map(remedy),
    evidence.length > 1 &&
      written.length === 0 &&
      element("p", { class: "faint" }, `Evidence, by ${found.unit}:`, evidence),
  );
}

/** Who won, who pays whom, and each player's books, lives and chips. */
export function standings(verdict) {
  const { columns, rows } = verdict.standings;
  const titles = ["", ...columns, "Chips"];
  const cells = rows.map((row) => [row.player, ...row.cells, signed(row.chips)]);
  if (rows.some((row) => row.if_confirmed !== row.chips)) {
    titles.push("If confirmed");
    for (const [at, row] of rows.entries()) cells[at].push(signed(row.if_confirmed));
  }
  return [
    element("p", { class: "result" }, verdict.result),
    paragraphs(verdict.teams),
    verdict.settlement && element("p", { class: "consequence" }, verdict.settlement),
    rows.length > 0 && figures("Standings", titles, cells),
    paragraphs(verdict.unpinned),
    verdict.waiting && element("p", {}, verdict.waiting),
  ];
}

/** Each payment: books, bonus and penalties. */
export function payments(verdict, { link } = {}) {
  const rows = verdict.payments.map(({ line, payers, payees, reason, chips }) => [
    (line && link?.(line, `${line}`)) || line || "–",
    payers,
    payees,
    reason,
    chips,
  ]);
  const unit = verdict.unit === "move" ? "Move" : "Line";
  return rows.length > 0 && figures("Payments", [unit, "From", "To", "For", "Chips"], rows, 4);
}

/** All that `referee audit` says, as panels with headings of level 2. */
export function verdictPanels(verdict, options = {}) {
  const lines = (reasons) => paragraphs(reasons.map((reason) => cited(reason, options.link)));
  const parts = [
    ["standings", "Who pays", standings(verdict)],
    ["findings", "What the referee found", verdict.findings.map((found) => finding(found, options))],
    ["rulings", "Rulings", lines(verdict.rulings)],
    ["claims", "Wrong claims", lines(verdict.claims)],
    ["deals", "Deals", deals(verdict, options)],
    ["payments", "Each payment", payments(verdict, options)],
    ["notes", "Notes", paragraphs(verdict.notes)],
  ];
  return parts
    .filter(([, , content]) => content && content.length !== 0)
    .map(([name, title, content]) => element("section", { class: `panel ${name}` }, element("h2", {}, title), content));
}
