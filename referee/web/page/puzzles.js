// The offer of puzzles from this game. Finding them takes as long as the review itself, so the page only says how.

import { copier, element } from "../components/dom.js";
import { data, people } from "./game.js";
import { isFramed } from "./host.js";
import { state } from "./state.js";

/** Around a framed review, the host has a button for them. */
export function puzzleOffer() {
  if (!data.puzzles || isFramed) return null;
  const seat = state.view.seat ?? data.only;
  const command = seat === null ? data.puzzles.everybody : data.puzzles.seats[seat];
  const whose = seat === null ? "the players'" : people[seat].whose;
  return element(
    "section",
    { class: "panel", id: "puzzles" },
    element("h2", {}, "Puzzles from this game"),
    element("p", {}, `Find any sure book that was passed over, and what ${whose} asks gave away. This makes the page:`),
    element("div", { class: "actions" }, element("code", {}, command), copier("Copy the command", command)),
  );
}
