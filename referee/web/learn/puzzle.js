// One puzzle: the table, the question, a hint, and after the one tap that answers it, the proof.

import { button, counted, element, fill, paragraphs } from "../components/dom.js";
import { cited, proof } from "../components/proof.js";
import { blankNotepad } from "./notepad.js";
import { foot } from "./parts.js";
import { deal, moveList, ownHand, picture, seats, token } from "./table.js";

/** A made puzzle has no more moves than this. One from a whole game opens with only its latest. */
const MOVES_AT_ONCE = 14;
const LATEST_MOVES = 6;
const SHORT_SETTING = 3;
const SHORT_LABEL = 15;

const linesOf = (reasons) => reasons.map((reason) => reason.line);

function setting(sentences) {
  if (sentences.length <= SHORT_SETTING) return element("p", { class: "setting" }, sentences.join(" "));
  const [first, ...rest] = sentences;
  return element("details", { class: "setting" }, element("summary", {}, first), paragraphs(rest));
}

/** The table, with its moves all at once or stepped through. `mark` shows them all, with the clues marked. */
function tableOf(puzzle, deck) {
  const all = puzzle.moves.length;
  const [above, below, place] = [element("div"), element("div"), element("span", { class: "unseen", role: "status" })];
  let shown = all;
  let skipped = all > MOVES_AT_ONCE ? all - LATEST_MOVES : 0;
  let clues = [];

  function draw(moves) {
    shown = Math.max(1, Math.min(moves, all));
    fill(above, seats(puzzle, shown), skipped > 0 && earlier, moveList(puzzle, deck, shown, { clues, skipped }));
    fill(below, ownHand(puzzle, deck, shown));
    fill(stepper, shown < all ? "Next move" : "One move at a time");
    back.hidden = rest.hidden = shown === all;
    back.setAttribute("aria-disabled", shown === 1);
  }

  function showEarlier() {
    skipped = 0;
    draw(all);
    node.querySelector(".move").focus();
  }

  function stepTo(moves) {
    skipped = 0;
    draw(moves);
    fill(place, `Move ${puzzle.moves[shown - 1].move}: ${puzzle.moves[shown - 1].text}`);
    if (shown === all) stepper.focus();
    stepper.scrollIntoView({ block: "nearest" });
  }

  const earlier = button(`Show all ${counted(all, "move")}`, showEarlier, { class: "quiet earlier" });
  const stepper = button("", () => stepTo(shown < all ? shown + 1 : 1), { class: "quiet" });
  const back = button("Back", () => stepTo(shown - 1), { class: "quiet" });
  const rest = button("Show all", () => stepTo(all), { class: "quiet" });
  const node = element(
    "section",
    { class: "table", "aria-label": "The game so far" },
    setting(puzzle.setting),
    above,
    below,
    all > 1 && element("div", { class: "actions" }, back, stepper, rest, place),
  );
  draw(all);
  return {
    node,
    mark(lines) {
      clues = lines;
      draw(all);
    },
    /** Words that lead to the move on a line. */
    link(line, label) {
      const jump = () => {
        draw(all);
        const move = node.querySelector(`[data-line="${line}"]`);
        move?.scrollIntoView({ block: "center" });
        move?.focus({ preventScroll: true });
      };
      return button(label, jump, { class: "jump" });
    },
  };
}

function reminder(puzzle, help) {
  const rules = puzzle.rules.map((rule) => element("li", {}, rule));
  return element("details", { class: "panel" }, element("summary", {}, "Remind me"), help, element("ul", {}, rules));
}

function explanation(puzzle, deck, chosen, link) {
  const grounds = ({ steps, deals }) => [proof(steps, { link }), deals.map((one) => deal(puzzle, deck, one))];
  const right = puzzle.options.find((option) => option.right);
  return [
    !chosen.right && [element("p", {}, chosen.reply), grounds(chosen), element("h3", {}, "The answer")],
    element("p", { class: "answer" }, right.reply),
    grounds(puzzle),
  ];
}

/**
 * `answered(result)` is called at the tap, with "right", "hinted" or "wrong". It returns what to say of that, as
 * a `cheer` with any `note` and `score`, and the button that leads `onward`. `help` is folded away with the rules.
 */
export function puzzleView(puzzle, deck, { answered, help }) {
  const table = tableOf(puzzle, deck);
  const hint = element("div", { "aria-live": "polite" });
  let hinted = false;

  function giveHint() {
    hinted = true;
    table.mark([puzzle.hint.line]);
    fill(hint, element("p", { class: "hint paper" }, element("b", {}, "Hint: "), cited(puzzle.hint, table.link)));
    hint.scrollIntoView({ block: "nearest" });
  }

  function answer(chosen) {
    const ifRight = hinted ? "hinted" : "right";
    const { cheer, note, score, onward } = answered(chosen.right ? ifRight : "wrong");
    for (const [place, option] of puzzle.options.entries()) {
      choices[place].disabled = true;
      if (option.right || option === chosen) {
        choices[place].classList.add(option.right ? "right" : "wrong");
        const sign = { class: "verdict", role: "img", "aria-label": option.right ? "right" : "wrong" };
        choices[place].append(element("span", sign, option.right ? "✓" : "✗"));
      }
    }
    table.mark(linesOf([...puzzle.steps, ...chosen.steps]));
    const heading = element("h2", { tabindex: -1 }, cheer);
    const reply = element(
      "section",
      { class: `panel reply ${chosen.right ? "right" : "wrong"}` },
      element("header", {}, heading, score),
      note && element("p", { class: "faint" }, note),
      explanation(puzzle, deck, chosen, table.link),
    );
    aids.replaceWith(reply);
    view.append(foot(onward));
    heading.focus({ preventScroll: true });
    (reply.offsetHeight < innerHeight / 2 ? reply : heading).scrollIntoView({ block: "center" });
  }

  const choices = puzzle.options.map((option) => {
    const sign = puzzle.players.includes(option.label) ? token(puzzle, option.label) : picture(deck, option.cards);
    return button([sign, element("span", {}, option.label)], () => answer(option), { class: "choice" });
  });
  const short = puzzle.options.every(({ label }) => label.length <= SHORT_LABEL);
  const aids = element(
    "div",
    { class: "aids" },
    element("div", { class: "actions" }, button("Give me a hint", giveHint)),
    hint,
    blankNotepad(puzzle, deck),
    reminder(puzzle, help),
  );
  const question = element(
    "section",
    { class: "panel question" },
    element("h2", {}, puzzle.card && picture(deck, [puzzle.card]), puzzle.question),
    element("div", { class: short ? "choices short" : "choices" }, choices),
  );
  const view = element("div", { class: "puzzle" }, table.node, element("div", { class: "asking" }, question, aids));
  return view;
}
