// Any log, pasted or dropped: its verdict and its review.

import { element, fill, paragraphs } from "../../components/dom.js";
import { verdictPanels } from "../../components/verdict.js";
import { upload } from "./api.js";
import { button, field, panel, save, titled } from "./parts.js";
import { showReview } from "./review.js";

const EXAMPLE = "game: authors\nplayers: Ann, Ben, Cat\n\nAnn asks Ben for AS: no\nBen asks Ann for AS: yes";
const NOT_A_PROOF =
  "That is the likeliest account, and not a proof. The mended log has the corrections at its end, and its lines " +
  "may be numbered anew. It fines nobody until someone confirms a doubt.";

const fault = ({ error, line }) => element("p", { class: "complaint" }, line ? `Line ${line}: ${error}` : error);

export function checkScreen(signal) {
  const text = element("textarea", { rows: 9, placeholder: EXAMPLE, spellcheck: "false", "aria-label": "The log" });
  const outcome = element("div", { class: "stack", "aria-live": "polite" });
  const vouched = element("input", { type: "checkbox" });
  let asked = 0;

  const asKept = (route) => (vouched.checked ? `${route}?kept=complete` : route);

  /** Show what comes of a request, unless a later one has been made meanwhile. */
  async function showing(waiting, request) {
    const number = ++asked;
    fill(outcome, element("p", {}, waiting));
    const shown = await request.catch((error) => error.faults.map(fault));
    if (number === asked) fill(outcome, shown);
  }

  async function verdictOn(log, name) {
    const verdict = await upload(asKept("/verdict"), log);
    const mend = () => showing("Looking for the slips…", mended(log));
    return [
      element("p", { class: "result" }, `${name}: ${verdict.summary}.`),
      verdict.impossible && button("Mend the log", mend, { class: "primary" }),
      button("Review the game", () => showReview(upload(asKept("/review"), log))),
      verdictPanels(verdict),
    ];
  }

  async function mended(impossible) {
    const { slips, log } = await upload(asKept("/mend"), impossible);
    if (log === null) return element("p", { class: "complaint" }, "No mend was found.");
    return [
      panel(
        "The likeliest slips",
        paragraphs(slips.map((slip) => slip.text)),
        element("p", { class: "faint" }, NOT_A_PROOF),
        element(
          "div",
          { class: "actions" },
          button("Save the mended log", () => save("mended.txt", log, "text/plain")),
          button("Edit it here", () => edit(log)),
        ),
      ),
      await verdictOn(log, "The mended log"),
    ];
  }

  function edit(log) {
    text.value = log;
    text.focus();
  }

  const check = (log, name) => showing("Checking…", verdictOn(log, name));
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
    element("label", { class: "switch" }, vouched, "I vouch that no move is missing or wrong"),
    button("Check", () => check(text.value, "The log"), { class: "primary" }),
    field("Or choose a file", element("input", { type: "file", onchange: ({ target }) => take(target.files) })),
    outcome,
  );
}
