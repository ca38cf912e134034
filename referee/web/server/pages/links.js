// The links that the host hands out.

import { copier, element } from "../../components/dom.js";
import { folded } from "./parts.js";

function invitation({ player, key, link, qr }) {
  const name = player ?? "onlookers";
  const open = { class: "button", href: `/?key=${key}`, target: "_blank", "aria-label": `Open the link for ${name}` };
  return element(
    "details",
    { class: "invitation", name: "invitation" },
    element("summary", {}, `For ${name}`),
    element("img", { src: qr, alt: `QR code for ${name}` }),
    element("div", { class: "actions" }, element("a", open, "Open here"), copier("Copy the link", link)),
  );
}

/** One code shows at a time, so that nobody scans a neighbour's. */
export function linksPanel(links, open) {
  const local = new URL(links[0].link).hostname.match(/^(127\.|localhost$|\[::1\]$)/);
  const note = local && "These work on this machine only. For phones, start the server with --lan.";
  const node = folded("Links", note && element("p", { class: "faint" }, note), links.map(invitation));
  node.open = open;
  return node;
}
