// The course as one file, with its puzzles in it. A learner who has seen all of a step's starts on them again.

import { byId } from "../components/dom.js";
import { runCourse } from "./course.js";

const { course, puzzles } = JSON.parse(byId("data").textContent);

runCourse({ course, puzzle: ({ name }, number) => puzzles[name][number % puzzles[name].length] });
