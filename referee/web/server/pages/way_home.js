// Home is the host's. A host who has gone on to a seat in the same tab can go back there, and a guest has a small one.

import { element } from "../../components/dom.js";
import { KEY } from "./api.js";
import { recalled, remember } from "./memory.js";
import { titled } from "./parts.js";

const HOSTS_KEY = "host's key";

export const rememberHost = () => remember("tab", HOSTS_KEY, KEY);

export function wayHome(role) {
  if (role === "host") return "#";
  const key = recalled("tab", HOSTS_KEY);
  return key ? `/?key=${key}` : "#home";
}

export function guestsHome(table) {
  const door = [element("b", {}, "Back to the table"), element("span", { class: "faint" }, table.players.join(", "))];
  return element(
    "div",
    { class: "narrow" },
    titled("referee", { home: false }),
    element("a", { class: "door paper", href: `#table/${table.id}` }, door),
    element("p", {}, "Your link is for this table, all evening. To play at another, ask the host for a new link."),
  );
}
