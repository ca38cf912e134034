// A box of text with a number beside each line. Lines are not wrapped, so that each takes one row.

import { element, fill } from "../../components/dom.js";

/** Pixels, as in the style sheet, which takes them from here. */
const ROW = 22;
/** Rows that stay in sight above a line that is gone to. */
const ABOVE = 3;

export class NumberedText {
  #numbers = element("div");
  #marks = new Set();

  /** `onedit()` is called whenever a person changes the text. */
  constructor(attributes, onedit) {
    const plain = { wrap: "off", spellcheck: "false", autocapitalize: "none", autocorrect: "off" };
    this.box = element("textarea", { ...plain, ...attributes, onscroll: () => this.#draw() });
    this.box.addEventListener("input", () => {
      this.mark([]);
      onedit();
    });
    this.band = element("div", { class: "band", hidden: true });
    const gutter = element("div", { class: "gutter", "aria-hidden": "true" }, this.#numbers);
    const sheet = element("div", { class: "sheet-of-text" }, this.band, this.box);
    this.node = element("div", { class: "numbered paper", style: { "--row": `${ROW}px` } }, gutter, sheet);
    this.#draw();
  }

  get text() {
    return this.box.value;
  }

  show(text, { editable = true } = {}) {
    Object.assign(this.box, { value: text, readOnly: !editable, scrollTop: 0, scrollLeft: 0 });
    this.mark([]);
  }

  /** Pick out the numbers of these lines. */
  mark(lines) {
    this.#marks = new Set(lines);
    this.current = null;
    this.lines = this.text.split("\n").length;
    this.#draw();
  }

  /** Bring a line into sight, with the caret at its start. It takes no focus, which would raise a phone's keyboard. */
  goTo(line) {
    const before = this.text.split("\n", line - 1);
    const start = before.reduce((length, one) => length + one.length + 1, 0);
    this.current = line;
    this.box.setSelectionRange(start, start);
    Object.assign(this.box, { scrollTop: (line - 1 - ABOVE) * ROW, scrollLeft: 0 });
    this.#draw();
    this.node.scrollIntoView({ block: "nearest" });
  }

  /** Only the numbers that are in sight are drawn, since a log may have thousands of lines. */
  #draw() {
    const { scrollTop, clientHeight } = this.box;
    const first = Math.floor(Math.max(scrollTop, 0) / ROW) + 1;
    const final = Math.min(this.lines ?? 1, first + Math.ceil(clientHeight / ROW));
    const numbers = [];
    for (let line = first; line <= final; line++) {
      numbers.push(element("div", { class: (this.#marks.has(line) || line === this.current) && "marked" }, line));
    }
    const topOf = (line) => `translateY(${(line - 1) * ROW - scrollTop}px)`;
    fill(this.#numbers, numbers).style.transform = topOf(first);
    this.band.hidden = !this.current;
    this.band.style.transform = topOf(this.current ?? 1);
  }
}
