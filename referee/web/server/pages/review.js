// A review page, shown over the screen that asked for it. The browser's Back closes it.

import { element, fill } from "../../components/dom.js";
import { openSheet } from "../../components/sheet.js";
import { get } from "./api.js";
import { button, save } from "./parts.js";

/** `coming` is a promise of the page's HTML. */
export async function showReview(coming) {
  const bar = element("div", { class: "actions" }, [button("Close the review", () => sheet.close())]);
  const note = element("p", { role: "status" }, "Working out the review. A long game can take a minute.");
  const sheet = openSheet("Review", [bar, note], { full: true });
  try {
    const page = await coming;
    const frame = element("iframe", { title: "Review", src: "/server/pages/frame.html", sandbox: "allow-scripts" });
    frame.addEventListener("load", () => frame.contentWindow.postMessage(page, "*"), { once: true });
    note.replaceWith(frame);
    bar.append(button("Save", () => save("review.html", page, "text/html")));
  } catch (error) {
    fill(note, error.message);
  }
}

/** The review of one of the evening's games, by its number. */
export const showTableReview = (table, game) => showReview(get(`${table.path}/review?game=${game}`, null));
