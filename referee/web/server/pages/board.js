// What everyone at a table sees: the score and the moves.

import { books } from "../../components/cards.js";
import { classes, counted, element, paragraphs, signed } from "../../components/dom.js";
import { button } from "./parts.js";

function tile({ name, to_act, books, losses, chips, cards, bot }, me, unit) {
  const counts = [books && counted(books.length, unit), losses, cards !== null && counted(cards, "card")];
  return element(
    "li",
    { class: classes("tile", to_act && "to-act"), "aria-current": to_act && "true" },
    element("b", { class: "name" }, name, (bot || name === me) && element("small", {}, bot ? " bot" : " you")),
    element(
      "span",
      { class: classes("chips", chips > 0 && "up", chips < 0 && "down") },
      signed(chips),
      element("span", { class: "unseen" }, Math.abs(chips) === 1 ? " chip" : " chips"),
    ),
    counts.filter(Boolean).map((text) => element("small", {}, text)),
  );
}

export function scores(players, me, teams) {
  const unit = teams.length > 0 ? "set" : "book";
  const across = { "--across": players.length > 4 ? Math.min(Math.ceil(players.length / 2), 4) : players.length };
  const tiles = players.map((player) => tile(player, me, unit));
  return [
    element("ol", { class: "plain tiles", style: across, "aria-label": "The score" }, tiles),
    paragraphs(teams, { class: "faint" }),
  ];
}

/** The newest first. With `edit`, each is a button, and that gets its place. */
export function moveList(moves, edit) {
  const item = ({ move, place, text }) => {
    const told = [element("span", { class: "faint" }, `Move ${move} `), element("span", {}, text)];
    return element("li", {}, edit ? button(told, () => edit(place)) : told);
  };
  return element("ol", { class: "plain moves" }, moves.map(item).reverse());
}

export function booksMade(players, deck) {
  const row = ({ name, books: ranks }) => element("div", { class: "made" }, element("b", {}, name), books(deck, ranks));
  return players.filter((player) => player.books?.length > 0).map(row);
}
