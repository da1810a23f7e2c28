"""What a check found, as plain data.

On the site it comes from the worker that ran the pupil's code, so it holds texts and numbers and
never markup. The right answer is not in it: whoever shows it asks the library.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ginlib.course.python_track.cases import Case
from ginlib.rules.cards import Card, Cards
from ginlib.text.errors import excerpt


class Finding(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    NONE = "none"  # nothing was returned
    TYPE = "type"
    RAISED = "raised"
    SYNTAX = "syntax"
    MISSING = "missing"  # no such function, or it takes other parameters
    INTERRUPTED = "interrupted"
    OUTPLAYED = "outplayed"  # a bot that kept the rules, and won too seldom
    # Only when a teacher's page checks the code again:
    SLOW = "slow"
    BROKEN = "broken"  # its sandbox gave back nothing that can be read as its answers


@dataclass(frozen=True)
class Report:
    verdict: Finding
    function: str = ""
    case: Case | None = None
    got: str = ""  # what was returned as Python writes it, or an error's message
    kind: str = ""  # the name of its type, or of the error's
    line: int = 0
    source: str = ""  # the text of that line
    printed: str = ""
    deals: tuple[int, ...] = ()  # a bot's: won, lost, void, points for, points against

    def values(self) -> dict[str, Any]:
        case = None if self.case is None else [_written(each) for each in self.case]
        return vars(self) | {"case": case}

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> "Report":
        texts = ("function", "got", "kind", "source", "printed")
        return cls(
            Finding(values["verdict"]),
            case=None if values["case"] is None else tuple(map(_read, values["case"])),
            line=int(values["line"]),
            deals=tuple(map(int, values["deals"])),
            **{name: str(values[name]) for name in texts},
        )


class Failed(Exception):
    def __init__(self, report: Report) -> None:
        self.report = report


def safely(write: Callable[[object], str], value: object) -> str:
    """The beginning of a pupil's value, as text."""
    try:
        return excerpt(write(value), 300)
    except Exception:  # such as a number with too many digits to write
        return "…"


def _written(argument: object) -> object:
    if isinstance(argument, Cards):
        return [card.code for card in argument]
    return argument.code if isinstance(argument, Card) else argument


def _read(written: Any) -> object:
    if isinstance(written, list):
        return Cards(map(Card, written))
    if isinstance(written, str):
        return Card(written)
    return None if written is None else int(written)
