"""Marks for Python tasks. Only a report that was judged here counts, and never a pupil's claim."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from ginlib.course.classroom.hand_in import Program
from ginlib.course.gradebook.marking import MarkCounts
from ginlib.course.python_track.report import Finding, Report
from ginlib.text.catalogue import Phrase, Series, say

CLAIM = say("claims a pass")


@dataclass(frozen=True)
class ProgramMark:
    program: Program
    report: Report | None

    @property
    def unchecked(self) -> bool:
        return bool(self.program.code) and self.report is None

    @property
    def passed(self) -> bool:
        return self.report is not None and self.report.verdict is Finding.PASSED

    @property
    def slow(self) -> bool:
        return self.report is not None and self.report.verdict is Finding.SLOW

    @property
    def word(self) -> Phrase:
        if self.report:
            return say("passed") if self.passed else say("failed")
        return say("unchecked") if self.unchecked else say("unanswered")

    @property
    def words(self) -> Series:
        """With the claim, for as long as nothing better is known."""
        return Series((self.word, *[CLAIM] * (self.unchecked and self.program.claims_pass)), ": ")

    @property
    def note(self) -> Phrase | None:
        task = self.program.task
        if self.slow:
            return say("{task} ran out of time here, and counts as failed.", task=task)
        if self.report and self.program.claims_pass and not self.passed:
            return say("The hand-in claims that {task} passed, but it failed here.", task=task)
        return None


def counts(marks: Iterable[ProgramMark]) -> MarkCounts:
    marks = list(marks)
    right, unchecked = sum(each.passed for each in marks), sum(each.unchecked for each in marks)
    unanswered = sum(not each.program.code for each in marks)
    return MarkCounts(right, len(marks) - right - unchecked - unanswered, unanswered, unchecked)


def failure(report: Report) -> Hashable:
    """Equal for programs that fail alike. A wrong answer is the same one, to the same case."""
    if report.verdict is Finding.WRONG:
        return report.verdict, report.function, repr(report.case), report.got
    return report.verdict, report.function, report.kind
