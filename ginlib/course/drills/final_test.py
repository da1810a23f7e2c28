"""The final test: questions on every skill, from a seed. A sitting is read back from its events."""

from dataclasses import dataclass
from functools import lru_cache

from ginlib.course.drills import drill_question
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.skills import skills
from ginlib.course.progress.events import Event
from ginlib.course.progress.journal import Learner

PER_SKILL, LEVEL = 2, 2


def length() -> int:
    return PER_SKILL * len(skills())


@lru_cache(4)
def question(seed: str, number: int) -> Exercise:
    skill, step = divmod(number, PER_SKILL)
    return drill_question(seed, skills()[skill].slug, LEVEL, "pagat", step)


@dataclass(frozen=True)
class Paper:
    seed: str
    length: int  # as it was when the test began: a later edition may have more skills
    marked: dict[int, Event]  # each question's answer or skip, by its number

    @property
    def where(self) -> str:
        return f"test {self.seed}"

    @property
    def next(self) -> int | None:
        return next((n for n in range(min(self.length, length())) if n not in self.marked), None)

    @property
    def right(self) -> int:
        return sum(bool(event.get("right")) for event in self.marked.values())


def papers(learner: Learner) -> list[Paper]:
    """Each sitting of the test, oldest first."""
    found = {e["seed"]: Paper(e["seed"], e["length"], {}) for e in learner.did("test")}
    for paper in found.values():
        for event in learner.at(paper.where):
            if event["did"] in ("answer", "skip"):
                paper.marked.setdefault(event.get("number", 0), event)
    return list(found.values())
