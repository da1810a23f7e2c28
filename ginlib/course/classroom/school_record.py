"""A pupil's paper as a school's system keeps it: SCORM's `suspend_data`, and a score.

It holds no questions. They are dealt again from the pupil's id, which it does hold.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ginlib.course.classroom import codes
from ginlib.course.classroom.assignment import Assignment
from ginlib.course.classroom.hand_in import HandIn, Response
from ginlib.course.classroom.saved import Paper
from ginlib.course.exercises.answers import Answer
from ginlib.storage.formats import SCHOOL_RECORD
from ginlib.text.catalogue import say
from ginlib.text.typed import tidy_name

LONGEST = 4096  # characters, by the standard
_LONGEST_ID = 255  # likewise


def write(paper: Paper) -> str:
    """With every attempt if they fit, or else fewer. The one that counts is always kept."""
    marking, responses = paper.work.assignment.marking, paper.work.responses
    every = [each.attempts for each in responses]
    counted = [[each.counted(marking)] if each.attempts else [] for each in responses]
    ends = [
        list(dict.fromkeys([*tried[:1], *one, *tried[-1:]]))
        for tried, one in zip(every, counted, strict=True)
    ]
    for kept in (every, ends, counted):
        if len(record := _packed(paper, kept)) <= LONGEST:
            break
    return record


def _packed(paper: Paper, kept: Sequence[Sequence[Answer | None]]) -> str:
    work = paper.work
    values = {
        "assignment": work.assignment.id,
        "pupil_id": work.pupil_id,
        "sitting": work.sitting,
        "started": work.started.isoformat(),
        "handed_in": work.time.isoformat() if paper.closed else "",
        "answers": [
            [each.hints, each.early_hints, *(answer.values() for answer in answers if answer)]
            for each, answers in zip(work.responses, kept, strict=True)
        ],
    }
    return codes.pack(SCHOOL_RECORD.stamp(values))


def read(record: str, assignment: Assignment, name: str, pupil_id: str) -> Paper:
    """A new paper if there is no record, or if the teacher has since put another package there."""
    name, pupil_id = _as_spoken(name) or pupil_id or str(say("(no name)")), pupil_id[:_LONGEST_ID]
    values = SCHOOL_RECORD.check(codes.unpack(record.strip())) if record.strip() else None
    if values is None or SCHOOL_RECORD.field(values, "assignment", str) != assignment.id:
        return Paper(HandIn.blank(assignment, name, pupil_id))
    blank = HandIn.blank(assignment, name, SCHOOL_RECORD.field(values, "pupil_id", str))
    with SCHOOL_RECORD.reading():
        closed = bool(values["handed_in"])
        work = replace(
            blank,
            sitting=SCHOOL_RECORD.field(values, "sitting", str),
            started=datetime.fromisoformat(values["started"]),
            time=datetime.fromisoformat(values["handed_in"]) if closed else blank.time,
            responses=tuple(
                Response(each.place, each.exercise, tuple(map(Answer.from_values, given)), *hints)
                for each, (hints, given) in zip(
                    blank.responses, ((row[:2], row[2:]) for row in values["answers"]), strict=True
                )
            ),
        )
        return Paper(HandIn.from_values(work.values()), handed_in=closed, closed=closed)


def _as_spoken(name: str) -> str:
    """
    >>> _as_spoken("Ilić, Ana")
    'Ana Ilić'
    """
    surname, _, first = name.partition(",")
    return tidy_name(f"{first} {surname}")


def score(paper: Paper) -> str:
    """Out of 100. There is none before an answer, nor while answers are not to be checked."""
    work, marking = paper.work, paper.work.assignment.marking
    if not (paper.closed or (work.answered and marking != "last")):
        return ""
    counted = ((each.exercise, each.counted(marking)) for each in work.responses)
    right = sum(exercise.is_right(answer) for exercise, answer in counted if answer)
    return f"{round(100 * right / work.assignment.worth, 2):g}"
