// The host's first screen.

import { counted, element } from "../../components/dom.js";
import { get } from "./api.js";
import { panel, titled } from "./parts.js";

const door = (href, title, text) =>
  element("a", { class: "door paper", href }, element("b", {}, title), element("span", { class: "faint" }, text));

function listed({ id, title, players, date, games, dealt }) {
  const details = [date, dealt ? "dealt cards" : "real cards", counted(games, "game")].filter(Boolean);
  return door(`#table/${id}`, `${title}: ${players.join(", ")}`, details.join(" · "));
}

function unused({ name, reason, closes }) {
  const effect = closes ? " Its table cannot open until that is put right." : "";
  return element("p", { class: "unused" }, element("b", {}, name), `: ${reason}${effect}`);
}

export async function homeScreen() {
  const [tables, files] = await Promise.all([get("/tables"), get("/unused-files")]);
  return element(
    "div",
    { class: "narrow" },
    titled("referee", { home: false }),
    door("#new/scored", "Keep score", "You hold real cards. The referee watches the rules, and counts the chips."),
    door("#new/dealt", "Play", "The cards are dealt here. Each seat is a bot, or a person with a link."),
    door("#check", "Check a log", "Paste or drop a game, for its verdict and its review."),
    files.length > 0 && panel("Files that cannot be used", files.map(unused)),
    tables.length > 0 && panel("Your tables", tables.map(listed)),
  );
}
