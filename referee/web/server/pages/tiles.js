// A tile for each player: the name in full, the number that decides the game, and the team.

import { button, classes, counted, element, signed } from "../../components/dom.js";

/** A word of more letters than this would have to be broken, on one of four tiles across a phone. */
const LONG_WORD = 8;

function chipsOf({ chips }, anyMoved) {
  return element(
    "span",
    { class: classes("chips", chips > 0 && "up", chips < 0 && "down"), hidden: !anyMoved },
    signed(chips),
    element("span", { class: "unseen" }, Math.abs(chips) === 1 ? " chip" : " chips"),
  );
}

function scoreOf({ score: { kind, figure, unit } }) {
  const small = unit && element("small", {}, ` ${unit}`);
  return element("span", { class: `score of-${kind}` }, element("b", {}, figure), small);
}

function teamOf({ name, team }, me) {
  if (!team) return false;
  const isPartner = me?.team === team && me.name !== name;
  return element("span", { class: "team" }, isPartner ? "Partner" : `Team ${team}`);
}

/** `players` are all at the table, and `me` is the viewer's name. With `pick`, the whole tile is a button. */
export function tile(player, players, me, pick) {
  const { name, to_act, score, cards, bot, team } = player;
  const seat = players.findIndex((one) => one.name === name);
  const viewer = players.find((one) => one.name === me);
  const anyMoved = score.kind !== "chips" && players.some(({ chips }) => chips !== 0);
  const held = cards !== null && name !== me && score.kind !== "cards";
  return element(
    "li",
    {
      class: classes("tile", to_act && "to-act", team && `team-${team}`, pick && "wanted"),
      "aria-current": to_act && "true",
      "data-seat": seat,
    },
    element("b", { class: "name" }, name, (bot || name === me) && element("small", {}, bot ? " bot" : " you")),
    scoreOf(player),
    element(
      "span",
      { class: "besides" },
      held && element("span", { class: "held", role: "img", "aria-label": counted(cards, "card") }, cards),
      chipsOf(player, anyMoved),
      teamOf(player, viewer),
    ),
    pick && button([], pick, { class: "cover", "aria-label": name }),
  );
}

/** As many to a row as leave each name whole, in rows of nearly the same length. */
function across(names) {
  const longest = Math.max(...names.flatMap((name) => name.split(" ")).map((word) => word.length));
  const most = longest > LONG_WORD ? 3 : 4;
  return Math.ceil(names.length / Math.ceil(names.length / most));
}

/** The tiles of those who are `shown`, in that order. `pickOf(name)` gives what a tap on one does, if anything. */
export function tiles(shown, players, me, pickOf = () => null) {
  const style = { "--across": across(shown.map(({ name }) => name)) };
  const drawn = shown.map((player) => tile(player, players, me, pickOf(player.name)));
  return element("ol", { class: "plain tiles", style, "aria-label": "The score" }, drawn);
}
