// The puzzles of one game, shown over the screen that asked for them. The browser's Back closes them.

import { button, element, fill, save } from "../../components/dom.js";
import { openSheet } from "../../components/sheet.js";
import { get } from "./api.js";

/** `coming` is a promise of the page's HTML. It runs in the same sandbox as a review. */
export async function showPuzzles(coming) {
  const close = button("Close the puzzles", () => sheet.close());
  const bar = element("div", { class: "actions" }, close);
  const note = element("p", { role: "status" }, "Looking through the game for puzzles…");
  const sheet = openSheet("Puzzles", [bar, note], { full: true });
  try {
    const page = await coming;
    const frame = element("iframe", { title: "Puzzles", src: "/server/pages/frame.html", sandbox: "allow-scripts" });
    frame.addEventListener("load", () => frame.contentWindow.postMessage(page, "*"), { once: true });
    note.replaceWith(frame);
    bar.append(button("Save", () => save("puzzles.html", page, "text/html")));
  } catch (error) {
    fill(note, error.message);
  }
}

/** Those of one of the evening's games, by its number. */
export const showTablePuzzles = (table, game) => showPuzzles(get(`${table.path}/puzzles?game=${game}`, null));
