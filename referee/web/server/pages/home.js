// The host's first screen.

import { button, counted, element, fill } from "../../components/dom.js";
import { get } from "./api.js";
import { panel, titled } from "./parts.js";

const door = (href, title, text) =>
  element("a", { class: "door paper", href }, element("b", {}, title), element("span", { class: "faint" }, text));

/** So many tables are listed at a time. Each has its games judged, to say how it stands. */
const AT_A_TIME = 8;
const DAY = 24 * 60 * 60 * 1000;

/** A log's date is free text if a person has changed it, and is then shown as it is. */
function dayInWords(text) {
  const day = new Date(`${text}T00:00`);
  if (Number.isNaN(day.getTime())) return text;
  const today = new Date();
  const daysAgo = Math.round((today.setHours(0, 0, 0, 0) - day) / DAY);
  const year = day.getFullYear() === today.getFullYear() ? undefined : "numeric";
  const inFull = day.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "long", year });
  return ["Today", "Yesterday"][daysAgo] ?? inFull;
}

function when({ date, last_date, began }) {
  if (!date) return "";
  const time = began ? `, ${new Date(began).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" })}` : "";
  const end = last_date && last_date !== date ? ` – ${dayInWords(last_date)}` : "";
  return dayInWords(date) + time + end;
}

function listed(table, standing) {
  const { id, titles, players, games, dealt } = table;
  const details = [when(table), dealt ? "dealt cards" : "real cards", counted(games, "game")].filter(Boolean);
  return element(
    "a",
    { class: "door paper", href: `#table/${id}` },
    element("span", { class: "when" }, details.join(" · ")),
    element("b", {}, `${titles.join(", ")}: ${players.join(", ")}`),
    standing,
  );
}

function tableList(tables, signal) {
  const list = element("div");
  const more = button("Show older tables", () => showSome());

  /** One table is asked about at a time, so that a tap need not wait behind all of them. */
  async function showSome() {
    const some = tables.slice(list.children.length, list.children.length + AT_A_TIME);
    const standings = some.map(() => element("span", { class: "standing" }, "Adding up the score…"));
    list.append(...some.map((table, at) => listed(table, standings[at])));
    more.hidden = list.children.length === tables.length;
    for (const [at, { id }] of some.entries()) {
      if (signal.aborted) return;
      const evening = await get(`/tables/${id}/evening`, null).catch((error) => ({ standing: error.message }));
      fill(standings[at], evening.standing);
    }
  }

  showSome();
  return [list, more];
}

function unused({ name, reason, closes }) {
  const effect = closes ? " Its table cannot open until that is put right." : "";
  return element("p", { class: "unused" }, element("b", {}, name), `: ${reason}${effect}`);
}

export async function homeScreen(signal) {
  const [tables, files] = await Promise.all(
    ["/tables", "/unused-files"].map((path) => get(path, "Looking through the tables")),
  );
  return element(
    "div",
    { class: "narrow" },
    titled("referee", { home: false }),
    door("#new/scored", "Keep score", "You hold real cards. The referee watches the rules, and counts the chips."),
    door("#new/dealt", "Play", "The cards are dealt here. Each seat is a bot, or a person with a link."),
    door(`/learn${location.search}`, "Learn", "Ten short steps, with puzzles: work out who has which card."),
    door("#check", "Check a log", "Paste or drop a game, for its verdict and its review."),
    files.length > 0 && panel("Files that cannot be used", files.map(unused)),
    tables.length > 0 && panel("Your tables", tableList(tables, signal)),
  );
}
