// Any log, pasted or dropped: its text, its verdict and its review.

import { button, element, fill, paragraphs, save } from "../../components/dom.js";
import { verdictPanels } from "../../components/verdict.js";
import { get, upload } from "./api.js";
import { NumberedText } from "./numbered_text.js";
import { field, menu, panel, titled } from "./parts.js";
import { showPuzzles } from "./puzzles.js";
import { showReview } from "./review.js";

const EXAMPLE = "game: authors\nplayers: Ann, Ben, Cat\n\nAnn asks Ben for AS: no\nBen asks Ann for AS: yes";
const NOT_A_PROOF =
  "That is the likeliest account, and not a proof. The mended log has the corrections at its end, and its lines " +
  "may be numbered anew. It fines nobody until someone confirms a doubt.";
const NO_HEADER = "This is drafted from its lines. Put right whatever is wrong, and check it again.";
const A_WORKBOOK = "To change a workbook, save it anew and choose it again.";
const UNNAMED = "The log";

class LogCheck {
  /** The bytes of the file that the box shows, until its text is changed. */
  #bytes = null;
  #fileName = null;
  /** The fields for a header that the log lacks, and the draft that they started from. */
  #header = null;
  #asked = 0;

  text = new NumberedText({ rows: 10, placeholder: EXAMPLE, "aria-label": UNNAMED }, () => this.#edited());
  /** A box for each way in which the log may have been kept, besides the usual one. At most one is ticked. */
  kept = { complete: this.#keptBox(), score: this.#keptBox() };
  caption = element("div", { class: "heading" });
  headerForm = element("div");
  outcome = element("div", { class: "stack", "aria-live": "polite" });

  // What is checked

  get #log() {
    return this.#bytes ?? this.text.text;
  }

  #keptBox() {
    const onchange = ({ target }) => {
      for (const box of Object.values(this.kept)) box.checked &&= box === target;
      this.#forgetVerdict();
    };
    return element("input", { type: "checkbox", onchange });
  }

  #edited() {
    this.#bytes = null;
    this.#forgetVerdict();
    if (!this.#fileName) return;
    const saver = button("Save", () => save("log.txt", this.text.text, "text/plain"), { class: "quiet" });
    fill(this.caption, element("p", {}, `${this.#fileName}, as changed here. The file itself is as it was.`), saver);
  }

