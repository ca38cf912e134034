// The pad: takes a person through a form, tap by tap, and sends the entry. Every choice comes from the server.

import { button, classes, element, fill, paragraphs } from "../../components/dom.js";
import { finding } from "../../components/verdict.js";
import { blankNode } from "./blank.js";
import { placedCards } from "./claim.js";
import { Filling } from "./filling.js";

const TYPED = {
  label: "Type an entry",
  entry: {},
  blanks: [{ prompt: "What happened? Say it in a sentence.", path: [], typed: "text" }],
  place: "more",
};

export class Pad {
  #forms = [];
  #question;
  #moment;
  #filling;
  #shown;
  node = element("section", { class: "pad", "aria-label": "Enter a move" });
  /** Called whenever what can be tapped on the table itself may have changed. */
  onchange = () => {};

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
    const same = (form) => JSON.stringify(form) === JSON.stringify(this.#filling?.form);
    const goesOn = moment === this.#moment && !question && forms.some(same);
    this.#forms = this.typing ? [...forms, TYPED] : forms;
    [this.#question, this.#shown, this.#moment] = [question, now, moment];
    if (goesOn && !this.#isAtStart) this.#draw();
    else this.#reset();
  }

  /** Go through a form, after any `taps` that are made already. One with `send` is no entry, and is sent there. */
  begin(form, taps = []) {
    this.#filling = new Filling(form);
    for (const tap of taps) this.#filling.choose(tap);
    this.#goOn();
    this.node.scrollIntoView({ block: "nearest" });
  }

  /** What can be tapped in the "hand", at a "seat", in the "spare" or on the "stock". See `Filling`. */
  offersAt(spot) {
    return this.#filling?.offersAt(spot) ?? [];
  }

  tapAt(spot, name) {
    this.#filling.tapAt(spot, name);
    this.#goOn();
    this.#focus();
    // A large hand may have been scrolled to its end.
    this.node.scrollIntoView({ block: "nearest" });
  }

  get #isAtStart() {
    return !this.#filling || (this.#filling.form.place === "open" && !this.#filling.isBegun);
  }

  #reset() {
    const expected = !this.#question && this.#forms.find(({ place }) => place === "open");
    this.#filling = expected ? new Filling(expected) : undefined;
    this.#draw();
  }

  /** Ask the next question, or send the entry if it is whole. */
  #goOn() {
    const { form, entry, blanks } = this.#filling;
    if (blanks.length > 0) return this.#draw();
    this.#reset();
    (form.send ?? this.enter)(entry);
  }

  #choose(tap) {
    if (tap.edit !== undefined) return this.edit(tap.edit, tap.value);
    this.#filling.choose(tap);
    this.#goOn();
  }

  #back() {
    if (!this.#filling.isBegun) return this.#reset();
    this.#filling.back();
    this.#draw();
  }

  #focus() {
    this.node.querySelector("h2")?.focus({ preventScroll: true });
  }

  #draw() {
    const focused = this.node.contains(document.activeElement);
    const asking = this.#question && !this.#filling;
    fill(this.node, asking ? this.#asking() : [this.#filling && this.#blank(), this.#isAtStart && this.#others()]);
    this.node.hidden = this.node.children.length === 0;
    if (focused) this.#focus();
    this.onchange();
  }

  #blank() {
    const { form, made, blanks } = this.#filling;
    const [blank] = blanks;
    const inWords = made.filter(({ blank, tap }) => !(blank.card || tap.at || tap.several));
    const soFar = inWords.map(({ tap }) => ` › ${tap.label ?? this.deck.cards[tap.card].face}`);
    const title = [element("span", { class: "so-far" }, form.label, soFar), " ", blank.prompt];
    const inThePad = blank.taps?.filter(({ at }) => !at) ?? [];
    return [
      element(
        "div",
        { class: classes("heading", form.place === "open" && "expected") },
        element("h2", { tabindex: -1 }, title),
        !this.#isAtStart && button("Back", () => this.#back()),
      ),
      placedCards(this.#filling, this.deck),
      blank.note && element("p", { class: "note" }, blank.note),
      (inThePad.length > 0 || blank.typed) &&
        blankNode({ ...blank, taps: inThePad }, this.deck, (tap) => this.#choose(tap)),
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
      beside.length > 0 && element("div", { class: this.#filling ? "actions beside" : "taps" }, beside),
      more.length > 0 && element("details", {}, rest),
    ];
  }
}
