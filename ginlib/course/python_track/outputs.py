"""What a pupil's code returned, call by call, carried out of the sandbox to be judged.

Both sides deal the same seeded inputs in the same order. The code may have tampered with all that
is in its sandbox, so nothing that comes out is believed: a pass takes the right answers.
"""

import json
from typing import Any

from ginlib.course.python_track.cases import Case
from ginlib.course.python_track.functions import Function
from ginlib.course.python_track.judging import Described, Program
from ginlib.course.python_track.report import Failed, Finding, Report
from ginlib.course.python_track.tasks import Task
from ginlib.course.python_track.verdict import verdict
from ginlib.rules.cards import Card
from ginlib.text.errors import excerpt

MOST_OUTPUT = 4_000_000  # characters, for all the calls of a task
_LONGEST = 2000  # of one text or list
_BEFORE_ANY_CALL = (Finding.SYNTAX, Finding.RAISED, Finding.MISSING)
_UNREADABLE = (ValueError, TypeError, LookupError, RecursionError, OverflowError)


class Outputs:
    """Inside the sandbox."""

    def __init__(self) -> None:
        self._calls: list[list[object]] = []

    def recording(self, program: Program) -> Program:
        def recorded(function: Function, case: Case) -> tuple[Any, str]:
            try:
                got, printed = program(function, case)
            except Failed as failure:
                self._calls.append(["raised", _fault(failure.report)])
                raise
            self._calls.append(_packed(got))
            return got, printed

        return recorded

    def text(self, report: Report) -> str:
        if self._calls:
            return json.dumps({"calls": self._calls})
        finding = report.verdict if report.verdict in _BEFORE_ANY_CALL else Finding.RAISED
        return json.dumps({"stopped": [finding, _fault(report), report.function]})


def judged(task: Task, text: str) -> Report:
    """Outside it. `text` may be anything at all."""
    try:
        given = json.loads(text if len(text) <= MOST_OUTPUT else "")
        if "stopped" in given:
            finding, fault, function = given["stopped"]
            named = [each.name for each in task.functions if each.name == function]
            return _report(_BEFORE_ANY_CALL[_BEFORE_ANY_CALL.index(finding)], fault, *named)
        answers = iter([_unpacked(each) for each in given["calls"]])
    except _UNREADABLE:
        return Report(Finding.BROKEN)

    def replayed(_function: Function, _case: Case) -> tuple[Any, str]:
        got = next(answers, Report(Finding.BROKEN))
        if isinstance(got, Report):
            raise Failed(got)
        return got, ""

    report = verdict(task, replayed)
    return Report(Finding.BROKEN) if report.verdict is Finding.BROKEN else report


def _fault(report: Report) -> list[object]:
    return [report.kind, report.got, report.line, report.source]


def _report(finding: Finding, fault: Any, function: str = "") -> Report:
    kind, got, line, source = fault
    got, kind, source = excerpt(got, 301), excerpt(kind, 60), excerpt(source, 201)
    return Report(finding, function, None, got, kind, min(max(int(line), 0), 99_999), source)


def _packed(value: object, inside: bool = False) -> list[object]:
    if isinstance(value, Card):
        return ["card", value.code]
    if _is_plain(value):
        return ["plain", value]
    if isinstance(value, list | tuple) and len(value) <= _LONGEST and not inside:
        kind = "list" if isinstance(value, list) else "tuple"
        return [kind, [_packed(each, inside=True) for each in value]]
    other = Described.of(value)
    return ["other", [other.written, other.kind]]


def _is_plain(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST
    if isinstance(value, int):
        return value.bit_length() <= _LONGEST
    return value is None or isinstance(value, float)


def _unpacked(packed: object, inside: bool = False) -> object:
    match packed:
        case ["card", str(code)]:
            return Card(code)
        case ["plain", value] if _is_plain(value):
            return value
        case ["list" | "tuple" as kind, list(items)] if len(items) <= _LONGEST and not inside:
            found = [_unpacked(each, inside=True) for each in items]
            return found if kind == "list" else tuple(found)
        case ["other", [written, kind]]:
            return Described(excerpt(written, 301), excerpt(kind, 60))
        case ["raised", fault] if not inside:
            return _report(Finding.RAISED, fault)
    raise ValueError(packed)
