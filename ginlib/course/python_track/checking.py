"""Checks a pupil's functions. This is the only module that runs their code from text.

It runs in the pupil's own kernel, or in a worker that holds nothing else and can be terminated.
"""

import inspect
import json
import linecache
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ginlib.course.exercises.fields import BadField
from ginlib.course.exercises.files import blaming
from ginlib.course.python_track.calling import Failed, call, caught
from ginlib.course.python_track.functions import Function
from ginlib.course.python_track.report import Finding, Report
from ginlib.course.python_track.tasks import Task, task_named
from ginlib.text.catalogue import say
from ginlib.text.errors import excerpt

_FILE = "<your code>"


def check(task: Task, names: Mapping[str, Any]) -> Report:
    """Judge the functions that the task asks for, among a pupil's global names."""
    for function in task.functions:
        if not _takes(names.get(function.name), function):
            return Report(Finding.MISSING, function.name)
    if task.plays:
        from ginlib.course.python_track.duel import duel  # only this needs the engine

        return duel(names)
    (function,) = task.functions
    sample = ""
    for case in function.cases:
        try:
            _, printed = call(function, names, case)
        except Failed as failure:
            return _shrunk(failure.report, function, names)
        sample = sample or printed
    return Report(Finding.PASSED, function.name, printed=sample)


def _takes(theirs: Any, function: Function) -> bool:
    try:
        inspect.signature(theirs).bind(*function.parameters)
    except (TypeError, ValueError):
        return False
    return True


def _shrunk(report: Report, function: Function, names: Mapping[str, Any]) -> Report:
    """Move to a smaller case that fails in the same way, until there is none."""
    while report.verdict is not Finding.INTERRUPTED:
        for case in function.smaller(report.case or ()):
            try:
                call(function, names, case)
            except Failed as failure:
                if failure.report.verdict is Finding.INTERRUPTED or _alike(failure.report, report):
                    report = failure.report
                    break
        else:
            break
    return report


def _alike(one: Report, other: Report) -> bool:
    return (one.verdict, one.kind, one.line) == (other.verdict, other.kind, other.line)


def unreadable(source: str, error: Exception) -> Report:
    lines = source.split("\n")
    line = min(getattr(error, "lineno", 0) or 0, len(lines))
    return Report(
        Finding.SYNTAX,
        got=excerpt(getattr(error, "msg", error), 300),
        kind=type(error).__name__,
        line=line,
        source=excerpt(lines[line - 1].strip(), 200) if line else "",
    )


def check_source(task: Task, source: str) -> Report:
    """Run the code from top to bottom in fresh names, then check it."""
    source = source.replace("\u00a0", " ")  # what a web page's indentation is often pasted as
    try:
        with warnings.catch_warnings(action="ignore"):
            program = compile(source, _FILE, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return unreadable(source, error)
    linecache.cache[_FILE] = (len(source), None, source.split("\n"), _FILE)
    names: dict[str, Any] = {"__name__": "__main__"}
    try:
        with caught(names) as printed:
            exec(program, names)
    except Failed as failure:
        return failure.report
    report = check(task, names)
    return replace(report, printed=printed.text + report.printed)


def prove(task: Task) -> None:
    """Refuse a task that its own solution fails, or that its starter passes."""
    if task.has_released_code:
        return
    for function in task.functions:
        for case in function.cases:
            function.answers(*case)  # a fault here says more than a failed check would
    solution, starter = check_source(task, task.solution), check_source(task, task.starter)
    if Finding.INTERRUPTED in (solution.verdict, starter.verdict):
        raise KeyboardInterrupt
    with blaming(task.file):
        if solution.verdict is not Finding.PASSED:
            raise BadField("solution", say("It does not pass the task's own check."))
        if starter.verdict is Finding.PASSED:
            raise BadField("starter", say("It already passes. Leave the pupil something to do."))


def handle(request: str) -> str:
    """The worker's side of a check. An empty request only asks whether Python has started."""
    if not request:
        return "{}"
    asked = json.loads(request)
    return json.dumps({"report": check_source(task_named(asked["task"]), asked["code"]).values()})
