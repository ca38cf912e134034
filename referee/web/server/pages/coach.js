// The coach, for one seat: the rules in brief, a hint when it is wanted, and what the seat's last move teaches.
//
// It speaks plainly, and its numbers are one tap away.

import { button, element, fill, paragraphs } from "../../components/dom.js";
import { recalled, remember } from "./memory.js";

const SWITCH = "coach is on";

const thinking = () => element("p", { class: "faint" }, "The coach is thinking…");

/** A place for what the coach says of one moment. A reply is dropped if the table has moved on meanwhile. */
class Remarks {
  #moment;

  constructor(table, route, attributes) {
    Object.assign(this, { table, route, node: element("div", { "aria-live": "polite", ...attributes }) });
  }

  /** Clear it if this is another moment than before, and say whether it is. */
  movesOnTo(moment) {
    if (moment === this.#moment) return false;
    this.#moment = moment;
    fill(this.node);
    return true;
  }

  /** A lesson is a list of sentences. A hint has its `text`, and numbers only if it has a `move`. */
  async tell() {
    const moment = this.#moment;
    fill(this.node, thinking());
    const said = await this.table.get(this.route, null).catch((error) => [{ text: error.message }]);
    if (moment !== this.#moment) return;
    const hasNumbers = said.some((one) => one.move || !one.text);
    fill(this.node, paragraphs(said.map((one) => one.text ?? one)), hasNumbers && this.#numbers());
  }

  #numbers() {
    const figures = element("div", { class: "faint" }, thinking());
    const node = element("details", {}, element("summary", {}, "The numbers"), figures);
    const fetchThem = async () => {
      const lines = await this.table.get(`${this.route}/numbers`, null).catch((error) => [error.message]);
      fill(figures, paragraphs(lines));
    };
    node.addEventListener("toggle", fetchThem, { once: true });
    return node;
  }
}

/** The rules in five lines, until the player has read them or begun to play. A rematch does not show them again. */
async function primer(table) {
  const { player, last_move, finished } = table.view;
  const name = `${player} has read ${table.about.choices.game} at ${table.id}`;
  if (last_move || finished || recalled("device", name)) return false;
  const { rules, seating } = await table.get("primer", "Opening the table");
  const putAway = () => {
    remember("device", name, true);
    node.remove();
  };
  const node = element(
    "section",
    { class: "panel primer" },
    element("h2", {}, "How to play"),
    element(
      "ol",
      {},
      rules.map((line) => element("li", {}, line)),
    ),
    element("p", {}, seating),
    button("Got it", putAway, { class: "primary" }),
  );
  table.watch((view) => (view.last_move || view.finished) && node.isConnected && putAway());
  return node;
}

/** Its parts, for their places on the screen: the `primer`, the `hints`, its own `node`, and the button to `ask`. */
export async function coachAt(table) {
  const hints = new Remarks(table, "hint", { class: "panel hints", role: "group", "aria-label": "Hints" });
  const lesson = new Remarks(table, "lesson");
  const onchange = () => {
    remember("device", SWITCH, on.checked);
    show(table.view);
  };
  const on = element("input", { type: "checkbox", checked: recalled("device", SWITCH) ?? true, onchange });
  const giveHints = () => hints.tell().then(() => hints.node.scrollIntoView({ block: "nearest" }));
  const ask = button("Hint", giveHints, { class: "quiet" });

  function show(view) {
    ask.hidden = !(on.checked && view.may.includes("hint"));
    hints.movesOnTo(!ask.hidden && `${view.next} ${view.cue}`);
    const taught = on.checked && view.last_move;
    if (lesson.movesOnTo(taught) && taught) lesson.tell();
  }

  table.watch(show);
  const label = element("label", { class: "switch" }, on, "Coach");
  const node = element("section", { class: "panel coach", "aria-label": "Coach" }, label, lesson.node);
  return { primer: on.checked && (await primer(table)), hints: hints.node, node, ask };
}
