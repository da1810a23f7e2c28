"""Whether one answer of a pupil's function is right. Nothing here runs their code from text."""

import math
import reprlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from ginlib.course.python_track.cases import Case, are_cards
from ginlib.course.python_track.functions import Function
from ginlib.course.python_track.report import Failed, Finding, Report, safely
from ginlib.rules.cards import Card, Cards
from ginlib.rules.notation import parse_card
from ginlib.text.errors import GinError

Program: TypeAlias = Callable[[Function, Case], tuple[Any, str]]
"""What a pupil's function returns and prints for a case. If it raises, this raises `Failed`."""

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 12  # a whole hand


@dataclass(frozen=True)
class Described:
    """A value that is no task's answer, such as a dict."""

    written: str
    kind: str

    @classmethod
    def of(cls, value: object) -> "Described":
        if isinstance(value, Described):
            return value
        return cls(safely(_SHORT.repr, value), type(value).__name__)

    def __repr__(self) -> str:
        return self.written


def right_answer(program: Program, function: Function, case: Case) -> tuple[Any, str]:
    """The pupil's answer and what it printed, if the answer is right. Else raises `Failed`."""
    try:
        got, printed = program(function, case)
    except Failed as failure:
        raise Failed(replace(failure.report, function=function.name, case=case)) from None
    if function.returns is Card and isinstance(got, str):
        with suppress(GinError):
            got = parse_card(got)
    if got is None:
        finding = Finding.NONE
    elif not _is_a(function.returns, got):
        finding = Finding.TYPE
    elif any(_agrees(got, right, function.in_order) for right in function.answers(*case)):
        return got, printed
    else:
        finding = Finding.WRONG
    raise Failed(Report(finding, function.name, case, *_written(got, finding), printed=printed))


def _written(got: Any, finding: Finding) -> tuple[str, str]:
    """The value and its kind. Only the library's cards have the kinds that are drawn as cards."""
    if isinstance(got, Card):
        return got.code, Card.__name__
    if finding is Finding.WRONG and isinstance(got, list | tuple) and are_cards(list(got)):
        return " ".join(card.code for card in got), Cards.__name__
    other = Described.of(got)
    drawn = other.kind in (Card.__name__, Cards.__name__)
    return other.written, f"class {other.kind}" if drawn else other.kind


def _is_a(kind: type, value: object) -> bool:
    if kind is int:  # 10.0 is as good as 10, but True is not 1
        return isinstance(value, int | float) and not isinstance(value, bool)
    return isinstance(value, list | tuple if kind is list else kind)


def _agrees(got: Any, right: object, in_order: bool) -> bool:
    if isinstance(right, list):
        left = list(got)
        for each in right:
            tried = left[:1] if in_order else left
            places = [place for place, one in enumerate(tried) if _agrees(one, each, in_order)]
            if not places:
                return False
            del left[places[0]]
        return not left
    if isinstance(right, float) and isinstance(got, float):  # the order of a sum rounds it
        return math.isclose(got, right, abs_tol=1e-12)
    return bool(got == right)
