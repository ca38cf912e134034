// A review page, shown over the screen that asked for it. The browser's Back closes it.

import { button, element, fill, save } from "../../components/dom.js";
import { openSheet } from "../../components/sheet.js";
import { get } from "./api.js";
import { showTablePuzzles } from "./puzzles.js";

/** A function that fetches when it is first called, and again only if that failed. */
function once(fetchIt) {
  let coming;
  return () => {
    coming ??= fetchIt().catch((error) => {
      coming = undefined;
      throw error;
    });
    return coming;
  };
}

/**
 * `coming` is a promise of the page's HTML. If that is only an outline, `fetchWhole(doing)` fetches the whole page,
 * once the reader wants more than the outline has, or saves it. `page/host.js` lists the messages. `puzzles()`
 * shows those of the same game, if it has any.
 */
export async function showReview(coming, { fetchWhole = () => coming, puzzles } = {}) {
  const whole = once(() => fetchWhole("Working out the whole review"));
  const bar = element(
    "div",
    { class: "actions" },
    button("Close the review", () => sheet.close()),
  );
  const note = element("p", { role: "status" }, "Working out the review…");
  const sheet = openSheet("Review", [bar, note], { full: true });
  const frame = element("iframe", { title: "Review", src: "/server/pages/frame.html", sandbox: "allow-scripts" });
  const tell = (message) => frame.contentWindow?.postMessage(message, "*");

  function hear({ source, data }) {
    if (source !== frame.contentWindow || data.review !== "rest") return;
    whole().then(
      (page) => tell({ review: "whole", page }),
      (error) => tell({ review: "failed", text: error.message }),
    );
  }

  const saveIt = () =>
    whole().then(
      (page) => save("review.html", page, "text/html"),
      (error) => fill(note, error.message),
    );

  addEventListener("message", hear);
  sheet.closed.then(() => removeEventListener("message", hear));
  try {
    const page = await coming;
    frame.addEventListener("load", () => tell(page), { once: true });
    fill(note).after(frame);
    bar.append(button("Save", saveIt));
    if (puzzles) bar.append(button("Puzzles", puzzles));
  } catch (error) {
    fill(note, error.message);
  }
}

/** The review of one of the evening's games, by its number. A seat's own part comes first, since that is quick. */
export function showTableReview(table, game) {
  const page = (route, doing) => get(`${table.path}/${route}?game=${game}`, doing);
  const puzzles = table.view.verdict.has_puzzles && (() => showTablePuzzles(table, game));
  if (table.role !== "seat") return showReview(page("review", null), { puzzles });
  return showReview(page("review/outline", null), { fetchWhole: (doing) => page("review", doing), puzzles });
}
