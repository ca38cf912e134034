"""The routes of the course. They hold no learner's progress: that stays on the learner's own device."""

from typing import Annotated, Any

import msgspec

from referee.study.course.steps import the_course
from referee.user_text import hint, quoted
from referee.web.learn.data import course_data, step_puzzle_data
from referee.web.server.messages import Body
from referee.web.server.pool import ProcessPool
from referee.web.server.refusals import Refusal
from referee.web.server.routing import route


class PuzzleWanted(Body, frozen=True):
    """A step's `name`, and which of its puzzles, counted from 0."""

    step: str
    number: Annotated[int, msgspec.Meta(ge=0)]


class CourseRoutes:
    _coach: ProcessPool

    @route("GET", "/course")
    async def course(self) -> dict[str, Any]:
        """The steps of the course and their worked examples, as its page shows them."""
        return await self._coach.run(course_data)

    @route("POST", "/course/puzzle")
    async def course_puzzle(self, body: PuzzleWanted) -> dict[str, Any]:
        """One puzzle of the course with its answer, as its page shows it. The same request gets the same puzzle."""
        steps = {step.name: step for step in the_course().steps}
        if body.step not in steps:
            raise Refusal(f"the course has no step called {quoted(body.step)}. {hint(body.step, steps)}")
        return await self._coach.run(step_puzzle_data, steps[body.step], body.number)
