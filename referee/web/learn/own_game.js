// The puzzles from one game, in its order. They are no part of the course, so nothing is stored.

import { button, byId, counted, element } from "../components/dom.js";
import { guardTaps } from "../components/taps.js";
import { confetti, foot, show, top } from "./parts.js";
import { puzzleView } from "./puzzle.js";

const { title, deck, puzzles, words } = JSON.parse(byId("data").textContent);

function showScore(right) {
  const score = `You solved ${right} of ${counted(puzzles.length, "puzzle")}.`;
  show(
    top(title),
    element("section", { class: "hero" }, element("h2", {}, score)),
    right === puzzles.length && confetti(),
    foot(button("Start again", () => showPuzzle(0, 0), { class: "primary" })),
  );
}

function showPuzzle(place, right) {
  const answered = (result) => {
    const score = result === "wrong" ? right : right + 1;
    const { cheers } = words[result];
    const onward =
      place === puzzles.length - 1
        ? button("See my score", () => showScore(score), { class: "primary" })
        : button("Next puzzle", () => showPuzzle(place + 1, score), { class: "primary" });
    return { cheer: cheers[place % cheers.length], onward };
  };
  show(top(title, { above: `${place + 1} of ${puzzles.length}` }), puzzleView(puzzles[place], deck, { answered }));
}

guardTaps();
if (puzzles.length > 0) showPuzzle(0, 0);
else show(top(title), element("p", { class: "panel" }, words.no_puzzles));
