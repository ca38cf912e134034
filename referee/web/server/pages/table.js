// A table, as the host, a seat or an onlooker sees it. All that is shown and offered comes from the server's view.

import { hand } from "../../components/cards.js";
import { counted, element, fill, paragraphs } from "../../components/dom.js";
import { verdictPanels } from "../../components/verdict.js";
import { follow, get, post } from "./api.js";
import { booksMade, ledger, moveList, scores } from "./board.js";
import { coachPanel } from "./coach.js";
import { linksPanel } from "./links.js";
import { Pad } from "./pad.js";
import { button, complaint, folded, panel, redrawn, save, titled } from "./parts.js";
import { refereePanel } from "./referee.js";
import { showReview } from "./review.js";

/** After a move is sent, taps are ignored for so many milliseconds, since the second of two is seldom meant. */
const DOUBLE_TAP = 300;
const CONFLICT = 409;
const RECENT = 3;
const NO_MOVE = "Nobody has moved yet.";

export async function tableScreen(id, role, signal) {
  const path = `/tables/${id}`;
  const [about, links] = await Promise.all([get(path), role === "host" && get(`${path}/links`)]);
  const { deck, dealt } = about;
  const keepsScore = role === "host" && !dealt;
  const [problem, touch] = [complaint(), element("p", { class: "out-of-touch", role: "alert" })];
  const controls = element("div", { class: "stack" });
  let view;

  // Sending

  async function send(route, body) {
    fill(problem);
    controls.setAttribute("aria-busy", true);
    const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
    try {
      const after = await post(`${path}/${route}`, body);
      if (after.version > view.version) show(after);
      // The tap may have been far down the page, and what came of it is shown here.
      if (keepsScore) controls.scrollIntoView({ block: "nearest" });
    } catch (error) {
      const overtaken = error.status === CONFLICT && "The table had moved on, so that was not recorded.";
      const unsure = error.status === 0 && "No answer came. See whether it was recorded before you enter it again.";
      fill(problem, overtaken || unsure || error.message).scrollIntoView({ block: "nearest" });
    }
    await pause;
    controls.removeAttribute("aria-busy");
  }

  const numbered = () => ({ move: view.next, game: view.game });
  const enter = (entry) => send("moves", { ...numbered(), entry, questions: keepsScore });
  const answer = (question, value) => send("answer", { question, answer: value });
  const pad = new Pad(deck, { enter, answer, edit, typing: keepsScore });

  /** The edit is numbered now, so that it is refused if the list of moves has changed by the time it is sent. */
  function edit(place, how) {
    const number = numbered();
    const begin = (form) => {
      const chosen = form.blanks[0].taps.filter(({ value }) => value === how);
      pad.begin({ ...form, send: (edited) => send("edits", { ...number, ...edited }) }, chosen);
    };
    get(`${path}/edits?place=${place}`).then(begin, (error) => fill(problem, error.message));
  }

  const settle = (doubt) => send("doubts", { ...numbered(), doubt });

  function rematch() {
    const start = () => send("rematch", { game: view.game + 1 });
    const blanks = [
      { prompt: "This game is not finished.", path: [], taps: [{ label: "Start the next all the same" }] },
    ];
    if (view.finished) start();
    else pad.begin({ label: "Rematch", entry: {}, blanks, send: start });
  }

  const review = (game) => showReview(get(`${path}/review?game=${game}`));
  const saveLog = () =>
    get(`${path}/log`).then(
      (log) => save(`${id}-${view.game}.jsonl`, log, "text/plain"),
      (error) => fill(problem, error.message),
    );

  // Showing

  const updates = [];
  /** A node that is drawn from the part of the view that `pick` gives. */
  function part(attributes, pick, draw) {
    const node = element("div", attributes);
    const redraw = redrawn(node, draw);
    updates.push(() => redraw(...pick(view)));
    return node;
  }

  function show(next) {
    if (next.next !== view?.next && keepsScore) fill(problem);
    view = next;
    for (const update of updates) update();
    // Whatever another phone enters may be the very move that is half made on this one.
    pad.show(view.forms, view.question, keepsScore ? `${view.game} ${view.next}` : view.game);
    coach?.show(view);
  }

  const offer = (may, what, label, onclick, attributes) => may.includes(what) && button(label, onclick, attributes);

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
      !holds && toUndo && button(`Undo move ${toUndo.move}`, () => send("undo", numbered())),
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
  const ending = part(
    {},
    (view) => [view.finished && view.headline, view.settling, view.verdict.waiting, view.may],
    (result, settling, waiting, may) =>
      result &&
      element(
        "section",
        { class: "panel" },
        element("h2", { class: "result" }, result),
        element("p", {}, settling),
        waiting && element("p", { class: "callout doubt" }, waiting),
        element(
          "div",
          { class: "taps" },
          offer(may, "rematch", "Rematch", rematch, { class: "primary" }),
          offer(may, "review", "Review", () => review(view.game)),
        ),
      ),
  );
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
        get(`${path}/moves`).then(
          (all) => fill(list, listed(all)),
          (error) => fill(problem, error.message),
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
  const evening = part(
    {},
    (view) => [view.players.map(({ name, chips, total }) => ({ name, chips, total })), view.game, view.settling],
    (players, game, settling) => (game > 1 || settling) && panel("The evening", ledger(players, game, settling)),
  );
  const details = part(
    { class: "stack" },
    ({ verdict }) => [{ ...verdict, findings: [], rulings: [] }],
    (verdict) => verdictPanels(verdict).slice(1),
  );
  const extras = part(
    { class: "actions" },
    (view) => [view.may, view.game, view.finished],
    (may, game, finished) => [
      !finished && offer(may, "rematch", "Next game", rematch),
      !finished && offer(may, "review", "Review so far", () => review(game)),
      game > 1 && role !== "onlooker" && button("Review the last game", () => review(game - 1)),
      offer(may, "log", "Save the log", saveLog),
    ],
  );
  const coach = role === "seat" && dealt.coach ? coachPanel(path) : null;
  const invitations = links && linksPanel(links, Boolean(dealt));

  follow(`${path}/stream`, {
    signal,
    show(next, first) {
      fill(touch);
      if (first || next.version > view.version) show(next);
    },
    trouble: (why) => fill(touch, `Out of touch with the server. ${why} Trying again…`),
  });
  fill(controls, latest, fines, ending, cards, pad.node, problem);
  const rest = [made, evening, !dealt && invitations, folded("Payments and notes", details)];
  const top = titled(about.title, { home: role === "host" });
  top.append(turn);
  return [
    top,
    element("div", { class: "in-sight" }, touch, board),
    element(
      "div",
      { class: "columns" },
      element("div", { class: "stack" }, dealt && invitations, controls, coach?.node, findings),
      element("div", { class: "stack" }, moves, rest, folded("The rules", paragraphs(about.rules)), extras),
    ),
  ];
}
