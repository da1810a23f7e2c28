"""One call of a pupil's code, with whatever it prints, raises or returns caught."""

import builtins
import io
import linecache
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any, NoReturn

from ginlib.course.python_track.cases import Case, as_arguments
from ginlib.course.python_track.functions import Function
from ginlib.course.python_track.report import Failed, Finding, Report, safely
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, excerpt

MOST_PRINTED = 2000  # characters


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
        got=safely(str, error),
        kind=type(error).__name__,
        line=line,
        source=excerpt(linecache.getline(file, line).strip(), 200),
    )


def call(names: Mapping[str, Any], function: Function, case: Case) -> tuple[Any, str]:
    """With its `names` given, this is a `judging.Program`."""
    with caught(names) as printed:
        return names[function.name](*as_arguments(case)), printed.text
