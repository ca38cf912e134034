// A table with real cards: the score, which stays in sight, and the move that was entered last.

import { button, element, last, paragraphs } from "../../components/dom.js";
import { tiles } from "./tiles.js";

/** An onlooker, who has no pad, has room for so many moves. */
const RECENT = 3;

/** What was entered last. A wrong claim is told in full, with who scores. */
function lastEntered({ to_undo, moves, verdict }) {
  const claim = last(verdict.claims);
  if (claim && claim.line === last(moves)?.line && (!to_undo || to_undo.move === last(moves).move)) return [claim.text];
  const told = to_undo ? [to_undo] : moves.slice(-RECENT);
  return told.length > 0 ? told.map(({ text }) => text) : ["Nobody has moved yet."];
}

/** `undo()` takes the last entry back. */
export function scoredTable(table, undo) {
  const score = table.part(
    { class: "baize" },
    (view) => [view.players],
    (players) => tiles(players, players),
  );
  const turn = table.part({ class: "turn", role: "status" }, (view) => [view.finished ? "" : view.headline], String);
  const latest = table.part(
    { class: "latest", "aria-live": "polite" },
    (view) => [lastEntered(view), !view.question?.holds && view.to_undo?.move],
    (texts, toUndo) => [
      element("div", { class: "recent" }, paragraphs(texts)),
      toUndo && button(`Undo move ${toUndo}`, undo, { class: "quiet" }),
    ],
  );
  const fines = table.part(
    { role: "status" },
    (view) => view.fines,
    (...texts) => texts.length > 0 && element("div", { class: "panel fined" }, paragraphs(texts)),
  );
  return { score, turn, latest: [latest, fines] };
}
