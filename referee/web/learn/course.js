// Picks the course's screen from the address.

import { guardTaps } from "../components/taps.js";
import { showExample, showIdea } from "./example.js";
import { chosenLearner } from "./learners.js";
import { showMap, showWelcome } from "./map.js";
import { showNextPuzzle } from "./solving.js";

/** The `source` has the `course`, gives a `puzzle(step, number)` or a promise of it, and may have a link `home`. */
export function runCourse(source) {
  const { course } = source;
  // The learner is looked up only now and then, so that two children in two tabs keep their own.
  let learner = chosenLearner(course);
  let leaving;

  function begun() {
    learner = chosenLearner(course);
    if (location.hash === "#who") location.hash = "";
    else open();
  }

  function open() {
    leaving?.abort();
    leaving = new AbortController();
    const [place, name] = location.hash.slice(1).split("/");
    const step = course.steps.find((one) => one.name === name);
    if (!learner || place === "who") showWelcome(source, begun);
    else if (place === "mix") showNextPuzzle(source, learner, null, leaving.signal);
    else if (step && place === "solve") showNextPuzzle(source, learner, step, leaving.signal);
    else if (step && place === "example") showExample(course, step);
    else if (step) showIdea(course, step, learner.progress);
    else showMap(source, learner);
  }

  guardTaps();
  addEventListener("hashchange", open);
  open();
}
