// Setting up a table. The server says what can be chosen, and whether the choices make a game.

import { element, fill, last, paragraphs } from "../../components/dom.js";
import { get, post } from "./api.js";
import { button, complaint, field, folded, menu, panel, titled } from "./parts.js";

const KEPT = {
  "by-hand": ["Every move", "Nobody is fined until you confirm that it happened."],
  complete: ["Every move, strictly", "You vouch that no move is missing or wrong."],
  score: ["Only the score", "Just who scores. The play is not judged."],
};
const BOTS = ["Ada", "Bix", "Cog", "Dot", "Eno", "Fizz", "Gus", "Hex"];
const USUAL_LEVEL = "remembering";
const FIRST_SIZE = 4;
const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

/** The list of players. With `levels`, each is a person or a bot. */
function seating(levels, changed) {
  const list = element("ol", { class: "plain seats" });
  const rows = () => [...list.children].map((row) => [row.querySelector("input"), row.querySelector("select")]);
  const add = () => {
    const number = list.children.length;
    const isBot = levels.length > 0 && number > 0;
    const free = BOTS.find((name) => rows().every(([input]) => input.value !== name));
    const kinds = menu([["", "Person"], ...levels.map((level) => [level, `Bot: ${level}`])], { "aria-label": "Who" });
    kinds.value = isBot ? USUAL_LEVEL : "";
    const name = { "aria-label": "Name", placeholder: "Name", required: true, autocomplete: "off" };
    const remove = () => {
      row.remove();
      changed();
    };
    const row = element(
      "li",
      {},
      element("input", { ...name, value: isBot && free }),
      levels.length > 0 && kinds,
      button("✕", remove, { "aria-label": "Remove this player" }),
    );
    list.append(row);
    return row;
  };
  return {
    node: [list, button("Add a player", () => add().querySelector("input").focus())],
    /** Come to one of the usual sizes, but drop no name that was typed. */
    fit(sizes) {
      const size = sizes.find((one) => one >= (list.children.length || FIRST_SIZE)) ?? last(sizes);
      while (list.children.length < size) add();
      while (list.children.length > size && !last(rows())[0].value) list.lastChild.remove();
    },
    names: () => rows().map(([input], seat) => input.value.trim() || `Player ${seat + 1}`),
    levels: () => rows().map(([, kinds]) => kinds?.value),
  };
}

function houseRule({ key, label, usual, choices }) {
  const options = choices.map((choice) => (choice === usual ? ["", `${choice} (usual)`] : choice));
  const control = choices.length
    ? menu(options, { name: key })
    : element("input", { name: key, placeholder: usual || "not set", autocapitalize: "none" });
  control.value = "";
  return field(label, control);
}

function dealing() {
  const coach = element("input", { type: "checkbox", checked: true });
  const cheating = menu([
    [0, "Never"],
    [0.05, "Sometimes"],
    [0.15, "Often"],
  ]);
  const pace = menu([
    [1.5, "Steady"],
    [4, "Slow"],
    [0.2, "Quick"],
  ]);
  return {
    node: [field("A coach, with hints", coach), field("The bots cheat", cheating), field("Their pace", pace)],
    chosen: () => ({ coach: coach.checked, cheating: Number(cheating.value), pace: Number(pace.value) }),
  };
}

/** Someone who plays alone goes straight to the seat. */
async function goTo(table) {
  const seats = (await get(`/tables/${table.id}/links`)).filter(({ player }) => player);
  if (seats.length === 1) location.assign(`/?key=${seats[0].key}`);
  else location.hash = `table/${table.id}`;
}

export async function setupScreen(dealt) {
  const games = (await get("/games")).filter(({ levels }) => !dealt || levels.length > 0);
  const game = menu(
    games.map(({ name, title }) => [name, title]),
    { onchange: () => offer() },
  );
  const [summary, keeping] = [0, 1].map(() => element("p", { class: "faint" }));
  const [rules, described] = [element("div"), element("div")];
  const [deck, kept, ranks] = [menu([]), menu([]), element("input", { placeholder: "all, or such as A K Q" })];
  const [seats, options, problem] = [seating(dealt ? games[0].levels : [], describe), dealing(), complaint()];

  function offer() {
    const chosen = games[game.selectedIndex];
    fill(summary, `${chosen.summary}.`);
    fill(deck, [...menu(chosen.decks.map((name) => [name, words(name)])).children]).selectedIndex = 0;
    fill(kept, [...menu(chosen.kept.map((way) => [way, KEPT[way][0]])).children]).selectedIndex = 0;
    fill(rules, chosen.rules.map(houseRule));
    seats.fit(chosen.players);
  }

  function choices() {
    const [players, few] = [seats.names(), ranks.value.split(/[\s,]+/).filter(Boolean)];
    const set = [...rules.querySelectorAll("[name]")].filter(({ value }) => value.trim());
    const bots = seats.levels().flatMap((level, seat) => (level ? [[players[seat], level]] : []));
    return {
      game: game.value,
      players,
      deck: (few.length > 0 && { ranks: few }) || (deck.selectedIndex > 0 ? deck.value : null),
      rules: Object.fromEntries(set.map(({ name, value }) => [name, value])),
      ...(dealt ? { dealt: { bots: Object.fromEntries(bots), ...options.chosen() } } : { kept: kept.value }),
    };
  }

  let asked = 0;
  async function describe() {
    const number = ++asked;
    fill(keeping, KEPT[kept.value][1]);
    const said = await post("/rules", choices()).catch((error) => [error.message]);
    if (number === asked) fill(described, paragraphs(said, { class: "faint" }));
  }

  const starter = element("button", { class: "primary start" }, "Start");
  async function start(event) {
    event.preventDefault();
    starter.disabled = true;
    await post("/tables", choices())
      .then(goTo)
      .catch((error) => fill(problem, error.message));
    starter.disabled = false;
  }

  offer();
  describe();
  return element(
    "form",
    { class: "narrow", onsubmit: start, onchange: describe },
    titled(dealt ? "Play" : "Keep score"),
    panel("The game", field("Game", game), summary, dealt ? options.node : [field("I will enter", kept), keeping]),
    panel("The players", element("p", { class: "faint" }, "Clockwise. The last one deals first."), seats.node),
    folded("Deck and house rules", field("Deck", deck), field("Only these ranks", ranks), rules),
    folded("The rules, as they stand", described),
    problem,
    starter,
  );
}
