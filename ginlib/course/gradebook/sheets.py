"""Marks as CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
from collections.abc import Iterable

from ginlib.course.classroom.hand_in import LONGEST_NAME, to_the_minute
from ginlib.course.gradebook import names
from ginlib.course.gradebook.grades import Grades, Result
from ginlib.text.catalogue import say
from ginlib.text.quantities import decimal

LATE = say("Late.")
NOT_FINAL = say("The mark is not final: some code is unchecked.")

# After a separator too: a spreadsheet that expects the other one splits the cell there.
_FORMULA = re.compile(r'(^|[,;\t\n])(?=[ "]*[=+\-@＝＋－＠])')
_MONTH = r"(jan|feb|mar|apr|ma[yj]|jun|jul|a[uv]g|sep|o[ck]t|nov|dec)[a-z]*"
_CONVERTED = re.compile(
    rf"0\d+|\d{{12,}}|\d+e[+-]?\d+|\d+( ?[-/.,:] ?\d+)+\.?|\d+[-/ ]?{_MONTH}|{_MONTH}[-/ ]?\d+",
    re.IGNORECASE,
)


def no_formula(text: str) -> str:
    """
    >>> print(no_formula("=1+1"), no_formula("Ana-Marija"))
    '=1+1 Ana-Marija
    """
    return _FORMULA.sub(r"\1'", text)


def as_text(text: str) -> str:
    """Neither run as a formula, nor turned into a date or a number that reads differently.

    >>> print(*map(as_text, ["7-12", "007", "12", "7b-12"]))
    '7-12 '007 12 7b-12
    """
    text = names.shown(text, LONGEST_NAME).strip()
    return f"'{text}" if _CONVERTED.fullmatch(text) else no_formula(text)


def write_rows(rows: Iterable[Iterable[object]], separator: str) -> str:
    """With a byte-order mark, without which Excel takes UTF-8 for the local code page."""
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows(rows)
    return "\ufeff" + sheet.getvalue()


def usual_separator() -> str:
    """Excel expects semicolons where the reader's language writes a decimal comma."""
    return ";" if "," in decimal(0.5) else ","


def write_marks(grades: Grades, separator: str = ",") -> str:
    """Each count has a cell of its own, since Excel reads "8/10" as a date."""
    header = [say("Name"), say("Pupil id"), say("Right"), say("Wrong"), say("Unanswered")]
    header += [say("Questions"), say("Hints")]
    for skill in grades.skills:
        header.append(say("{skill}: right", skill=skill.title))
        header.append(say("{skill}: answered", skill=skill.title))
    tasks = map(as_text, grades.task_places.values())
    last = [say("Likely mix-ups"), say("Handed in (UTC)"), say("Notes")]
    return write_rows(
        [[*header, *tasks, *last], *(_row(grades, each) for each in grades.results)], separator
    )


def is_marks(start: bytes) -> bool:
    """Whether a file that starts so is one that `write_marks` gave."""
    first = [[say("Name"), say("Pupil id"), say("Right"), say("Wrong")]]
    return any(start.startswith(write_rows(first, each).rstrip().encode()) for each in ",;")


def _row(grades: Grades, result: Result) -> list[object]:
    assert result.pupil  # a disputed hand-in has no row
    notes = [LATE] * result.entry.late + [result.pupil.detail] + result.notes
    hand_in, tally = result.entry.hand_in, result.tally
    notes += [NOT_FINAL] * bool(tally.unchecked)
    by_skill = [result.tally_of(skill) for skill in grades.skills]
    return [
        as_text(result.pupil.name),
        as_text(result.pupil.id),
        *(result.points, tally.wrong, tally.unanswered, tally.questions),
        sum(each.response.hints for each in result.marks),
        *(count for each in by_skill for count in (each.right, each.answered)),
        *(each.words for each in result.programs),
        " / ".join(str(each.title) for each in result.mix_ups),
        to_the_minute(hand_in.time),
        no_formula(" ".join(map(str, filter(None, notes)))),
    ]
