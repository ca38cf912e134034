// A table, as the host, a seat or an onlooker sees it. All that is shown and offered comes from the server's view.

import { element, fill, paragraphs } from "../../components/dom.js";
import { verdictPanels } from "../../components/verdict.js";
import { get } from "./api.js";
import { booksMade, movesMade } from "./board.js";
import { coachAt } from "./coach.js";
import { dealtTable } from "./dealt.js";
import { ending, extras } from "./ending.js";
import { linksPanel } from "./links.js";
import { LiveTable } from "./live.js";
import { paceControls } from "./pace.js";
import { Pad } from "./pad.js";
import { folded, titled } from "./parts.js";
import { refereeAt } from "./referee.js";
import { scoredTable } from "./scored.js";
import { tally } from "./tally.js";
import { wayHome } from "./way_home.js";

/** The pad, and the other ways in which a page changes the game. Each sends its request through the `table`. */
function entering(table) {
  const keepsScore = table.role === "host" && !table.about.dealt;

  async function send(route, body) {
    // The tap may have been far down the page, and what came of it is shown at the top.
    if ((await table.send(route, body)) && keepsScore) pad.node.parentNode.scrollIntoView({ block: "nearest" });
  }

  /** The edit is numbered now, so that it is refused if the list of moves has changed by the time it is sent. */
  function edit(place, how) {
    const number = table.numbered;
    const begin = (form) => {
      const chosen = form.blanks[0].taps.filter(({ value }) => value === how);
      pad.begin({ ...form, send: (edited) => send("edits", { ...number, ...edited }) }, chosen);
    };
    table.get(`edits?place=${place}`, "Opening that move").then(begin, (error) => table.complain(error.message));
  }

  const enter = (entry) => send("moves", { ...table.numbered, entry, questions: keepsScore });
  const answer = (question, value) => send("answer", { question, answer: value });
  const pad = new Pad(table.about.deck, { enter, answer, edit, typing: keepsScore });
  table.watch((view, before) => {
    if (view.next !== before.next && keepsScore) fill(table.problem);
    // Whatever another phone enters may be the very move that is half made on this one.
    pad.show(view.forms, view.question, keepsScore ? view.next : 0);
  });
  return {
    pad,
    enter,
    edit,
    begin: (form) => pad.begin(form),
    undo: () => send("undo", table.numbered),
    settle: (doubt) => send("doubts", { ...table.numbered, doubt }),
  };
}

// Each of the two kinds of table gives what goes in the `corner` of the top bar, in the `first` column, and `above` both.

async function withDealtCards(table, { pad }, links) {
  const coach = table.role === "seat" && table.about.dealt.coach ? await coachAt(table) : {};
  const { baize, taken, recap } = dealtTable(table, pad, coach.ask);
  const end = ending(table).node;
  const corner = paceControls(table);
  if (table.role !== "seat") return { corner, first: [links, baize, end, pad.node, table.problem] };
  return { corner, first: [coach.primer, baize, coach.hints, end, taken, coach.node, recap] };
}

function withRealCards(table, { pad, undo }) {
  const { score, turn, latest } = scoredTable(table, undo);
  const first = element("div", { class: "stack" }, latest, ending(table).node, pad.node, table.problem);
  return { corner: turn, above: score, first };
}

/** The screen is for one `game`, by default the one in hand. `signal` says when it is left. */
export async function tableScreen(id, role, { signal, game }) {
  const table = await LiveTable.open(id, role, game);
  const { title, dealt, rules } = table.about;
  const links = role === "host" && linksPanel(await get(`${table.path}/links`, "Opening the table"), Boolean(dealt));
  const actions = entering(table);
  actions.pad.node.classList.toggle("panel", role !== "seat");
  const { corner, above, first } = await (dealt ? withDealtCards : withRealCards)(table, actions, links);
  const details = table.part(
    { class: "stack" },
    ({ verdict }) => [{ ...verdict, findings: [], rulings: [] }],
    (verdict) => verdictPanels(verdict).slice(1),
  );
  const second = [
    tally(table),
    movesMade(table, actions.edit),
    booksMade(table),
    !dealt && links,
    folded("Payments and notes", details),
    folded("The rules", paragraphs(rules)),
    extras(table),
  ];
  const top = titled(title, { home: wayHome(role) });
  top.append(corner);
  table.listen(signal);
  table.node.classList.add(dealt ? "dealt" : "scored");
  return fill(
    table.node,
    top,
    element("div", { class: "in-sight" }, table.touch, above),
    element(
      "div",
      { class: "columns" },
      element("div", { class: "stack" }, first, refereeAt(table, actions)),
      element("div", { class: "stack" }, second),
    ),
  );
}
