// The list of a new table's players.

import { button, element, fill, last } from "../../components/dom.js";
import { words } from "./game_choice.js";
import { menu } from "./parts.js";

const BOTS = ["Ada", "Bix", "Cog", "Dot", "Eno", "Fizz", "Gus", "Hex"];
const USUAL_LEVEL = "remembering";
/** Every game can be played by so many. */
const FIRST_SIZE = 4;

/**
 * `seats` has each one's `name` and `level`, and is changed in place. With `levels` to choose from, a seat may be a
 * bot's. `changed()` is called after each change.
 */
export function seating(seats, levels, changed) {
  const list = element("ol", { class: "plain seats" });

  function add() {
    const isBot = levels.length > 0 && seats.length > 0;
    const free = BOTS.find((name) => seats.every((seat) => seat.name !== name));
    seats.push(isBot ? { name: free ?? "", level: USUAL_LEVEL } : { name: "", level: "" });
  }

  function row(seat) {
    const keep = (key) => ({
      oninput: ({ target }) => Object.assign(seat, { [key]: target.value }),
      onchange: changed,
    });
    const name = { "aria-label": "Name", placeholder: "Name", required: true, autocomplete: "off", value: seat.name };
    const kinds = [["", "Person"], ...levels.map((level) => [level, `${words(level)} bot`])];
    const kind = menu(kinds, { "aria-label": "Who", ...keep("level") });
    kind.value = seat.level;
    const remove = () => {
      seats.splice(seats.indexOf(seat), 1);
      draw();
      changed();
    };
    return element(
      "li",
      {},
      element("input", { ...name, ...keep("name") }),
      levels.length > 0 && kind,
      button("✕", remove, { "aria-label": "Remove this player" }),
    );
  }

  const draw = () => fill(list, seats.map(row));

  function addOne() {
    add();
    draw();
    last(list.querySelectorAll("input")).focus();
    changed();
  }

  if (seats.length === 0) while (seats.length < FIRST_SIZE) add();
  draw();
  return [list, button("Add a player", addOne)];
}