  /** A verdict on its way is dropped too. */
  #forgetVerdict() {
    this.#asked++;
    fill(this.outcome);
    this.text.mark([]);
  }

  clear() {
    this.#bytes = this.#fileName = this.#header = null;
    this.text.show("");
    fill(this.caption);
    fill(this.headerForm);
    this.#forgetVerdict();
  }

  /** It is read once, now: a browser will not send a file that has changed on disk since it was chosen. */
  async take(file) {
    this.clear();
    const read = async () => {
      const bytes = await file.arrayBuffer();
      return { bytes, ...(await upload("/text", bytes, null)) };
    };
    const found = await this.#waitFor(`Reading ${file.name}…`, read());
    if (!found) return;
    [this.#bytes, this.#fileName] = [found.bytes, file.name];
    this.text.show(found.text, found);
    fill(this.caption, element("p", {}, element("b", {}, file.name), !found.editable && `. ${A_WORKBOOK}`));
    this.check();
  }

  #replaceText(text) {
    this.text.show(text);
    this.#edited();
  }

  // Asking the server

  #send(route, log, supplied) {
    const kept = Object.keys(this.kept).find((way) => this.kept[way].checked);
    const query = new URLSearchParams(kept ? { ...supplied, kept } : supplied);
    return upload(`${route}?${query}`, log, null);
  }

  /** Resolves to the reply; or to nothing, if that is a refusal or something else has been asked meanwhile. */
  async #waitFor(doing, request) {
    this.#forgetVerdict();
    const number = this.#asked;
    fill(this.outcome, element("p", { role: "status" }, doing));
    try {
      const reply = await request;
      return number === this.#asked ? reply : undefined;
    } catch (error) {
      if (number === this.#asked) this.#showFaults(error.faults ?? [{ error: "that file cannot be read." }]);
    }
  }

  async check() {
    const log = this.#log;
    const judged = await this.#waitFor("Checking the log…", this.#judged(log));
    if (!judged) return;
    const { verdict, supplied, draft, games } = judged;
    if (!supplied) this.#offerHeader(draft, games);
    else if (!draft) this.#offerHeader(null);
    const name = this.#bytes ? this.#fileName : UNNAMED;
    fill(this.outcome, verdict && this.#verdict(verdict, name, log, supplied, this.#link));
    (verdict ? this.outcome.firstChild : this.headerForm).scrollIntoView({ block: "nearest" });
  }

  /** A log without a header gets no verdict until a person has seen the draft of one. */
  async #judged(log) {
    try {
      return { verdict: await this.#send("/verdict", log, {}), supplied: {} };
    } catch (error) {
      const draft = error.header;
      if (!draft) throw error;
      if (this.#header?.draft !== JSON.stringify(draft)) return { draft, games: await get("/games", null) };
      const supplied = Object.fromEntries(this.#header.fields.map(([key, control]) => [key, control.value]));
      return { verdict: await this.#send("/verdict", log, supplied), supplied, draft };
    }
  }

  async #mend(impossible, supplied) {
    const request = async () => {
      const { slips, log } = await this.#send("/mend", impossible, supplied);
      return { slips, log, verdict: log !== null && (await this.#send("/verdict", log, {})) };
    };
    const mended = await this.#waitFor("Looking for the slips. That can take a minute…", request());
    if (!mended) return;
    const { slips, log, verdict } = mended;
    if (!verdict) return this.#showFaults([{ error: "no mend was found." }]);
    const edit = () => {
      this.#replaceText(log);
      this.text.box.focus();
    };
    const actions = [
      button("Save the mended log", () => save("mended.txt", log, "text/plain")),
      button("Edit it here", edit),
    ];
    fill(
      this.outcome,
      panel(
        "The likeliest slips",
        paragraphs(slips.map((slip) => slip.text)),
        element("p", { class: "faint" }, NOT_A_PROOF),
        element("div", { class: "actions" }, actions),
      ),
      this.#verdict(verdict, "The mended log", log, {}),
    );
  }

  /** Put a confirmation, a correction or a ruling at the end of the log, and check it again. */
  async #amend(log, supplied, entry) {
    const amended = await this.#waitFor("Adding that to the log…", this.#send("/amend", log, { ...supplied, entry }));
    if (!amended) return;
    this.#replaceText(amended);
    await this.check();
  }

  // Showing

  #link = (line, label) => {
    const onclick = (event) => {
      event.preventDefault();
      this.text.goTo(line);
    };
    return element("a", { class: "jump", href: location.hash, onclick }, label);
  };

  #showFaults(faults) {
    const told = ({ error, line }) =>
      line ? [this.#link(line, `Line ${line}`), `: ${error}`] : error[0].toUpperCase() + error.slice(1);
    fill(
      this.outcome,
      faults.map((fault) => element("p", { class: "complaint paper" }, told(fault))),
    );
    const lines = faults.map(({ line }) => line).filter(Boolean);
    this.text.mark(lines);
    this.outcome.firstChild.scrollIntoView({ block: "nearest" });
    if (lines.length > 0) this.text.goTo(lines[0]);
  }

  /** Without a `link`, its lines are not those of the box. */
  #verdict(verdict, name, log, supplied, link) {
    const action = ({ label, sentence }) => button(label, () => this.#amend(log, supplied, sentence));
    const puzzles = verdict.has_puzzles && (() => showPuzzles(this.#send("/puzzles", log, supplied)));
    const review = () => showReview(this.#send("/review", log, supplied), { puzzles });
    return [
      element("p", { class: "result" }, `${name}: ${verdict.summary}.`),
      verdict.impossible && button("Mend the log", () => this.#mend(log, supplied), { class: "primary" }),
      verdict.has_play && button("Review the game", review),
      verdictPanels(verdict, { link, action }),
    ];
  }

  /** A field for each thing that the log does not name. They stay, so that a wrong guess can be put right. */
  #offerHeader(draft, games) {
    this.#header = null;
    fill(this.headerForm);
    if (!draft) return;
    const game = draft.game && menu(games.map(({ name, title }) => [name, title]));
    const players = draft.players && element("input");
    const fields = Object.entries({ game, players }).filter(([, control]) => control);
    for (const [key, control] of fields) {
      control.value = draft[key];
      control.addEventListener("input", () => this.#forgetVerdict());
    }
    this.#header = { draft: JSON.stringify(draft), fields };
    const form = panel(
      "The log has no header",
      element("p", {}, NO_HEADER),
      game && field("Game", game),
      players && field("Players, in the order in which they sit", players),
      button("Check with this header", () => this.check(), { class: "primary" }),
    );
    fill(this.headerForm, form);
  }
}

export function checkScreen(signal) {
  const check = new LogCheck();
  const chosen = ({ target }) => {
    const [file] = target.files;
    if (file) check.take(file);
    target.value = ""; // Otherwise the same file, chosen again, would be no change.
  };
  const chooser = element("input", { type: "file", hidden: true, onchange: chosen });
  const drop = (event) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    check.take(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
  const actions = [
    button("Check", () => check.check(), { class: "primary" }),
    button("Choose a file", () => chooser.click()),
    button("Clear", () => check.clear(), { class: "quiet" }),
  ];
  return element(
    "div",
    { class: "narrow check" },
    titled("Check a log"),
    element("p", {}, "Paste a game, or drop its file here: typed, JSON, a spreadsheet or another program's log."),
    element("label", { class: "switch" }, check.kept.complete, "I vouch that no move is missing or wrong"),
    element("label", { class: "switch" }, check.kept.score, "Only the score is written down"),
    check.caption,
    check.text.node,
    element("div", { class: "actions" }, actions, chooser),
    check.headerForm,
    check.outcome,
  );
}
