"""What a learner's events show: skills mastered, mix-ups, and questions to go over again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS, Misconception
from ginlib.course.progress.events import Event
from ginlib.course.progress.learner import RECENT, Learner
from ginlib.course.progress.mistakes import MIX_UP, Mistake, today
from ginlib.text.errors import GinError

NEEDED = 8  # of a skill's recent questions, right at once


@dataclass(frozen=True)
class Standing:
    recent: tuple[bool, ...]  # each right at the first try, with no hint
    mixed_up: bool = False  # whether a mix-up that showed in this skill is still open

    @property
    def right(self) -> int:
        return sum(self.recent)

    @property
    def mastered(self) -> bool:
        return self.right >= NEEDED and not self.mixed_up


def is_good(right: int, asked: int) -> bool:
    """Whether a round or a test went as well as mastery asks."""
    return right * RECENT >= NEEDED * asked


def standing(learner: Learner, skill: str) -> Standing:
    marks = learner.marks
    mixed_up = any(
        marks.mix_ups[slug].get(skill) for slug in marks.mix_ups if slug in MISCONCEPTIONS
    )
    return Standing(tuple(marks.recent.get(skill, ())), mixed_up)


def solved_in(learner: Learner, chapter: str) -> int:
    return len(learner.marks.solved.intersection(ids_in(chapter)))


def to_review(learner: Learner) -> Iterator[Mistake]:
    """Those whose last attempt went wrong, and that Today has yet to ask today.

    They are due whatever the spacing says, so only Today's page has to load that.
    """
    day = today()
    for each in learner.marks.mistakes.by_name.values():
        if not (missed := each.missed) or each.attempts[-1].right or each.was_asked_on(day):
            continue
        lasting = "question" in missed or each.name.removeprefix(MIX_UP) in MISCONCEPTIONS
        if lasting or asked_in(missed):  # this edition may have dropped it from its chapter
            yield each


def asked_in(event: Event) -> Exercise | None:
    """`None` if this edition of the course cannot ask it."""
    with suppress(GinError):
        return (
            Exercise(event["question"])
            if "question" in event
            else exercise_named(event["exercise"])
        )
    return None


def mix_ups(events: Iterable[Event]) -> list[tuple[Misconception, int]]:
    """Those that alone explain a wrong answer, with on how many questions; the commonest first."""
    alone = [event for event in events if len(event.get("suspects", [])) == 1]
    seen = dict.fromkeys((event["suspects"][0], event["exercise"]) for event in alone)
    return _commonest(Counter(slug for slug, _ in seen))


def open_mix_ups(learner: Learner) -> list[tuple[Misconception, int]]:
    found = learner.marks.mix_ups
    return _commonest(Counter({slug: sum(map(len, found[slug].values())) for slug in found}))


def _commonest(counts: Counter[str]) -> list[tuple[Misconception, int]]:
    return [(MISCONCEPTIONS[slug], n) for slug, n in counts.most_common() if slug in MISCONCEPTIONS]
