// How far a learner has come, and which puzzle is next. `referee/study/course/progress.py` explains the rule, and a
// test puts the same learners through both.

export class Progress {
  constructor(course, answers = []) {
    this.course = course;
    const blank = () => ({ asked: 0, streak: 0, passed: false, owed: 0, last: 0 });
    this.records = Object.fromEntries(course.steps.map((step) => [step.name, blank()]));
    this.answered = 0;
    for (const answer of answers) this.add(answer);
  }

  add({ step, result }) {
    const record = this.records[step];
    if (result === "wrong") {
      record.streak = 0;
      record.owed = this.course.comebacks.length;
    } else if (result === "right") {
      if (this.isDue(record)) record.owed -= 1;
      record.streak += 1;
      if (record.streak >= this.course.in_a_row) record.passed = true;
    }
    this.answered += 1;
    record.asked += 1;
    record.last = this.answered;
  }

  passed() {
    return this.course.steps.filter((step) => this.records[step.name].passed);
  }

  firstOpen() {
    return this.course.steps.find((step) => !this.records[step.name].passed) ?? null;
  }

  /** The step that gives the next puzzle. With no step to work on, it is mixed practice of those passed. */
  nextStep(workingOn) {
    const { steps } = this.course;
    const due = steps.filter((step) => this.isDue(this.records[step.name]));
    if (!workingOn) return this.longestAgo([due, this.passed(), [steps[0]]].find((some) => some.length > 0));
    if (due.length > 0 && this.records[workingOn.name].last === this.answered) return this.longestAgo(due);
    return workingOn;
  }

  isDue({ owed, last }) {
    const { comebacks } = this.course;
    return owed > 0 && this.answered - last >= comebacks[comebacks.length - owed];
  }

  longestAgo(steps) {
    const last = (step) => this.records[step.name].last;
    return steps.reduce((oldest, step) => (last(step) < last(oldest) ? step : oldest));
  }
}
