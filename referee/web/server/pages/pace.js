// How fast the bots move: pause, step and pace. They are the table's, so every phone sees the same.

import { button, element, fill } from "../../components/dom.js";
import { menu } from "./parts.js";

/** The seconds that a bot waits. */
export const PACES = [
  [4, "Slow"],
  [1.5, "Steady"],
  [0.4, "Quick"],
];
const ICONS = {
  pause: "M5 3h4v14H5zM11 3h4v14h-4z",
  play: "M5 3l12 7-12 7z",
  step: "M3 3l10 7-10 7zM14 3h3v14h-3z",
};

const icon = (name) =>
  element("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, element("path", { d: ICONS[name] }));

/** They are made once and then kept up to date, since a menu that is drawn anew would close under the finger. */
export function paceControls(table) {
  const setPace = (wanted) => table.send("pace", wanted, "Telling the bots");
  const pause = button([], () => setPace({ paused: !table.view.pace.paused }), { class: "quiet" });
  const step = button(icon("step"), () => table.send("step", table.numbered, "A bot is thinking"), {
    class: "quiet",
    "aria-label": "Let one bot move",
  });
  const onchange = async () => (await setPace({ seconds: Number(pace.value) })) || showSeconds();
  const pace = menu(PACES, { class: "quiet", "aria-label": "The bots' pace", onchange });
  const node = element("div", { class: "pace", role: "group", "aria-label": "The bots" }, pause, step, pace);
  let shown = {};

  /** A program may have set any pace, and the menu then shows the nearest. */
  function showSeconds() {
    const distances = PACES.map(([seconds]) => Math.abs(seconds - table.view.pace.seconds));
    pace.selectedIndex = distances.indexOf(Math.min(...distances));
  }

  table.watch((view) => {
    node.hidden = !view.may.includes("pace");
    if (node.hidden) return;
    const { seconds, paused } = view.pace;
    step.disabled = !view.players.some(({ bot, to_act }) => bot && to_act);
    if (paused !== shown.paused) {
      fill(pause, icon(paused ? "play" : "pause")).classList.toggle("held-up", paused);
      pause.setAttribute("aria-label", paused ? "Let the bots go on" : "Pause the bots");
    }
    if (seconds !== shown.seconds) showSeconds();
    shown = view.pace;
  });
  return node;
}
