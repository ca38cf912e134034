// Setting up a table. The server says what can be chosen, and whether the choices make a game.

import { element, fill } from "../../components/dom.js";
import { get, post } from "./api.js";
import { GameChoice } from "./game_choice.js";
import { recalled, remember } from "./memory.js";
import { PACES } from "./pace.js";
import { complaint, field, menu, panel, titled } from "./parts.js";
import { seating } from "./seating.js";

const CHEATING = [
  [0, "Never"],
  [0.05, "Sometimes"],
  [0.15, "Often"],
];

/** All that has been picked. The tab keeps it, so that neither a reload nor the next table starts from nothing. */
function draftOf(kind) {
  const name = `set-up ${kind}`;
  const draft = { picks: {}, seats: [], dealing: { coach: true, cheating: 0, pace: 1.5 } };
  Object.assign(draft, recalled("tab", name));
  return { ...draft, keep: () => remember("tab", name, draft) };
}

function dealingFields(dealing) {
  const number = (key, options) => {
    const control = menu(options, { oninput: () => Object.assign(dealing, { [key]: Number(control.value) }) });
    control.value = dealing[key];
    return control;
  };
  const oninput = ({ target }) => Object.assign(dealing, { coach: target.checked });
  const coach = element("input", { type: "checkbox", checked: dealing.coach, oninput });
  return [
    field("Bots cheat", number("cheating", CHEATING)),
    field("Their pace", number("pace", PACES)),
    element("label", { class: "switch" }, coach, "A coach, with hints"),
  ];
}

/** Someone who plays alone goes straight to the seat. */
async function goTo(table) {
  const seats = (await get(`/tables/${table.id}/links`, "Opening the table")).filter(({ player }) => player);
  if (seats.length === 1) location.assign(`/?key=${seats[0].key}`);
  else location.hash = `table/${table.id}`;
}

export async function setupScreen(dealt, signal) {
  const games = await get("/games", "Fetching the games");
  const { picks, seats, dealing, keep } = draftOf(dealt ? "dealt" : "scored");
  const problem = complaint();

  function newTable(choices) {
    const players = seats.map(({ name }, seat) => name.trim() || `Player ${seat + 1}`);
    const bots = Object.fromEntries(seats.flatMap(({ level }, seat) => (level ? [[players[seat], level]] : [])));
    return { ...choices, players, dealt: dealt ? { ...dealing, bots } : null };
  }

  const choice = new GameChoice(games, picks, {
    dealt,
    describe(choices) {
      keep();
      return post("/rules", newTable(choices), "Checking the choices");
    },
    complain: (text) => fill(problem, text),
  });
  const players = seating(seats, dealt ? games[0].levels : [], () => choice.check());

  const starter = element("button", { class: "primary start" }, "Start");
  async function start(event) {
    event.preventDefault();
    starter.disabled = true;
    try {
      // The button stays off once the table is made, since its screen may be slow to come.
      await goTo(await post("/tables", newTable(choice.choices), dealt ? "Dealing the cards" : "Making the table"));
    } catch (error) {
      choice.refuse(error);
      problem.scrollIntoView({ block: "nearest" });
      starter.disabled = false;
    }
  }
  // Back from a seat may bring this very page out of the browser's cache.
  addEventListener("pageshow", () => starter.removeAttribute("disabled"), { signal });

  choice.check();
  return element(
    "form",
    { class: "narrow", onsubmit: start, oninput: keep },
    titled(dealt ? "Play" : "Keep score"),
    panel("The game", choice.main),
    panel("The players", element("p", { class: "faint" }, "Clockwise. The last one deals first."), players),
    dealt && panel("Bots and the coach", dealingFields(dealing)),
    choice.folds,
    problem,
    starter,
  );
}
