// One blank of a form, as things to tap. `referee.family.forms` says what a blank is.

import { card } from "../../components/cards.js";
import { button, classes, element, fill } from "../../components/dom.js";

/** With a label of more letters than this, each tap of the group has a row to itself. */
const LONG_LABEL = 16;
/** So many cards, or fewer, are drawn larger. */
const FEW_CARDS = 6;

function rows(taps, draw) {
  const groups = new Map();
  for (const tap of taps) groups.set(tap.group, [...(groups.get(tap.group) ?? []), tap]);
  return [...groups.values()].map((group) => {
    const long = group.some(({ label = "" }) => label.length > LONG_LABEL);
    const nodes = group.map(draw);
    const titled = nodes.some((node) => node.classList.contains("titled"));
    const faces = group[0].card && classes("faces", titled && "titles", group.length <= FEW_CARDS && "few");
    return element("div", { class: classes("taps", faces, long && "long") }, nodes);
  });
}

function tapButton(deck, tap, onclick, chosen) {
  const node = tap.card ? card(deck, tap.card, { onclick }) : button(tap.label, onclick);
  node.classList.toggle("unusual", Boolean(tap.faint));
  if (chosen === undefined) node.removeAttribute("aria-pressed");
  else node.setAttribute("aria-pressed", chosen);
  return node;
}

/** The list is whole at `most`, or when Done is tapped. */
function several({ taps, least = 1, most }, deck, give) {
  const chosen = new Set();
  const finish = () => {
    const label = [...chosen].map((tap) => tap.label ?? deck.cards[tap.card].shown).join(" ");
    give({ label, value: [...chosen].map(({ value }) => value) });
  };
  const done = button("Done", finish, { class: "primary", disabled: true });
  const toggle = (tap, node) => {
    if (!chosen.delete(tap)) chosen.add(tap);
    node.setAttribute("aria-pressed", chosen.has(tap));
    done.disabled = chosen.size < least;
    if (chosen.size === most) finish();
  };
  const draw = (tap) => tapButton(deck, tap, ({ currentTarget }) => toggle(tap, currentTarget), false);
  return [rows(taps, draw), least < most && element("div", { class: "taps" }, done)];
}

function typing({ prompt, typed }, give) {
  const number = typed === "number" && { type: "number", min: 0, inputmode: "numeric" };
  const placeholder = number ? "Type a number" : "Type here";
  const input = element("input", { required: true, "aria-label": prompt, placeholder, autocomplete: "off", ...number });
  const onsubmit = (event) => {
    event.preventDefault();
    give({ label: input.value, value: number ? input.valueAsNumber : input.value });
  };
  return element("form", { class: "typing", onsubmit }, input, element("button", {}, "OK"));
}

/** `give` gets the tap that fills it in, or one made of several, or of what was typed. */
export function blankNode(blank, deck, give) {
  const one = (tap) => tapButton(deck, tap, () => give(tap));
  const taps = blank.most ? several(blank, deck, give) : rows(blank.taps ?? [], one);
  return fill(element("div", { class: "blank" }), blank.typed && typing(blank, give), taps);
}
