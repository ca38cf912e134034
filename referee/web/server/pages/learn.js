// The course, with its puzzles made by the server as they are needed. Any key will do.

import { element } from "../../components/dom.js";
import { runCourse } from "../../learn/course.js";
import { show, top } from "../../learn/parts.js";
import { get, post } from "./api.js";

const home = { href: `/${location.search}`, label: "Leave the course" };

const puzzle = ({ name }, number) => post("/course/puzzle", { step: name, number }, null);

function showFailure({ status, message }) {
  const advice = status === 401 ? "Open the whole link that the server printed, or that the host gave you." : message;
  show(top("Learn", { back: home }), element("p", { class: "panel", role: "alert" }, advice));
}

get("/course", null).then((course) => runCourse({ course, puzzle, home }), showFailure);
