// Each player's hand and books, as cards. What is proven is kept apart from what the coach only expects.

import { backs, books, card, hand } from "../components/cards.js";
import { byId, element, fill, last } from "../components/dom.js";
import { capitalised, data, deck, latest, people, position, verdictOf } from "./game.js";
import { state } from "./state.js";

function seat(number, { hands, likely }, tally) {
  const [cards, hidden] = hands?.[number] ?? [[], null];
  const made = latest("books", state.step)[number];
  const guesses = (likely?.[number] ?? []).map(([name, percent]) => card(deck, name, { guess: `${percent}%` }));
  const held = hand(deck, cards, { hidden });
  if (hidden === null) held.append(backs("?"));
  const aside = (kind, label, content) =>
    element("div", { class: kind }, element("span", { class: "faint" }, label), content);
  return element(
    "li",
    { class: "seat" },
    element(
      "p",
      {},
      element("b", {}, people[number].name),
      " ",
      tally.map((text) => element("span", { class: "faint" }, text)),
    ),
    element(
      "div",
      { class: "holding" },
      held.childElementCount
        ? element("div", { class: "proven" }, held)
        : element("p", { class: "faint" }, "No cards."),
      guesses.length > 0 && aside("likely", "Likely", element("div", { class: "cards" }, guesses)),
      made.length > 0 && aside("made", `${capitalised(data.unit)}s`, books(deck, made)),
    ),
  );
}

const spare = (cards, hidden) =>
  element("li", { class: "seat" }, element("p", {}, element("b", {}, data.spare)), hand(deck, cards, { hidden }));

export function drawHands() {
  const now = position(state.step, state.view);
  const [, tallies] = last(Object.entries(verdictOf(state.view).tallies).filter(([step]) => step <= state.step));
  const score = Object.entries(latest("score", state.step) ?? {}).map((team) => team.join(": "));
  const guessed = Object.values(now.likely ?? {}).some((cards) => cards.length);
  fill(
    byId("hands"),
    element("h2", {}, "Hands"),
    score.length > 0 && element("p", { class: "consequence" }, `The score so far. ${score.join("; ")}.`),
    element(
      "ul",
      { class: "plain" },
      people.map((_, number) => seat(number, now, tallies[number])),
      now.spare && spare(...now.spare),
    ),
    element(
      "p",
      { class: "faint" },
      "Face-up cards are proven, with a ? if only the rank or set is. The pile counts the rest.",
      guessed && ` Dashed cards are the coach's estimates, each with its chance ${data.labels.read}.`,
    ),
  );
}
