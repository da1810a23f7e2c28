"""What a learner does with one exercise, step by step."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from ginlib.course.exercises.answers import Answer

Step: TypeAlias = Answer | Literal["hint", "solution", "again"]


@dataclass(frozen=True)
class Work:
    answers: tuple[Answer, ...] = ()
    hints: int = 0  # how many were shown
    shown: bool = False  # whether the solution was
    restarts: int = 0

    def after(self, step: Step) -> "Work":
        if isinstance(step, Answer):
            return replace(self, answers=(*self.answers, step))
        if step == "hint":
            return replace(self, hints=self.hints + 1)
        if step == "solution":
            return replace(self, shown=True)
        return Work(restarts=self.restarts + 1)
