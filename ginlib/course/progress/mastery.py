"""What a learner's events show: skills mastered, mix-ups, and questions to go over again."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.exercises.question import kind_named, kind_names
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS, Misconception
from ginlib.course.progress.events import Event
from ginlib.course.progress.journal import Learner
from ginlib.text.errors import GinError

RECENT, NEEDED = 10, 8  # a skill is mastered while 8 of its last 10 questions were right at once


@dataclass(frozen=True)
class Standing:
    recent: tuple[bool, ...]  # each right at the first try, with no hint

    @property
    def right(self) -> int:
        return sum(self.recent)

    @property
    def mastered(self) -> bool:
        return self.right >= NEEDED


def is_good(right: int, asked: int) -> bool:
    """Whether a round or a test went as well as mastery asks."""
    return right * RECENT >= NEEDED * asked


def _answers(learner: Learner) -> list[Event]:
    """Giving up counts as a wrong answer, or only the easy questions would count."""
    return [event for event in learner.events if event["did"] in ("answer", "solution", "skip")]


def _at_once(event: Event) -> bool:
    return bool(event.get("right") and event.get("unaided"))


def standing(learner: Learner, skill: str) -> Standing:
    """Only the first meeting with a question counts: a second may be memory."""
    first: dict[str, bool] = {}
    for event in _answers(learner):
        if event.get("skill") == skill:
            first.setdefault(event["exercise"], _at_once(event))
    return Standing(tuple(first.values())[-RECENT:])


def solved_in(learner: Learner, chapter: str) -> int:
    solved = {event["exercise"] for event in _answers(learner) if event.get("right")}
    return len(solved.intersection(ids_in(chapter)))


def missed(learner: Learner) -> list[Event]:
    """The wrong answers to questions that no review has yet seen right at once, oldest first."""
    due: dict[str, list[Event]] = {}
    for event in _answers(learner):
        if not event.get("right"):
            due[event["exercise"]] = [*due.pop(event["exercise"], []), event]
        elif event.get("where") == "review" and _at_once(event):
            due.pop(event["exercise"], None)
    return [event for events in due.values() for event in events]


def to_review(learner: Learner) -> list[Event]:
    """One event for each such question, unless this edition has dropped it from its chapter."""
    latest = {event["exercise"]: event for event in missed(learner)}
    return [event for event in latest.values() if "question" in event or asked_in(event)]


def asked_in(event: Event) -> Exercise | None:
    """`None` if this edition of the course cannot ask it."""
    with suppress(GinError):
        return (
            Exercise(event["question"])
            if "question" in event
            else exercise_named(event["exercise"])
        )
    return None


def known_misconceptions() -> dict[str, Misconception]:
    own = [each for kind in kind_names() for each in kind_named(kind).own_misconceptions]
    return MISCONCEPTIONS | {each.slug: each for each in own}


def mix_ups(events: Iterable[Event]) -> list[tuple[Misconception, int]]:
    """Those that alone explain a wrong answer, with on how many questions; the commonest first."""
    alone = [event for event in events if len(event.get("suspects", [])) == 1]
    seen = dict.fromkeys((event["suspects"][0], event["exercise"]) for event in alone)
    known = known_misconceptions()
    counts = Counter(slug for slug, _ in seen if slug in known)
    return [(known[slug], count) for slug, count in counts.most_common()]
