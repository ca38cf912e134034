// How much is hidden, as the game goes on.

import { chart } from "../components/chart.js";
import { byId, element, fill } from "../components/dom.js";
import { LAST, steps } from "./game.js";
import { marksAt } from "./moves.js";
import { numbers } from "./numbers.js";
import { go, state } from "./state.js";

const MEANING =
  "Each bit that is given away halves the number of ways in which the cards could lie, so three bits leave one way in eight.";

export const aboutBits = () => element("p", { class: "faint" }, MEANING);

const content = element("div");

export function buildBits() {
  fill(byId("bits"), numbers([content], "How much is hidden, in numbers"));
}

export function drawBits() {
  const { deltas } = state.view;
  const hidden = deltas.some((delta) => "bits" in delta);
  const given = (step) => steps.slice(0, step + 1).reduce((sum, { bits = 0 }) => sum + bits, 0);
  const values = steps.map((_, step) => (hidden ? deltas[step]?.bits : given(step)));
  const title = hidden ? "Bits still hidden" : "Bits given away so far";
  byId("bits").hidden = deltas.length === 0 || !values.some(Boolean);
  fill(
    content,
    element("h2", {}, title, values[state.step] !== undefined && `: ${values[state.step].toFixed(1)}`),
    chart(title, values, {
      ends: ["The deal", `Move ${steps[LAST].move}`],
      cursor: state.step,
      marks: steps.map((_, step) => marksAt(step)[0]),
      onpick: (step) => go({ step }, { anchor: byId("bits") }),
    }),
    aboutBits(),
  );
}
