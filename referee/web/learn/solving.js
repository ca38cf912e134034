// The puzzles of a step, or of mixed practice, one after another; and the card that is won at the end of a step.

import { button, element, fill } from "../components/dom.js";
import { stepTop, TO_THE_MAP } from "./example.js";
import { confetti, foot, link, show, stars, top, trophy } from "./parts.js";
import { puzzleView } from "./puzzle.js";

const NOTICEABLE_WAIT = 300;

function showCardWon(course, step, progress) {
  const next = progress.firstOpen();
  show(
    stepTop(course, step),
    element(
      "section",
      { class: "hero winning" },
      trophy(course.steps.indexOf(step), true),
      element("h2", {}, "You won the card!"),
      element("p", { class: "idea" }, step.idea),
      element("p", {}, `That makes ${progress.passed().length} of ${course.steps.length}.`),
    ),
    confetti(),
    foot(
      next && link("#", "See my cards", "quiet"),
      next ? link(`#step/${next.name}`, "Next step", "primary") : link("#", "See all my cards", "primary"),
    ),
  );
}

/** The puzzle, or null if it could not be had or the learner has left. The server may take a moment over one. */
async function fetched(coming, heading, { again, signal }) {
  const note = (role, text) => signal.aborted || show(heading, element("p", { class: "panel", role }, text));
  const waiting = setTimeout(() => note("status", "Shuffling the cards…"), NOTICEABLE_WAIT);
  try {
    const puzzle = await coming;
    return signal.aborted ? null : puzzle;
  } catch (error) {
    note("alert", [`${error.message} `, button("Try again", again)]);
    return null;
  } finally {
    clearTimeout(waiting);
  }
}

/** `workingOn` is null for mixed practice. `signal` says when the learner has gone to another screen. */
export async function showNextPuzzle(source, learner, workingOn, signal) {
  const { course } = source;
  const { progress } = learner;
  const step = progress.nextStep(workingOn);
  const { asked, passed: wasPassed } = progress.records[step.name];
  const again = () => showNextPuzzle(source, learner, workingOn, signal);
  const starsNow = () => stars(learner.progress.records[workingOn.name].streak, course.in_a_row);
  const score = element("span", {}, workingOn && starsNow());
  const heading = workingOn ? stepTop(course, workingOn, score) : top("Mixed practice", { back: TO_THE_MAP });
  const puzzle = await fetched(source.puzzle(step, asked), heading, { again, signal });
  if (!puzzle) return;

  function answered(result) {
    learner.record({ step: step.name, result });
    if (workingOn) fill(score, starsNow());
    const now = learner.progress;
    const isWon = now.records[step.name].passed && !wasPassed;
    const forStars = step === workingOn && !wasPassed;
    const { cheers, note } = course.words[result];
    const onward = isWon
      ? button("Take your card", () => showCardWon(course, step, now), { class: "primary" })
      : button("Next puzzle", again, { class: "primary" });
    return {
      cheer: cheers[asked % cheers.length],
      note: forStars && note,
      score: step === workingOn && starsNow(),
      onward,
    };
  }

  const help = [element("p", {}, step.idea), link(`#example/${step.name}`, "See the example")];
  const whence = workingOn ? `${course.words.comeback} ${step.title}` : step.title;
  show(
    heading,
    step !== workingOn && element("p", { class: "whence paper" }, whence),
    puzzleView(puzzle, course.decks[step.game], { answered, help }),
  );
}
