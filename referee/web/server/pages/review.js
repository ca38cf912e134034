// A review page, shown over the screen that asked for it.

import { element, fill } from "../../components/dom.js";
import { button, save } from "./parts.js";

/** `coming` is a promise of the page's HTML. */
export async function showReview(coming) {
  const bar = element("div", { class: "actions" }, [button("Close the review", () => dialog.close())]);
  const note = element("p", { role: "status" }, "Working out the review. A long game can take a minute.");
  const dialog = element("dialog", { "aria-label": "Review", onclose: () => dialog.remove() }, bar, note);
  document.body.append(dialog);
  dialog.showModal();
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
