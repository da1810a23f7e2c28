"""One call of a pupil's code, with whatever it prints, raises or returns caught."""

import builtins
import io
import linecache
import math
import reprlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from typing import Any, NoReturn

from ginlib.course.python_track.cases import Case, are_cards, as_arguments
from ginlib.course.python_track.functions import Function
from ginlib.course.python_track.report import Finding, Report
from ginlib.rules.cards import Card, Cards
from ginlib.rules.notation import parse_card
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, excerpt

MOST_PRINTED = 2000  # characters

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 12  # a whole hand


class Failed(Exception):
    def __init__(self, report: Report) -> None:
        self.report = report


class Printed(io.TextIOBase):
    """Keeps only the beginning, or a loop that prints for ever would use up the memory."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            self.text += text[: MOST_PRINTED + 1]
            if len(self.text) > MOST_PRINTED:
                self.text = self.text[:MOST_PRINTED] + "…"
        return len(text)


def _no_input(*_: object) -> NoReturn:
    raise GinError(say("Nobody can answer input() here. Use the function's parameters instead."))


@contextmanager
def caught(names: Mapping[str, Any]) -> Iterator[Printed]:
    """Raises `Failed` for anything that goes wrong inside. `names` are the pupil's globals."""
    printed, asking = Printed(), builtins.input
    builtins.input = _no_input
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            yield printed
    except BaseException as error:  # exit() and Lab's interrupt too
        raise Failed(replace(_blame(error, names), printed=printed.text)) from None
    finally:
        builtins.input = asking


def _blame(error: BaseException, names: Mapping[str, Any]) -> Report:
    """The last line of the pupil's own that was running, even if our code raised."""
    line, file, step = 0, "", error.__traceback__
    while step:
        if step.tb_frame.f_globals is names:
            line, file = step.tb_lineno or 0, step.tb_frame.f_code.co_filename
        step = step.tb_next
    return Report(
        Finding.INTERRUPTED if isinstance(error, KeyboardInterrupt) else Finding.RAISED,
        got=_safely(str, error),
        kind=type(error).__name__,
        line=line,
        source=excerpt(linecache.getline(file, line).strip(), 200),
    )


def _safely(write: Callable[[object], str], value: object) -> str:
    try:
        return excerpt(write(value), 300)
    except Exception:  # such as a number with too many digits to write
        return "…"


def call(function: Function, names: Mapping[str, Any], case: Case) -> tuple[Any, str]:
    """The pupil's answer and what it printed, if the answer is right. Else raises `Failed`."""
    try:
        with caught(names) as printed:
            got = names[function.name](*as_arguments(case))
    except Failed as failure:
        raise Failed(replace(failure.report, function=function.name, case=case)) from None
    if function.returns is Card and isinstance(got, str):
        with suppress(GinError):
            got = parse_card(got)
    if got is None:
        verdict = Finding.NONE
    elif not _is_a(function.returns, got):
        verdict = Finding.TYPE
    elif any(_agrees(got, right, function.in_order) for right in function.answers(*case)):
        return got, printed.text
    else:
        verdict = Finding.WRONG
    written = got.code if isinstance(got, Card) else _safely(_SHORT.repr, got)
    kind = type(got).__name__
    if verdict is Finding.WRONG and are_cards(got):
        written, kind = " ".join(card.code for card in got), Cards.__name__
    raise Failed(Report(verdict, function.name, case, written, kind, printed=printed.text))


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
