// The learners on this device. Each is the text of a progress file, which `referee/study/course/progress_file.py`
// describes. As there, a text only grows, and one that does not open with the header is never written to.

import { Progress } from "./progress.js";
import { store, stored } from "./storage.js";

const FORMAT = 1;
const RESULTS = ["right", "hinted", "wrong"];
const CHOSEN = "chosen";
const LEARNER = "learner:";

const linesOf = (text) => text.split(/\r\n|\r|\n/).filter((line) => line.trim());

function recordIn(line) {
  try {
    return JSON.parse(line.trim()) ?? {};
  } catch {
    return {};
  }
}

/** The learner's name, the answers, and how many lines are `damaged`. Null if the text is no progress of this format. */
function read(text, course) {
  const [header = {}, ...records] = linesOf(text).map(recordIn);
  if (header.referee !== "progress" || header.format !== FORMAT || typeof header.learner !== "string") return null;
  const isAnswer = ({ step, result }) => RESULTS.includes(result) && course.steps.some(({ name }) => name === step);
  const answers = records.filter(isAnswer);
  return { name: header.learner, answers, damaged: records.length - answers.length };
}

class Learner {
  constructor(course, key) {
    this.course = course;
    this.key = key;
    const { name, damaged } = read(this.text, course);
    Object.assign(this, { name, damaged });
  }

  get text() {
    // The browser's data may be cleared while the page is open. Then the next answer stores it all again.
    this.lastText = stored().get(this.key) ?? this.lastText;
    return this.lastText;
  }

  get answers() {
    return read(this.text, this.course).answers;
  }

  get progress() {
    return new Progress(this.course, this.answers);
  }

  record(answer) {
    const { text } = this;
    store(this.key, `${text}${text.endsWith("\n") ? "" : "\n"}${JSON.stringify(answer)}\n`);
  }
}

const texts = () => [...stored()].filter(([key]) => key.startsWith(LEARNER));

export function learners(course) {
  const readable = texts().filter(([, text]) => read(text, course));
  return readable.map(([key]) => new Learner(course, key)).sort((one, other) => one.name.localeCompare(other.name));
}

/** The stored texts that are damaged at the top, or come from a later release. */
export const unreadable = (course) => texts().flatMap(([, text]) => (read(text, course) ? [] : [text]));

export const chosenLearner = (course) => learners(course).find(({ key }) => key === stored().get(CHOSEN));

export const choose = (learner) => store(CHOSEN, learner.key);

const named = (course, name) => learners(course).filter((one) => one.name.toLowerCase() === name.toLowerCase());

function add(course, name, text) {
  let key = LEARNER + name;
  for (let number = 2; stored().has(key); number++) key = `${LEARNER}${name} ${number}`;
  store(key, text);
  return new Learner(course, key);
}

/** The learner of this name, who is new if there is none. */
export function enrol(course, name) {
  const header = { referee: "progress", format: FORMAT, learner: name };
  return named(course, name)[0] ?? add(course, name, `${JSON.stringify(header)}\n`);
}

/**
 * The learner of a file's text, or null if it is no progress. Of two copies, one of which goes on from the other, the
 * longer is kept. If they have parted ways, both are.
 */
export function load(course, text) {
  const file = read(text, course);
  if (!file) return null;
  const goesOnFrom = (longer, shorter) =>
    shorter.every(({ step, result }, at) => longer[at]?.step === step && longer[at].result === result);
  for (const learner of named(course, file.name)) {
    const { answers } = learner;
    if (goesOnFrom(answers, file.answers)) return learner;
    if (goesOnFrom(file.answers, answers)) {
      for (const answer of file.answers.slice(answers.length)) learner.record(answer);
      return learner;
    }
  }
  return add(course, file.name, text);
}
