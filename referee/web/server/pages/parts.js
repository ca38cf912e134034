// Small pieces that several screens use.

import { element, fill } from "../../components/dom.js";

export const panel = (title, ...content) =>
  element("section", { class: "panel" }, element("h2", {}, title), ...content);

export const folded = (title, ...content) =>
  element("details", { class: "panel" }, element("summary", {}, title), ...content);

export const field = (label, control) => element("label", { class: "field" }, element("span", {}, label), control);

/** A menu of `[value, label]` pairs, or of plain values. */
export function menu(options, attributes = {}) {
  const option = ([value, label = value]) => element("option", { value }, label);
  return element(
    "select",
    attributes,
    options.map((one) => option([one].flat())),
  );
}

/** Where a refusal is shown. */
export const complaint = () => element("p", { class: "complaint", role: "alert" });

/** The top of a screen. `home` is where its way back leads, if it has one. */
export function titled(title, { home = "#" } = {}) {
  document.title = title === "referee" ? title : `${title} – referee`;
  const label = home === "#" ? "All tables" : "Home";
  const back = element("a", { class: "button quiet", href: home, "aria-label": label }, "‹");
  return element("header", { class: "top" }, home && back, element("h1", {}, title));
}

/** A function that redraws the node from its data, but only if that has changed, so that nothing moves under a finger. */
export function redrawn(node, draw) {
  let last;
  return (...data) => {
    const now = JSON.stringify(data);
    if (now !== last) fill(node, draw(...data));
    last = now;
  };
}
