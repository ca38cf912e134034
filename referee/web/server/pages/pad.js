// The pad: takes a person through a form, tap by tap, and sends the entry. Every choice comes from the server.

import { element, fill, paragraphs } from "../../components/dom.js";
import { finding } from "../../components/verdict.js";
import { blankNode } from "./blank.js";
import { button } from "./parts.js";

const TYPED = {
  label: "Type an entry",
  entry: {},
  blanks: [{ prompt: "As at the prompt, or any sentence of a log", path: [], typed: "text" }],
  place: "more",
};

function withValue(entry, [key, ...deeper], value) {
  return key === undefined ? value : { ...entry, [key]: withValue(entry[key] ?? {}, deeper, value) };
}

/** The entry so far, and the blanks that are left, once these taps are made. */
function progress(form, taps) {
  let { entry, blanks } = form;
  for (const tap of taps) {
    if (tap.value !== undefined) entry = withValue(entry, blanks[0].path, tap.value);
    blanks = [...(tap.then ?? []), ...blanks.slice(1)];
  }
  return { entry, blanks };
}

export class Pad {
  #forms = [];
  #question;
  #form;
  #taps = [];
  #shown;
  node = element("section", { class: "panel pad", "aria-label": "Enter a move" });

  /**
   * `enter(entry)` and `answer(question, value)` send what is chosen, and `edit(place, how)` opens an earlier move.
   * With `typing`, an entry can be typed too.
   */
  constructor(deck, { enter, answer, edit, typing }) {
    Object.assign(this, { deck, enter, answer, edit, typing });
  }

  /** A half-made entry is kept as long as its form is on offer, and the `moment` is the same. */
  show(forms, question, moment) {
    const now = JSON.stringify([forms, question, moment]);
    if (now === this.#shown) return;
    const same = (form) => JSON.stringify(form) === JSON.stringify(this.#form);
    const goesOn = moment === this.moment && !question && forms.some(same);
    this.#forms = this.typing ? [...forms, TYPED] : forms;
    [this.#question, this.#shown, this.moment] = [question, now, moment];
    if (goesOn && (this.#taps.length > 0 || this.#form.place !== "open")) this.#draw();
    else this.#reset();
  }

  /** Go through a form, after any `taps` that are made already. One with `send` is no entry, and is sent there. */
  begin(form, taps = []) {
    [this.#form, this.#taps] = [form, []];
    this.#advance(...taps);
    this.node.scrollIntoView({ block: "nearest" });
  }

  get #expected() {
    return this.#forms.find(({ place }) => place === "open");
  }

  #reset() {
    [this.#form, this.#taps] = [this.#question ? undefined : this.#expected, []];
    this.#draw();
  }

  #advance(...taps) {
    this.#taps.push(...taps);
    const { entry, blanks } = progress(this.#form, this.#taps);
    if (blanks.length > 0) return this.#draw();
    const send = this.#form.send ?? this.enter;
    this.#reset();
    send(entry);
  }

  #back() {
    if (this.#taps.pop()) this.#draw();
    else this.#reset();
  }

  #draw() {
    const focused = this.node.contains(document.activeElement);
    const atStart = !this.#form || (this.#form.place === "open" && this.#taps.length === 0);
    const asking = this.#question && !this.#form;
    fill(this.node, asking ? this.#asking() : [this.#form && this.#filling(atStart), atStart && this.#others()]);
    this.node.hidden = this.node.children.length === 0;
    if (focused) this.node.querySelector("h2")?.focus({ preventScroll: true });
  }

  #filling(atStart) {
    const [blank] = progress(this.#form, this.#taps).blanks;
    const soFar = this.#taps.map((tap) => ` › ${tap.label ?? this.deck.cards[tap.card].face}`);
    const choose = (tap) => (tap.edit === undefined ? this.#advance(tap) : this.edit(tap.edit, tap.value));
    const title = [element("span", { class: "so-far" }, this.#form.label, soFar), " ", blank.prompt];
    return [
      element(
        "div",
        { class: "heading" },
        element("h2", { tabindex: -1 }, title),
        !atStart && button("Back", () => this.#back()),
      ),
      blankNode(blank, this.deck, choose),
    ];
  }

  #asking() {
    const { id, blank, grounds, findings, rests_on } = this.#question;
    const send = ({ answer }) => this.answer(id, answer);
    const choose = ({ label, value, then }) =>
      then ? this.begin({ label, entry: {}, blanks: then, send }) : this.answer(id, value);
    return [
      paragraphs(grounds),
      findings.map((found) => finding({ ...found, remedies: [] }, { restsOn: rests_on })),
      element("h2", { tabindex: -1 }, blank.prompt),
      blankNode(blank, this.deck, choose),
    ];
  }

  #others() {
    const at = (place) =>
      this.#forms.filter((form) => form.place === place).map((form) => button(form.label, () => this.begin(form)));
    const [beside, more] = [at("beside"), at("more")];
    const rest = [element("summary", {}, "More"), element("div", { class: "actions" }, more)];
    return [
      beside.length > 0 && element("div", { class: this.#form ? "actions beside" : "taps" }, beside),
      more.length > 0 && element("details", {}, rest),
    ];
  }
}
