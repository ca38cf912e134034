// A table, as the host, a seat or an onlooker sees it. All that is shown and offered comes from the server's view.

import { hand } from "../../components/cards.js";
import { counted, element, fill, paragraphs } from "../../components/dom.js";
import { verdictPanels } from "../../components/verdict.js";
import { get } from "./api.js";
import { booksMade, moveList, scores } from "./board.js";
import { coachPanel } from "./coach.js";
import { ending, extras } from "./ending.js";
import { linksPanel } from "./links.js";
import { LiveTable } from "./live.js";
import { Pad } from "./pad.js";
import { button, folded, panel, titled } from "./parts.js";
import { refereePanel } from "./referee.js";
import { tally } from "./tally.js";

const RECENT = 3;
const NO_MOVE = "Nobody has moved yet.";

/** The screen is for one `game`, by default the one in hand. `signal` says when it is left. */
export async function tableScreen(id, role, { signal, game }) {
  const table = await LiveTable.open(id, role, game);
  const { path, about } = table;
  const links = role === "host" && (await get(`${path}/links`));
  const { deck, dealt } = about;
  const keepsScore = role === "host" && !dealt;
  const controls = element("div", { class: "stack" });
  const part = (...how) => table.part(...how);

  async function send(route, body) {
    // The tap may have been far down the page, and what came of it is shown here.
    if ((await table.send(route, body)) && keepsScore) controls.scrollIntoView({ block: "nearest" });
  }

  const enter = (entry) => send("moves", { ...table.numbered, entry, questions: keepsScore });
  const answer = (question, value) => send("answer", { question, answer: value });
  const pad = new Pad(deck, { enter, answer, edit, typing: keepsScore });

  /** The edit is numbered now, so that it is refused if the list of moves has changed by the time it is sent. */
  function edit(place, how) {
    const number = table.numbered;
    const begin = (form) => {
      const chosen = form.blanks[0].taps.filter(({ value }) => value === how);
      pad.begin({ ...form, send: (edited) => send("edits", { ...number, ...edited }) }, chosen);
    };
    table.get(`edits?place=${place}`).then(begin, (error) => table.complain(error.message));
  }

  const settle = (doubt) => send("doubts", { ...table.numbered, doubt });

  table.watch((view, before) => {
    if (view.next !== before.next && keepsScore) fill(table.problem);
    // Whatever another phone enters may be the very move that is half made on this one.
    pad.show(view.forms, view.question, keepsScore ? view.next : 0);
  });

  const board = part({ class: "board" }, (view) => [view.players, view.player, view.verdict.teams], scores);
  const latest = part(
    { class: "latest", "aria-live": "polite" },
    (view) => [view.to_undo ? [view.to_undo] : view.moves.slice(-RECENT), view.to_undo, view.question?.holds],
    (last, toUndo, holds) => [
      element(
        "div",
        { class: !keepsScore && "recent" },
        paragraphs(last.length ? last.map(({ text }) => text) : [NO_MOVE]),
      ),
      !holds && toUndo && button(`Undo move ${toUndo.move}`, () => send("undo", table.numbered), { class: "quiet" }),
    ],
  );
  const turn = part(
    { class: "turn", role: "status" },
    (view) => [!view.finished && view.headline],
    (headline) => headline,
  );
  const fines = part(
    { role: "status" },
    (view) => [view.fines],
    (texts) => paragraphs(texts, { class: "callout infraction fined" }),
  );
  const end = ending(table);
  const cards = part(
    {},
    (view) => [view.hand, view.stock, view.finished],
    (names, stock, finished) =>
      names &&
      !finished &&
      element(
        "section",
        { class: "panel own-hand", "aria-label": "Your hand" },
        names.length > 0 ? hand(deck, names) : element("p", {}, "You have no cards."),
        stock > 0 && element("p", { class: "faint" }, `${counted(stock, "card")} in the stock.`),
      ),
  );
  const actions = { enter, settle, begin: (form) => pad.begin(form) };
  const findings = part(
    { "aria-live": "polite" },
    ({ verdict: { findings, rulings, unpinned }, waivers, reversals, question }) => [
      { findings, rulings, unpinned, waivers, reversals, asked: question?.findings },
      role === "host" && !question?.holds,
    ],
    (said, mayAct) => refereePanel(said, mayAct && actions),
  );
  const moves = part(
    {},
    (view) => [view.moves, view.may.includes("edit") && !view.question?.holds],
    (last, mayEdit) => {
      const listed = (some) => moveList(some, mayEdit && edit);
      const list = element("div", {}, listed(last));
      const showAll = () =>
        table.get("moves").then(
          (all) => fill(list, listed(all)),
          (error) => table.complain(error.message),
        );
      list.append(button("All moves", showAll));
      const hint = mayEdit && element("p", { class: "faint" }, "Tap a move to put it right.");
      return last.length > 0 && panel("Moves", hint, list);
    },
  );
  const made = part(
    {},
    (view) => [view.players.map(({ name, books }) => ({ name, books }))],
    (players) => players.some(({ books }) => books?.length > 0) && panel("Laid down", booksMade(players, deck)),
  );
  const details = part(
    { class: "stack" },
    ({ verdict }) => [{ ...verdict, findings: [], rulings: [] }],
    (verdict) => verdictPanels(verdict).slice(1),
  );
  const coach = role === "seat" && dealt.coach ? coachPanel(path) : null;
  if (coach) table.watch(coach.show);
  const invitations = links && linksPanel(links, Boolean(dealt));

  table.listen(signal);
  fill(controls, latest, fines, end.node, cards, pad.node, table.problem);
  const rest = [made, tally(table), !dealt && invitations, folded("Payments and notes", details)];
  const top = titled(about.title, { home: role === "host" });
  top.append(turn);
  return fill(
    table.node,
    top,
    element("div", { class: "in-sight" }, table.touch, board),
    element(
      "div",
      { class: "columns" },
      element("div", { class: "stack" }, dealt && invitations, controls, coach?.node, findings),
      element("div", { class: "stack" }, moves, rest, folded("The rules", paragraphs(about.rules)), extras(table)),
    ),
  );
}
