"""Simulated pupils, for tests of hand-ins and of grading."""

from dataclasses import replace
from datetime import UTC, datetime

from ginlib.course.classroom.assignment import Assignment
from ginlib.course.classroom.hand_in import HandIn

START = datetime(2026, 3, 2, 9, 0, tzinfo=UTC)


def an_assignment(**changes):
    """Ten questions on one skill are a whole round, which aims at each of its misconceptions."""
    return Assignment(**{"id": "a1", "title": "Melds", "skills": ("melds",), "count": 10} | changes)


def answer_of(exercise, holds=None):
    """The answer of a pupil who holds this misconception, and knows all else."""
    misled = exercise.misled_answers(holds) if holds in exercise.misconceptions() else []
    return misled[0] if misled else exercise.solution


def simulated(
    assignment, name, pupil_id=None, *, holds=None, answers=None, corrects=False, code=None
):
    """A hand-in, the same on every run. It has the first `answers` questions answered, or all.

    With `corrects`, each wrong attempt is followed by a right one. `code` has their Python by task
    id, and they claim that all of it passed.
    """
    hand_in = HandIn.blank(assignment, name, pupil_id or name)
    for response in hand_in.responses[:answers]:
        exercise = response.exercise
        first = answer_of(exercise, holds)
        for attempt in dict.fromkeys([first, exercise.solution if corrects else first]):
            hand_in = hand_in.after(response.place, attempt)
    for task, text in (code or {}).items():
        hand_in = hand_in.with_code(task, text, claims_pass=True)
    return replace(hand_in, sitting="s1", started=START, time=START.replace(minute=30))
