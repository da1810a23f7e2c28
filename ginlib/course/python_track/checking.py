"""Checks a pupil's functions. This is the only module that runs their code from text.

It runs in the pupil's own kernel, or in a worker that holds nothing else and can be terminated.
"""

import inspect
import json
import linecache
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ginlib.course.exercises.fields import BadField
from ginlib.course.exercises.files import blaming
from ginlib.course.python_track.calling import call, caught
from ginlib.course.python_track.functions import Function
from ginlib.course.python_track.outputs import Outputs
from ginlib.course.python_track.report import Failed, Finding, Report
from ginlib.course.python_track.tasks import Task, task_named
from ginlib.course.python_track.verdict import verdict
from ginlib.text.catalogue import say
from ginlib.text.errors import excerpt

_FILE = "<your code>"


def check(task: Task, names: Mapping[str, Any], outputs: Outputs | None = None) -> Report:
    """Judge the functions that the task asks for, among a pupil's global names."""
    for function in task.functions:
        if not _takes(names.get(function.name), function):
            return Report(Finding.MISSING, function.name)
    program = partial(call, names)
    return verdict(task, outputs.recording(program) if outputs else program)


def _takes(theirs: Any, function: Function) -> bool:
    try:
        inspect.signature(theirs).bind(*function.parameters)
    except (TypeError, ValueError):
        return False
    return True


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


def check_source(task: Task, source: str, outputs: Outputs | None = None) -> Report:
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
    report = check(task, names, outputs)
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


def run_for_the_teacher(request: str) -> str:
    """The sandbox's side of a recheck. It gives what each call returned, and no verdict."""
    asked, outputs = json.loads(request), Outputs()
    return outputs.text(check_source(task_named(asked["task"]), asked["code"], outputs))
