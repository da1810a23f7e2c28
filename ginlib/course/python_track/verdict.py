"""A task's cases in turn, and then the smallest one that fails."""

from ginlib.course.python_track.functions import Function
from ginlib.course.python_track.judging import Program, right_answer
from ginlib.course.python_track.report import Failed, Finding, Report
from ginlib.course.python_track.tasks import Task


def verdict(task: Task, program: Program) -> Report:
    """The calls and their order depend only on the task and on the answers so far."""
    if task.plays:
        from ginlib.course.python_track.duel import duel  # only this needs the engine

        return duel(program)
    (function,) = task.functions
    sample = ""
    for case in function.cases:
        try:
            _, printed = right_answer(program, function, case)
        except Failed as failure:
            return _shrunk(failure.report, function, program)
        sample = sample or printed
    return Report(Finding.PASSED, function.name, printed=sample)


def _shrunk(report: Report, function: Function, program: Program) -> Report:
    """Move to a smaller case that fails in the same way, until there is none."""
    while report.verdict not in (Finding.INTERRUPTED, Finding.BROKEN):
        for case in function.smaller(report.case or ()):
            try:
                right_answer(program, function, case)
            except Failed as failure:
                if failure.report.verdict is Finding.INTERRUPTED or _alike(failure.report, report):
                    report = failure.report
                    break
        else:
            break
    return report


def _alike(one: Report, other: Report) -> bool:
    return (one.verdict, one.kind, one.line) == (other.verdict, other.kind, other.line)
