// A table of dealt cards: the other seats around the rail, the piles and the last move in the middle, and a seat's own
// hand at the near edge. A move is made by tapping those things themselves, as the pad asks for them.

import { element } from "../../components/dom.js";
import { showFlights } from "./flights.js";
import { ownHand } from "./hand.js";
import { piles } from "./middle.js";
import { redrawn } from "./parts.js";
import { cardsGot, lastMove, recapPanel, takenPanel } from "./recap.js";
import { tile, tiles } from "./tiles.js";

/** Clockwise from the viewer's left. Once the game is over, the viewer's own tile joins them, and no cards count. */
function others({ players, finished }, seat) {
  if (finished) return players.map((player) => ({ ...player, cards: null }));
  return seat < 0 ? players : [...players.slice(seat + 1), ...players.slice(0, seat)];
}

function status({ headline, pace, players, finished }) {
  const waitsForABot = players.some(({ bot, to_act }) => bot && to_act);
  return !finished && (pace?.paused && waitsForABot ? `Paused: ${headline}` : headline);
}

/**
 * `baize` is the table itself. What was `taken` from a seat, and its `recap`, go below it. A seat's `pad` is laid on the
 * baize, as is its `hint` button.
 */
export function dealtTable(table, pad, hint) {
  const { deck } = table.about;
  const me = table.view.player;
  const seat = table.view.players.findIndex(({ name }) => name === me);
  const byRank = table.view.players[0].books !== null;
  const updates = [];

  /** As `table.part`, but it follows the pad too. */
  function part(attributes, pick, draw) {
    const node = element("div", attributes);
    const redraw = redrawn(node, draw);
    updates.push(() => redraw(...pick(table.view)));
    return node;
  }

  const seats = part(
    { class: "seats-around" },
    (view) => [others(view, seat), view.players, pad.offersAt("seat").map(({ name }) => name)],
    (shown, players, offered) =>
      tiles(shown, players, me, (name) => offered.includes(name) && (() => pad.tapAt("seat", name))),
  );
  const inTheMiddle = part(
    { class: "piles" },
    ({ stock, spare, spare_name, finished }) => [
      !finished && { stock, spare, spare_name },
      { stock: pad.offersAt("stock"), spare: pad.offersAt("spare") },
    ],
    (middle, offers) => middle && piles(deck, middle, offers, (spot, name) => pad.tapAt(spot, name)),
  );
  const caption = part({ class: "caption", "aria-live": "polite" }, (view) => [view.recap, view.finished], lastMove);
  const turn = part(
    { class: "turn", role: "status" },
    (view) => [status(view), view.players[seat]?.to_act],
    (text, isMine) => text && element("span", { class: isMine && "mine" }, text),
  );

  function nearEdge() {
    const cue = part({ class: "cue" }, (view) => [view.cue], String);
    const own = part(
      {},
      ({ players }) => [players],
      (players) => element("ol", { class: "plain own-tile" }, tile(players[seat], players, me)),
    );
    const hand = part(
      { class: "own-hand", role: "group", "aria-label": "Your hand", "data-spot": seat },
      (view) => [view.groups, view.worth, pad.offersAt("hand"), cardsGot(view.recap, seat)],
      (groups, worth, offers, fresh) => [
        ownHand(deck, groups, { offers, fresh, byRank, tap: (name) => pad.tapAt("hand", name) }),
        worth && element("p", { class: "worth" }, `You hold ${worth}.`),
      ],
    );
    const node = element(
      "div",
      { class: "near-edge" },
      element("div", { class: "asking" }, cue, pad.node, table.problem),
      element("div", { class: "own-bar" }, own, turn, hint),
      hand,
    );
    updates.push(() => {
      node.hidden = table.view.finished;
    });
    return node;
  }

  const middle = element("div", { class: "middle" }, inTheMiddle, caption);
  const baize = element("div", { class: "baize" }, seats, middle, seat < 0 ? turn : nearEdge());
  const taken = part(
    {},
    (view) => [view.recap.taken, view.players.map(({ name }) => name)],
    (passages, names) => takenPanel(deck, passages, names),
  );
  const recap = part(
    {},
    (view) => [view.recap],
    (told) => seat >= 0 && recapPanel(deck, told),
  );

  function update() {
    for (const one of updates) one();
  }

  pad.onchange = () => {
    update();
    if (pad.offersAt("seat").length > 0) seats.scrollIntoView({ block: "nearest" });
  };
  table.watch((view, before) => {
    update();
    showFlights(baize, deck, view, before);
  });
  return { baize, taken, recap };
}
