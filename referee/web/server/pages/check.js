// Any log, pasted or dropped: its verdict and its review.

import { element, fill } from "../../components/dom.js";
import { verdictPanels } from "../../components/verdict.js";
import { upload } from "./api.js";
import { button, field, titled } from "./parts.js";
import { showReview } from "./review.js";

const EXAMPLE = "game: authors\nplayers: Ann, Ben, Cat\n\nAnn asks Ben for AS: no\nBen asks Ann for AS: yes";

const fault = ({ error, line }) => element("p", { class: "complaint" }, line ? `Line ${line}: ${error}` : error);

export function checkScreen(signal) {
  const text = element("textarea", { rows: 9, placeholder: EXAMPLE, spellcheck: "false", "aria-label": "The log" });
  const outcome = element("div", { class: "stack", "aria-live": "polite" });
  let asked = 0;

  async function check(log, name) {
    const number = ++asked;
    fill(outcome, element("p", {}, "Checking…"));
    const shown = await upload("/verdict", log).then(
      (verdict) => [
        element("p", { class: "result" }, `${name}: ${verdict.summary}.`),
        button("Review the game", () => showReview(upload("/review", log))),
        verdictPanels(verdict),
      ],
      (error) => error.faults.map(fault),
    );
    if (number === asked) fill(outcome, shown);
  }

  const take = ([file]) => file && check(file, file.name);
  const drop = (event) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    take(event.dataTransfer.files);
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
  return element(
    "div",
    { class: "narrow" },
    titled("Check a log"),
    element("p", {}, "Paste a game, or drop its file here: typed, JSON, a spreadsheet or another program's log."),
    text,
    button("Check", () => check(text.value, "The log"), { class: "primary" }),
    field("Or choose a file", element("input", { type: "file", onchange: ({ target }) => take(target.files) })),
    outcome,
  );
}
