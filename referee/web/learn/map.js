// The first screens: who is learning, and that learner's cards, one for each step.

import { button, classes, counted, element, fill, save } from "../components/dom.js";
import { choose, enrol, learners, load, unreadable } from "./learners.js";
import { fan, link, show, stars, top, trophy } from "./parts.js";
import { isFleeting } from "./storage.js";

const FILE_TYPE = "application/x-ndjson";

const cardsWon = (course, learner) => `${learner.progress.passed().length} of ${counted(course.steps.length, "card")}`;

function nameForm(course, begin) {
  const input = element("input", { id: "name", maxlength: course.name_length, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    begin(enrol(course, input.value.trim() || course.default_name));
  };
  const label = element("label", { for: "name" }, "What is your name?");
  return element("form", { onsubmit }, label, input, element("button", { class: "primary" }, "Start"));
}

function fileLoader(course, begin) {
  const complaint = element("p", { class: "warning paper", role: "alert" });
  const onchange = async () => {
    const [file] = input.files;
    const learner = load(course, await file.text().catch(() => ""));
    input.value = "";
    if (learner) begin(learner);
    else fill(complaint, `${file.name} is not a progress file that this course can read. Nothing was changed.`);
  };
  const input = element("input", { type: "file", hidden: "", onchange });
  return [
    element("div", { class: "actions" }, [
      button("Load my progress from a file", () => input.click(), { class: "quiet" }),
    ]),
    input,
    complaint,
  ];
}

function setAside(text) {
  const keep = button("Save it to a file", () => save("progress-unreadable.jsonl", text, FILE_TYPE));
  return element(
    "p",
    { class: "warning paper" },
    "Some progress here is damaged, or from a newer course. It is kept. ",
    keep,
  );
}

/** `begun` is called once a learner is chosen. */
export function showWelcome({ course, home }, begun) {
  const begin = (learner) => {
    choose(learner);
    begun();
  };
  const known = (learner) =>
    button([element("b", {}, learner.name), element("span", {}, cardsWon(course, learner))], () => begin(learner), {
      class: "learner",
    });
  show(
    top(course.title, { back: home }),
    element(
      "section",
      { class: "hero" },
      fan([0, 1, 2, 3, 4].map((place) => trophy(place, place !== 2))),
      element("p", { class: "idea" }, course.welcome),
    ),
    element("section", { class: "panel" }, learners(course).map(known), nameForm(course, begin)),
    unreadable(course).map(setAside),
    fileLoader(course, begin),
  );
}

function stepList(course, progress) {
  const item = (step, place) => {
    const { passed, streak, asked } = progress.records[step.name];
    return element(
      "li",
      {},
      element(
        "a",
        { class: classes("step paper", step === progress.firstOpen() && "next"), href: `#step/${step.name}` },
        trophy(place, passed),
        element("b", {}, step.title),
        asked > 0 && stars(passed ? course.in_a_row : streak, course.in_a_row),
      ),
    );
  };
  return element("ol", { class: "plain steps" }, course.steps.map(item));
}

function standing(course, learner) {
  const { progress } = learner;
  const next = progress.firstOpen();
  const won = course.steps.flatMap((step, place) => (progress.records[step.name].passed ? [trophy(place, true)] : []));
  const isBegun = next && progress.records[next.name].asked > 0;
  const onward = next && `#${isBegun ? "solve" : "step"}/${next.name}`;
  return element(
    "section",
    { class: "hero" },
    won.length > 0 && fan(won),
    element("h2", {}, next ? `Hello, ${learner.name}!` : `${learner.name}, you are a card detective!`),
    element("p", {}, won.length > 0 ? `You have won ${cardsWon(course, learner)}.` : "Each step has a card to win."),
    element(
      "div",
      { class: "actions" },
      next && link(onward, `${isBegun ? "Go on with" : "Start"} step ${course.steps.indexOf(next) + 1}`, "primary"),
      won.length > 1 && link("#mix", "Mixed practice", next ? "quiet" : "primary"),
    ),
  );
}

export function showMap({ course, home }, learner) {
  const warning = (text) => element("p", { class: "warning paper" }, text);
  const keep = () => save(`progress-${learner.name}.jsonl`, learner.text, FILE_TYPE);
  show(
    top(course.title, { back: home }),
    standing(course, learner),
    isFleeting() && warning("This browser will forget your progress when you close the tab. Save it to a file first."),
    learner.damaged > 0 && warning(`${counted(learner.damaged, "saved answer")} could not be read. The rest count.`),
    stepList(course, learner.progress),
    element(
      "div",
      { class: "actions" },
      link("#who", "Change learner", "quiet"),
      button("Save my progress to a file", keep, { class: "quiet" }),
    ),
  );
}
