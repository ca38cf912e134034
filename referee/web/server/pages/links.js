// The links that the host hands out.

import { button, copier, element, fill } from "../../components/dom.js";
import { folded } from "./parts.js";

const ONLY_HERE =
  "These links work only on this computer. To let phones join, start referee again so that it is open to your " +
  "home network: the window in which it runs says how.";

function invitation({ player, key, link, qr }) {
  const name = player ?? "onlookers";
  const open = { class: "button", href: `/?key=${key}`, target: "_blank", "aria-label": `Open the link for ${name}` };
  return [
    element("img", { src: qr, alt: `QR code for ${name}` }),
    element("div", { class: "actions" }, element("a", open, "Open here"), copier("Copy the link", link)),
  ];
}

/** There is one place for a code, so that nobody scans a neighbour's. */
export function linksPanel(links, open) {
  const place = element("div", { class: "invitation" });
  let shown = null;

  function show(link) {
    shown = link === shown ? null : link;
    for (const [at, chooser] of choosers.entries()) chooser.setAttribute("aria-pressed", links[at] === shown);
    fill(place, shown && invitation(shown));
  }

  const choosers = links.map((link) =>
    button(`For ${link.player ?? "onlookers"}`, () => show(link), { "aria-pressed": "false" }),
  );
  const isLocal = /^(127\.|localhost$|\[::1\]$)/.test(new URL(links[0].link).hostname);
  const note = isLocal ? ONLY_HERE : "Tap a name, and let that person scan the code.";
  const node = folded(
    "Links",
    element("p", { class: "faint" }, note),
    element("div", { class: "actions" }, choosers),
    place,
  );
  node.open = open;
  return node;
}
