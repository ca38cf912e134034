"""How far a learner has come, and which puzzle is next. Both follow from the answers so far, and from nothing else.

A step is passed with a few right in a row. A miss brings its step back later, at growing intervals, as in Leitner's
system of spaced repetition; the intervals count puzzles, not days. A right answer after a hint neither helps nor harms.

An offline page has no Python, so `web/learn/progress.js` has the same rule. Both take their numbers from `steps.toml`,
and one test puts the same learners through both.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.model.values import Record
from referee.study.course.steps import Course, Result, Step


class Answer(Record, frozen=True):
    step: str
    result: Result


@dataclass
class StepRecord:
    asked: int = 0
    """How many of its puzzles were answered, which is also the number of its next one."""
    streak: int = 0
    passed: bool = False
    owed: int = 0
    """How many more times it is to come back."""
    last: int = 0
    """How many answers there were in all, just after its latest."""


class Progress:
    def __init__(self, course: Course, answers: Iterable[Answer] = ()) -> None:
        self.course = course
        self.records = {step.name: StepRecord() for step in course.steps}
        self._answered = 0
        for answer in answers:
            self.add(answer)

    def add(self, answer: Answer) -> None:
        record = self.records[answer.step]
        if answer.result == "wrong":
            record.streak = 0
            record.owed = len(self.course.comebacks)
        elif answer.result == "right":
            if self._is_due(record):
                record.owed -= 1
            record.streak += 1
            if record.streak >= self.course.in_a_row:
                record.passed = True
        self._answered += 1
        record.asked += 1
        record.last = self._answered

    def first_open(self) -> Step | None:
        """The first step that is not yet passed."""
        return next((step for step in self.course.steps if not self.records[step.name].passed), None)

    def next_step(self, working_on: Step | None) -> Step:
        """The step that gives the next puzzle. With no step to work on, it is mixed practice of those passed."""
        steps = self.course.steps
        due = [step for step in steps if self._is_due(self.records[step.name])]
        if working_on is None:
            passed = [step for step in steps if self.records[step.name].passed]
            return self._longest_ago(due or passed or [steps[0]])
        # A comeback only follows a puzzle of the step in hand, so that it neither opens a step nor crowds it out.
        if due and self.records[working_on.name].last == self._answered:
            return self._longest_ago(due)
        return working_on

    def _is_due(self, record: StepRecord) -> bool:
        return record.owed > 0 and self._answered - record.last >= self.course.comebacks[-record.owed]

    def _longest_ago(self, steps: list[Step]) -> Step:
        return min(steps, key=lambda step: self.records[step.name].last)
