// Any log, pasted or dropped: its verdict and its review.

import { element, fill, paragraphs } from "../../components/dom.js";
import { verdictPanels } from "../../components/verdict.js";
import { get, upload } from "./api.js";
import { button, field, menu, panel, save, titled } from "./parts.js";
import { showReview } from "./review.js";

const EXAMPLE = "game: authors\nplayers: Ann, Ben, Cat\n\nAnn asks Ben for AS: no\nBen asks Ann for AS: yes";
const NOT_A_PROOF =
  "That is the likeliest account, and not a proof. The mended log has the corrections at its end, and its lines " +
  "may be numbered anew. It fines nobody until someone confirms a doubt.";

const NO_HEADER = "This is drafted from its lines. Put right whatever is wrong, and check it again.";

const fault = ({ error, line }) => element("p", { class: "complaint" }, line ? `Line ${line}: ${error}` : error);

export function checkScreen(signal) {
  const text = element("textarea", { rows: 9, placeholder: EXAMPLE, spellcheck: "false", "aria-label": "The log" });
  const outcome = element("div", { class: "stack", "aria-live": "polite" });
  const vouched = element("input", { type: "checkbox" });
  let asked = 0;

  /** Send a log, with what has been `supplied` for its header. */
  function send(route, log, supplied) {
    const query = new URLSearchParams(vouched.checked ? { ...supplied, kept: "complete" } : supplied);
    return upload(`${route}?${query}`, log);
  }

  /** Show what comes of a request, unless a later one has been made meanwhile. */
  async function showing(waiting, request) {
    const number = ++asked;
    fill(outcome, element("p", {}, waiting));
    const shown = await request.catch((error) => error.faults.map(fault));
    if (number === asked) fill(outcome, shown);
  }

  async function verdictOn(log, name, supplied = {}) {
    const verdict = await send("/verdict", log, supplied);
    const mend = () => showing("Looking for the slips…", mended(log, supplied));
    return [
      element("p", { class: "result" }, `${name}: ${verdict.summary}.`),
      verdict.impossible && button("Mend the log", mend, { class: "primary" }),
      button("Review the game", () => showReview(send("/review", log, supplied))),
      verdictPanels(verdict),
    ];
  }

  async function mended(impossible, supplied) {
    const { slips, log } = await send("/mend", impossible, supplied);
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

  /** A field for each thing that the log does not name. They stay, so that a wrong guess can be put right. */
  async function headerFields(file, name, draft) {
    const fields = {};
    if (draft.game) {
      const games = await get("/games");
      fields.game = menu(games.map((game) => [game.name, game.title]));
      fields.game.value = draft.game;
    }
    if (draft.players) fields.players = element("input", { value: draft.players });
    const again = () => {
      const supplied = Object.fromEntries(Object.entries(fields).map(([key, control]) => [key, control.value]));
      const verdict = verdictOn(file ?? text.value, name, supplied).catch((error) => error.faults.map(fault));
      showing("Checking…", Promise.all([form, verdict]));
    };
    const form = panel(
      "The log has no header",
      element("p", {}, NO_HEADER),
      fields.game && field("Game", fields.game),
      fields.players && field("Players, in the order in which they sit", fields.players),
      button("Check with this header", again, { class: "primary" }),
    );
    return form;
  }

  /** Check a file, or with none whatever is in the box. */
  function check(file) {
    const name = file?.name ?? "The log";
    const offerHeader = (error) => (error.header ? headerFields(file, name, error.header) : Promise.reject(error));
    showing("Checking…", verdictOn(file ?? text.value, name).catch(offerHeader));
  }

  const take = ([file]) => file && check(file);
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
    button("Check", () => check(), { class: "primary" }),
    field("Or choose a file", element("input", { type: "file", onchange: ({ target }) => take(target.files) })),
    outcome,
  );
}
